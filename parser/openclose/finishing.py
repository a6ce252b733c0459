"""Once the thread is read: which fights are this rulebook's, and what only their end shows."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.events import (
    AnyEvent,
    Doubt,
    FightEnded,
    GapMet,
    HpStated,
    Kind,
    PostWasEdited,
    RollMade,
    RoundAction,
    RoundClosed,
    TurnTaken,
    Unread,
)
from parser.openclose.bout import Bout
from parser.openclose.scene import Scene
from parser.openclose.sheets import USUAL_HP
from parser.prose.posters import Entry


def reading(scene: Scene) -> list[AnyEvent]:
    placed: list[tuple[int, AnyEvent]] = []
    for number, bout in enumerate((bout for bout in scene.bouts if _is_ours(scene, bout)), start=1):
        placed += [(place, replace(event, fight=number)) for place, event in _events(scene, bout)]
    return [event for _, event in sorted(placed, key=lambda pair: pair[0])]


def _is_ours(scene: Scene, bout: Bout) -> bool:
    actions = list(bout.latest(RoundAction))
    sides = {bout.fold.sides[turn.actor] for turn in bout.latest(TurnTaken)}
    marked = sum(sign.startswith("marker") for sign in bout.signs)
    if not any(action.kind is Kind.ATTACK for action in actions) and marked < 2:
        return False
    if scene.cast.rules == "openclose":
        return len(sides) == 2 or bool(marked) or bout.fold.ambush is not None or len(scene.bouts) == 1
    if 3 * sum(sign.startswith("stray roll") for sign in bout.signs) > len(bout.turns) > marked * 2:
        return False
    sheets = [person.sheet for person in bout.people.values()]
    pairs = sum(1 for plan in actions if plan.points) >= 1.5 * len(bout.turns)
    signs = (
        min(marked, 2)
        + any(sheet.hp == USUAL_HP for sheet in sheets)
        + any(one.cooldown and one.concentration for sheet in sheets for one in sheet.ability)
        + (bout.fold.field.measured and pairs)
        + (bout.fold.ambush is not None)
        + len(bout.signs & {"both", "threshold", "usual hp"})
    )
    if not marked and all(sheet.hp not in (None, USUAL_HP) for sheet in sheets):
        signs -= 1
    return signs >= (2 if len(sides) == 2 else 3) or (
        signs == 1 and pairs and len(bout.turns) >= 6 and "usual hp" in bout.signs
    )


def _events(scene: Scene, bout: Bout) -> Iterator[tuple[int, AnyEvent]]:
    if len({bout.fold.sides[name] for name in bout.fold.order.posted}) == 2:
        bout.close_round()
    _doubt_the_reading(bout)
    for entry in dict.fromkeys(bout.turns):
        if entry.post.edited or entry.post.edited_at:
            _note_edit(scene, bout, entry)
    yield bout.first_place, bout.began
    yield from bout.events
    last = scene.entries[bout.last_place].post.id
    yield bout.last_place, FightEnded(fight=bout.began.fight, post=last, quote="", inferred=not bout.ended)


def _doubt_the_reading(bout: Bout) -> None:
    """Where the table keeps disagreeing with the count, the likelier fault is the reading's."""
    events = [event for _, event in bout.events]
    if (wrong := next((at for at, agrees in bout.numbered if not agrees), None)) is not None:
        since = max((at + 1 for at, agrees in bout.numbered if agrees and at < wrong), default=0)
        bout.doubt(Doubt.TURN, (event for event in events[since:] if isinstance(event, TurnTaken | RoundAction)))
    # A blow that was not read leaves the count too high, and nobody cheats by taking more damage.
    troubled = wrong is not None or len(bout.miscounts) > 1 or any(isinstance(e, Unread | GapMet) for e in events)
    unsafe = {one[:2] for one in bout.miscounts if len(bout.miscounts) > 3 or (one.lower and (troubled or one.own))}
    totals = (
        event for _, event in bout.events if isinstance(event, HpStated) and (event.post, event.subject) in unsafe
    )
    bout.doubt(Doubt.AMOUNT, totals)


def _note_edit(scene: Scene, bout: Bout, entry: Entry) -> None:
    """Only a roll hides a result, so only an edit made after one, in the post's own round, is worth a question."""
    post = entry.post
    own = [event for _, event in bout.events if event.post == post.id and isinstance(event, RoundAction)]
    if not own:
        return
    closings = 0
    for place, event in bout.events:
        closings += place >= entry.place and isinstance(event, RoundClosed)
        if place >= entry.place and isinstance(event, RollMade) and closings <= 1:
            rolled = scene.entries[place].post.time
            after = post.edited_at > rolled if post.edited_at and rolled else None
            if after is not False:
                bout.insert_after(own[-1], [bout.make(PostWasEdited, entry, own[-1].quote, after_result=after)])
            return
