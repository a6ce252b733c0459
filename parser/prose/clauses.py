"""A passage as clauses, and the voice that each is in."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING

from parser.text import EDGE, Text
from parser.vocabulary import Word

if TYPE_CHECKING:
    from parser.prose.passages import Passage

_JOINERS = ("+", "→", "->", "=>", "&")


class Voice(Enum):
    FIRST = auto()  # «стреляю», "I shoot"
    TOLD = auto()  # «выстрелил», "she fires"
    TERSE = auto()  # no verb at all
    OFF = auto()  # an order, a plan, or words about the one addressed


@dataclass(eq=False)
class Clause:
    passage: "Passage"
    span: range
    aside: bool = False  # in brackets inside a sentence
    joined: bool = False  # follows "and" or "then"
    supposed: bool = False  # asked, or hanging on an "if"

    def __post_init__(self) -> None:
        # These are asked for hundreds of times a clause.
        self.text: Text = self.passage.text
        self.words: list[Word] = self.text.words[self.span.start : self.span.stop]
        self._said = {sense for sense in self.text.said if self.text.within(self.span, sense)}
        self._numbers = [(at, w.number) for at, w in enumerate(self.words, self.span.start) if w.number is not None]

    def has(self, *senses: str) -> bool:
        return not self._said.isdisjoint(senses)

    def denies(self, *senses: str) -> bool:
        denied = self.text.denied
        return bool(denied) and any(at in self.span for sense in senses for at in denied.get(sense, ()))

    def refuses(self) -> bool:
        """Its verb is denied: «стрелять не буду», «не успеваю»."""
        words = self.text.words
        denials = [at for at in self.span if "not" in words[at].senses]
        return any(words[at].text.isascii() or verb_voice(self.text.word(at + 1)) for at in denials)

    def places(self, *senses: str) -> list[int]:
        return [] if self._said.isdisjoint(senses) else [at for at in self.span if self.text.means(at, *senses)]

    def numbers(self) -> Sequence[tuple[int, int]]:
        """Each after its place."""
        return self._numbers

    def squares(self) -> list[tuple[int, str]]:
        return [(at, name) for at, name in self.passage.squares.items() if at in self.span]

    @cached_property
    def voice(self) -> Voice:
        words = self.words
        if any(word.grammemes and not word.text.isascii() for word in words):
            shouted = self.passage.quote.isupper()
            named = [word for word in words if word.capital and word is not self.text.words[0] and not shouted]
            voices = {verb_voice(word) for word in words if word not in named or word.senses}
            return next((voice for voice in (Voice.FIRST, Voice.OFF, Voice.TOLD) if voice in voices), Voice.TERSE)
        first = words[0]
        if "you" in first.senses or self.has("future"):
            return Voice.OFF
        if first.text in ("i", "i'm", "im", "we"):
            return Voice.TOLD if any(word.text.endswith("ed") for word in words[1:3]) else Voice.FIRST
        inflected = any(word.text.endswith(("s", "ed")) and "verb" in word.senses for word in words[:4])
        if first.text in ("he", "she", "they", "it", "the", "his", "her") or (inflected and first.number is None):
            return Voice.TOLD
        return Voice.FIRST if "verb" in first.senses else Voice.TERSE


def verb_voice(word: Word) -> Voice | None:
    """Of a Russian word. None where it is likely no finite verb."""
    if word.may_be("VERB", "1per", "pres") and (not word.is_likely("NOUN") or "verb" in word.senses):
        return Voice.FIRST
    if not word.known and word.senses and word.text.endswith(("аю", "яю", "ую", "люсь", "аюсь", "уюсь")):
        return Voice.FIRST  # slang that the dictionary lacks
    if not word.is_likely("VERB"):
        return None
    if word.is_likely("impr") or word.is_likely("2per") or (word.is_likely("futr") and not word.may_be("pres")):
        return Voice.OFF
    return Voice.TOLD


def clauses_of(passage: "Passage") -> list[Clause]:
    text = passage.text
    clauses: list[Clause] = []
    start, depth, joined = 0, 0, False
    supposed = text.raw.rstrip().endswith("?")
    ands, inner_ands, buts = (text.said.get(sense, ()) for sense in ("and", "inner-and", "but"))
    for at, word in enumerate((*text.words, EDGE)):
        joins = word.text in _JOINERS or at in ands or (at in inner_ands and start < at)
        if not (word.pause or joins or at in buts):
            continue
        if start < at:
            span = range(start, at)
            supposed |= text.within(span, "if") and not depth
            clauses.append(Clause(passage, span, depth > 0, joined, supposed or _is_supposed(text, span)))
            joined = False
        joined |= joins or word.text == "а"
        supposed &= word.text != ";"
        depth = max(0, depth + (word.text in ("(", "[")) - (word.text in (")", "]")))
        start = at + 1
    return clauses


def _is_supposed(text: Text, span: range) -> bool:
    wished = any(at in span for at in text.denied.get("would", ()))  # by a phrase: "I'd love to"
    return wished or text.within(span, "if") or any("would" in text.words[at].senses for at in span)
