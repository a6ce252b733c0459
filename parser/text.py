"""A stretch of text as words and senses. What is denied or only supposed is kept apart from what is said."""

from collections.abc import Iterator

import regex

from parser.vocabulary import Phrase, Vocabulary, Word

TOKEN = regex.compile(
    r"\p{L}+(?:['’]\p{L}+)?|(?<![\p{L}\d])[-−–—+]\d+|\d+|[-=]+>|(?<!\w)-|-(?!\w)|[^-\w\s*\"'«»“”„`~]|\n"
)
SENTENCE_ENDS = frozenset(".!?…\n")
EDGE = Word("", pause=True)
_LONGEST_GAP = 3
_GRAMMAR = frozenset({"not", "if", "would", "modal", "but"})


class Text:
    __slots__ = ("denied", "raw", "said", "taken", "vocabulary", "words")

    def __init__(self, raw: str, vocabulary: Vocabulary) -> None:
        self.raw = raw
        self.vocabulary = vocabulary
        self.words: list[Word] = [vocabulary[token] for token in TOKEN.findall(raw)]
        self.said: dict[str, list[int]] = {}  # each sense, with the places of the words that carry it
        self.denied: dict[str, list[int]] = {}
        self.taken: set[int] = set()  # the places of the later words of phrases
        self._find_senses()

    def __contains__(self, sense: str) -> bool:
        return sense in self.said

    def any(self, *senses: str) -> bool:
        return not self.said.keys().isdisjoint(senses)

    def places(self, *senses: str) -> list[int]:
        said = self.said
        return sorted({at for sense in senses if sense in said for at in said[sense]})

    def word(self, at: int) -> Word:
        return self.words[at] if 0 <= at < len(self.words) else EDGE

    def means(self, at: int, *senses: str) -> bool:
        return any(at in self.said.get(sense, ()) for sense in senses)

    def clause(self, at: int) -> range:
        """The words around `at`, as far as the nearest punctuation."""
        start = end = at
        while not self.word(start - 1).pause:
            start -= 1
        while not self.word(end + 1).pause:
            end += 1
        return range(start, end + 1)

    def sentence(self, at: int) -> range:
        start = end = at
        while start and self.words[start - 1].text not in SENTENCE_ENDS:
            start -= 1
        while end + 1 < len(self.words) and self.words[end].text not in SENTENCE_ENDS:
            end += 1
        return range(start, end + 1)

    def sentences(self) -> Iterator[range]:
        at = 0
        while at < len(self.words):
            yield (sentence := self.sentence(at))
            at = sentence.stop

    def within(self, span: range, *senses: str) -> bool:
        return any(at in span for sense in senses for at in self.said.get(sense, ()))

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
