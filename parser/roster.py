"""Everyone in the story, and which of them a text speaks of."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from domain.cast import Cast, Character
from parser import names
from parser.morphology import form_of
from parser.text import SENTENCE_ENDS, Text
from parser.vocabulary import Word

ORDINALS = {f"ordinal-{number}": number for number in range(1, 11)}
_LETTER_NUMBERS = {"a": 1, "b": 2, "c": 3, "d": 4, "а": 1, "б": 2, "в": 3, "г": 4}
_CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")


@dataclass(slots=True, eq=False)
class Person:
    name: str
    sheet: Character
    sheet_known: bool = False  # a sheet was seen, so what it lacks, they lack
    sheet_from_cast: bool = False
    speaks: bool = False  # posts under this name; the others are voiced by someone
    creature: bool = False
    number: int | None = None  # as in "Goblin 2"
    parts: list[str] = field(default_factory=list)
    wounded: bool = False  # in an earlier fight, and nothing has been said of it since
    friends: set["Person"] = field(default_factory=set)  # said to be on their side
    gender: str = ""  # "masc", "femn", or unknown
    cast_start_hp: int | None = None

    def give_hp(self, maximum: int, now: int, *, by_gm: bool) -> None:
        """The cast's starting HP outranks a sheet, but not a GM's word."""
        if not by_gm and self.cast_start_hp is not None and self.sheet.start_hp == self.cast_start_hp:
            now = min(self.cast_start_hp, maximum)
        self.sheet = replace(self.sheet, hp=maximum, start_hp=None if now == maximum else now)
        self.wounded = False


class Mention(NamedTuple):
    at: int
    end: int
    people: tuple[Person, ...]  # several where the words fit more than one, or mean them all


class Roster:
    def __init__(self, cast: Cast) -> None:
        self.people: dict[str, Person] = {}
        self._by_author: dict[str, Person] = {}
        self._by_key: defaultdict[str, list[Person]] = defaultdict(list)
        self._by_relative: defaultdict[str, list[Person]] = defaultdict(list)
        self._by_code: dict[tuple[str, ...], Person] = {}  # a name such as R2-D2, which has no word in it
        self._named: dict[Word, tuple[Person, ...] | None] = {}  # None: it can name nobody
        self._pets: dict[tuple[Word, Person], bool] = {}
        players = [character.player for character in cast.character]
        for character in cast.character:
            person = self.add(character.name, character)
            person.sheet_from_cast = character.hp is not None
            person.cast_start_hp = character.start_hp
            person.sheet_known = lists_abilities(character)
            if character.player and players.count(character.player) == 1 and character.player not in cast.gm:
                self._by_author[_plain(character.player)] = person

    def add(self, name: str, sheet: Character | None = None) -> Person:
        person = self.people[name] = Person(name, sheet or Character(name=name))
        own = names.parts(name)
        if len(own) > 1 and not names.code(name):
            person.number = int(own[-1][:6]) if own[-1].isdecimal() else _LETTER_NUMBERS.get(own[-1])
        person.gender = _gender(own[0]) if own else ""
        for alias in (name, *person.sheet.aliases):
            self.call(person, alias)
        return person

    def call(self, person: Person, alias: str) -> None:
        self._by_author.setdefault(_plain(alias), person)
        if code := names.code(alias):
            self._by_code[code] = person
        for part in () if code else names.parts(alias):
            if (len(part) > 1 and part.isalpha() and part not in ("the", "of")) or "'" in part:
                person.parts.append(part)
                for key in names.keys_of_name(part):
                    self._by_key[key] += [] if person in self._by_key[key] else [person]
                for key in names.relatives(part):
                    self._by_relative[key].append(person)
        self._named.clear()

    def known_as(self, author: str) -> Person | None:
        return self._by_author.get(_plain(author))

    def speaker(self, author: str) -> Person:
        person = self.known_as(author) or self.add(author)
        person.speaks = True
        return person

    def mentions(self, text: Text, present: Collection[Person]) -> list[Mention]:
        """Where a name fits several people, those `present` are preferred. Only they are known by pet names."""
        found: list[Mention] = []
        for at, word in enumerate(text.words):
            if word not in self._named:
                self._named[word] = self._people_named(word) or (() if _may_be_a_pet_name(word) else None)
            if (people := self._named[word]) is None:
                continue
            people = people or self._by_pet_name(text, at, present)
            if not people or (
                word.text.isascii()
                and not word.capital
                and word.senses
                and "beast" not in word.senses
                and all(one.speaks for one in people)
            ):
                continue
            if found and found[-1].end == at and (shared := tuple(one for one in people if one in found[-1].people)):
                found[-1] = Mention(found[-1].at, at + 1, shared)
            else:
                found.append(Mention(at, at + 1, people))
        found = [self._narrowed(text, mention, present) for mention in found]
        if self._by_code:
            found = sorted([*found, *self._codes(text)], key=lambda mention: mention.at)
        if not text.said.keys().isdisjoint(ORDINALS):
            found = sorted([*found, *self._bare_ordinals(text, found, present)], key=lambda mention: mention.at)
        return found

    def _codes(self, text: Text) -> Iterable[Mention]:
        for code, person in self._by_code.items():
            for at in range(len(text.words)):
                if all(names.sound(text.word(at + step).text) == part for step, part in enumerate(code)):
                    yield Mention(at, at + len(code), (person,))

    def _people_named(self, word: Word) -> tuple[Person, ...]:
        if not word.lemmas or (
            any(map(word.is_likely, ("PREP", "NPRO", "CONJ"))) and not (word.capital and len(word.text) > 2)
        ):
            return ()
        keys = sorted(names.keys_of_word(word))
        people = [person for key in keys for person in self._by_key.get(key, ())]
        if not people and (word.capital or not word.known or word.is_likely("Name")):
            people = [person for key in keys for person in self._by_relative.get(key, ())]
        return tuple(dict.fromkeys(people))

    def _by_pet_name(self, text: Text, at: int, present: Collection[Person]) -> tuple[Person, ...]:
        word = text.words[at]
        if word.senses or not names.may_be_name(word, not at or text.words[at - 1].text in SENTENCE_ENDS):
            return ()
        for person in present:
            if (word, person) not in self._pets:
                self._pets[word, person] = any(names.is_pet_form(word.text, part) for part in person.parts)
        return tuple(person for person in present if self._pets[word, person])

    def _narrowed(self, text: Text, mention: Mention, present: Collection[Person]) -> Mention:
        at, end, people = mention
        if any(person.number for person in people):
            after = end + (text.word(end).text in ("№", "#", "-", "номер"))
            number = text.word(after).number if text.word(after).text.isdecimal() else None
            number = number or (_LETTER_NUMBERS.get(text.word(after).text) if text.word(after).capital else None)
            is_figure = text.means(after + 1, "hp", "damage", "unit") or text.word(after + 1).text == "/"
            if number and not is_figure and (numbered := tuple(one for one in people if one.number == number)):
                return Mention(at, after + 1, numbered)
            if (ordinal := ordinal_at(text, at - 1)) and (
                numbered := tuple(one for one in people if one.number == ordinal)
            ):
                return Mention(at - 1, end, numbered)
        if len(people) > 1:
            people = tuple(person for person in people if person in present) or people
        return Mention(at, end, people)

    def _bare_ordinals(self, text: Text, found: list[Mention], present: Collection[Person]) -> Iterable[Mention]:
        """«Бью второго» names someone. «Бью второй рукой» does not."""
        for at in text.places(*ORDINALS):
            word, following = text.words[at], text.word(at + 1)
            if any(mention.at <= at < mention.end for mention in found):
                continue
            if word.text.isascii():
                stands_alone = following.pause or following.text in ("one", "with", "in", "and", "again")
            else:
                cases = ["gent"] if word.text.endswith("го") else [case for case in _CASES if word.may_be(case)]
                qualifies = following.grammemes and any(
                    following.may_be(pos, case) for case in cases for pos in ("NOUN", "ADJF")
                )
                stands_alone = not qualifies or following.may_be("anim")
                stands_alone = stands_alone and not word.text.endswith(("ым", "им", "ое", "ье"))
            people = tuple(person for person in present if person.number == ordinal_at(text, at))
            if stands_alone and people:
                yield Mention(at, at + 1, people)


def ordinal_at(text: Text, at: int) -> int | None:
    return next((ORDINALS[sense] for sense in text.word(at).senses if sense in ORDINALS), None)


def lists_abilities(character: Character) -> bool:
    """Names, a side and HP say nothing of what someone can do, so they rule no ability out."""
    rest = replace(character, aliases=(), player=None, side=None, hp=None, start_hp=None)
    return rest != Character(name=character.name)


def _may_be_a_pet_name(word: Word) -> bool:
    return word.capital or not word.known or word.is_likely("Name") or word.is_likely("Geox")


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("ё", "е").replace("_", " ").split())


def _gender(part: str) -> str:
    readings = form_of(part).grammemes
    if not readings:
        return ""
    if form_of(part).known and {"NOUN", "nomn"} <= readings[0] and "ms-f" not in readings[0]:
        return next((gender for gender in ("masc", "femn") if gender in readings[0]), "")
    return "femn" if part.endswith(("а", "я")) else "masc" if part[-1] not in "ьиеоую" else ""
