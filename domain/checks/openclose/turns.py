"""Who posts when, and how much a post may hold."""

from collections.abc import Iterator

from domain.checks.openclose.caution import rare
from domain.checks.registry import OPENCLOSE, rule
from domain.events import AmbushSprung, Doubt, Perk, RoundAction, TurnTaken
from domain.findings import Slip, Values
from domain.openclose.fight import OpenCloseFight

SPENDING = (Doubt.ACTOR, Doubt.KIND, Doubt.COST, Doubt.TURN)


@rule("out-of-turn", OPENCLOSE, on=TurnTaken, hangs_on=(Doubt.ACTOR, Doubt.TURN))
@rare
def out_of_turn(fight: OpenCloseFight, turn: TurnTaken) -> Iterator[Slip]:
    """The sides take turns to open, and the target of an ambush sits round 0 out."""
    order, side = fight.order, fight.sides[turn.actor]
    if order.opening is None or not fight.can_act(turn.actor):
        return
    if turn.round == 0 and side != order.opening_side:
        yield Slip(turn, [order.opening], variant="ambushed")
    elif order.begins_round(turn) and side != order.next_to_open and (due := fight.active(order.next_to_open)):
        may_be_down = all(fight.combatants[name].least == 0 and Perk.ENDURANCE not in fight.perks[name] for name in due)
        values: Values = {"round": turn.round, "owner": ", ".join(due)}
        yield Slip(turn, [order.opening], values, "opens", unless="hp" if may_be_down else None)


@rule("extra-action", OPENCLOSE, on=RoundAction, hangs_on=SPENDING)
@rare
def extra_action(fight: OpenCloseFight, action: RoundAction) -> Iterator[Slip]:
    """A round holds two actions, and round 0 holds one."""
    name = action.actor
    spent, allowed = fight.order.spent(name), fight.allowance(name)
    out_of_turn = fight.rounds == 0 and fight.sides[name] != fight.order.opening_side
    if spent <= allowed < spent + action.points and fight.can_act(name) and not out_of_turn:
        earlier = [plan.action for plan in fight.order.plans_of(name)]
        yield Slip(action, earlier, {"spent": spent + action.points, "allowed": allowed}, "round")


@rule("acts-while-down", OPENCLOSE, on=RoundAction, hangs_on=(Doubt.ACTOR, Doubt.KIND, Doubt.TURN, Doubt.OUTCOME))
def acts_while_down(fight: OpenCloseFight, action: RoundAction) -> Iterator[Slip]:
    """Only Endurance lets a character act on the threshold, and nothing lets the dead."""
    name, fighter = action.actor, fight.combatants[action.actor]
    if fight.can_act(name) or fight.order.plans_of(name):
        return
    may_endure = Perk.ENDURANCE in fight.perks[name] or not (fighter.sheet_known or fighter.sheet.traits)
    if fighter.most or fighter.overclaim > 0:
        unless = "hp"
    elif Perk.REVENANT in fight.perks[name] or (may_endure and name not in fight.surely_dead):
        unless = "sheet"
    else:
        unless = None
    yield Slip(action, fighter.grounds[-3:], unless=unless)


@rule("invalid-ambush", OPENCLOSE, on=AmbushSprung)
def invalid_ambush(fight: OpenCloseFight, ambush: AmbushSprung) -> Iterator[Slip]:
    """An ambush needs a way to appear suddenly, and planning beforehand."""
    if not ambush.able:
        yield Slip(ambush, unless="sheet" if ambush.able is None else None)
    elif not ambush.planned:
        yield Slip(ambush, variant="unplanned", unless="planning")
