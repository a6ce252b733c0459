"""What one turn may hold."""

from collections.abc import Iterator

from domain.chat.fight import TryFight
from domain.checks.registry import TRY, rule
from domain.events import ActionDeclared, Cost, Doubt, Kind, Mark
from domain.findings import Slip

SPENDING = (Doubt.ACTOR, Doubt.KIND, Doubt.COST, Doubt.TURN)


@rule("repeated-roll", TRY, on=ActionDeclared, hangs_on=SPENDING, outranks=["extra-action", "extra-bonus-action"])
def repeated_roll(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """An attempt is rolled once."""
    if Mark.REPEATS not in action.marks or action.answers is None:
        return
    earlier, turn = fight.attempts[action.answers].action, fight.turn_of(action)
    if turn and (earlier not in turn.actions or _has_attack_left(fight, action, turn.spent(Cost.MAIN))):
        return
    stance = fight.stances[action.actor]
    yield Slip(action, [earlier], unless="turn" if turn and turn.hinted else "sheet" if stance.hastened else None)


@rule("double-dash", TRY, on=ActionDeclared, outranks=["extra-action", "extra-bonus-action", "move-too-far"])
def double_dash(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """A turn holds one dash."""
    if action.kind is Kind.DASH and (turn := fight.turn_of(action)):
        if earlier := [act for act in turn.actions if act.kind is Kind.DASH]:
            yield Slip(action, earlier[:1])


@rule("extra-action", TRY, on=ActionDeclared, hangs_on=SPENDING)
def extra_action(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """A turn holds one main action."""
    if action.cost not in (Cost.MAIN, Cost.EITHER) or not (turn := fight.turn_of(action)):
        return
    spent = turn.spent(Cost.MAIN)
    flexible = [*turn.spent(Cost.EITHER), *turn.spent(Cost.BONUS)]
    if not (spent and action.cost is Cost.MAIN):
        if len(spent) + len(flexible) < 2 or not (spent or turn.spent(Cost.EITHER)):
            return
        yield Slip(action, [*spent, *flexible][:2], unless="cost")
    elif not _has_attack_left(fight, action, spent):
        by_ability = fight.stances[action.actor].hastened or Mark.BY_ABILITY in action.marks
        by_ability |= any(
            ability.cost in ("bonus", "free") and ability.kind in (None, "attack")
            for ability in turn.owner.sheet.ability
        )
        yield Slip(action, spent[:1], unless="turn" if turn.hinted else "sheet" if by_ability else None)


@rule("extra-bonus-action", TRY, on=ActionDeclared, hangs_on=SPENDING, outranks=["wrong-action-cost"])
def extra_bonus_action(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """A turn holds one bonus action."""
    if action.cost is Cost.BONUS and (turn := fight.turn_of(action)) and (spent := turn.spent(Cost.BONUS)):
        main_left = not turn.spent(Cost.MAIN) and (action.inferred or spent[0].inferred) and len(spent) == 1
        yield Slip(action, spent[:1], unless="turn" if turn.hinted else "cost" if main_left else None)


@rule("wrong-action-cost", TRY, on=ActionDeclared, hangs_on=SPENDING)
def wrong_action_cost(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """A main action is a bonus one only where a sheet says so."""
    if action.cost is Cost.BONUS and Mark.MAIN_BY_RULE in action.marks and Mark.BY_ABILITY not in action.marks:
        fighter = fight.combatants[action.actor]
        ruled_out = fighter.sheet_known and not any(ability.cost == "bonus" for ability in fighter.sheet.ability)
        yield Slip(action, unless=None if ruled_out else "sheet")


@rule("move-too-far", TRY, on=ActionDeclared, hangs_on=(Doubt.ACTOR, Doubt.AMOUNT))
def move_too_far(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """A turn's movement is the speed, and what one dash adds."""
    if not (turn := fight.turn_of(action)):
        return
    actions = [*turn.actions, action]
    moves = [act for act in actions if act.distance]
    speed, moved = fight.speed(turn.owner.sheet), sum(move.distance or 0 for move in moves)
    if moved <= speed:
        return
    dashes = [act.cost for act in actions if act.kind is Kind.DASH]
    spent = {act.cost for act in actions if act.kind is not Kind.DASH and Doubt.KIND not in act.doubts}
    main_free = Cost.MAIN not in spent
    half = (speed + 1) // 2
    allowed = speed + sum(
        speed if cost is Cost.MAIN or (cost is Cost.EITHER and main_free) else half for cost in dashes
    )
    if not dashes and main_free:
        allowed += speed  # the run itself may be the dash, unless the main action then goes on something else
    if moved > allowed:
        unspoken_dash = not dashes and not main_free and Cost.BONUS not in spent and moved <= speed + half
        faster = fight.stances[action.actor].hastened or (turn.owner.creature and turn.owner.sheet.speed is None)
        unless = "dash" if unspoken_dash else "sheet" if faster else "turn" if turn.hinted else None
        yield Slip(moves[-1], moves[:-1], {"moved": moved, "allowed": allowed}, unless=unless)


def _has_attack_left(fight: TryFight, action: ActionDeclared, spent: list[ActionDeclared]) -> bool:
    return len(spent) < (fight.combatants[action.actor].sheet.attacks or 1)
