"""How a post names its character: at its head, in a sheet, or by way of introduction."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from parser.morphology import nominative
from parser.prose.passages import Passage
from parser.vocabulary import Word

_LONGEST_NAME = 4
_NICKNAME = regex.compile(r"[«“\"(]([^«»“”\"()]+)[»”\")]")
_PET_SUFFIX = regex.compile(r"^(\p{Lu}\p{L}+)-(?:кун|тян|kun|anon)\b")


class Naming(NamedTuple):
    name: str
    aliases: tuple[str, ...] = ()
    declared: bool = False  # by a name field, an introduction or a sheet; else it is only a short first line


def naming(passages: Sequence[Passage], is_sheet: bool) -> Naming | None:
    for passage in passages[:6]:
        text = passage.text
        if text.means(0, "name-field") and (at := _after_label(passage)):
            return _name_at(passage, at, declared=True, any_case=True)
    for passage in passages[:2]:
        if named := _introduction(passage):
            return named
    if is_sheet:
        for passage in passages[:3]:
            at = _after_label(passage) if passage.text.means(0, "sheet") else 0
            if named := _name_at(passage, at, declared=True, any_case=True):
                return named
    if len(passages) > 1 and (passages[1].line > passages[0].line or passages[0].boxed):
        named = _name_at(passages[0], 0)
        if named and len(named.name.split()) >= sum(bool(word.lemmas) for word in passages[0].text.words) - 2:
            return named
    return None


def leading_words(passage: Passage) -> range:
    """The words before the first sign of punctuation."""
    words = passage.text.words
    return range(next((at for at, word in enumerate(words) if not word.lemmas), len(words)))


def _after_label(passage: Passage) -> int:
    words = passage.text.words[:4]
    return next((at + 1 for at, word in enumerate(words) if word.text in (":", "—", "-", "–")), 0)


def _introduction(passage: Passage) -> Naming | None:
    text = passage.text
    if suffixed := _PET_SUFFIX.match(passage.quote):
        return Naming(suffixed[1], declared=True)
    for start in text.places("playing"):
        at = next((at for at in range(start + 1, start + 5) if text.word(at).capital), 0)
        if at and not any(text.word(place).pause for place in range(start, at)) and _may_name(text.words[at], odd=True):
            word = text.words[at]
            name = word.written if word.text.isascii() else nominative(word.text).capitalize()
            return Naming(name, declared=True)
    if text.means(1, "present") and text.word(0).capital and _may_name(text.word(0), odd=True) and len(text.words) <= 5:
        return Naming(text.words[0].written, declared=True)
    if text.word(0).text in ("я", "i'm") and text.word(at := 1 + text.word(1).pause).capital:
        return _name_at(passage, at, declared=True)
    return None


def _may_name(word: Word, odd: bool = False) -> bool:
    """`odd`: the place shows it to be a name, even if the dictionary takes it for a verb."""
    if not word.lemmas or not {"gm-name", "sheet", "hp", "round", "not-a-name", "name-field"}.isdisjoint(word.senses):
        return False
    if odd and word.is_likely("VERB", "impr"):
        return True
    return word.text.isascii() or not word.known or word.may_be("NOUN") or word.is_likely("ADJF")


def _name_at(passage: Passage, start: int, declared: bool = False, any_case: bool = False) -> Naming | None:
    text, end = passage.text, start
    while end - start < _LONGEST_NAME and _may_name(word := text.word(end), odd=start > 0 or not text.word(1).text):
        if not word.capital and not (any_case and end == start):
            break
        end += 1
    if end == start or (text.word(end).lemmas and not text.means(end, "alias")):
        return None
    name = passage.wording(range(start, end))
    name += "»" * (name.count("«") - name.count("»"))
    rest = passage.quote[passage.offsets[start][0] :]
    aliases = [found[1] for found in _NICKNAME.finditer(rest[: len(name) + 40]) if found[1].istitle()]
    for at in text.places("alias"):
        aliases += [word.written for word in text.words[at + 1 : at + 4] if word.capital][:1]
    nickname = next((alias for alias in aliases if " " not in alias), "")
    return Naming(nickname or name[0].upper() + name[1:], (name, *aliases), declared)
