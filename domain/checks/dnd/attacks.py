"""What follows from an attack roll, a contest and the damage dice."""

from collections.abc import Iterator

from domain.checks.registry import DND, rule
from domain.dnd.fight import DndFight
from domain.dnd.health import after_defences
from domain.events import (
    Condition,
    DamageRolled,
    Doubt,
    Feature,
    Harm,
    HitCalled,
    Kind,
    Mark,
    OutcomeClaimed,
    TurnAction,
)
from domain.findings import Slip, Values

LINKED = (Doubt.ACTOR, Doubt.LINK, Doubt.OUTCOME)
MEDICINE_DC = 10


@rule("wrong-hit", DND, on=HitCalled, hangs_on=(*LINKED, Doubt.TARGET), waivable=False)
def wrong_hit(fight: DndFight, call: HitCalled) -> Iterator[Slip]:
    """A total that reaches the AC hits. A natural 20 always does, and a natural 1 never."""
    action = fight.action(call.action)
    if action.natural in (1, 20):
        if call.hit != (action.natural == 20):
            yield Slip(call, [action], variant=f"natural-{action.natural}")
        return
    ac = fight.combatants[action.targets[0]].sheet.ac if len(action.targets) == 1 else None
    if ac is not None and action.total is not None and call.hit != (action.total >= ac + action.cover):
        values: Values = {"total": action.total, "ac": ac + action.cover}
        yield Slip(call, [action], values, "hit" if call.hit else "miss")


@rule("damage-on-miss", DND, on=Harm, hangs_on=(*LINKED, Doubt.TARGET), waivable=False)
def damage_on_miss(fight: DndFight, harm: Harm) -> Iterator[Slip]:
    """A miss deals nothing."""
    if harm.action is not None and harm.amount and not harm.inferred and fight.action(harm.action).succeeded is False:
        yield Slip(harm, [fight.action(harm.action)], {"amount": harm.amount})


@rule("wrong-damage", DND, on=Harm, hangs_on=(*LINKED, Doubt.TARGET, Doubt.AMOUNT))
def defences_misapplied(fight: DndFight, harm: Harm) -> Iterator[Slip]:
    """Resistance halves damage, vulnerability doubles it, and immunity stops it."""
    if harm.raw is not None and harm.amount is not None:
        due = after_defences(fight.combatants[harm.target].sheet, harm.damage_type, harm.raw // (1 + harm.saved))
        if due not in (harm.raw, harm.amount) and (not harm.saved or harm.amount == harm.raw):
            yield Slip(harm, list(filter(None, [fight.action_of(harm)])), {"amount": harm.amount, "due": due})


@rule("wrong-damage", DND, on=DamageRolled, hangs_on=(Doubt.ACTOR, Doubt.KIND, Doubt.LINK))
def wrong_damage_dice(fight: DndFight, rolled: DamageRolled) -> Iterator[Slip]:
    """An unarmed strike rolls no die, and an off-hand attack adds no modifier."""
    action = fight.action(rolled.action)
    standing = fight.standings[action.actor]
    if Mark.UNARMED in action.marks and rolled.dice:
        variant, feature = "unarmed", Feature.UNARMED_DIE
    elif Mark.OFFHAND in action.marks and rolled.modifier > 1:
        variant, feature = "offhand", Feature.TWO_WEAPON_STYLE
    else:
        return
    excused = feature in standing.features or Mark.BY_ABILITY in action.marks or fight.combatants[action.actor].creature
    if not excused and variant not in standing.questioned:
        standing.questioned |= set() if standing.features_complete else {variant}
        unsure = not standing.features_complete or Condition.RAGING in standing.conditions
        yield Slip(rolled, [action], variant=variant, unless="sheet" if unsure else None)


@rule("wrong-critical", DND, on=DamageRolled, hangs_on=LINKED, waivable=False)
def wrong_critical(fight: DndFight, rolled: DamageRolled) -> Iterator[Slip]:
    """A natural 20 doubles the dice and not the modifier."""
    action = fight.action(rolled.action)
    standing, natural = fight.standings[action.actor], action.natural
    helpless = (
        any(
            not fight.combatants[name].fighting or Condition.SURPRISED in fight.standings[name].conditions
            for name in action.targets
        )
        or Mark.BY_ABILITY in action.marks
    )
    if rolled.critical and natural is not None and natural < 20 and not helpless:
        if not (natural >= 18 and Feature.IMPROVED_CRITICAL in standing.features):
            ruled_out = standing.features_complete or (natural < 18 and Mark.ADVANTAGE not in action.marks)
            yield Slip(rolled, [action], {"natural": natural}, "unrolled", unless=None if ruled_out else "sheet")
    elif (rolled.critical or natural == 20) and rolled.dice:
        dice, modifier = rolled.usual or (0, 0)
        if modifier > 0 and rolled.modifier == 2 * modifier:
            yield Slip(rolled, [action], variant="modifier")
        elif rolled.dice in (1, dice):
            yield Slip(rolled, [action], variant="dice", unless=None if rolled.critical else "reading")


@rule("wrong-roll-mode", DND, on=TurnAction, hangs_on=(*LINKED, Doubt.TARGET, Doubt.TURN))
def wrong_roll_mode(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """Disadvantage rolls two dice and keeps the lower; advantage keeps the higher."""
    has_advantage, has_disadvantage = Mark.ADVANTAGE in action.marks, Mark.DISADVANTAGE in action.marks
    if action.kind is not Kind.ATTACK or not action.totals or (has_advantage and has_disadvantage):
        return
    if len(action.totals) == 2:
        kept = min(action.totals) if has_disadvantage else max(action.totals)
        if (has_advantage or has_disadvantage) and action.total in action.totals and action.total != kept:
            yield Slip(action, values={"kept": action.total or 0, "due": kept}, variant="kept")
        return
    conditions = fight.standings[action.actor].conditions
    causes = [*(fight.standings[name].dodging for name in action.targets), conditions.get(Condition.HINDERED)]
    cause = next(filter(None, causes), None)
    if len(action.totals) == 1 and not has_advantage and (cause or has_disadvantage) and action.succeeded is not False:
        yield Slip(action, [cause] if cause else [], unless=None if cause and not has_disadvantage else "reading")


@rule("wrong-contest", DND, on=OutcomeClaimed, hangs_on=LINKED, waivable=False)
def wrong_contest(fight: DndFight, claim: OutcomeClaimed) -> Iterator[Slip]:
    """The higher total wins a contest, and a tie changes nothing."""
    action = fight.action(claim.action)
    if action.total is not None and action.against is not None and claim.success != (action.total > action.against):
        yield Slip(claim, [action], {"total": action.total, "against": action.against})


@rule("wrong-death-save", DND, on=OutcomeClaimed, hangs_on=LINKED, waivable=False)
def stabilised_on_a_failure(fight: DndFight, claim: OutcomeClaimed) -> Iterator[Slip]:
    """Stabilising takes a Medicine check of 10, or a healer's kit."""
    action = fight.action(claim.action)
    if action.kind is Kind.FIRST_AID and claim.success and action.total is not None and action.total < MEDICINE_DC:
        if Mark.BY_ABILITY not in action.marks:
            yield Slip(claim, [action], {"total": action.total}, "medicine")
