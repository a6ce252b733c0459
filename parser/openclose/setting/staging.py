"""What is said before and between turns: who fights whom, where they stand, and how hurt they start."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from domain.events import DistanceStated, Doubt, Perk, PlaceStated
from parser.openclose import figures
from parser.openclose.scene import Scene
from parser.openclose.setting.walls import note_walls
from parser.prose import status
from parser.prose.passages import Passage
from parser.prose.posters import Entry
from parser.roster import Person
from parser.text import Text


def stage(scene: Scene, entry: Entry, passages: Sequence[Passage]) -> None:
    """`passages` declare no action."""
    scene.no_abilities |= any(p.text.any("no-abilities") and p.text.any("all") for p in passages)
    cannot_act = any(one.refuses() and one.has("acting") for passage in passages for one in passage.clauses)
    if entry.by_gm and entry.has("revenant") and cannot_act:
        for dossier in scene.dossiers.values():
            dossier.perks.discard(Perk.REVENANT)  # the GM says that it gives no action, and nothing else is judged
    named: list[Person] = []
    for _, group in groupby(passages, key=lambda passage: passage.line):
        line = list(group)
        for passage in line:
            named = scene.named([passage]) or named
            if entry.by_gm or entry.person:
                _match_up(scene, passage)
                note_walls(scene, entry, passage)
                _places(scene, entry, passage, named)
                _start_hp(scene, entry, passage)
        _distance(scene, entry, line)
    for person in filter(None, [entry.person] if entry.person else [scene.answered(entry), *named[:1]] * entry.by_gm):
        if entry.has("planning") and not scene.running(person):
            scene.dossiers[person].planned = True


def _match_up(scene: Scene, passage: Passage) -> None:
    """«А и Б против В». Between two «против», only the last name belongs to the second pair."""
    cuts, mentions = passage.text.places("versus"), scene.mentions(passage)
    if not cuts:
        return
    edges = [-1, *cuts, len(passage.text.words)]
    groups = [[m.people[0] for m in mentions if start < m.at < end] for start, end in pairwise(edges)]
    for place, (left, right) in enumerate(pairwise(groups)):
        left = left[len(left) // 2 :] if place else left
        right = right[: len(right) // 2] if place < len(cuts) - 1 else right
        for one in (*left, *right):
            if not scene.running(one):
                scene.dossiers[one].foes = right if one in left else left


def _placings(
    scene: Scene, entry: Entry, passage: Passage, earlier: list[Person]
) -> Iterator[tuple[Person | None, str]]:
    """Each cell with who is said to be on it. None is the one addressed."""
    text, mentions, start = passage.text, scene.mentions(passage), -1
    bout = scene.bout_about(entry, [passage])
    walls = text.places("wall", "between")
    for at, name in passage.squares.items():
        span, start = range(start + 1, at), at
        if (walls and at > walls[0]) or text.means(at - 1, "origin") or text.within(span, "strike", "damage"):
            continue
        people: list[Person | None] = [m.people[0] for m in mentions if m.at in span]
        if text.within(range(at - 2, at), "they", "me", "you"):
            people, span = [], range(at - 2, at)
        if entry.person and not people:
            if text.within(span, "you"):
                people = [None]
            elif text.within(span, "me", "pass", "field", "hp") or "/" in text.raw or not scene.running(entry.person):
                people = [entry.person]
        elif text.within(span, "all") and not people and bout:
            people = list(bout.people.values())
        elif not people and text.within(span, "they", "you"):
            people = [scene.answered(entry) if text.within(span, "you") else _by_gender(text, span, earlier)]
        # Only names joined by "and" share a cell.
        shared = text.within(span, "and", "all") or any(text.word(place).text == "с" for place in span)
        yield from ((person, scene.cell(name)) for person in (people if shared else people[-1:]))


def _by_gender(text: Text, span: range, people: list[Person]) -> Person | None:
    gender = "femn" if any(text.words[at].text in ("она", "she") for at in span) else "masc"
    fitting = people if len(people) == 1 else [one for one in people if one.gender == gender]
    return fitting[0] if len(fitting) == 1 else None


def _places(scene: Scene, entry: Entry, passage: Passage, earlier: list[Person]) -> None:
    if not passage.squares or any(clause.supposed for clause in passage.clauses):
        return
    for person, cell in _placings(scene, entry, passage, earlier):
        if person is None:
            if entry.person:
                scene.dossiers[entry.person].facing = cell
        elif not (bout := scene.running(person)):
            scene.dossiers[person].cell = cell
        elif entry.by_gm or person.name not in bout.fold.field.cells:
            bout.tell(PlaceStated, entry, passage.quote, subject=person.name, cell=cell)


def _start_hp(scene: Scene, entry: Entry, passage: Passage) -> None:
    if not passage.has_numbers or passage.text.any("damage", "heal"):
        return
    parties = status.Parties(entry.person, scene.answered(entry), [], entry.person)
    for total in status.totals(passage, scene.mentions(passage), parties):
        person, earlier = total.subject, scene.bout_of(total.subject)
        if total.hp and not scene.running(person) and (entry.by_gm or person is entry.person):
            if total.maximum and not person.sheet_from_cast:
                person.sheet = replace(person.sheet, hp=total.maximum)
            if entry.by_gm or not earlier or entry.place > earlier.last_place + 1:
                scene.dossiers[person].start_hp = total.hp


def _distance(scene: Scene, entry: Entry, line: list[Passage]) -> None:
    clauses = [c for p in line if not p.text.any("damage", "cooldown") for c in p.clauses if not c.supposed]
    stated = [(c, gap) for c in clauses if c.has("distance", "cell") and (gap := figures.gap(c)) is not None]
    stated = [(c, gap) for c, gap in stated if c.has("distance", "origin", "you", "they") and not c.has("talk", "not")]
    if not stated or not (entry.by_gm or entry.person):
        return
    clause, gap = stated[-1]
    people = scene.named(line) or ([entry.person] if entry.person else [])
    bout = scene.running(people[0]) if people else scene.bout_about(entry)
    if bout and not bout.over:
        pair = [one.name for one in scene.named([clause.passage]) if one.name in bout.people]
        pair = list(bout.people) if len(bout.people) == 2 else pair
        if len(pair) != 2:
            return
        known, between = bout.fold.field.between(*pair), (pair[0], pair[1])
        if entry.by_gm or not known:
            bout.tell(DistanceStated, entry, clause.passage.quote, between=between, cells=gap)
        elif known.cells != gap and entry.person and entry.person.name in pair and clause.has("distance"):
            # A fighter who counts otherwise may know of a move that was not read.
            bout.tell(DistanceStated, entry, "", between=between, cells=known.cells, doubts=(Doubt.AMOUNT,))
    elif people:
        for person in people:
            scene.dossiers[person].gap = gap
    else:
        scene.gap = gap
