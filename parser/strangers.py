"""Characters who never post: they are known only by what others call them."""

import regex
from msgspec.structs import replace

from parser import names
from parser.morphology import nominative
from parser.roster import Person, Roster, ordinal_at
from parser.text import Text
from parser.vocabulary import TOKEN, Word

_NOT_NAMES = (
    "gm-name",
    "everyone",
    "me",
    "you",
    "him",
    "her",
    "hp",
    "sheet",
    "round",
    "initiative",
    "order",
    "foe",
    "and",
)
_COMPOUND = regex.compile(r"(?<![\w-])\p{Lu}[\p{L}\d]*+(?:-[\p{Lu}\d][\p{L}\d]*+)*+")
_ARTICLES = ("the", "a", "an")


def is_being(word: Word) -> bool:
    if "beast" in word.senses:
        return True
    return not word.senses and word.is_likely("NOUN", "anim")


def is_object(word: Word) -> bool:
    """A being that is acted on, as against one that acts."""
    return is_being(word) and not word.is_likely("nomn") and not word.is_likely("ablt")


def may_name(word: Word) -> bool:
    """It could head a stat line or a sentence as someone's name."""
    if is_being(word):
        return True
    if not word.capital or word.number is not None or any(sense in word.senses for sense in _NOT_NAMES):
        return False
    if word.text.isascii():
        return not word.senses and word.text not in _ARTICLES and not word.text.endswith(("ly", "ing"))
    return not word.known or (not word.senses and word.is_likely("NOUN", "nomn"))


def opening_name(text: Text) -> int | None:
    """Where the name stands, if the text opens with one as its subject."""
    for at in range(min(4, len(text.words))):
        word = text.words[at]
        if is_code(text, at) or (may_name(word) and (word.text.isascii() or not word.known or word.may_be("nomn"))):
            return at
        if not (
            word.text in (*_ARTICLES, "[", "(", "за", "for", "as")
            or word.may_be("ADJF", "nomn")
            or ordinal_at(text, at)
        ):
            return None
    return None


def _compound(text: Text, word: Word) -> str:
    """The whole of a name such as Jean-Luc or R2-D2 that the word is a piece of. "Goblin-2" is only one of a pack."""
    for found in _COMPOUND.findall(text.raw):
        pieces = TOKEN.findall(found)
        if (
            len(pieces) > 1
            and word.written in pieces
            and not (len(pieces) == 2 and pieces[1].isdecimal() and not names.code(found))
        ):
            return str(found)
    return ""


def is_code(text: Text, at: int) -> bool:
    """The word opens a name such as T-800."""
    word = text.words[at]
    return word.capital and word.text not in ("d", "д") and bool(names.code(_compound(text, word)))


def meet(roster: Roster, text: Text, at: int) -> Person:
    """The creature that the word at `at` names, added to the roster if it is new."""
    word, before, after = text.words[at], text.word(at - 1), text.word(at + 1)
    as_written = (
        word.may_be("NOUN", "nomn", "sing") or word.text.isascii() or (word.capital and not word.known and not at)
    ) or is_code(text, at)
    parts = [word.written if as_written else nominative(word.text)]
    if (
        as_written
        and before.capital
        and not ordinal_at(text, at - 1)
        and (before.may_be("ADJF", "nomn") or may_name(before))
    ):
        parts.insert(0, before.written)
    elif as_written and word.capital and after.capital and may_name(after):
        parts.append(after.written)
        at, after = at + 1, text.word(at + 2)
    kind = " ".join(parts)
    kind = kind[0].upper() + kind[1:]
    counted = after.text.isdecimal() and not text.means(at + 2, "hp", "damage") and text.word(at + 2).text != "/"
    number = ordinal_at(text, at - 1) or (after.number if counted else None)
    name = (as_written and _compound(text, word)) or (f"{kind} {number}" if number else kind)
    if person := roster.known_as(name):
        return person
    pack = roster.known_as(kind)
    person = roster.add(name, replace(pack.sheet, name=name) if pack else None)
    person.creature = True
    return person
