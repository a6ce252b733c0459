"""Hindsight on a whole fight: where the table disagrees with the reading, the likelier fault is the reading's."""

from collections.abc import Iterator

from domain.events import Doubt, Event, HpStated, Life, LifeStated, RoundAction, RoundClosed, TurnTaken
from domain.openclose.plans import DEFENCES
from parser.openclose.bout import Bout, Figure
from parser.openclose.scene import Scene
from parser.prose.posters import Entry

_MOST_MISCOUNTS = 3  # in a fight that was read right
_TWO_BLOWS = 4  # so much more harm than was counted is likelier a turn that was missed
_ANSWERING_POSTS = 3  # an objection comes within so many


def doubt_the_reading(scene: Scene, bout: Bout) -> None:
    bout.doubt(Doubt.TURN, [*_misnumbered(bout), *_after_lost_turns(bout), *_across_lost_turns(bout)])
    miscounts = [figure for figure in bout.figures if figure.wrong]
    unproved = [figure for figure in miscounts if not _is_proved(scene, bout, figure, len(miscounts))]
    # The count goes on from a doubted total, so the later ones were not judged against it.
    since = {figure.subject: figure.entry.place for figure in reversed(unproved)}
    later = [one for one in bout.figures if not one.wrong and one.entry.place > since.get(one.subject, bout.last_place)]
    meant = {(figure.entry.post.id, figure.subject) for figure in (*unproved, *later)}
    bout.doubt(Doubt.AMOUNT, (total for total in bout.latest(HpStated) if (total.post, total.subject) in meant))
    bout.doubt(Doubt.OUTCOME, _on_unsure_falls(scene, bout, {figure.subject for figure in unproved}))


def _misnumbered(bout: Bout) -> Iterator[Event]:
    """The turns between two agreed round numbers, where a number between them differs from the count."""
    for place in (place for place, agrees in bout.numbered if not agrees):
        start = max((at for at, agrees in bout.numbered if agrees and at < place), default=-1)
        end = min((at for at, agrees in bout.numbered if agrees and at > place), default=bout.last_place + 1)
        yield from _turns_between(bout, start + 1, end)


def _after_lost_turns(bout: Bout) -> Iterator[Event]:
    """A turn that was missed or imagined shows as a wrong opening soon after, and leaves the rounds miscounted."""
    for opening in bout.fold.order.wrong_openings:
        place = next(at for at, event in bout.events if event is opening)
        if any(
            one.subject == opening.actor and one.hp == one.off == 0 and one.entry.place < place for one in bout.figures
        ):
            continue  # the fallen have no turn that could be wrong
        turns = [(at, e) for at, e in bout.events if isinstance(e, TurnTaken) and e.round >= opening.round - 1]
        start = max((at for at, event in bout.events if at < turns[0][0] and isinstance(event, TurnTaken)), default=0)
        unsure = bout.passed_over if (place, True) in bout.numbered else bout.passed_over | bout.maybe_talk
        if any(start <= at <= place for at in unsure):
            end = min((at for at, agrees in bout.numbered if agrees and at > place), default=bout.last_place + 1)
            yield from _turns_between(bout, place, end)


def _across_lost_turns(bout: Bout) -> Iterator[Event]:
    """An ability used again, where more rounds may have gone by than were counted."""
    last_used: dict[tuple[str, str], int] = {}
    for place, event in bout.events:
        if isinstance(event, RoundAction) and event.ability:
            start = last_used.get((event.actor, event.ability), place)
            start = max([start, *(at for at, agrees in bout.numbered if agrees and at <= place)])
            if any(start < at <= place for at in bout.passed_over):
                yield event
            last_used[event.actor, event.ability] = place


def _turns_between(bout: Bout, start: int, end: int) -> list[Event]:
    return [event for at, event in bout.events if start <= at < end and isinstance(event, TurnTaken | RoundAction)]


def _is_proved(scene: Scene, bout: Bout, figure: Figure, miscounts: int) -> bool:
    """Someone at the table counts as we do, or else every post behind the count was read in full."""
    same = [one for one in bout.figures if one.subject == figure.subject]
    before, after = same[: same.index(figure)], same[same.index(figure) + 1 :]
    if before and before[-1].wrong and before[-1].entry.by_gm and before[-1].off == -figure.off:
        return False  # it only undoes the GM's miscount
    if (figure.off < 0 and figure.own) or miscounts > _MOST_MISCOUNTS:
        return False  # nobody cheats by taking more damage
    if not figure.hp - figure.off and not _has_fallen(bout, figure.subject):
        return False  # only the count says that they are down
    if any(one.wrong and one.entry is figure.entry and one.off == -figure.off for one in bout.figures):
        return False  # a blow may have been given to the wrong target
    if _is_gainsaid(scene, figure, after[0] if after else None):
        return True
    if any(one.off == figure.off and one.entry.person is not figure.entry.person for one in after[:1]):
        return False
    if miscounts > (1 if figure.off < 0 else 2) or figure.off <= -_TWO_BLOWS:
        return False
    if figure.entry.by_gm and figure.off >= _TWO_BLOWS:
        return False
    since = max((one.entry.place for one in before if not one.off and one.round < figure.round), default=0)
    span = range(since + 1, figure.entry.place + 1)
    return not (_is_shaky(bout, figure.subject, span, figure.off < 0) or _was_guarded(bout, figure.subject, span))


def _has_fallen(bout: Bout, name: str) -> bool:
    """Somebody at the table says so."""
    at_zero = any(one.subject == name and not one.hp for one in bout.figures)
    return at_zero or any(one.subject == name and one.life is not Life.UP for one in bout.latest(LifeStated))


def _is_gainsaid(scene: Scene, figure: Figure, following: Figure | None) -> bool:
    if following and following.hp and following.off == (-figure.off if figure.entry.by_gm else 0):
        return True
    return any(
        word.number == figure.hp - figure.off
        for entry in _answers(scene, figure.entry)
        for passage in entry.passages
        if passage.text.any("expected", "not", "miscount") and not passage.text.any("damage", "cell", "round")
        for word in passage.text.words
    )


def _is_shaky(bout: Bout, name: str, span: range, lower: bool) -> bool:
    """`lower`: the table's figure is below the count, as it is after a blow that was not read."""
    foes = bout.fold.foes(name)
    return (
        any(at in span for at in bout.maybe_talk | bout.passed_over)
        or any(at in span and actor in foes for at, actor in (bout.maybe_more if lower else bout.maybe_less))
        or any(Doubt.TURN in turn.doubts for turn in _turns_between(bout, span.start, span.stop))
    )


def _was_guarded(bout: Bout, name: str, span: range) -> bool:
    """What a defence stops rests on both sheets, both orders of actions and the table's call, all read right."""
    actions = (one for one in _turns_between(bout, span.start, span.stop) if isinstance(one, RoundAction))
    own = [one for one in actions if one.actor not in bout.fold.foes(name)]
    guessed = {one.post for one in own} - {one.post for one in own if Doubt.KIND not in one.doubts}
    return bool(guessed) or any(one.kind in DEFENCES for one in own)


def _is_contradicted(scene: Scene, claim: LifeStated, place: int) -> bool:
    senses = ("threshold", "alive") if claim.life is Life.DEAD else ("dead",)
    return any(entry.has(*senses) for entry in _answers(scene, scene.entries[place]))


def _answers(scene: Scene, entry: Entry) -> list[Entry]:
    following = scene.entries[entry.place + 1 : entry.place + 1 + _ANSWERING_POSTS]
    return [one for one in following if one.signature != entry.signature or not one.signature]


def _on_unsure_falls(scene: Scene, bout: Bout, miscounted: set[str]) -> Iterator[Event]:
    """What hangs on a fall, where the count that tells of it is not to be trusted."""
    places = {id(event): at for at, event in bout.events}
    falls = {one.name: places[id(one.event)] for one in reversed(bout.fold.ledger) if one.hp == 0}
    for name, fell in falls.items():
        agreed = [one for one in bout.figures if one.subject == name and not one.off]
        told = any(not one.hp for one in agreed)
        span = range(max((one.entry.place for one in agreed if one.hp), default=0) + 1, fell + 1)
        for at, event in bout.events:
            if isinstance(event, LifeStated) and event.subject == name:
                ruled = [one.entry.place for one in agreed if one.entry.by_gm and one.entry.place < at]
                closed = max(
                    [fell, *(place for place, one in bout.events if isinstance(one, RoundClosed) and place <= at)]
                )
                since = range(max([span.start - 1, *ruled]) + 1, closed + 1)
                shaky = _is_shaky(bout, name, since, lower=event.life is Life.DEAD)
                if name in miscounted or (shaky and not _is_contradicted(scene, event, at)):
                    yield event
                told |= event.life is not Life.UP
            elif isinstance(event, RoundAction) and event.actor == name and at > fell and not told:
                if name in miscounted or _is_shaky(bout, name, span, lower=False):
                    yield event
