"""DiscordChatExporter's CSV. It drops embeds, and with them most of what a bot says, so the thread opens with a gap."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from functools import partial

from domain.patterns import lazy
from domain.posts import Gap, Post, Thread
from ingest.bot_rolls import with_rolls
from ingest.discord.channel import exported_times, is_known_bot
from ingest.exports import Entry, cut_short, damaged_entry
from ingest.pasted.reader import copied_thread
from ingest.source import Options, Source

_SEPARATOR = lazy(r"[,;\t]")
_NOT_LETTERS = lazy(r"[\W_]+")
_LINE = lazy(r"[^\r\n]+")
_SAMPLED_CHARACTERS = 600  # a spreadsheet may have put a title above the heading
_NEEDED = ("author", "date", "content")

Row = dict[str, str]


def recognises(source: Source) -> bool:
    return _heading(source.text) is not None


def _heading(text: str) -> re.Match[str] | None:
    for line in _LINE.finditer(text, 0, _SAMPLED_CHARACTERS):
        columns = set(_column_names(_SEPARATOR.split(line[0])))
        if columns >= {"date", "content"} and columns & {"authorid", "attachments"}:
            return line
    return None


def _column_names(cells: Sequence[str]) -> list[str]:
    return [_NOT_LETTERS.sub("", cell).lower() for cell in cells]


def read(sources: Sequence[Source], options: Options) -> Thread:
    return with_rolls(copied_thread("discord-csv", sources, partial(_entries, options)))


def _entries(options: Options, source: Source, first_number: int) -> Iterator[Entry]:
    if first_number == 1:
        yield Gap(after=None, reason="discord-csv")
    rows = list(_rows(source))
    times = exported_times([row["date"] if row else "" for _, row in rows])
    for (index, row), time in zip(rows, times, strict=True):
        if row is None:
            yield cut_short(source) if index == rows[-1][0] else damaged_entry(source)
            continue
        author, account, text = row["author"], row.get("authorid", ""), row["content"]
        by_bot = is_known_bot(options, author, account)
        yield Post(id=str(first_number + index), author=author, text=text, time=time, account=account, by_bot=by_bot)
        if not text and not row.get("attachments"):
            yield Gap(after=None, reason="discord-embed-lost")


def _rows(source: Source) -> Iterator[tuple[int, Row | None]]:
    """Each record with the index of its first line; None for one that cannot be read."""
    heading = _heading(source.text)
    assert heading
    above = source.text.count("\n", 0, heading.start())
    lines = io.StringIO(source.text[heading.start() :], newline=None)
    records = csv.reader(lines, delimiter=max(",;\t", key=heading[0].count), skipinitialspace=True, strict=True)
    columns: list[str] = []
    while True:
        index = above + records.line_num
        try:
            cells = [cell.strip() for cell in next(records)]
        except StopIteration:
            return
        except csv.Error:
            yield index, None
            continue
        if not columns:
            columns = _column_names(cells)
        elif any(cells) and _column_names(cells) != columns:
            row = dict(zip(columns, cells, strict=False))
            yield index, row if all(column in row for column in _NEEDED) else None
