"""Posts to lines: one thing said in one mode, with the rolls that answered it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import regex

from domain.posts import Mode, Post, Roll
from parser.figures import Figure, Role, figures
from parser.roster import Person
from parser.text import Text
from parser.vocabulary import Vocabulary

COMMANDS = {
    **dict.fromkeys(("try", "трай", "попытка", "проба"), Mode.TRY),
    **dict.fromkeys(("me", "я", "ame", "ми"), Mode.ME),
    **dict.fromkeys(("do", "де", "до", "it"), Mode.DO),
    **dict.fromkeys(("roll", "r", "dice", "ролл", "init"), Mode.ROLL),
    **dict.fromkeys(("ooc", "b", "оос"), Mode.OOC),
}
# A Latin command needs no slash where it opens a line of Russian.
_COMMAND = rf"(?:(?<![\w/])[/!](?:{'|'.join(COMMANDS)})\b|^(?:try|me|do)(?= [а-яё]))"
_PIECE = regex.compile(
    rf"(?P<command>{_COMMAND})(?P<said>(?:(?!{_COMMAND}).)*+)"
    r"|\(\((?P<ooc>(?:(?!\)\)|\(\().)*+)(?:\)\))?"
    r"|^(?://|ooc:|оос:)(?P<ooc>.*)"
    r"|(?<![*\w])[*_](?P<emote>[^*_\n]++)[*_](?![*\w])"
    r"|^>.*|\n",
    regex.IGNORECASE | regex.MULTILINE,
)
_DIGIT = regex.compile(r"\d")
_ASIDE = regex.compile(r"[(\[].*|\*\*[^*]+\*\*|\P{L}*")
LONGEST_AFTERMATH = 12
_HEAVIEST_BARE_BLOW = 3  # in an aside, a larger number with a minus is the weather or a score
_PATIENCE = 8  # lines that an attempt waits for its result


class Throw(NamedTuple):
    roll: Roll
    post: Post  # where the result stands


@dataclass(slots=True, eq=False)
class Line:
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
            self._text = Text(self.quote, self.vocabulary)
        return self._text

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
        if self.mode in (Mode.OOC, Mode.SPEECH) and not self.by_gm and _is_set_elsewhere(text, figure.at):
            return False
        if figure.role is Role.LOSS and self.mode in (Mode.OOC, Mode.SPEECH) and not self.by_gm:
            lead = range(text.sentence(figure.at).start, figure.at)
            if (
                text.word(figure.at - 1).text == "no"
                or text.within(lead, "could", "needs")
                or any(at in lead for at in text.denied.get("would", ()))
            ):
                return False
        return not text.asks(figure.at)

    def _is_hp(self, figure: Figure) -> bool:
        text = self.text
        if text.word(figure.at - 1).text in ("d", "д", "к") and not text.means(figure.at + 1, "hp"):
            return False  # a die's sides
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
        return int(self.post.time.timestamp()) if self.post.time else self.post.clock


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


def lines_of(posts: Iterable[Post], vocabulary: Vocabulary) -> list[Line]:
    lines: list[Line] = []
    for post in posts:
        if post.rolls and (post.by_bot or post.mode is Mode.ROLL):
            for roll in post.rolls:
                _answer(lines, Throw(roll, post), vocabulary)
        elif post.by_bot:
            lines.append(Line(post, "", Mode.NOTICE, post.text, vocabulary))
        elif post.mode is Mode.PROSE or (post.mode is Mode.SPEECH and ("((" in post.text or "*" in post.text)):
            _cut(lines, post, vocabulary)
        else:
            throws = tuple(Throw(roll, post) for roll in post.rolls) if post.rolls else ()
            lines.append(Line(post, post.author, post.mode, post.text, vocabulary, throws))
    return lines


def _cut(lines: list[Line], post: Post, vocabulary: Vocabulary) -> None:
    rolls, first = list(post.rolls), len(lines)
    for mode, start, end in _joined(post, _pieces(post)):
        line = Line(post, post.author, mode, post.text[start:end].strip(), vocabulary)
        own = [roll for roll in rolls if roll.span and start <= roll.span[0] < end]
        rolls = [roll for roll in rolls if roll not in own]
        spans = [roll.span for roll in own if roll.span and roll.success is not None]
        said = line.quote.lstrip("@").removeprefix(post.author).strip(" :*")
        is_only_result = spans and sum(stop - begin for begin, stop in spans) >= len(said) - 2
        if is_only_result and len(lines) > first:
            line = lines[-1]
        elif line.quote or mode in (Mode.TRY, Mode.ROLL):
            lines.append(line)
        _attach(line, [Throw(roll, post) for roll in own])
    for roll in rolls:
        _answer(lines, Throw(roll, post), vocabulary)


def _pieces(post: Post) -> Iterator[tuple[Mode, int, int]]:
    done = 0
    for piece in _PIECE.finditer(post.text):
        yield post.mode, done, piece.start()
        done = piece.end()
        if piece["command"]:
            yield COMMANDS[piece["command"].lstrip("/!").lower()], *piece.span("said")
        elif piece["ooc"]:
            yield Mode.OOC, *piece.span("ooc")
        elif piece["emote"]:
            yield Mode.ME, *piece.span("emote")
    yield post.mode, done, len(post.text)


def _joined(post: Post, pieces: Iterable[tuple[Mode, int, int]]) -> list[tuple[Mode, int, int]]:
    """An emote goes on through a word in bold or a label in brackets."""
    joined: list[tuple[Mode, int, int]] = []
    for mode, start, end in pieces:
        is_aside = mode is post.mode and _ASIDE.fullmatch(post.text[start:end].strip())
        if (
            joined
            and joined[-1][0] is Mode.ME
            and (mode is Mode.ME or is_aside)
            and "\n" not in post.text[joined[-1][2] : start]
        ):
            joined[-1] = (Mode.ME, joined[-1][1], end if post.text[start:end].strip() else joined[-1][2])
        else:
            joined.append((mode, start, end))
    return joined


def _attach(line: Line, throws: list[Throw]) -> None:
    line.throws += tuple(throws)
    if any(throw.roll.success is not None for throw in throws):
        line.mode = Mode.TRY


def _answer(lines: list[Line], throw: Throw, vocabulary: Vocabulary) -> None:
    """Give a result that stands apart to the line that asked for it."""
    roll, post = throw
    roller = roll.roller or ("" if post.by_bot else post.author)
    mode = Mode.ROLL if roll.success is None else Mode.TRY
    recent = [line for line in lines[-_PATIENCE:] if line.author]
    asked = [line for line in recent if line.mode is mode and not line.throws]
    own = [line for line in asked if line.post.id in post.replies_to] or [
        line for line in asked if line.author == roller
    ]
    is_stranger = not any(line.author == roller for line in recent)
    if not own and (
        not roller or (is_stranger and not roll.roller and mode is Mode.TRY) or (is_stranger and post.by_bot)
    ):
        own = asked
    if own:
        _attach(next(line for line in own if line.post is own[-1].post), [throw])
    elif mode is Mode.TRY and recent and recent[-1].author == (roller or recent[-1].author) and not _tells_deed(post):
        _attach(recent[-1], [throw])
    else:
        lines.append(Line(post, roller, mode, post.text, vocabulary, (throw,)))


def _tells_deed(post: Post) -> bool:
    """A bot that repeats the attempt in its answer, as one called by a slash command does."""
    return post.by_bot and len(post.text.split()) > 5
