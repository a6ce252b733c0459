"""Packs of one kind: Goblin 1 and Goblin 2, W1 and W2, Orc A and Orc B."""

from collections import defaultdict
from itertools import pairwise, takewhile

from parser import strangers
from parser.dnd.naming import is_name
from parser.dnd.says import TAG_SUFFIX, Say
from parser.dnd.sheets import hp_totals
from parser.morphology import nominative
from parser.roster import Roster
from parser.text import Text

_LETTERS = ("ABCD", "АБВГ")
_DIGITS = tuple("123456789")


def find_packs(says: list[Say], roster: Roster) -> None:
    _find_numbered(says, roster)
    _find_lettered(says, roster)


def _find_numbered(says: list[Say], roster: Roster) -> None:
    """A number after a name tells one of a pack if the count starts at 1. Otherwise it is initiative or HP."""
    numbers: defaultdict[str, set[int]] = defaultdict(set)
    words = [word for say in says for word in say.text.words if word.lemmas]
    for say in says:
        text = say.text
        for at, word in enumerate(text.words):
            counted = (
                text.word(at + 1).text in _DIGITS
                and text.word(at + 2).text != "/"
                and not text.means(at + 2, "hp", "damage")
            )
            is_tag = word.text.endswith(TAG_SUFFIX)
            if (
                counted
                and (is_name(word) or strangers.is_being(word))
                and (not is_tag or say.marked("ac") or hp_totals(say) or "order" in text)
            ):
                name = (
                    word.written
                    if word.text.isascii() or word.may_be("NOUN", "nomn", "sing") or is_tag
                    else nominative(word.text)
                )
                numbers[name[0].upper() + name[1:]].add(text.words[at + 1].number or 0)
    for name, seen in numbers.items():
        is_tag, count = name.endswith(TAG_SUFFIX), next(size for size in range(10) if size + 1 not in seen)
        if count < 2 - is_tag and not (count and strangers.is_being(says[0].text.vocabulary[name])):
            continue
        kinds = [
            word.text for word in words if is_tag and word.text[0] == name[0].lower() and strangers.is_being(word)
        ][:1]
        plurals = [
            form
            for kind in (name.lower(), *kinds)
            if kind.isascii()
            for form in (kind, kind.removesuffix("s"), f"{kind[:-1]}ies", f"{kind[:-1]}ves")
        ]
        for number in range(1, count + 1):
            full = f"{name[0]}{number}" if is_tag else f"{name} {number}"
            if not any(
                len(found.people) == 1 and found.people[0].number == number
                for found in roster.mentions(Text(f"{name} {number}", says[0].text.vocabulary), ())
            ):
                person = roster.known_as(full) or roster.add(full)
                for alias in (name, *kinds, *plurals):
                    roster.call(person, alias)


def _find_lettered(says: list[Say], roster: Roster) -> None:
    """Orc A, Orc B."""
    letters: defaultdict[str, set[str]] = defaultdict(set)
    for say in says:
        for word, after in pairwise(say.text.words):
            if len(after.written) == 1 and after.capital and is_name(word):
                letters[word.written].add(after.written)
    for name, seen in letters.items():
        for row in (row for row in _LETTERS if seen >= set(row[:2])):
            for letter in takewhile(seen.__contains__, row):
                person = roster.known_as(f"{name} {letter}") or roster.add(f"{name} {letter}")
                roster.call(person, name)
