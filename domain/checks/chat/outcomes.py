"""What follows from a roll."""

from collections.abc import Iterator

from domain.chat.fight import TryFight
from domain.checks.registry import TRY, rule
from domain.events import ActionDeclared, DamageDealt, Doubt, Kind, Mark, OutcomeClaimed, ResultNarrated, RollMade
from domain.findings import Level, Slip

NEEDS_ROLL = (Kind.ATTACK, Kind.GRAPPLE, Kind.ESCAPE, Kind.FIRST_AID)
RESULT = (Doubt.ACTOR, Doubt.KIND, Doubt.LINK, Doubt.OUTCOME)


@rule("damage-on-miss", TRY, on=DamageDealt, hangs_on=RESULT, outranks=["wrong-damage"], waivable=False)
def damage_on_miss(fight: TryFight, damage: DamageDealt) -> Iterator[Slip]:
    """A failed attack deals nothing."""
    if damage.amount and (action := fight.action_of(damage)) and action.succeeded is False:
        yield Slip(damage, [action], {"amount": damage.amount}, unless="gm-call" if damage.by_gm else None)


@rule("wrong-damage", TRY, on=DamageDealt, hangs_on=(*RESULT, Doubt.AMOUNT))
def wrong_damage(fight: TryFight, damage: DamageDealt) -> Iterator[Slip]:
    """A hit costs what its danger level gives."""
    action = fight.action_of(damage)
    if damage.amount and action and action.harm and action.roll_count and damage.amount > action.harm[2]:
        unless = "gm-call" if damage.by_gm else "sheet" if Mark.BY_ABILITY in action.marks else None
        yield Slip(damage, [action], {"amount": damage.amount, "due": action.harm[1]}, unless=unless)


@rule("damage-without-roll", TRY, on=ActionDeclared, hangs_on=RESULT)
def damage_without_roll(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """A blow, a grapple, an escape and first aid each need a /try."""
    if action.kind in NEEDS_ROLL and action.succeeded and not action.roll_count:
        unless = "gm-call" if action.by_gm else "sheet" if Mark.BY_ABILITY in action.marks else None
        yield Slip(action, variant="" if action.kind is Kind.ATTACK else action.kind.value, unless=unless)


@rule("ignored-hit", TRY, on=OutcomeClaimed, hangs_on=(*RESULT, Doubt.TARGET))
def ignored_hit(fight: TryFight, claim: OutcomeClaimed) -> Iterator[Slip]:
    """A defender does not narrate a hit away."""
    action = fight.attempts[claim.action].action
    if action.succeeded and not claim.success and claim.actor in action.targets:
        yield Slip(claim, [action], {"attacker": action.actor})


@rule("missing-disadvantage-roll", TRY, on=ActionDeclared, hangs_on=(*RESULT, Doubt.TARGET))
def missing_disadvantage_roll(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """A success at disadvantage needs two rolls."""
    if action.kind not in (Kind.ATTACK, Kind.GRAPPLE) or not action.succeeded or action.roll_count != 1:
        return
    stance, targets = fight.stances[action.actor], [fight.stances[name] for name in action.targets]
    edge = stance.edge.edge if stance.edge else None
    if Mark.ADVANTAGE in action.marks or edge is Mark.ADVANTAGE or stance.helped or any(one.held for one in targets):
        return
    if defences := [one.defending for one in targets if one.defending]:
        yield Slip(action, defences[:1])
    elif stance.edge:
        yield Slip(action, [stance.edge])
    elif Mark.DISADVANTAGE in action.marks:
        yield Slip(action, unless="reading")


@rule("repeated-roll", TRY, on=ActionDeclared)
def advantage_from_nowhere(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """A second roll for advantage has a source. The scene may hold one that the log does not."""
    if Mark.ADVANTAGE in action.marks and action.roll_count == 2 and Mark.BY_ABILITY not in action.marks:
        stance = fight.stances[action.actor]
        if not (
            stance.helped or stance.edge or action.by_gm or any(fight.stances[name].held for name in action.targets)
        ):
            yield Slip(action, variant="advantage", unless="gm-call")


@rule("stacked-advantage", TRY, on=RollMade, hangs_on=[Doubt.LINK])
def stacked_advantage(fight: TryFight, made: RollMade) -> Iterator[Slip]:
    """Advantage and disadvantage give one more roll, however many there are."""
    if made.action is not None and len(earlier := fight.attempts[made.action].rolls) == 2:
        marks = fight.attempts[made.action].action.marks
        both = Mark.ADVANTAGE in marks and Mark.DISADVANTAGE in marks
        yield Slip(made, earlier, post=made.asked_in, unless="gm-call" if both else None)


@rule("narration-order", TRY, on=ResultNarrated)
def narration_order(fight: TryFight, told: ResultNarrated) -> Iterator[Slip]:
    """After a hit: GM, attacker, defender. After a miss: GM, defender, attacker."""
    attempt = fight.attempts[told.action]

    def place(narration: ResultNarrated) -> int:
        return (
            0 if narration.by_gm else 1 if (narration.actor == attempt.action.actor) == attempt.action.succeeded else 2
        )

    if len(attempt.narrations) == 1 and place(early := attempt.narrations[0]) > place(told):
        yield Slip(early, [told], {"other": told.actor}, level=Level.NOTE)
