"""An imageboard thread copied as text: each post stands under its poster, time and number."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from domain.posts import Thread
from ingest.boards.entries import Entry, Place, board_thread
from ingest.boards.posters import poster_in_line
from ingest.boards.times import SHOWN_TIME, shown_time
from ingest.joining import joined
from ingest.pasted.lines import is_plain_text, tidy
from ingest.source import Options, Source

# A browser may break the header into lines. A quoted header is not one.
_HEADER = re.compile(
    rf"^(?!>)(?P<poster>[^\n]{{0,200}}?)\n?(?P<time>{SHOWN_TIME})\s{{0,3}}(?:#(?P<early_place>\d{{1,5}})\s{{1,3}})?"
    r"(?:№|No\.) ?(?P<number>\d{1,12})(?: #?(?P<place>\d{1,4})\b|\n(?P<place_below>\d{1,4})$)?(?P<rest>[^\n]{0,2000})$",
    re.MULTILINE,
)
_NUMBER_SIGN = re.compile(r":\d\d\s{0,6}(?:#\d{1,5}\s{1,6})?(?:№|No\.)\s?\d")
_SUBJECT = re.compile(r"(.+) (Аноним|Anonymous)")
_ATTACHMENT = re.compile(
    r"[^\n]{0,120}\.(?:jpe?g|png|gif|webm|webp|mp4)(?: ?\([^\n]{1,120}\)[^\n]{0,60})?"
    r"|\(?\d[\d.]{0,8} ?(?:[КМ]б|[KM]i?B)(?:, \d{1,5}x\d{1,5}[^\n]{0,30}| [A-Z]{3,4})|\d{2,5}x\d{2,5}|",
    re.IGNORECASE,
)
_FURNITURE = re.compile(
    r"^(?:(?:Ответы|Replies):(?: ?>>\d[^\n]*)?|\(Автор этого поста был [^\n]*|\(USER WAS \w+ FOR THIS POST\))$", re.M
)
_FOOTER = re.compile(r"^(?:Ответить в тред\b|Назад \| Вверх|\[?Обновить тред\b|\[Return\] ?\[)", re.MULTILINE)


def recognises(source: Source) -> bool:
    if not (is_plain_text(source.text) and _NUMBER_SIGN.search(source.text)):
        return False
    text = tidy(source.text)
    starts = [header.start() for header in _HEADER.finditer(text)]
    return len(starts) > 1 or starts == [0]


def read(sources: Sequence[Source], options: Options) -> Thread:
    """Copied text does not name its thread, so the parts are taken for one, named after their earliest post."""
    parts = [(source.name, _entries(tidy(source.text))) for source in sources]
    place = Place("board", "", min(entry.number for _, entries in parts for entry in entries))
    return joined([(name, board_thread("pasted-board", place, entries)) for name, entries in parts])


def _entries(text: str) -> list[Entry]:
    headers = list(_HEADER.finditer(text))
    footer = _FOOTER.search(text, headers[-1].end())
    ends = [*(header.start() for header in headers[1:]), footer.start() if footer else len(text)]
    return [_entry(header, text[header.end() : end]) for header, end in zip(headers, ends, strict=True)]


def _entry(header: re.Match[str], body: str) -> Entry:
    poster, subject = poster_in_line(header["poster"]), ""
    if both := _SUBJECT.fullmatch(poster.name):
        poster, subject = replace(poster, name=both[2]), both[1]
    place = int(header["early_place"] or header["place"] or header["place_below"] or 0)
    return Entry(
        number=int(header["number"]),
        poster=replace(poster, opener=poster.opener or place == 1 or "OP" in header["rest"].split()),
        text=_FURNITURE.sub("", _after_attachments(body)),
        subject=subject,
        time=shown_time(header["time"]),
        place=place or None,
    )


def _after_attachments(body: str) -> str:
    lines = body.split("\n")
    first = next((place for place, line in enumerate(lines) if not _ATTACHMENT.fullmatch(line)), len(lines))
    return "\n".join(lines[first:])
