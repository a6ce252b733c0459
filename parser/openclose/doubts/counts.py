"""Hindsight on the count of HP: totals and falls that the log does not prove wrong."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import product

from domain.events import Doubt, Event, HpStated, Life, LifeStated, RoundAction, RoundClosed
from domain.openclose.plans import DEFENCES
from parser.openclose.bout import Bout, Figure
from parser.openclose.doubts.order import turns_between
from parser.openclose.scene import Scene
from parser.prose.posters import Entry

_MOST_MISCOUNTS = 3  # in a fight that was read right
_TWO_BLOWS = 4  # a total that is so far off is likelier a turn that was misread
_LONGEST_SURE_COUNT = 300  # posts since the table last agreed with it
_ANSWERING_POSTS = 3  # an objection comes within so many


def doubt_counts(scene: Scene, bout: Bout) -> None:
    miscounts = [figure for figure in bout.figures if figure.wrong]
    unproved = [figure for figure in miscounts if not _is_proved(scene, bout, figure, len(miscounts))]
    # The count goes on from a doubted total, so the later ones were not judged against it.
    since = {figure.subject: figure.entry.place for figure in reversed(unproved)}
    later = [one for one in bout.figures if not one.wrong and one.entry.place > since.get(one.subject, bout.last_place)]
    meant = {(figure.entry.post.id, figure.subject) for figure in (*unproved, *later)}
    bout.doubt(Doubt.AMOUNT, (total for total in bout.latest(HpStated) if (total.post, total.subject) in meant))
    bout.doubt(Doubt.OUTCOME, _on_unsure_falls(scene, bout, {figure.subject for figure in unproved}))


def _is_proved(scene: Scene, bout: Bout, figure: Figure, miscounts: int) -> bool:
    """Someone at the table counts as we do, or else it flatters its subject after posts that were read in full."""
    if miscounts > _MOST_MISCOUNTS:
        return False
    same = [one for one in bout.figures if one.subject == figure.subject]
    before, following = same[: same.index(figure)], next(iter(same[same.index(figure) + 1 :]), None)
    if _has_innocent_cause(bout, figure, before[-1] if before else None):
        return False
    if _is_gainsaid(scene, figure, following):
        return True
    if figure.off < 0 or figure.entry.person in bout.foes(bout.people[figure.subject]):
        return False  # a blow that was not read explains the one, and nobody cheats by dealing less
    seconded = following and following.off == figure.off and following.entry.person is not figure.entry.person
    far_off = figure.off >= _TWO_BLOWS and figure.entry.by_gm
    if seconded or far_off or miscounts == _MOST_MISCOUNTS:
        return False
    since = max((one.entry.place for one in before if not one.off and one.round < figure.round), default=0)
    span = range(since + 1, figure.entry.place + 1)
    return not (_is_shaky(bout, figure.subject, span, lower=False) or _was_guarded(bout, figure.subject, span))


def _has_innocent_cause(bout: Bout, figure: Figure, previous: Figure | None) -> bool:
    if previous and previous.wrong and previous.entry.by_gm and previous.off == -figure.off:
        return True  # it only undoes the GM's miscount
    if figure.off < 0 and figure.own:
        return True  # nobody cheats by taking more damage
    if figure.hp == figure.off:
        return True  # the count has them down, and the table does not
    # A blow may have been given to the wrong target.
    return any(one.wrong and one.entry is figure.entry and one.off == -figure.off for one in bout.figures)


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
        len(span) > _LONGEST_SURE_COUNT
        or any(at in bout.maybe_talk or at in bout.passed_over for at in span)
        or not (bout.maybe_more if lower else bout.maybe_less).isdisjoint(product(span, foes))
        or any(Doubt.TURN in turn.doubts for turn in turns_between(bout, span.start, span.stop))
    )


def _was_guarded(bout: Bout, name: str, span: range) -> bool:
    """What a defence stops rests on both sheets, both orders of actions and the table's call, all read right."""
    actions = (one for one in turns_between(bout, span.start, span.stop) if isinstance(one, RoundAction))
    own = [one for one in actions if one.actor not in bout.fold.foes(name)]
    guessed = {one.post for one in own} - {one.post for one in own if Doubt.KIND not in one.doubts}
    return bool(guessed) or any(one.kind in DEFENCES for one in own)


def _answers(scene: Scene, entry: Entry) -> list[Entry]:
    following = scene.entries[entry.place + 1 : entry.place + 1 + _ANSWERING_POSTS]
    return [one for one in following if one.signature != entry.signature or not one.signature]


def _on_unsure_falls(scene: Scene, bout: Bout, miscounted: set[str]) -> Iterator[Event]:
    """What hangs on a fall, where the count that tells of it is not to be trusted."""
    places = {id(event): at for at, event in bout.events}
    falls = {one.name: places[id(one.event)] for one in reversed(bout.fold.ledger) if one.hp == 0}
    closings = [at for at, event in bout.events if isinstance(event, RoundClosed)]
    for name, fell in falls.items():
        agreed = [one for one in bout.figures if one.subject == name and not one.off]
        confirmed = any(not one.hp for one in agreed)
        since = max((one.entry.place for one in agreed if one.hp), default=0)
        rulings = [one.entry.place for one in agreed if one.entry.by_gm]
        unsure_fall = name in miscounted or _is_shaky(bout, name, range(since + 1, fell + 1), lower=False)
        for at, event in bout.events:
            if isinstance(event, LifeStated) and event.subject == name:
                span = range(max(since, _last_before(rulings, at)) + 1, max(fell, _last_before(closings, at + 1)) + 1)
                shaky = _is_shaky(bout, name, span, lower=event.life is Life.DEAD)
                if name in miscounted or (shaky and not _is_contradicted(scene, event, at)):
                    yield event
                confirmed |= event.life is not Life.UP
            elif isinstance(event, RoundAction) and event.actor == name and at > fell:
                if unsure_fall and not confirmed:
                    yield event


def _last_before(places: list[int], place: int) -> int:
    count = bisect_left(places, place)
    return places[count - 1] if count else 0


def _is_contradicted(scene: Scene, claim: LifeStated, place: int) -> bool:
    senses = ("threshold", "alive") if claim.life is Life.DEAD else ("dead",)
    return any(entry.has(*senses) for entry in _answers(scene, scene.entries[place]))
