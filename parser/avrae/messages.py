"""Cuts a bot's post into its messages. In a paste they run together, and nothing marks where an embed begins."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from parser.avrae.figures import Figure, figure_in, own_figure_in
from parser.avrae.lines import Line
from parser.avrae.results import Result, Sort, result_in
from parser.avrae.titles import is_title, opening_name
from parser.avrae.tracker import SUMMARY_ROW, News, Notice, notice_in

_UNTRACKED = re.compile(r"(.{1,100}): (?:Dealt|Healed) -?\d+")
_VERDICT = re.compile(r".{1,100} is (UP|STABLE|DEAD)\b.{0,12}!")
_JOINED = re.compile(r"Added to combat!|Joined group (.{1,100})!")
# A d20, or dice with a damage type, and their total.
UNKNOWN_RESULT = re.compile(r"(?:d20\S{0,12} \(|\) \[|\d \[)[^=]{0,200}= -?\d")
_STATUS_DETAIL = ("* ", "# ", "> ", "- ")


@dataclass(slots=True)
class Embed:
    line: Line  # its title, or its first line where none was found
    titled: bool = True
    words: list[Line] = field(default_factory=list)  # rule text, flavour and fields' names
    results: list[Result] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    verdict: tuple[Line, str] | None = None  # of a death save: UP, STABLE or DEAD
    joins: bool = False
    group: str = ""
    closed: bool = False  # its footer has begun

    @property
    def is_attack(self) -> bool:
        return any(result.target for result in self.of(Sort.TO_HIT, Sort.DAMAGE))

    def of(self, *sorts: Sort) -> list[Result]:
        return [result for result in self.results if result.sort in sorts]


Message = Embed | Notice | Figure


def figures_of(message: Message) -> list[Figure]:
    return [message] if isinstance(message, Figure) else message.figures


def names_in(lines: Iterable[Line]) -> set[str]:
    """Everyone whom the bot shows as a combatant or a target."""
    names = set()
    for line in lines:
        row = SUMMARY_ROW.fullmatch(line.text)
        if figure := figure_in(line, row["rest"] if row else line.text):
            names.add(figure.name)
        elif (notice := notice_in(line)) and notice.news in (News.ADDED, News.TURN):
            names.add(notice.name)
        elif untracked := _UNTRACKED.match(line.text):
            names.add(untracked[1])
        elif line.text.endswith(" makes an Initiative check!"):
            names.add(line.text.rpartition(" makes an ")[0])
    return names - {"<No Target>"}


def messages_in(lines: list[Line], names: Collection[str]) -> list[Message]:
    cutter = _Cutter(names)
    for line in lines:
        cutter.take(line)
    return cutter.messages


class _Cutter:
    def __init__(self, names: Collection[str]) -> None:
        self.messages: list[Message] = []
        self._names = names
        self._loose: list[Line] = []  # the plain lines since the last one that was understood
        self._target = ""

    @property
    def _last(self) -> Message | None:
        return self.messages[-1] if self.messages else None

    def take(self, line: Line) -> None:
        if any(read(line) for read in (self._summary_row, self._notice, self._figure, self._result, self._footer)):
            self._loose = []
        elif is_title(line.text, self._names) and not self._is_flavour(line):
            self.messages.append(Embed(line))
            self._loose, self._target = [], ""
        else:
            self._plain(line)

    def _plain(self, line: Line) -> None:
        last = self._last
        if isinstance(last, Embed) and not last.closed:
            last.words.append(line)
        elif UNKNOWN_RESULT.search(line.text):
            self._with_custom_title(line).words.append(line)
        elif isinstance(last, Notice) and last.figures and line.text.startswith("* "):
            last.effects.append((last.figures[-1].name, line.text[2:]))
        self._loose.append(line)

    def _is_flavour(self, line: Line) -> bool:
        """A player's phrase stands right under the title, and may end in an exclamation mark too."""
        last = self._last
        under_title = isinstance(last, Embed) and not (last.words or last.results or last.closed)
        return under_title and not opening_name(line.text, self._names)

    def _summary_row(self, line: Line) -> bool:
        summary, row = self._last, SUMMARY_ROW.fullmatch(line.text)
        if not (row and isinstance(summary, Notice) and summary.news is News.SUMMARY):
            return False
        figure = figure_in(line, row["rest"])
        place = int(row["number"]) if row["number"] else next(reversed(summary.places.values()), 0)
        summary.places[figure.name if figure else row["rest"]] = place
        if figure:
            summary.figures.append(figure)
        return True

    def _notice(self, line: Line) -> bool:
        if notice := notice_in(line):
            self.messages.append(notice)
        return notice is not None

    def _figure(self, line: Line) -> bool:
        figure, last = figure_in(line, line.text), self._last
        if not figure and (own := own_figure_in(line)) and own.name in self._names:
            figure = own
        if not figure or line.text.startswith(_STATUS_DETAIL):
            return False
        if figure.in_footer and isinstance(last, Embed) and not (last.closed and self._loose):
            last.figures.append(figure)
            last.closed = True
        elif not figure.in_footer and isinstance(last, Notice) and last.news is News.TURN and self._in_block():
            last.figures.append(figure)
        else:
            self.messages.append(figure)
        return True

    def _in_block(self) -> bool:
        """A group's turn shows every member's status. Anything else between them is another message."""
        return not self._loose or self._loose[-1].text.startswith(_STATUS_DETAIL) or "|" in self._loose[-1].text

    def _result(self, line: Line) -> bool:
        above = self._loose[-1].text if self._loose else ""
        if above:
            self._target = above if above in self._names else ""
        result = result_in(line, above, self._target)
        if result is None:
            return False
        last = self._last
        if not isinstance(last, Embed) or last.closed:
            if result.sort is Sort.ASIDE:
                return False
            last = self._with_custom_title(line)
        elif last.results and self._follows_custom_title():
            last = self._with_custom_title(line)
        last.results.append(result)
        return True

    def _follows_custom_title(self) -> bool:
        """A sentence that opens with a name, and then a first field: the embed before it had no footer."""
        if len(self._loose) < 2 or not (self._target or self._loose[-1].text == "Meta"):
            return False
        title = self._loose[-2].text
        return opening_name(title, self._names) not in ("", title)

    def _with_custom_title(self, line: Line) -> Embed:
        """Fields with no title that was known for one: it is the nearest line above that opens with a name."""
        named = (one for one in reversed(self._loose[-6:]) if opening_name(one.text, self._names) not in ("", one.text))
        title = next(named, None)
        embed = Embed(title or line, titled=title is not None)
        self.messages.append(embed)
        return embed

    def _footer(self, line: Line) -> bool:
        embed = self._last
        if not isinstance(embed, Embed):
            return False
        if joined := _JOINED.fullmatch(line.text):
            embed.joins, embed.group = True, joined[1] or ""
        elif verdict := _VERDICT.fullmatch(line.text):
            embed.verdict = (line, verdict[1])
        elif not _UNTRACKED.match(line.text):
            return False
        embed.closed = True
        return True
