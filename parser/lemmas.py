"""Words for a search: what two forms of one word have in common, in Russian and in English."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache

from parser.morphology import folded, form_of
from parser.vocabulary import LEXICON

_UNSEEN = dict.fromkeys(map(ord, "\u0301\u00ad"))  # a stress mark, a soft hyphen
_PROPER = frozenset({"Name", "Surn", "Patr", "Geox"})
_HARD = ("", "а", "у", "ом", "е", "ы", "и", "ой", "ою", "ем", "ей", "ов", "ев", "ам", "ами", "ах", "ым")
_SOFT = ("ь", "й", "я", "ю", "ем", "е", "и", "ей", "ью", "ев", "ям", "ями", "ях")
_SHORTEST_STEM = 2
_ONE_SHORT_SYLLABLE = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")
_SIBILANTS = ("s", "x", "z", "ch", "sh", "o")


class Lemmatiser:
    def spelling(self, word: str) -> str:
        return folded(unicodedata.normalize("NFC", word).translate(_UNSEEN))

    def lemmas(self, word: str) -> set[str]:
        """Its own spelling, and every word that it may be a form of."""
        word = self.spelling(word)
        if word.isascii():
            bare = word.removesuffix("'s")
            return {word, bare, *_english_stems(bare), *_irregular().get(bare, ())}
        form = form_of(word)
        return {*form.lemmas, *form.rare_lemmas}

    def sought(self, word: str) -> set[str]:
        """The dictionary only guesses at slang and invented names, so their case forms are spelt out."""
        return self.lemmas(word) | (set(_case_forms(self.spelling(word))) if self.is_proper(word) else set())

    def is_proper(self, word: str) -> bool:
        """A Russian name, or a word that the dictionary lacks."""
        form = form_of(self.spelling(word))
        return not form.known or any(reading & _PROPER for reading in form.grammemes)


def _case_forms(word: str) -> Iterator[str]:
    for endings in (_HARD, _SOFT):
        stems = {word.removesuffix(ending) for ending in endings if word.endswith(ending)}
        if word.endswith(("ок", "ек", "ец")):
            stems.add(word[:-2] + word[-1])  # the vowel drops out
        yield from (stem + ending for stem in stems if len(stem) >= _SHORTEST_STEM for ending in endings)


def _english_stems(word: str) -> Iterator[str]:
    if word.endswith(("ies", "ied")) and len(word) > 4:
        yield word[:-3] + "y"
    if word.endswith("s") and not word.endswith("ss") and len(word) > 3:
        yield word[:-1]
        if word.endswith("es") and word[:-2].endswith(_SIBILANTS):
            yield word[:-2]
    for ending in ("ed", "ing"):
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 1 and not set(stem).isdisjoint("aeiouy"):
            yield stem + "e"
            if not _ONE_SHORT_SYLLABLE.fullmatch(stem):  # "stared" is not of "star", which would double its r
                yield stem
            if stem[-1] == stem[-2]:
                yield stem[:-1]


@cache
def _irregular() -> dict[str, list[str]]:
    lemmas: dict[str, list[str]] = {}
    for family in tomllib.loads((LEXICON / "irregular.toml").read_text(encoding="utf-8"))["families"].split(","):
        lemma, *forms = family.split()
        for form in forms:
            lemmas.setdefault(form, []).append(lemma)
    return lemmas
