"""Several entries run together on one line, as a paste leaves them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ingest.chat import names
from ingest.chat.commands import split_command
from ingest.chat.speakers import Speakers
from ingest.chat.words import GM_TITLES
from ingest.outcomes import only_outcomes

_REACH = 80  # how far back from a separator a name may start
_STATUS = re.compile(r"[\d+−-]|(?:хп|hp)\b", re.IGNORECASE)
_LEADS_TO_NAME = frozenset({"ход", "ходит", "у", "для", "от", "к", "и", "turn", "to", "for", "from", "and", "—", "-"})
_SENTENCE_ENDS = (".", "!", "?", "…", ")", "]", "*", '"', "»")


class Paragraphs:
    def __init__(self, texts: Iterable[str], separator: str, speakers: Speakers, *, slashless: bool) -> None:
        """`texts` are the log's lines without their first speaker. Speakers met only inside them are learnt."""
        self._separator = re.compile(rf"(?:{separator})\s*+")
        self._speakers = speakers
        self._slashless = slashless
        self._usual = False
        strangers: defaultdict[str, list[list[str]]] = defaultdict(list)
        for text in filter(self._separator.search, texts):
            for separator_at, words in self._candidates(text):
                if words[-1].lower() in GM_TITLES and not self._known_length(words):
                    speakers.add(words[-1])
                is_known = self._known_length(words)
                if not (is_known and self._usual) and self._opens_command(text, separator_at.end()):
                    self._usual = True
                    if not is_known:
                        strangers[" ".join(words[-_shortest_name(words) :])].append(words)
        for name, uses in strangers.items():
            if names.has_name_shape(name):
                speakers.add(_whole_name(name, uses))

    def split(self, text: str) -> tuple[str, Sequence[tuple[str, str]]]:
        """The words before any further speaker, then each further speaker with their words."""
        if not self._separator.search(text):
            return text, ()
        cuts = list(self._cuts(text))
        ends = [start for start, _, _ in cuts] + [len(text)]
        later = [(name, text[said:end].strip()) for (_, name, said), end in zip(cuts, ends[1:], strict=True)]
        return text[: ends[0]].rstrip(), later

    def _cuts(self, text: str) -> Iterator[tuple[int, str, int]]:
        depth = counted = 0
        for separator, words in self._candidates(text):
            if not (length := self._known_length(words)):
                continue
            name = " ".join(words[-length:])
            start = text.rfind(name, counted, separator.start())
            if start <= 0:
                continue
            depth = max(0, depth + text.count("(", counted, start) - text.count(")", counted, start))
            counted = start
            before = words[-length - 1] if len(words) > length else ""
            if self._opens_command(text, separator.end()) or (
                not depth and not _STATUS.match(text, separator.end()) and self._opens_speech(before, name)
            ):
                depth = 0
                yield start, self._speakers.named(name) or name, separator.end()

    def _candidates(self, text: str) -> Iterator[tuple[re.Match[str], list[str]]]:
        for separator in self._separator.finditer(text):
            if words := text[max(0, separator.start() - _REACH) : separator.start()].split()[-5:]:
                yield separator, words

    def _known_length(self, words: list[str]) -> int:
        for size in range(min(len(words), self._speakers.most_words), 0, -1):
            if self._speakers.named(" ".join(words[-size:])):
                return size
        return 0

    def _opens_command(self, text: str, at: int) -> bool:
        said = text[at : at + 200]
        return said.startswith("((") or split_command(said, slashless=self._slashless)[0] is not None

    def _opens_speech(self, before: str, name: str) -> bool:
        if before.lower() in _LEADS_TO_NAME or before.endswith((",", ":", ";")):
            return False
        return self._usual or bool(only_outcomes(before)) or name.lower() in GM_TITLES


def _shortest_name(words: list[str]) -> int:
    """Back to the nearest capital: "Гоблин 2", "Старый шаман"."""
    for size in range(1, min(3, len(words)) + 1):
        word = words[-size]
        if word[0].isupper() and not (len(word) == 1 and size == 1):
            return size if names.has_name_shape(word) and not only_outcomes(word) else 1
        if not names.continues_name(word):
            break
    return 1


def _whole_name(name: str, uses: list[list[str]]) -> str:
    """With the word before it, if that is always the same and cannot belong to the last speaker's sentence."""
    size = name.count(" ") + 2
    earlier = {words[-size] if len(words) >= size else "" for words in uses}
    word = earlier.pop()
    if earlier or not word[:1].isupper() or word.endswith(_SENTENCE_ENDS) or only_outcomes(word):
        return name
    boundary = uses[0][-size - 1] if len(uses[0]) > size else "."
    stands_apart = boundary.endswith(_SENTENCE_ENDS) or only_outcomes(boundary) or names.is_adjective(word)
    return f"{word} {name}" if names.may_open_name(word) and (len(uses) > 1 or stands_apart) else name
