"""An action is declared: it joins the round's plans, and a move takes effect at once."""

from typing import TYPE_CHECKING

from domain.events import Doubt, Kind, Life, Perk, RoundAction
from domain.openclose import plans
from domain.openclose.plans import Plan

if TYPE_CHECKING:
    from domain.openclose.fight import OpenCloseFight


def declare(fight: "OpenCloseFight", action: RoundAction) -> None:
    name, order, field = action.actor, fight.order, fight.field
    spent, down = order.spent(name), not fight.can_act(name)
    reflexes = Perk.REFLEXES in fight.perks[name] and fight.combatants[name].life is Life.UP
    irregular = down or spent + action.points > fight.allowance(name) or bool(order.cooling(action))
    speed, reach = plans.priority(action, spent, reflexes), plans.reach(action, field)
    plan = Plan(action, order.number, speed, reach, action.targets, plans.aim_of(action, field), irregular, down)
    plan.victims = _victims(fight, plan)
    order.add(plan)
    if plans.moves(action):
        others = [other for other in fight.sides if other != name]
        field.move(action, fight.reference(action), others, fight.stride(action) or 1)
    if _may_stray(fight, action):
        field.blur([name])


def _victims(fight: "OpenCloseFight", plan: Plan) -> tuple[str, ...]:
    action, name = plan.action, plan.action.actor
    if action.kind is Kind.ATTACK and plan.area is not None:
        caught = [other for other in fight.sides if other != name and fight.in_area(plan, other)]
        return (*caught, *(one for one in action.targets if fight.in_area(plan, one) is None))
    if action.kind in (Kind.COVER, Kind.DEFEND, Kind.HEAL):
        return tuple(one for one in action.targets if one not in fight.foes(name)) or (name,)
    return action.targets


def _may_stray(fight: "OpenCloseFight", action: RoundAction) -> bool:
    """The action may leave its user somewhere that the post does not name."""
    if plans.moves(action):
        turn = fight.order.posted.get(action.actor)
        return turn is not None and Doubt.LINK in turn.doubts
    if action.kind is Kind.DEFEND:
        return bool(action.spec and action.spec.range)
    return action.kind is Kind.COVER or (action.kind is Kind.EFFECT and action.points > 0)
