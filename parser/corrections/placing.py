"""An action that the parser did not read, put where its rulebook's fold will count it."""

from msgspec.structs import replace

from domain.events import (
    ActionDeclared,
    AnyEvent,
    Doubt,
    Kind,
    RoundAction,
    RoundClosed,
    TurnAction,
    TurnBegan,
    TurnTaken,
    Unread,
)
from parser.corrections.script import Script

ACTIONS: dict[str | None, type[ActionDeclared]] = {"dnd5e": TurnAction, "openclose": RoundAction}


def add_action(script: Script, fight: int | None, post: str, actor: str, unread: Unread | None) -> ActionDeclared:
    """Add an action of no kind yet, in place of the unread line if there is one."""
    outcomes = [roll.success for roll in script.post(post).rolls if roll.success is not None]
    action = ACTIONS.get(script.rules[fight], ActionDeclared)(
        fight=fight,
        post=post,
        quote=unread.quote if unread else script.post(post).text,
        actor=actor,
        id=next(script.action_ids),
        kind=Kind.OTHER,
        succeeded=outcomes[0] if outcomes else None,
        roll_count=len(outcomes[:1]),
    )
    at = script.events.index(unread) if unread and unread.fight == fight else script.end_of(fight, post)
    added: list[AnyEvent] = [action]
    if isinstance(action, RoundAction):
        at, added = _in_a_round(script, action, at)
    elif isinstance(action, TurnAction) and not _has_turn(script, action, at):
        added.insert(0, TurnBegan(fight=fight, post=post, quote=action.quote, actor=actor, inferred=True))
    script.events.insert(at, *added)
    if unread:
        script.events.swap(unread)
    script.bring_in(actor, added[0])
    return action


def _has_turn(script: Script, action: TurnAction, at: int) -> bool:
    """A turn of the actor's is under way, or is the next to begin."""
    before, after = (
        [one.actor for one in events if isinstance(one, TurnBegan) and one.fight == action.fight]
        for events in (script.events.all[:at], script.events.all[at:])
    )
    return action.actor in (*before[-1:], *after[:1])


def _in_a_round(script: Script, action: RoundAction, at: int) -> tuple[int, list[AnyEvent]]:
    """Only an open round resolves an action. Between two, it goes to the one that its author has not played."""
    marks = [
        (place, event)
        for place, event in enumerate(script.events.all)
        if isinstance(event, TurnTaken | RoundClosed) and event.fight == action.fight
    ]
    before = [(place, event) for place, event in marks if place < at]
    if before and isinstance(before[-1][1], TurnTaken):
        return at, [action]
    turns = [event for _, event in before if isinstance(event, TurnTaken)]
    last_round = turns[-1].round if turns else 0
    played = [turn.post for turn in turns if (turn.round, turn.actor) == (last_round, action.actor)]
    if before and (not played or action.post in played):
        return before[-1][0], [action]
    for place, event in marks:
        if place >= at and isinstance(event, TurnTaken):
            return place + 1, [action]
    turn = TurnTaken(fight=action.fight, post=action.post, quote=action.quote, actor=action.actor, round=last_round + 1)
    return at, [replace(turn, doubts=(Doubt.TURN,)), action, RoundClosed(fight=action.fight, post=turn.post, quote="")]
