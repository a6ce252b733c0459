"""Range, walls, movement and leaving."""

from collections.abc import Iterator

from domain.checks.openclose.caution import rare
from domain.checks.registry import OPENCLOSE, rule
from domain.events import Doubt, ExitClaimed, Kind, RoundAction
from domain.findings import Slip, Values
from domain.openclose import grid, plans
from domain.openclose.fight import EXIT_DISTANCE, OpenCloseFight
from domain.openclose.plans import moves

AIMING = (Doubt.ACTOR, Doubt.KIND, Doubt.TARGET, Doubt.TURN)


@rule("out-of-range", OPENCLOSE, on=RoundAction, hangs_on=AIMING, outranks=["through-wall"])
@rare
def out_of_range(fight: OpenCloseFight, action: RoundAction) -> Iterator[Slip]:
    """Range is measured from where the actor stands at that point of their own post."""
    reach = plans.reach(action, fight.field)
    already = any(plan.reach.too_far for plan in fight.order.plans_of(action.actor))
    if reach.too_far and reach.distance and reach.limit is not None and not already:
        values: Values = {"distance": reach.distance.cells, "limit": reach.limit}
        grounds = fight.field.evidence(action.actor, *action.targets[:1])
        variant = "" if reach.limit else "same-cell"
        yield Slip(action, grounds, values, variant, unless=None if reach.distance.sure else "position")


@rule("through-wall", OPENCLOSE, on=RoundAction, hangs_on=AIMING)
def through_wall(fight: OpenCloseFight, action: RoundAction) -> Iterator[Slip]:
    """Neither a move nor an attack crosses a wall."""
    field, name = fight.field, action.actor
    start, end, stride = field.cells.get(name), grid.cell(action.cell), fight.stride(action)
    if moves(action):
        if start and end and stride and grid.span(start, end) <= stride:
            if not grid.can_walk(start, end, stride, field.walls):
                unless = "sheet" if action.ability else "position" if name in field.astray else None
                yield Slip(action, field.evidence(name), {"cell": action.cell}, "move", unless)
    elif action.kind is Kind.ATTACK and (reach := plans.reach(action, field)).walled:
        if not any(plan.reach.walled for plan in fight.order.plans_of(name)):
            unless = None if reach.distance and reach.distance.sure else "position"
            yield Slip(action, field.evidence(name, *action.targets[:1]), unless=unless)


@rule("move-too-far", OPENCLOSE, on=RoundAction, hangs_on=(Doubt.ACTOR, Doubt.KIND, Doubt.COST, Doubt.TURN))
@rare
def move_too_far(fight: OpenCloseFight, action: RoundAction) -> Iterator[Slip]:
    """An action moves one cell, or as many as the ability says."""
    if not moves(action) or (stride := fight.stride(action)) is None:
        return
    length = fight.field.length(action, fight.reference(action))
    if length and length.sure and length.cells > stride:
        values: Values = {"moved": length.cells, "allowed": stride}
        # A cell beside an ability that is not known to move its user may be where it is aimed.
        aimed = action.spec is not None and action.spec.kind not in ("move", "defence")
        yield Slip(action, fight.field.evidence(action.actor), values, "cells", "sheet" if aimed else None)


@rule("early-exit", OPENCLOSE, on=ExitClaimed)
def early_exit(fight: OpenCloseFight, claim: ExitClaimed) -> Iterator[Slip]:
    """A fight is left at 6 cells or more, once the enemy has posted."""
    name, order = claim.actor, fight.order
    foes = fight.active(1 - fight.sides[name])
    known = [(distance, foe) for foe in foes if (distance := fight.field.between(name, foe))]
    if known and min(known)[0].cells < EXIT_DISTANCE:
        distance, foe = min(known)
        unless = None if distance.sure else "position"
        yield Slip(claim, fight.field.evidence(name, foe), {"distance": distance.cells}, unless=unless)
    elif order.open and order.opening and (waiting := [foe for foe in foes if foe not in order.posted]):
        yield Slip(claim, [order.opening], {"owner": ", ".join(waiting)}, "unanswered")
