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
LEAST_PROFICIENCY = 2
NORMAL_RANGES = {60: 20, 120: 30, 320: 80, 400: 100, 600: 150}  # by the long range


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
        # Nobody talks their own hit down, so the word was more likely said of something else.
        is_own_miss = not call.hit and not call.by_gm and call.actor == action.actor
        yield Slip(call, [action], values, "hit" if call.hit else "miss", unless="reading" if is_own_miss else None)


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
    if Mark.UNARMED in action.marks and rolled.dice:
        yield from _unless_featured(fight, Slip(rolled, [action], variant="unarmed"), action, Feature.UNARMED_DIE)
    elif Mark.OFFHAND in action.marks and rolled.modifier > 1:
        yield from _unless_featured(fight, Slip(rolled, [action], variant="offhand"), action, Feature.TWO_WEAPON_STYLE)


@rule("wrong-damage", DND, on=Harm, hangs_on=(*LINKED, Doubt.KIND, Doubt.AMOUNT))
def unarmed_strike_overpriced(fight: DndFight, harm: Harm) -> Iterator[Slip]:
    """An unarmed strike deals 1 + Strength, and Strength is at most the attack bonus less proficiency."""
    if harm.action is None or harm.inferred or harm.action in fight.damage_rolled_for:
        return
    action = fight.action(harm.action)
    if Mark.UNARMED in action.marks and action.total and action.natural and action.natural < 20:
        due = max(1, 1 + action.total - action.natural - LEAST_PROFICIENCY)
        if (harm.amount or 0) > due and not fight.combatants[harm.target].sheet.vulnerabilities:
            slip = Slip(harm, [action], {"amount": harm.amount or 0, "due": due})
            yield from _unless_featured(fight, slip, action, Feature.UNARMED_DIE)


def _unless_featured(fight: DndFight, slip: Slip, action: TurnAction, feature: Feature) -> Iterator[Slip]:
    """Without a sheet to rule the feature out, it is asked about once."""
    standing = fight.standings[action.actor]
    excused = feature in standing.features or Mark.BY_ABILITY in action.marks or fight.combatants[action.actor].creature
    if not excused and feature not in standing.questioned:
        standing.questioned |= set() if standing.features_complete else {feature}
        slip.unless = "sheet" if not standing.features_complete or Condition.RAGING in standing.conditions else None
        yield slip


@rule("wrong-critical", DND, on=DamageRolled, hangs_on=LINKED, waivable=False)
def wrong_critical(fight: DndFight, rolled: DamageRolled) -> Iterator[Slip]:
    """A natural 20 doubles the dice and not the modifier."""
    action = fight.action(rolled.action)
    standing, natural = fight.standings[action.actor], action.natural
    helpless = (
        any(
            not fight.combatants[name].fighting
            or fight.standings[name].conditions.keys() & {Condition.SURPRISED, Condition.EXPOSED}
            for name in action.targets
        )
        or Mark.BY_ABILITY in action.marks
    )
    if rolled.critical and natural is not None and natural < 20 and not helpless:
        gains_nothing = rolled.dice in (1, (rolled.usual or (1, 0))[0])  # the word is only talk
        if not gains_nothing and not (natural >= 18 and Feature.IMPROVED_CRITICAL in standing.features):
            ruled_out = standing.features_complete or (natural < 18 and Mark.ADVANTAGE not in action.marks)
            yield Slip(rolled, [action], {"natural": natural}, "unrolled", unless=None if ruled_out else "sheet")
    elif (rolled.critical or natural == 20) and rolled.dice:
        dice, modifier = rolled.usual or (0, 0)
        if modifier > 0 and rolled.modifier == 2 * modifier:
            yield Slip(rolled, [action], variant="modifier")
        elif rolled.dice in (1, dice):
            yield Slip(rolled, [action], variant="dice", unless=None if rolled.critical else "reading")


@rule("wrong-roll-mode", DND, on=TurnAction, hangs_on=(*LINKED, Doubt.KIND, Doubt.COST, Doubt.TARGET, Doubt.TURN))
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
    if has_advantage or action.succeeded is False:
        return
    standing, targets = fight.standings[action.actor], [fight.standings[name] for name in action.targets]
    hindrance = standing.conditions.get(Condition.HINDERED)
    may_cancel = any(one.conditions.keys() & {Condition.EXPOSED, Condition.PRONE} for one in targets)
    # An opportunity attack answers a move, which may have come before the Dodge.
    dodges = [one.dodging for one in targets if Mark.OPPORTUNITY not in action.marks]
    if cause := next(filter(None, dodges), hindrance):
        may_be_over = cause is hindrance and standing.turns > standing.hindered_in_turn + 1
        yield Slip(action, [cause], unless="reading" if has_disadvantage or may_cancel or may_be_over else None)
    elif has_disadvantage:
        yield Slip(action, unless="reading")
    elif _is_past_normal_range(action) and not may_cancel and Feature.SHARPSHOOTER not in standing.features:
        is_sure = standing.features_complete and Doubt.AMOUNT not in action.doubts
        yield Slip(action, unless=None if is_sure else "sheet")


def _is_past_normal_range(action: TurnAction) -> bool:
    normal = NORMAL_RANGES.get(action.reach or 0)
    return normal is not None and normal < (action.distance or 0) <= (action.reach or 0)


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
