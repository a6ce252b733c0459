"""A line: one thing said in one mode, with the rolls that answered it."""

import re
from datetime import UTC
from typing import NamedTuple

from msgspec import Struct

from domain.posts import Mode, Post, Roll
from parser.figures import Figure, Role, figures
from parser.roster import Person
from parser.text import Text
from parser.vocabulary import Vocabulary

_DIGIT = re.compile(r"\d")
LONGEST = 4000  # characters of a line that are read: the stages weigh each of its figures against all of its names
LONGEST_AFTERMATH = 12
_HEAVIEST_BARE_BLOW = 3  # in an aside, a larger number with a minus is the weather or a score


class Throw(NamedTuple):
    roll: Roll
    post: Post  # where the result stands


class Line(Struct, eq=False, gc=False):
    post: Post
    author: str
    mode: Mode
    quote: str
    vocabulary: Vocabulary
    throws: tuple[Throw, ...] = ()
    person: Person | None = None  # whose line it is in the story
    by_gm: bool = False
    after_gap: bool = False
    place: int = 0  # among the lines that are read
    voices: tuple[Person, ...] = ()  # where it could be for any of several
    _text: Text | None = None
    _figures: list[Figure] | None = None

    @property
    def text(self) -> Text:
        if self._text is None:
            self._text = Text(self.quote[:LONGEST], self.vocabulary)
        return self._text

    def may_say(self, senses: frozenset[str]) -> bool:
        """False only where it says none of these. Most of a long log is talk, and this is far cheaper than `text`."""
        chunks = self.vocabulary.chunks
        for chunk in self.quote.split(" "):  # noqa: SIM110 (a generator would double the cost)
            if not senses.isdisjoint(chunks[chunk].hints):
                return True
        return False

    def mark_as_gm(self) -> None:
        """Its figures may have been read while its author was still being told, and a GM's are read more freely."""
        self.by_gm, self._figures = True, None

    def forget_text(self) -> None:
        """Lines far behind are not read again, and a long log's words would fill the memory."""
        self._text = None

    @property
    def has_digit(self) -> bool:
        return _DIGIT.search(self.quote) is not None

    @property
    def figures(self) -> list[Figure]:
        """The HP figures that it states. In character, only a figure that is plainly HP counts."""
        if self._figures is None:
            self._figures = [one for one in figures(self.text) if self._is_stated(one) and self._is_hp(one)]
        return self._figures

    def _is_stated(self, figure: Figure) -> bool:
        """Not asked, not told of another game, and not a player's thought of what might have been."""
        text = self.text
        if self.mode in (Mode.OOC, Mode.SPEECH) and not self.by_gm:
            lead = range(text.sentence(figure.at).start, figure.at)
            is_mused = text.within(lead, "could", "needs") or any(at in lead for at in text.denied.get("would", ()))
            is_mused = is_mused or text.word(figure.at - 1).text == "no"
            if _is_set_elsewhere(text, figure.at) or (figure.role is Role.LOSS and is_mused):
                return False
        return not text.asks(figure.at)

    def _is_hp(self, figure: Figure) -> bool:
        text = self.text
        if text.word(figure.at - 1).text in ("d", "д", "к") and not text.means(figure.at + 1, "hp"):
            return False  # a die's sides
        follows_potion = text.within(range(figure.at - 5, figure.at), "potion")
        if follows_potion and figure.role is Role.TOTAL and text.within(text.clause(figure.at), "each"):
            return False  # what each potion gives
        if not figure.bare:
            return True
        if figure.maximum:
            return not text.means(figure.at + 3, "unit")
        if figure.role is Role.TOTAL and "unit" in text and not text.any("hp", "hurt", "mine"):
            return False  # the movement that is left
        if self.by_gm:
            return True
        is_small_talk = self.mode is Mode.OOC and figure.role is Role.LOSS and figure.value > _HEAVIEST_BARE_BLOW
        return self.mode not in (Mode.SPEECH, Mode.NOTICE) and not is_small_talk

    @property
    def losses(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.role is Role.LOSS]

    @property
    def outcomes(self) -> list[bool]:
        return [throw.roll.success for throw in self.throws if throw.roll.success is not None]

    @property
    def narrates(self) -> bool:
        return self.mode in (Mode.ME, Mode.DO, Mode.PROSE) or (self.by_gm and self.mode in (Mode.SPEECH, Mode.OOC))

    @property
    def out_of_character(self) -> bool:
        return self.mode is Mode.OOC or self.by_gm

    @property
    def seconds(self) -> int | None:
        time = self.post.time  # with no zone, it must not be read by the zone of this computer
        return int(time.replace(tzinfo=time.tzinfo or UTC).timestamp()) if time else self.post.clock


def _is_set_elsewhere(text: Text, at: int) -> bool:
    """Words of another time stand before the figure, or its clause names a place that is no part of a fight."""
    lead = range(text.sentence(at).start, at)
    if text.within(lead, "elsewhere") and not text.within(lead, "left", "but", "outset"):
        return True
    places = (text.word(one + 1) for one in text.clause(at) if text.words[one].text in ("в", "во"))
    return text.within(text.clause(at), "elsewhere") or any(not word.known and not word.senses for word in places)


def said_after(lines: list[Line], line: Line) -> list[Line]:
    """The lines after this one, as far as the next roll."""
    said = []
    for later in lines[line.place + 1 : line.place + 1 + LONGEST_AFTERMATH]:
        if later.mode in (Mode.TRY, Mode.ROLL) or later.after_gap:
            break
        said.append(later)
    return said
