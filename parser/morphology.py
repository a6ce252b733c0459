"""What a single word may be: all its lemmas and grammatical readings, since the first parse is often wrong."""

import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple

_LOOK_ALIKES = str.maketrans("aceopxykmtbh", "асеорхукмтвн")
_ENGLISH_ENDINGS = (
    ("ies", "y"),
    ("ied", "y"),
    ("es", ""),
    ("s", ""),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
)
_LEAST_SCORE = 0.005  # rarer readings are the dictionary's curiosities
_LONGEST_WORD = 40


class Form(NamedTuple):
    lemmas: tuple[str, ...]
    grammemes: tuple[frozenset[str], ...]  # one set for each reading, the likeliest first
    known: bool
    rare_lemmas: tuple[str, ...] = ()  # of the readings that are left out above


@cache
def _analyser() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


def folded(word: str) -> str:
    """Lower case, without ё, and with Latin look-alikes inside a Russian word made Russian."""
    word = word.lower().replace("ё", "е").replace("’", "'")
    return word if word.isascii() or not any("а" <= letter <= "я" for letter in word) else word.translate(_LOOK_ALIKES)


@lru_cache(maxsize=200_000)
def form_of(word: str) -> Form:
    """`word` is already folded."""
    if not _is_for_the_dictionary(word):
        return Form(_english_lemmas(word), (), True)
    every = _analyser().parse(word)
    parses = [parse for at, parse in enumerate(every) if not at or parse.score >= _LEAST_SCORE]
    rare = tuple(parse.normal_form.replace("ё", "е") for parse in every if parse.score < _LEAST_SCORE)
    lemmas = dict.fromkeys([word, *(parse.normal_form.replace("ё", "е") for parse in parses)])
    return Form(tuple(lemmas), tuple(parse.tag.grammemes for parse in parses), parses[0].is_known, rare)


def nominative(word: str) -> str:
    """The dictionary form of a noun for a living being."""
    parses = _analyser().parse(word) if _is_for_the_dictionary(word) else []
    nouns = sorted((parse for parse in parses if "NOUN" in parse.tag), key=lambda parse: "anim" not in parse.tag)
    return str(nouns[0].normal_form) if nouns else word


def _is_for_the_dictionary(word: str) -> bool:
    """pymorphy fails on a letter that Unicode has no name for."""
    return not word.isascii() and len(word) <= _LONGEST_WORD and all(unicodedata.name(letter, "") for letter in word)


def _english_lemmas(word: str) -> tuple[str, ...]:
    """Every stem that the word could have. Wrong ones are harmless: they are only looked up."""
    lemmas = [word, word := word.removesuffix("'s")]
    for ending, restored in _ENGLISH_ENDINGS:
        if word.endswith(ending) and len(stem := word[: -len(ending)] + restored) > 2:
            lemmas.append(stem)
            if stem[-1] == stem[-2] and ending != "s":
                lemmas.append(stem[:-1])
    return tuple(dict.fromkeys(lemmas))
