"""Giving characters their sheets, from the cast file and from the thread."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from domain.cast import Ability
from domain.events import SheetPosted, SideTaken
from parser.openclose.deeds.uses import ability_at
from parser.openclose.scene import Scene
from parser.openclose.setting.abilities import NAMELESS
from parser.openclose.setting.sheets import PERKS, is_sheet, read_sheet
from parser.prose.clauses import Voice
from parser.prose.headings import naming
from parser.prose.passages import Passage
from parser.prose.posters import Entry
from parser.roster import Person, lists_abilities
from parser.text import Text
from parser.vocabulary import Vocabulary


def note_cast(scene: Scene, vocabulary: Vocabulary) -> None:
    for person in scene.roster.people.values():
        dossier, sheet = scene.dossiers[person], person.sheet
        person.sheet_known &= lists_abilities(replace(sheet, traits=()))  # a passive rules no ability out
        traits = Text(", ".join(sheet.traits), vocabulary)
        dossier.perks = {perk for sense, perk in PERKS.items() if sense in traits}
        dossier.sudden = "sudden" in Text(", ".join((*sheet.traits, *(one.name for one in sheet.ability))), vocabulary)


def take_sheet(scene: Scene, entry: Entry, person: Person, passages: Sequence[Passage]) -> None:
    """The cast file outranks a sheet."""
    sheet, old, dossier = read_sheet(passages, person.parts), person.sheet, scene.dossiers[person]
    sheet.abilities = name_the_nameless(scene, entry, person, sheet.abilities)
    listed = next((one for one in scene.cast.character if one.name == person.name), None)
    abilities = {
        one.name.casefold(): one for one in (*old.ability, *sheet.abilities, *(listed.ability if listed else ()))
    }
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
        bout.tell(
            SheetPosted, entry, passages[0].quote, actor=person.name, sheet=person.sheet, sheet_known=person.sheet_known
        )
        refresh_perks(scene, person)


def name_the_nameless(scene: Scene, entry: Entry, person: Person, abilities: list[Ability]) -> list[Ability]:
    """A name written as a quoted line is lost. The player's own turns give it back, where they leave no choice."""
    if all(one.name != NAMELESS for one in abilities):
        return abilities
    used: dict[str, bool] = {}  # each name, and whether it is ever aimed or sounds like a blow
    for passage in (
        one for later in scene.entries[entry.place + 1 :] if later.person is person for one in later.passages
    ):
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
        _meet_strangers(scene, line)
        named = naming(line, is_sheet=True) if line[0].text.word(0).capital else None
        known = scene.roster.known_as(named.name) if named else None
        if named and (known or _heads_sheet(scene, line)) and not scene.running(known):
            blocks.append((known or scene.roster.add(named.name), line))
        elif blocks:
            blocks[-1][1].extend(line)
    taken: set[Passage] = set()
    for person, passages in blocks:
        if is_sheet(passages):
            take_sheet(scene, entry, person, passages)
            taken.update(one for one in passages if one.text.any("damage", "cooldown", "concentration"))
    return taken


def _meet_strangers(scene: Scene, line: list[Passage]) -> None:
    """A sentence of story may bring in a new name with its HP."""
    for passage in line:
        text, known = passage.text, {one.at for one in scene.mentions(passage)}
        strangers = [
            word
            for at, word in enumerate(text.words)
            if at and word.capital and at not in known and not word.senses and not passage.is_quoted(at)
            if word.text.isascii() or not word.known or word.may_be("NOUN", "nomn")
        ]
        told = [clause for clause in passage.clauses if clause.has("hp") and clause.has("they", "having")]
        hp = next((number for clause in told for _, number in clause.numbers()), None)
        if len(strangers) == 1 and hp and not known:
            person = scene.roster.add(strangers[0].written)
            person.sheet = replace(person.sheet, hp=hp)


def _heads_sheet(scene: Scene, line: list[Passage]) -> bool:
    """A stranger's name with HP in its first sentence or the next, where nobody known is spoken of."""
    return (
        bool(read_sheet(line[:2]).hp)
        and not scene.named(line[:2])
        and not line[0].text.any("round", "gm-talk", "given")
    )
