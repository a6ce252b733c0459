"""Who may act, and when."""

from collections.abc import Iterator

from domain.chat.fight import TryFight, takes_own_turn
from domain.checks.registry import TRY, rule
from domain.events import ActionDeclared, Doubt, FightEnded, HealingDone, InitiativeRolled, Kind, Life
from domain.findings import Level, Slip, Values

DAY = 24 * 60 * 60
PLACE_IN_TURN = (Doubt.ACTOR, Doubt.KIND, Doubt.COST, Doubt.TURN)


@rule("acts-while-down", TRY, on=ActionDeclared, outranks=["damage-without-roll", "extra-reaction", "dodge-roll"])
def acts_while_down(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """Nobody at 0 HP moves, acts or reacts."""
    fighter = fight.combatants[action.actor]
    if fighter.life is not Life.UP and action.kind not in (Kind.CONCENTRATION_CHECK, Kind.DROP_EFFECT, Kind.RELEASE):
        # A fall that nobody told or counted aloud rests on our reading of every blow.
        told = fighter.fall_told or not any(event.inferred for event in fighter.grounds)
        yield Slip(
            action, fighter.grounds[-3:], unless=None if told and not fighter.most and fighter.overclaim <= 0 else "hp"
        )


@rule("out-of-turn", TRY, on=ActionDeclared, hangs_on=PLACE_IN_TURN)
def out_of_turn(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """A turn is taken past someone who then takes theirs, or in the middle of another's."""
    jump, owner = fight.turns.proved, fight.combatants[action.actor]
    if not jump or (jump.arriving and (owner in jump.unfinished or jump.by in fight.turns.order.loose)):
        return
    if not fight.turns.order.settled:
        unless = "order"
    elif jump.arriving or (jump.turn_before and owner in jump.turn_before.hinted):
        unless = "turn"
    else:
        unless = None
    yield Slip(jump.act, [action], {"owner": owner.name}, unless=unless)


@rule("joined-mid-round", TRY, on=ActionDeclared, hangs_on=PLACE_IN_TURN, outranks=["no-initiative"])
def joined_mid_round(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """A newcomer waits for the round's end."""
    jump = fight.turns.proved
    if jump and jump.arriving and fight.combatants[action.actor] in jump.unfinished:
        yield Slip(jump.act, [action], {"owner": action.actor}, unless="gm-call" if jump.act.by_gm else None)


@rule("no-initiative", TRY, on=FightEnded, hangs_on=(Doubt.ACTOR, Doubt.KIND, Doubt.TURN))
def no_initiative(fight: TryFight, ended: FightEnded) -> Iterator[Slip]:
    """Everyone who fights has rolled."""
    order = fight.turns.order
    acted = [(fighter, first) for fighter in order.loose if (first := fight.stances[fighter.name].first_action)]
    if not order.rolls:
        if len(acted) > 1 and not order.stated:
            yield Slip(acted[1][1], variant="nobody", level=Level.NOTE)
        return
    rolled = [rolls[0] for rolls in order.rolls.values()][:2]
    for fighter, first in acted:
        if not first.by_gm:
            unless = "turn" if fight.began.midway or fighter.creature else None
            yield Slip(first, rolled, unless=unless)


@rule("unresolved-tie", TRY, on=FightEnded)
def unresolved_tie(fight: TryFight, ended: FightEnded) -> Iterator[Slip]:
    """Tied fighters roll again."""
    order, seen = fight.turns.order, set()
    for fighter in reversed(order.rolls):
        tied = [other for other in order.tied_with(fighter) if not (other.creature and fighter.creature)]
        tied = [other for other in tied if len(order.rolls[other]) == len(order.rolls[fighter])]
        if tied and fighter not in seen and fight.rounds:
            seen.update(tied)
            last = order.rolls[fighter][-1]
            values: Values = {"other": tied[0].name, "total": last.total}
            yield Slip(
                last,
                [
                    *(order.rolls[other][-1] for other in tied),
                    *filter(None, [fight.stances[fighter.name].first_action]),
                ],
                values,
                unless="gm-call" if order.stated else None,
            )


@rule("repeated-roll", TRY, on=InitiativeRolled)
def initiative_rolled_again(fight: TryFight, roll: InitiativeRolled) -> Iterator[Slip]:
    """Only a tie is rolled again."""
    order, fighter = fight.turns.order, fight.combatants[roll.actor]
    if fighter in order.rolls and not order.tied_with(fighter):
        anyone_tied = any(order.tied_with(other) or len(rolls) > 1 for other, rolls in order.rolls.items())
        unless = "gm-call" if anyone_tied or roll.by_gm else None
        yield Slip(roll, order.rolls[fighter][-1:], variant="initiative", unless=unless)


@rule("raised-too-late", TRY, on=HealingDone, hangs_on=(Doubt.ACTOR, Doubt.KIND, Doubt.TARGET, Doubt.OUTCOME))
def raised_too_late(fight: TryFight, healing: HealingDone) -> Iterator[Slip]:
    """Nothing raises the temporarily dead during the fight."""
    target, action = fight.combatants[healing.target], fight.action_of(healing)
    if target.life is Life.TEMPORARILY_DEAD and action:
        unless = "order" if not fight.turns.order.settled else "hp" if target.most else None
        yield Slip(action, [target.grounds[-1], healing], {"subject": target.name}, unless=unless)


@rule("fights-while-recovering", TRY, on=ActionDeclared)
def fights_while_recovering(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """One who was temporarily dead does not fight for a day."""
    elsewhere = fight.fell_elsewhere.get(action.actor)
    if not (elsewhere or action.actor in fight.recovering) or action.kind is Kind.MOVE or not takes_own_turn(action):
        return
    if any(one.action.actor == action.actor and one.action.kind is not Kind.MOVE for one in fight.attempts.values()):
        return
    if elsewhere:
        values: Values = {"thread": elsewhere.thread, "title": elsewhere.title}
        yield Slip(action, [fight.began], values, "elsewhere", unless=elsewhere.unless, elsewhere=elsewhere)
        return
    (fall, then), now = fight.recovering[action.actor], fight.began.seconds
    if then is None or now is None:
        yield Slip(action, [fall], unless="time")
    elif now - then < DAY:
        yield Slip(action, [fall])
