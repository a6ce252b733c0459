"""A stretch of text as words and senses. What is denied or only supposed is kept apart from what is said."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from parser.vocabulary import Phrase, Vocabulary, Word

SENTENCE_ENDS = frozenset(".!?…\n")
EDGE = Word("", pause=True)
_LONGEST_GAP = 3
# In words. Stages look through the clause or sentence of each word, which must stay cheap where nothing is punctuated.
_LONGEST_CLAUSE, _LONGEST_SENTENCE = 60, 200
_GRAMMAR = frozenset({"not", "if", "would", "modal", "but"})


class Text:
    __slots__ = ("_pauses", "_starts", "denied", "raw", "said", "taken", "vocabulary", "words")

    def __init__(self, raw: str, vocabulary: Vocabulary) -> None:
        self.raw = raw
        self.vocabulary = vocabulary
        chunks = vocabulary.chunks
        self.words: list[Word] = [word for chunk in raw.split(" ") for word in chunks[chunk].words]
        self.said: dict[str, list[int]] = {}  # each sense, with the places of its words, in order
        self.denied: dict[str, list[int]] = {}
        self.taken: set[int] = set()  # the places of the later words of phrases
        self._pauses: list[int] | None = None
        self._starts: list[int] | None = None  # of the sentences
        self._find_senses()

    def __contains__(self, sense: str) -> bool:
        return sense in self.said

    def any(self, *senses: str) -> bool:
        return not self.said.keys().isdisjoint(senses)

    def places(self, *senses: str) -> list[int]:
        found: list[int] = []
        for sense in senses:
            if sense in self.said:
                found += self.said[sense]
        return sorted(set(found)) if len(found) > 1 else found

    def word(self, at: int) -> Word:
        return self.words[at] if 0 <= at < len(self.words) else EDGE

    def means(self, at: int, *senses: str) -> bool:
        for sense in senses:
            places = self.said.get(sense)
            if places and places[-1] >= at and places[bisect_left(places, at)] == at:
                return True
        return False

    def clause(self, at: int) -> range:
        """The words around `at`, as far as the nearest punctuation."""
        if self._pauses is None:
            self._pauses = [-1, *(at for at, word in enumerate(self.words) if word.pause), len(self.words)]
        before, after = bisect_left(self._pauses, at), bisect_right(self._pauses, at)
        start = self._pauses[before - 1] + 1 if 0 < before < len(self._pauses) else at
        stop = self._pauses[after] if 0 < after < len(self._pauses) else at + 1
        if stop - start > _LONGEST_CLAUSE:
            return range(max(start, at - _LONGEST_CLAUSE), min(stop, at + _LONGEST_CLAUSE))
        return range(start, stop)

    def sentence(self, at: int) -> range:
        if self._starts is None:
            self._starts = [0]
            for stop, word in enumerate(self.words[:-1], 1):
                if word.text in SENTENCE_ENDS or stop - self._starts[-1] == _LONGEST_SENTENCE:
                    self._starts.append(stop)
        later = max(1, bisect_right(self._starts, at))
        stop = self._starts[later] if later < len(self._starts) else max(len(self.words), at + 1)
        return range(self._starts[later - 1], stop)

    def sentences(self) -> Iterator[range]:
        at = 0
        while at < len(self.words):
            yield (sentence := self.sentence(at))
            at = sentence.stop

    def within(self, span: range, *senses: str) -> bool:
        for sense in senses:
            places = self.said.get(sense)
            if places and places[-1] >= span.start and places[bisect_left(places, span.start)] < span.stop:
                return True
        return False

    def asks(self, at: int) -> bool:
        return "?" in self.raw and self.words[self.sentence(at)[-1]].text == "?"

    def states(self, *senses: str) -> bool:
        """One of these is said, and not as a question."""
        return self.any(*senses) and not all(map(self.asks, self.places(*senses)))

    def _find_senses(self) -> None:
        taken = self.taken
        keys: frozenset[str] | None = None  # of the whole text: most phrases fail for want of their last word
        denied_until = -1
        supposing = False
        for at, word in enumerate(self.words):
            if word.pause:
                denied_until, supposing = -1, False
                continue
            senses = word.senses
            if at in taken:
                continue
            for phrase in word.phrases:
                if keys is None:
                    keys = frozenset().union(*[one.keys for one in self.words])
                if not phrase.rest[-1][0].isdisjoint(keys) and (matched := self._match(phrase, at)):
                    senses = phrase.senses
                    taken.update(matched)
                    break
            if not senses:
                continue
            found = self.denied if supposing or at <= denied_until else self.said
            for sense in senses:
                if sense in found:
                    found[sense].append(at)
                else:
                    found[sense] = [at]
            if not _GRAMMAR.isdisjoint(senses):
                if "but" in senses:
                    denied_until, supposing = -1, False
                if "not" in senses or ("modal" in senses and at <= denied_until):
                    denied_until = at + 1
                    while denied_until in taken:  # the rest of a phrase such as "fails to"
                        denied_until += 1
                if "would" in senses:
                    self._withdraw(self.clause(at))
                supposing |= "if" in senses or "would" in senses

    def _match(self, phrase: Phrase, at: int) -> list[int]:
        words, matched = self.words, []
        for choices, gap in phrase.rest:
            for place in range(at + 1, min(len(words), at + 2 + _LONGEST_GAP * gap)):
                if not choices.isdisjoint(words[place].keys):
                    break
                if words[place].pause:
                    return []
            else:
                return []
            matched.append(at := place)
        return matched

    def _withdraw(self, span: range) -> None:
        for sense, places in list(self.said.items()):
            while places and places[-1] in span:
                self.denied.setdefault(sense, []).append(places.pop())
            if not places:
                del self.said[sense]
