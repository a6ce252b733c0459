"""Once the thread is read: which fights are this rulebook's, and what only their end shows."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.events import AnyEvent, FightEnded, Kind, PostWasEdited, RollMade, RoundAction, RoundClosed
from parser.openclose.bout import Bout
from parser.openclose.doubts.counts import doubt_counts
from parser.openclose.doubts.order import doubt_rounds
from parser.openclose.scene import Scene
from parser.openclose.setting.sheets import USUAL_HP
from parser.prose.posters import Entry


def reading(scene: Scene) -> list[AnyEvent]:
    placed: list[tuple[int, AnyEvent]] = []
    for number, bout in enumerate((bout for bout in scene.bouts if _is_ours(scene, bout)), start=1):
        placed += [(place, replace(event, fight=number)) for place, event in _events(scene, bout)]
    return [event for _, event in sorted(placed, key=lambda pair: pair[0])]


def _is_ours(scene: Scene, bout: Bout) -> bool:
    actions, marked = list(bout.latest(RoundAction)), len(bout.marked_turns)
    answered = len({bout.fold.sides[action.actor] for action in actions}) == 2
    if marked < 2 and not any(action.kind is Kind.ATTACK for action in actions):
        return False
    if scene.cast.rules == "openclose":
        return answered or bool(marked) or bout.fold.ambush is not None or len(scene.bouts) == 1
    if 3 * len(bout.stray_rolls) > len(bout.turns) > marked * 2:
        return False  # these rules roll only for cover
    if not (marked or bout.figures or len(bout.turns) > 2 or all(one.sheet_known for one in bout.people.values())):
        return False  # a stray verb or two, in a thread where somebody has a sheet
    in_pairs = sum(1 for action in actions if action.points) >= 1.5 * len(bout.turns)
    return _signs(bout, in_pairs) >= (2 if answered else 3)


def _signs(bout: Bout, in_pairs: bool) -> int:
    """How many things in the fight point to this rulebook."""
    sheets = [person.sheet for person in bout.people.values()]
    return (
        min(len(bout.marked_turns), 2)
        + any(sheet.hp == USUAL_HP for sheet in sheets)
        + any(one.cooldown and one.concentration for sheet in sheets for one in sheet.ability)
        + (bout.fold.field.measured and in_pairs)
        + (bout.fold.ambush is not None)
        + min(2, _agreed_wounds(bout) // 2)
        + len(bout.signs)
        - (not bout.marked_turns and all(sheet.hp not in (None, USUAL_HP) for sheet in sheets))
    )


def _agreed_wounds(bout: Bout) -> int:
    """How often the table comes to the same figure as these rules do."""
    agreed = {(one.subject, one.hp) for one in bout.figures if not one.off}
    return sum(0 < hp < (bout.fold.combatants[name].start_hp or 0) for name, hp in agreed)


def _events(scene: Scene, bout: Bout) -> Iterator[tuple[int, AnyEvent]]:
    if bout.answered:
        bout.close_round()
    doubt_rounds(bout)
    doubt_counts(scene, bout)
    _note_edits(scene, bout)
    yield bout.first_place, bout.began
    yield from bout.events
    last = scene.entries[bout.last_place].post.id
    yield bout.last_place, FightEnded(fight=bout.began.fight, post=last, quote="", inferred=not bout.ended)


def _note_edits(scene: Scene, bout: Bout) -> None:
    """Only a roll hides a result, so only an edit made after one, in the post's own round, is worth a question."""
    last_actions = {event.post: event for _, event in bout.events if isinstance(event, RoundAction)}
    notes: dict[str, list[PostWasEdited]] = {}
    for entry in dict.fromkeys(bout.turns):
        post = entry.post
        if (post.edited or post.edited_at) and post.id in last_actions and (rolled := _next_roll(scene, bout, entry)):
            if (after := post.edited_after(rolled.post)) is not False:
                note = bout.make(PostWasEdited, entry, last_actions[post.id].quote, after_result=after)
                notes.setdefault(post.id, []).insert(0, note)
    bout.insert_all([(last_actions[post], edits) for post, edits in notes.items()])


def _next_roll(scene: Scene, bout: Bout, entry: Entry) -> Entry | None:
    """The first post with a roll, from this one until the round after its own has closed."""
    closings = 0
    for place, event in bout.between(entry.place, bout.last_place + 1):
        closings += isinstance(event, RoundClosed)
        if closings > 1:
            break
        if isinstance(event, RollMade):
            return scene.entries[place]
    return None
