"""Distance, reach, and what leaving provokes."""

from collections.abc import Iterator

from domain.checks.registry import DND, rule
from domain.dnd.fight import DndFight
from domain.events import Condition, Cost, Doubt, Feature, Kind, Mark, TurnAction
from domain.findings import Slip

USUAL_SPEED = 30
_FASTEST_WALK = 45  # what a race, a feat and a class may add up to, unspoken
READING = (Doubt.ACTOR, Doubt.KIND, Doubt.AMOUNT, Doubt.TURN)


@rule("move-too-far", DND, on=TurnAction, hangs_on=READING)
def move_too_far(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """A turn's movement is the speed, and as much again for each Dash. Standing up or mounting takes half."""
    standing, fighter = fight.standings[action.actor], fight.combatants[action.actor]
    if action.kind is not Kind.MOVE or Condition.HASTED in standing.conditions:
        return
    stated = fighter.sheet.speed if fighter.sheet.speed is not None else fight.house.default_speed
    speed = USUAL_SPEED if stated is None else stated
    moves = [one for one in (*standing.actions, action) if one.kind is Kind.MOVE]
    moved = sum((one.distance or 0) + (speed // 2 if Mark.HALF_MOVE in one.marks else 0) for one in moves)
    paces = 1 + sum(one.kind is Kind.DASH for one in standing.actions)
    if moved > speed * paces and not (fighter.creature and stated is None):
        could_dash = paces == 1 and moved <= 2 * speed and Feature.CUNNING_ACTION in standing.features
        could_dash &= not standing.spent(Cost.BONUS)
        proved = stated is not None or (not standing.may_have(Feature.EXTRA_SPEED) and moved > _FASTEST_WALK * paces)
        unless = "dash" if could_dash else None if proved else "sheet"
        yield Slip(action, moves[:-1], {"moved": moved, "allowed": speed * paces}, unless=unless)


@rule("moves-while-grappled", DND, on=TurnAction, hangs_on=(Doubt.ACTOR, Doubt.KIND, Doubt.TARGET, Doubt.OUTCOME))
def moves_while_grappled(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """One who is grappled has a speed of 0."""
    hold = fight.standings[action.actor].conditions.get(Condition.GRAPPLED)
    if hold and action.kind is Kind.MOVE and (action.distance or Mark.AWAY in action.marks):
        holder = fight.combatants.get(hold.actor)
        if holder is None or holder.fighting:
            yield Slip(action, [hold], {"holder": hold.actor})


@rule("out-of-range", DND, on=TurnAction, hangs_on=READING)
def out_of_range(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """An attack reaches only so far, and never through total cover."""
    if action.kind is not Kind.ATTACK:
        return
    if Mark.TOTAL_COVER in action.marks:
        yield Slip(action, variant="total-cover")
    elif action.distance and action.reach and action.distance > action.reach:
        yield Slip(action, values={"distance": action.distance, "reach": action.reach}, variant="feet")


@rule(
    "unprovoked-attack",
    DND,
    on=TurnAction,
    hangs_on=(Doubt.ACTOR, Doubt.KIND, Doubt.TARGET),
    outranks=["extra-reaction"],
)
def unprovoked_attack(fight: DndFight, action: TurnAction) -> Iterator[Slip]:
    """Neither a Disengage nor a forced move provokes an attack."""
    if Mark.OPPORTUNITY not in action.marks or not action.targets:
        return
    name = action.targets[0]
    target = fight.standings[name]
    disengaged = [one for one in target.actions if one.kind is Kind.DISENGAGE]
    if disengaged and Feature.SENTINEL not in fight.standings[action.actor].features:
        yield Slip(action, disengaged[:1], {"target": name}, "disengaged")
    elif target.pushed:
        yield Slip(action, [target.pushed], {"target": name}, "pushed")
