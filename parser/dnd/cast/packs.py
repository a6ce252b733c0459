"""Packs of one kind: Goblin 1 and Goblin 2, W1 and W2, Orc A and Orc B."""

from collections import defaultdict
from itertools import pairwise, takewhile

from parser import strangers
from parser.dnd.cast.heads import is_name
from parser.dnd.cast.sheets import hp_totals
from parser.dnd.lines.says import TAG_SUFFIX, Say
from parser.morphology import nominative
from parser.roster import Roster
from parser.text import Text

_LETTERS = ("ABCD", "АБВГ")
_DIGITS = frozenset("123456789")


def find_packs(says: list[Say], roster: Roster) -> None:
    _find_numbered(says, roster)
    _find_lettered(says, roster)


def _find_numbered(says: list[Say], roster: Roster) -> None:
    """A number after a name tells one of a pack if the count starts at 1. Otherwise it is initiative or HP."""
    numbers: defaultdict[str, set[int | None]] = defaultdict(set)
    for say in says:
        for at, (word, after) in enumerate(pairwise(say.text.words)):
            if after.text in _DIGITS and _is_numbered(say, at):
                as_written = (
                    word.text.isascii() or word.may_be("NOUN", "nomn", "sing") or word.text.endswith(TAG_SUFFIX)
                )
                name = word.written if as_written else nominative(word.text)
                numbers[name[0].upper() + name[1:]].add(after.number)
    for name, seen in numbers.items():
        vocabulary, is_tag = says[0].text.vocabulary, name.endswith(TAG_SUFFIX)
        count = next(size for size in range(10) if size + 1 not in seen)
        if count < 2 and not is_tag and not strangers.is_being(vocabulary[name]):
            continue
        aliases = _aliases(name, says)
        for number in range(1, count + 1):
            known = [found.people for found in roster.mentions(Text(f"{name} {number}", vocabulary), ())]
            if not any(len(people) == 1 and people[0].number == number for people in known):
                full = f"{name[0]}{number}" if is_tag else f"{name} {number}"
                person = roster.known_as(full) or roster.add(full)
                for alias in aliases:
                    roster.call(person, alias)


def _is_numbered(say: Say, at: int) -> bool:
    text, word = say.text, say.text.words[at]
    if text.word(at + 2).text == "/" or text.means(at + 2, "hp", "damage"):
        return False
    is_listed = not word.text.endswith(TAG_SUFFIX) or bool(say.marked("ac") or hp_totals(say)) or "order" in text
    return is_listed and (is_name(word) or strangers.is_being(word))


def _aliases(name: str, says: list[Say]) -> list[str]:
    """The W of W1 stands for the first being with that initial. An English pack also goes by its plural."""
    words = (word for say in (says if name.endswith(TAG_SUFFIX) else ()) for word in say.text.words)
    kinds = [word.text for word in words if word.text[0] == name[0].lower() and strangers.is_being(word)][:1]
    english = [kind for kind in (name.lower(), *kinds) if kind.isascii()]
    plurals = [form for kind in english for form in (kind.removesuffix("s"), f"{kind[:-1]}ies", f"{kind[:-1]}ves")]
    return [name, *kinds, *plurals]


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
