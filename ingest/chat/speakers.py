"""The speakers of a log, once they are known."""

import re
from collections.abc import Iterable

from ingest.chat.names import NAME

_OPENING_WORD = re.compile(r"@?([^\W_][\w-]*+(?:['’`](?!s\b)\w++)*+)")
_AFTER_NAME = re.compile(r"(?![\w-])(?: ?\[(?:ID:? ?)?\d{1,5}\]| ?\(ID:? ?\d{1,5}\)|\(\d{1,5}\))?(?:\*\*)?,?\s*+")
_PLAYER = re.compile(r"(?:Игрок|Персонаж|Player) ")
_SIGNATURE = re.compile(
    rf"(?:(?P<bracket>\(\(|[(\[])\s?|(?<= )[|–—-] )(?P<name>{NAME}?)(?: ?\[\d{{1,5}}\])?"
    r"(?(bracket)\s?(?:\)\)?|\]))(?:\[\d{1,5}\])?[ *]{0,3}\Z"
)


class Speakers:
    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names: set[str] = set()
        self.most_words = 1
        self._spellings: dict[str, str] = {}
        self._by_first_word: dict[str, list[str]] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        if name in self.names:
            return
        self.names.add(name)
        self.most_words = max(self.most_words, len(name.replace("_", " ").split()))
        # RAGE MP writes First_Last on some lines and First Last on others.
        for spelling in {name, name.replace("_", " "), name.replace(" ", "_")}:
            if spelling not in self._spellings and (word := _OPENING_WORD.match(spelling)):
                self._spellings[spelling] = name
                spellings = self._by_first_word.setdefault(word[1], [])
                spellings.append(spelling)
                spellings.sort(key=len, reverse=True)

    def named(self, written: str) -> str | None:
        """The speaker's name as the log first wrote it."""
        return self._spellings.get(written) or (written if written in self.names else None)

    def opening(self, text: str) -> tuple[str, str] | None:
        """The speaker whose name opens the text, and the words after it."""
        if word := _OPENING_WORD.match(text):
            start = word.start(1)
            for spelling in self._by_first_word.get(word[1], ()):
                if text.startswith(spelling, start) and (after := _AFTER_NAME.match(text, start + len(spelling))):
                    return self._spellings[spelling], text[after.end() :]
        return self.opening(text[player.end() :]) if (player := _PLAYER.match(text)) and len(text) < 200 else None

    def mentioned(self, text: str) -> tuple[str, str] | None:
        """The first speaker named in the text, perhaps in an oblique case, and the text with the name blanked out."""
        for word in _OPENING_WORD.finditer(text):
            if found := self.opening(text[word.start() :]):
                return found[0], text[: word.start()].ljust(len(text) - len(found[1])) + found[1]
            stem = word[1][:-1]
            if name := next(filter(None, (self.named(stem + ending) for ending in ("", "а", "я", "й", "ь"))), None):
                return name, text[: word.start()].ljust(word.end()) + text[word.end() :]
        return None


def signature(text: str) -> re.Match[str] | None:
    """What may be the author's name at the end of a /do: "(Name)", "(( Name ))", "— Name"."""
    if text.endswith((")", "]", "*")):
        start = text.rfind("(")
        if text[-1] == "]" and not text[-2:-1].isdigit():
            start = text.rfind("[")
    else:
        start = max(text.rfind(" | "), text.rfind(" — "), text.rfind(" - "), text.rfind(" – "))
    return _SIGNATURE.search(text, max(1, start - 1)) if start > 0 and len(text) - start < 64 else None


def without_title(text: str) -> str:
    return text[player.end() :] if (player := _PLAYER.match(text)) else text
