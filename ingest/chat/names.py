"""Whether words look like somebody's name."""

import re
from functools import cache, lru_cache
from typing import Any

from ingest.chat.words import GM_TITLES, NOT_NAMES

NAME_WORD = r"[^\W_][\w'’`.#-]{0,31}+"
NAME = rf"{NAME_WORD}(?: [#№]?{NAME_WORD}){{0,3}}"

_NAME = re.compile(NAME)
_NICKNAME = re.compile(r"[^\W_]_+[^\W_]|[^\W\d]\d|[a-zа-я][A-ZА-Я]")
_DICE = re.compile(r"\d*[dдк]\d+", re.IGNORECASE)
_RUSSIAN = re.compile(r"[а-яё]", re.IGNORECASE)
_PARTICLES = frozenset({"the", "of", "de", "van", "von", "из", "фон", "де", "ван", "ибн"})


def has_name_shape(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and any(map(str.isalpha, text))


def is_nickname(word: str) -> bool:
    return bool(_NICKNAME.search(word)) and not _DICE.fullmatch(word)


def is_russian(text: str) -> bool:
    return bool(_RUSSIAN.search(text))


def may_open_name(word: str) -> bool:
    """True unless the word is plainly something else: a verb, a preposition, a heading."""
    if word.lower() in NOT_NAMES or not has_name_shape(word) or _DICE.fullmatch(word):
        return False
    if is_nickname(word) or not is_russian(word):
        return True
    if _is_strange(word) or _has(word, "NOUN", "nomn"):
        return True
    return not any(_has(word, part) for part in ("VERB", "INFN", "GRND", "PREP", "CONJ", "PRCL", "NPRO", "ADVB"))


def names_somebody(name: str) -> bool:
    """A surer test, for a name that nothing else in the log vouches for."""
    words = name.split()
    if name.lower() in GM_TITLES or is_nickname(words[0]):
        return True
    if not (words[0][0].isupper() and may_open_name(words[0])):
        return False
    if not is_russian(name):
        return len(words) > 1 and all(map(continues_name, words[1:]))
    return any(_is_strange(word) or _has(word, "anim", "nomn") for word in words)


def continues_name(word: str) -> bool:
    """A surname, a number, or the noun of "Старый шаман"."""
    if word.lstrip("#№").isdigit() or word in _PARTICLES:
        return True
    if not has_name_shape(word) or _DICE.fullmatch(word):
        return False
    if not is_russian(word):
        return word[0].isupper() and word.lower() not in NOT_NAMES - {"a"}
    if word[0].isupper():
        return len(word) == 1 or not is_verb(word)
    return not is_verb(word) and not _has(word, "ADVB") and len(word) > 2 and _has(word, "NOUN", "anim", "nomn")


def is_particle(word: str) -> bool:
    return word in _PARTICLES


def is_adjective(word: str) -> bool:
    return is_russian(word) and _has(word, "ADJF", "nomn") and not _has(word, "Name")


def is_genitive(word: str) -> bool:
    return is_russian(word) and _has(word, "NOUN", "gent") and not is_verb(word) and not _has(word, "ADVB")


def is_verb(word: str) -> bool:
    return not _is_strange(word) and (_has(word, "VERB") or _has(word, "INFN")) and not _has(word, "anim", "nomn")


def _is_strange(word: str) -> bool:
    return not _dictionary().word_is_known(word.lower())


def _has(word: str, *grammemes: str) -> bool:
    return any(tag.issuperset(grammemes) for tag in _tags(word))


@lru_cache(maxsize=8192)
def _tags(word: str) -> tuple[frozenset[str], ...]:
    return tuple(tag.grammemes for tag in _dictionary().tag(word) if "Abbr" not in tag and "Init" not in tag)


@cache
def _dictionary() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()
