"""An imageboard thread copied as text: each post stands under its poster, time and number."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from domain.patterns import lazy
from domain.posts import Thread
from ingest.boards.entries import Entry, Place, board_thread
from ingest.boards.posters import poster_in_line
from ingest.boards.times import SHOWN_TIME, shown_time
from ingest.joining import joined
from ingest.pasted.lines import is_plain_text, opening, tidy
from ingest.source import Options, Source

# A browser may break the header into lines. A quoted header is not one.
_HEADER = lazy(
    rf"^(?!>)(?P<poster>[^\n]{{0,200}}?)\n?(?P<time>{SHOWN_TIME})\s{{0,3}}(?:#(?P<early_place>\d{{1,5}})\s{{1,3}})?"
    r"(?:№|No\.) ?(?P<number>\d{1,14})(?: #?(?P<place>\d{1,4})\b|\n(?P<place_below>\d{1,4})$)?(?P<rest>[^\n]{0,2000})$",
    re.MULTILINE,
)
_NUMBER_SIGN = lazy(r":\d\d\s{0,6}(?:#\d{1,5}\s{1,6})?(?:№|No\.)\s?\d")
_LINKED = lazy(r">>(\d{1,12})")
_ATTACHMENT = lazy(
    r"[^\n]{0,120}\.(?:jpe?g|png|gif|webm|webp|mp4)(?: ?\([^\n]{1,120}\)[^\n]{0,60}| \d+[КМ]б[^\n]{0,40})?"
    r"|\(?\d[\d.]{0,8} ?(?:[КМ]б|[KM]i?B)(?:, \d{1,5}x\d{1,5}[^\n]{0,30}| [A-Z]{3,4})|\d{2,5}x\d{2,5}|",
    re.IGNORECASE,
)
_FURNITURE = lazy(
    r"^(?:(?:Ответы|Replies):(?: ?>>\d[^\n]*)?|\(Автор этого поста был [^\n]*|\(USER WAS \w+ FOR THIS POST\))$", re.M
)
_FOOTER = lazy(r"^(?:Ответить в тред\b|Назад \| Вверх|\[?Обновить тред\b|\[Return\] ?\[)", re.MULTILINE)


def recognises(source: Source) -> bool:
    text = opening(source.text)
    if not (is_plain_text(text) and _NUMBER_SIGN.search(text)):
        return False
    starts = [header.start() for header in _HEADER.finditer(tidy(text))]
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
    width = _number_width([header["number"] for header in headers], text)
    entries = [_entry(header, text[header.end() : end], width) for header, end in zip(headers, ends, strict=True)]
    [(usual_name, _)] = Counter(entry.poster.name for entry in entries).most_common(1)
    return [_with_subject(entry, usual_name) for entry in entries]


def _number_width(numbers: Sequence[str], text: str) -> int | None:
    """A browser may glue a post's place to its number. The reply links then show where the number ends."""
    linked = set(_LINKED.findall(text))
    if not linked or linked.intersection(numbers):
        return None
    [(width, _)] = Counter(map(len, linked)).most_common(1)
    glued = all(len(number) > width for number in numbers) and any(number[:width] in linked for number in numbers)
    return width if glued else None


def _entry(header: re.Match[str], body: str, width: int | None) -> Entry:
    poster, number = poster_in_line(header["poster"]), header["number"][:width]
    places = (header["number"][len(number) :], *header.group("early_place", "place", "place_below"))
    place = next((int(place) for place in places if place), None)
    return Entry(
        number=int(number),
        poster=replace(poster, opener=poster.opener or place == 1 or "OP" in header["rest"].split()),
        text=_FURNITURE.sub("", _after_attachments(body)),
        time=shown_time(header["time"]),
        place=place,
    )


def _with_subject(entry: Entry, usual_name: str) -> Entry:
    """A subject runs into the name after it, and can be told only from the board's name for the nameless."""
    for name in ("Аноним", "Anonymous", *([usual_name] if entry.place == 1 else [])):
        if entry.poster.name.endswith(f" {name}"):
            subject = entry.poster.name.removesuffix(f" {name}")
            return replace(entry, poster=replace(entry.poster, name=name), subject=subject)
    return entry


def _after_attachments(body: str) -> str:
    lines = body.split("\n")
    first = next((place for place, line in enumerate(lines) if not _ATTACHMENT.fullmatch(line)), len(lines))
    return "\n".join(lines[first:])
