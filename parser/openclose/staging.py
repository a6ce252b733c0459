"""What is said before and between turns: sheets, who fights whom, where they stand, and walls."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import regex
from msgspec.structs import replace

from domain.cast import Ability
from domain.events import DistanceStated, Perk, PlaceStated, SheetPosted, SideTaken, WallStated
from domain.openclose import grid
from parser.openclose import figures
from parser.openclose.deeds import ability_at
from parser.openclose.scene import Scene
from parser.openclose.sheets import NAMELESS, PERKS, is_sheet, read_sheet
from parser.prose import status
from parser.prose.clauses import Voice
from parser.prose.headings import naming
from parser.prose.passages import Passage
from parser.prose.posters import Entry
from parser.roster import Person
from parser.text import Text
from parser.vocabulary import Vocabulary

_STRETCH = regex.compile(r"\b(\d\d?)\s*(?:[-–—]|по|до|to)\s*(\d\d?)\b")


def note_cast(scene: Scene, vocabulary: Vocabulary) -> None:
    for person in scene.roster.people.values():
        dossier, sheet = scene.dossiers[person], person.sheet
        traits = Text(", ".join(sheet.traits), vocabulary)
        dossier.perks = {perk for sense, perk in PERKS.items() if sense in traits}
        dossier.sudden = "sudden" in Text(", ".join((*sheet.traits, *(one.name for one in sheet.ability))), vocabulary)


def take_sheet(scene: Scene, entry: Entry, person: Person, passages: Sequence[Passage]) -> None:
    """The cast file outranks a sheet."""
    sheet, old, dossier = read_sheet(passages, person.parts), person.sheet, scene.dossiers[person]
    sheet.abilities = name_the_nameless(scene, entry, person, sheet.abilities)
    listed = next((one for one in scene.cast.character if one.name == person.name), None)
    abilities = {one.name.casefold(): one for one in (*old.ability, *sheet.abilities, *(listed.ability if listed else ()))}
    person.sheet = replace(
        old,
        hp=old.hp if person.sheet_from_cast else sheet.hp or old.hp,
        actions=old.actions or (sheet.actions if sheet.actions and sheet.actions > 2 else None),
        speed=old.speed or sheet.speed,
        ability=tuple(abilities.values()),
    )
    person.sheet_known |= sheet.complete and all(one.name != NAMELESS for one in sheet.abilities)
    dossier.perks |= sheet.perks
    dossier.sudden |= sheet.sudden
    words = [word for one in passages for word in one.text.words if word.lemmas]
    dossier.kit.update(word.lemmas[-1] for word in words if word.is_likely("NOUN") and word.text not in person.parts)
    dossier.wording.update(lemma for word in words for lemma in word.lemmas)
    if bout := scene.running(person):
        bout.tell(SheetPosted, entry, passages[0].quote, actor=person.name, sheet=person.sheet, sheet_known=person.sheet_known)
        refresh_perks(scene, person)


def name_the_nameless(scene: Scene, entry: Entry, person: Person, abilities: list[Ability]) -> list[Ability]:
    """A name written as a quoted line is lost. The player's own turns give it back, where they leave no choice."""
    if all(one.name != NAMELESS for one in abilities):
        return abilities
    used: dict[str, bool] = {}  # each name, and whether it is ever aimed or sounds like a blow
    for passage in (one for later in scene.entries[entry.place + 1 :] if later.person is person for one in later.passages):
        first, clause = passage.text.words[0], passage.clauses[0]
        if passage.item and first.capital and clause.voice is Voice.TERSE and not clause.has("blow", "stride", "cover"):
            if first.lemmas and all(ability_at(clause, one) is None for one in abilities):
                aimed = clause.has("strike", "weapon", "spell") or (len(clause.span) > 1 and not clause.has("self"))
                used[first.written] = used.get(first.written, False) or aimed
    named = []
    for ability in abilities:
        harms = ability.kind == "attack"
        fitting = [name for name, aimed in used.items() if aimed == harms]
        rivals = [one for one in abilities if one.name == NAMELESS and (one.kind == "attack") == harms]
        named.append(replace(ability, name=fitting[0]) if rivals == [ability] and len(fitting) == 1 else ability)
    return named


def refresh_perks(scene: Scene, person: Person) -> None:
    """A passive that comes to light in mid-fight was there from the start."""
    if bout := scene.bout_of(person):
        taken, perks = next(bout.latest(SideTaken, person.name)), tuple(sorted(scene.dossiers[person].perks))
        if taken.perks != perks:
            bout.amend(taken, perks=perks)


def sheets_by_gm(scene: Scene, entry: Entry) -> set[Passage]:
    """A GM may list several, each from a line that begins with a name. Returns the passages that they take."""
    blocks: list[tuple[Person, list[Passage]]] = []
    for _, group in groupby(entry.passages, key=lambda passage: passage.line):
        line = list(group)
        named = naming(line, is_sheet=True) if line[0].text.word(0).capital else None
        known = scene.roster.known_as(named.name) if named else None
        if named and (known or _heads_sheet(scene, line)) and not scene.running(known):
            blocks.append((known or scene.roster.add(named.name), line))
        elif blocks:
            blocks[-1][1].extend(line)
    taken = set()
    for person, passages in blocks:
        if is_sheet(passages):
            take_sheet(scene, entry, person, passages)
            taken.update(one for one in passages if one.text.any("damage", "cooldown", "concentration"))
    return taken


def _heads_sheet(scene: Scene, line: list[Passage]) -> bool:
    """A stranger's name with HP in its first sentence or the next, where nobody known is spoken of."""
    return bool(read_sheet(line[:2]).hp) and not scene.named(line[:2]) and not line[0].text.any("round", "gm-talk", "given")


def stage(scene: Scene, entry: Entry, passages: Sequence[Passage]) -> None:
    """`passages` declare no action."""
    scene.no_abilities |= any(p.text.any("no-abilities") and p.text.any("all") for p in passages)
    if entry.by_gm and entry.has("revenant") and any(c.refuses() and c.has("acting") for p in passages for c in p.clauses):
        for dossier in scene.dossiers.values():
            dossier.perks.discard(Perk.REVENANT)  # the GM says that it gives no action, and nothing else is judged
    named: list[Person] = []
    for _, group in groupby(passages, key=lambda passage: passage.line):
        line = list(group)
        for passage in line:
            named = scene.named([passage]) or named
            if entry.by_gm or entry.person:
                _match_up(scene, passage)
                _walls(scene, entry, passage)
                _places(scene, entry, passage, named)
                _start_hp(scene, entry, passage, named)
        _distance(scene, entry, line)
    for person in filter(None, [entry.person] if entry.person else [scene.answered(entry), *named[:1]] * entry.by_gm):
        if entry.has("planning") and not scene.running(person):
            scene.dossiers[person].planned = True


def _match_up(scene: Scene, passage: Passage) -> None:
    """«А и Б против В». Between two «против», only the last name belongs to the second pair."""
    cuts, mentions = passage.text.places("versus"), scene.mentions(passage)
    edges = [-1, *cuts, len(passage.text.words)]
    groups = [[m.people[0] for m in mentions if start < m.at < end] for start, end in pairwise(edges)]
    for place, (left, right) in enumerate(pairwise(groups)):
        left = left[len(left) // 2 :] if place else left
        right = right[: len(right) // 2] if place < len(cuts) - 1 else right
        for one in (*left, *right):
            if not scene.running(one):
                scene.dossiers[one].foes = right if one in left else left


def _walls(scene: Scene, entry: Entry, passage: Passage) -> None:
    if "wall" in passage.text and (line := _wall_along_a_line(scene, passage)):
        scene.walls += line
        return
    if "wall" not in passage.text or not ("between" in passage.text or len(passage.squares) == 2):
        return
    start = min(passage.text.places("wall", "between"))
    cells = [scene.cell(name) for at, name in passage.squares.items() if at > start or len(passage.squares) == 2]
    bout = scene.running(entry.person) if entry.person else scene.bout_about(entry, [passage])
    for wall in zip(cells[::2], cells[1::2], strict=False):
        one, other = map(grid.cell, wall)
        if one and other and grid.span(one, other) == 1 and not scene.named([passage]):
            if bout and not bout.over:
                bout.tell(WallStated, entry, passage.quote, between=wall)
            else:
                scene.walls.append(wall)
        elif one and other and grid.span(one, other) == 1 and "between" in passage.text:
            scene.walls.append(wall)


def _wall_along_a_line(scene: Scene, passage: Passage) -> list[tuple[str, str]]:
    """«Стена между столбцами C и D, в рядах 1–3», or between two rows in some columns."""
    text = passage.text
    if passage.squares or not text.any("between") or not text.any("column", "row"):
        return []
    start = text.places("between")[0]
    again = [at for sense in ("column", "row") for at in text.places(sense)[1:]]
    words = text.words[start : min(again, default=len(text.words))]
    columns = [scene.cell(word.written) for word in words if len(word.text) == 1 and word.capital]
    rows = [word.number for word in words if word.number is not None and word.text.lstrip("-–—").isdecimal()]
    between_rows = text.means(start + 1, "row")
    if not between_rows and (stretch := _STRETCH.search(passage.wording(range(start, start + len(words))))):
        rows = list(range(int(stretch[1]), int(stretch[2]) + 1))
    if between_rows and len(rows) == 2:
        return [(f"{column}{rows[0]}", f"{column}{rows[1]}") for column in columns]
    return [(f"{columns[0]}{row}", f"{columns[1]}{row}") for row in rows] if len(columns) == 2 else []


def _placings(scene: Scene, entry: Entry, passage: Passage, earlier: list[Person]) -> Iterator[tuple[Person | None, str]]:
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


def _start_hp(scene: Scene, entry: Entry, passage: Passage, named: list[Person]) -> None:
    if not passage.text.any("damage", "heal"):
        parties = status.Parties(entry.person, scene.answered(entry), [], entry.person)
        for total in status.totals(passage, scene.mentions(passage), parties):
            person, dossier = total.subject, scene.dossiers[total.subject]
            if not scene.running(person) and (entry.by_gm or person is entry.person) and total.hp:
                if total.maximum and not person.sheet_from_cast:
                    person.sheet = replace(person.sheet, hp=total.maximum)
                if entry.by_gm or not scene.bout_of(person) or entry.place > scene.bout_of(person).last_place + 1:  # type: ignore[union-attr]
                    dossier.start_hp = total.hp
        for clause in passage.clauses:
            now = [n for at, n in clause.numbers() if clause.text.means(at - 1, "left") and clause.voice is Voice.TERSE]
            if now and entry.person and not scene.running(entry.person) and len(clause.span) == 2:
                scene.dossiers[entry.person].start_hp = now[0]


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
        if len(pair) == 2 and (entry.by_gm or not bout.fold.field.between(*pair)):
            bout.tell(DistanceStated, entry, clause.passage.quote, between=(pair[0], pair[1]), cells=gap)
    elif people:
        for person in people:
            scene.dossiers[person].gap = gap
    else:
        scene.gap = gap
