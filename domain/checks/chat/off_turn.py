"""Reactions, readied actions and legendary actions."""

from collections.abc import Iterator

from domain.chat.fight import TryFight
from domain.checks.registry import TRY, rule
from domain.events import ActionDeclared, Cost, Doubt, Kind, Mark
from domain.findings import Slip

COST = (Doubt.ACTOR, Doubt.KIND, Doubt.COST)


@rule("extra-reaction", TRY, on=ActionDeclared, hangs_on=COST)
def extra_reaction(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """There is one reaction between one's own turns."""
    if action.cost is Cost.REACTION and (earlier := fight.stances[action.actor].reaction):
        yield Slip(action, [earlier], unless=None if fight.turns.order.settled else "order")


@rule("extra-legendary-action", TRY, on=ActionDeclared, hangs_on=COST)
def extra_legendary_action(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """A creature has only so many legendary actions between its own turns."""
    if action.cost is not Cost.LEGENDARY:
        return
    fighter, used = fight.combatants[action.actor], fight.stances[action.actor].legendary
    allowed = fighter.sheet.legendary_actions
    if allowed is None and not fighter.creature:
        yield Slip(action, variant="none", unless=None if fighter.sheet_known else "sheet")
    elif allowed == 0:
        yield Slip(action, variant="none")
    elif allowed is not None and len(used) >= allowed:
        yield Slip(action, used, {"allowed": allowed})


@rule("stale-readied-action", TRY, on=ActionDeclared, hangs_on=COST)
def stale_readied_action(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """A readied action lapses when its owner's next turn begins."""
    stance = fight.stances[action.actor]
    if action.cost is Cost.READIED and not stance.readied and stance.lapsed:
        yield Slip(action, stance.lapsed)


@rule("unprovoked-attack", TRY, on=ActionDeclared, hangs_on=(*COST, Doubt.TARGET), outranks=["extra-reaction"])
def unprovoked_attack(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """An opportunity attack is a melee blow at one who leaves by choice, without disengaging."""
    if Mark.OPPORTUNITY not in action.marks:
        return
    turn, target = fight.turns.turn, action.targets[0] if action.targets else ""
    moves = turn.actions if turn and turn.owner.name == target else []
    if Mark.RANGED in action.marks:
        yield Slip(action, variant="ranged")
    elif disengaged := [act for act in moves if act.kind is Kind.DISENGAGE]:
        yield Slip(action, disengaged[:1], {"target": target}, "disengaged")
    elif target and (push := fight.stances[target].pushed):
        yield Slip(action, [push], {"target": target}, "pushed")


@rule("dodge-roll", TRY, on=ActionDeclared, outranks=["extra-reaction"])
def dodge_roll(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """Only a reaction ability allows a roll against a blow."""
    if action.kind is Kind.DODGE and action.answers is not None and Mark.BY_ABILITY not in action.marks:
        claims_ability = action.cost is Cost.REACTION and not fight.combatants[action.actor].sheet_known
        yield Slip(action, [fight.attempts[action.answers].action], unless="sheet" if claims_ability else None)
