"""Defences that were claimed, and cover that was left to chance."""

from collections.abc import Iterator

from domain.checks.registry import OPENCLOSE, rule
from domain.events import DefenceClaimed, Event, Kind, RollMade, RoundClosed
from domain.findings import Slip, Values
from domain.openclose.fight import OpenCloseFight
from domain.openclose.resolution import Blow

COVER_FAULTS = ("area", "cooldown")


@rule("defence-too-slow", OPENCLOSE, on=DefenceClaimed)
@rule("defence-too-slow", OPENCLOSE, on=RoundClosed)
def defence_too_slow(fight: OpenCloseFight, event: Event) -> Iterator[Slip]:
    """A defence guards only against what resolves after it, and a move is no defence."""
    for claim in fight.claims:
        if blows := [blow for blow in fight.denied(claim) if blow.fault not in COVER_FAULTS]:
            yield _slip(fight, claim, blows[0], {"slow": "", "spent": "spent", "": "move"}[blows[0].fault])


@rule("cover-does-not-apply", OPENCLOSE, on=DefenceClaimed, outranks=["defence-too-slow"])
@rule("cover-does-not-apply", OPENCLOSE, on=RoundClosed, outranks=["defence-too-slow"])
def cover_does_not_apply(fight: OpenCloseFight, event: Event) -> Iterator[Slip]:
    """Cover is no help inside an area, or against a cooldown of 3 or more."""
    for claim in fight.claims:
        if blows := [blow for blow in fight.denied(claim) if blow.fault in COVER_FAULTS]:
            yield _slip(fight, claim, blows[0], blows[0].fault)


@rule("contested-outcome", OPENCLOSE, on=RoundClosed)
def contested_outcome(fight: OpenCloseFight, closing: RoundClosed) -> Iterator[Slip]:
    """A GM's word or a roll settles cover."""
    for blow in fight.blows:
        if blow.outcome == "contested" and blow.defence and not blow.defence.action.roll_count:
            yield Slip(blow.defence.action, [blow.plan.action], unless="cover")


@rule("repeated-roll", OPENCLOSE, on=RollMade)
def cover_rolled_again(fight: OpenCloseFight, made: RollMade) -> Iterator[Slip]:
    """Cover is rolled once. The attacker's opposing roll is another attempt."""
    if made.action is not None and not made.by_gm:
        earlier = [one for one in fight.attempts[made.action].rolls if one.actor == made.actor or one.by_gm]
        if len(earlier) == 1 and made.actor == fight.attempts[made.action].action.actor:
            yield Slip(made, earlier, unless="gm-call" if earlier[0].by_gm else None, post=made.asked_in)


def _slip(fight: OpenCloseFight, claim: DefenceClaimed, blow: Blow, variant: str) -> Slip:
    attack = blow.plan.action
    moves = [plan.action for plan in fight.order.plans_of(claim.actor) if plan.action.kind is Kind.MOVE]
    grounds = [attack, *([blow.defence.action] if blow.defence else moves[:1])]
    values: Values = {"attacker": attack.actor, "ability": attack.ability}
    return Slip(claim, grounds, values, variant, unless=None if blow.sure else "gm-call")
