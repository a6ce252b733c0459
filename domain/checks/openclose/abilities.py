"""What a sheet allows: abilities, their cooldowns and their damage."""

from collections.abc import Iterator

from domain.checks.openclose.caution import rare
from domain.checks.registry import OPENCLOSE, rule
from domain.events import DamageDealt, Doubt, Kind, Mark, RoundAction
from domain.findings import Slip, Values
from domain.openclose.fight import OpenCloseFight
from domain.openclose.plans import due_amount
from domain.openclose.resolution import STOPPED


@rule("on-cooldown", OPENCLOSE, on=RoundAction, hangs_on=(Doubt.ACTOR, Doubt.KIND, Doubt.TURN))
@rare
def on_cooldown(fight: OpenCloseFight, action: RoundAction) -> Iterator[Slip]:
    """An ability with cooldown N, used in round R, is ready in round R + N + 1."""
    if action.spec and action.spec.cooldown and (use := fight.order.cooling(action)):
        values: Values = {
            "ability": action.ability,
            "round": fight.rounds,
            "used": use.round,
            "ready": use.round + action.spec.cooldown + 1,
        }
        # A table may not count a use that came to nothing.
        yield Slip(action, [use.action], values, unless="gm-call" if use.reach.too_far else None)


@rule("unknown-ability", OPENCLOSE, on=RoundAction, hangs_on=(Doubt.ACTOR, Doubt.KIND, Doubt.TURN))
def unknown_ability(fight: OpenCloseFight, action: RoundAction) -> Iterator[Slip]:
    """An ability comes from the character's sheet."""
    if Mark.UNLISTED in action.marks and (action.actor, action.ability) not in fight.order.last_uses:
        known = fight.combatants[action.actor].sheet_known
        unless = "gm-call" if action.by_gm else None if known else "sheet"
        yield Slip(action, values={"ability": action.ability}, variant="" if known else "no-sheet", unless=unless)


@rule("wrong-damage", OPENCLOSE, on=RoundAction, hangs_on=(Doubt.ACTOR, Doubt.KIND, Doubt.AMOUNT))
@rare
def wrong_damage(fight: OpenCloseFight, action: RoundAction) -> Iterator[Slip]:
    """An attack deals 2, or what the sheet says."""
    due = due_amount(action)
    if action.kind is not Kind.ATTACK or due is None or action.declared is None or action.declared == due:
        return
    if all(plan.action.declared != action.declared for plan in fight.order.plans_of(action.actor)):
        unless = "gm-call" if action.by_gm else None if fight.combatants[action.actor].sheet_known else "sheet"
        yield Slip(action, values={"amount": action.declared, "due": due}, unless=unless)


@rule("damage-on-miss", OPENCLOSE, on=DamageDealt, waivable=False)
def damage_on_miss(fight: OpenCloseFight, damage: DamageDealt) -> Iterator[Slip]:
    """An attack that was stopped deals nothing."""
    blows = [blow for blow in fight.blows if blow.plan.action.actor == damage.actor and blow.victim == damage.target]
    if damage.amount and blows and all(blow.outcome in STOPPED and blow.sure for blow in blows):
        grounds = [blows[0].plan.action, *(blow.defence.action for blow in blows[:1] if blow.defence)]
        yield Slip(damage, grounds, {"amount": damage.amount})
