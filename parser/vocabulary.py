"""The lexicon: words and phrases to senses. The notation is described in `lexicon/README.md`."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import regex
from rapidfuzz import process
from rapidfuzz.distance import OSA

from parser.morphology import folded, form_of

LEXICON = Path(__file__).parent / "lexicon"
LANGUAGES = ("ru", "en")
TOKEN = regex.compile(
    r"\p{L}+(?:['’]\p{L}+)?|(?<![\p{L}\d])[-−–—+]\d+|\d+|[-=]{1,9}>|(?<!\w)-|-(?!\w)|[^-\w\s*\"'«»“”„`~]|\n"
)
PAUSES = frozenset(",.;:!?()[]-—–…|\n")
SIGNS = {"-": -1, "−": -1, "–": -1, "—": -1, "+": 1}
GAP = ".."
_SHORTEST_TYPO = 6  # a shorter word is one slip away from too many others
_MOST_DIGITS = 9
_MOST_WORDS = 500_000


@dataclass(frozen=True, slots=True)
class Phrase:
    senses: tuple[str, ...]
    rest: tuple[tuple[frozenset[str], bool], ...]  # for each later word: its choices, and whether others may precede it


@dataclass(slots=True, eq=False)
class Word:
    text: str  # folded
    keys: frozenset[str] = frozenset()  # its lemmas, and the stems of the lexicon that it begins with
    lemmas: tuple[str, ...] = ()
    senses: tuple[str, ...] = ()
    phrases: tuple[Phrase, ...] = ()  # those that it can begin, the longest first
    grammemes: tuple[frozenset[str], ...] = ()
    written: str = ""
    known: bool = True
    capital: bool = False
    pause: bool = False
    number: int | None = None
    sign: int = 0

    def may_be(self, *grammemes: str) -> bool:
        return any(reading.issuperset(grammemes) for reading in self.grammemes)

    def is_likely(self, *grammemes: str) -> bool:
        return bool(self.grammemes) and self.grammemes[0].issuperset(grammemes)


class Chunk(NamedTuple):
    """What stands between two spaces."""

    words: tuple[Word, ...]
    hints: tuple[str, ...]


class _Chunks(dict[str, Chunk]):
    """No token spans a space, and a log has few chunks that differ: looking them up is quicker than cutting them."""

    def __init__(self, vocabulary: "Vocabulary") -> None:
        self._vocabulary = vocabulary

    def __missing__(self, written: str) -> Chunk:
        if len(self) > _MOST_WORDS:
            self.clear()
        words = tuple([self._vocabulary[token] for token in TOKEN.findall(written)])
        chunk = self[written] = Chunk(words, tuple({hint for word in words for hint in self._vocabulary.hints(word)}))
        return chunk


class Vocabulary(dict[str, Word]):
    """Maps a token to its `Word`, working each out once."""

    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        self._senses: defaultdict[str, list[str]] = defaultdict(list)
        self._phrases: defaultdict[str, list[Phrase]] = defaultdict(list)
        self._stems: set[str] = set()
        self._hinted: defaultdict[str, set[str]] = defaultdict(set)  # the senses of phrases, by their rarest word
        self.chunks = _Chunks(self)
        phrases: defaultdict[str, list[str]] = defaultdict(list)
        for sense, entry in entries:
            if " " in entry:
                phrases[entry].append(sense)
            else:
                for key in self._choices(entry):
                    self._senses[key].append(sense)
        for entry, senses in phrases.items():
            self._add_phrase(entry.split(), tuple(senses))
        self._spellings = [key for key in self._senses if len(key) >= _SHORTEST_TYPO and not key.isascii()]

    def __missing__(self, token: str) -> Word:
        if len(self) > _MOST_WORDS:
            self.clear()
        word = self[token] = self._word(token)
        return word

    def _choices(self, part: str) -> frozenset[str]:
        choices = frozenset(part.split("|"))
        self._stems.update(choice for choice in choices if choice.endswith("*"))
        return choices

    def _add_phrase(self, parts: list[str], senses: tuple[str, ...]) -> None:
        rest = [(self._choices(part), before == GAP) for before, part in pairwise(parts) if part != GAP]
        for key in self._choices(parts[0]):
            self._phrases[key].append(Phrase(senses, tuple(rest)))
        for key in max((part.split("|") for part in parts if part != GAP), key=lambda keys: min(map(len, keys))):
            self._hinted[key].update(senses)

    def hints(self, word: Word) -> Iterator[str]:
        """Every sense that a text may owe to this word, alone or in a phrase."""
        yield from word.senses
        for key in word.keys:
            yield from self._hinted.get(key, ())

    def _word(self, token: str) -> Word:
        if token[-1].isdecimal():
            digits = token.lstrip("".join(SIGNS))[:_MOST_DIGITS]
            return Word(token, frozenset({"#", digits}), number=int(digits), sign=SIGNS.get(token[0], 0))
        if not token[0].isalpha():
            return Word(token, frozenset({token}), pause=token in PAUSES)
        text = folded(token)
        form = form_of(text)
        keys = {*form.lemmas, *self._stems.intersection(f"{text[:end]}*" for end in range(3, min(len(text), 20) + 1))}
        if not form.known and not token[0].isupper() and keys.isdisjoint(self._senses):
            keys.update(self._corrections(form.lemmas))
        senses = sorted({sense for key in keys for sense in self._senses.get(key, ())})
        phrases = [phrase for key in sorted(keys) for phrase in self._phrases.get(key, ())]
        return Word(
            text=text,
            keys=frozenset(keys),
            lemmas=form.lemmas,
            senses=tuple(senses),
            phrases=tuple(sorted(phrases, key=lambda phrase: -len(phrase.rest))),
            grammemes=form.grammemes,
            written=token,
            known=form.known,
            capital=token[0].isupper(),
            number=next((int(sense[7:]) for sense in senses if sense.startswith("number-")), None),
        )

    def _corrections(self, lemmas: tuple[str, ...]) -> Iterator[str]:
        for lemma in lemmas[:3]:
            if len(lemma) >= _SHORTEST_TYPO and (
                near := process.extractOne(lemma, self._spellings, scorer=OSA.distance, score_cutoff=1)
            ):
                yield near[0]


def entries(*topics: str) -> Iterator[tuple[str, str]]:
    """Each (sense, entry) of these lexicon files, in every language."""
    for path in (LEXICON / language / f"{topic}.toml" for language in LANGUAGES for topic in topics):
        for sense, listed in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for entry in listed.lower().replace("ё", "е").split(","):
                if entry := " ".join(entry.split()):
                    yield from ((one, entry) for one in sense.split())


@cache
def vocabulary(*topics: str) -> Vocabulary:
    return Vocabulary(entries(*topics))
