"""Text copied from the Discord client, where a badge marks a bot or breaks a header into lines."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from domain.patterns import lazy
from domain.posts import Post, Thread
from ingest.bot_rolls import with_rolls
from ingest.discord.channel import is_named_bot
from ingest.exports import Entry
from ingest.pasted.lines import is_plain_text, opening, tidy
from ingest.pasted.reader import copied_thread, unheaded
from ingest.pasted.stamps import DATE, STAMP, read_times
from ingest.source import Options, Source

_BOT_BADGE = r"(?-i:APP|BOT|БОТ|ПРИЛОЖЕНИЕ|ПРИЛ\.?)"
_OTHER_BADGE = (
    r"(?-i:OP|АВТОР)|Original Poster|Verified (?:App|Bot)"
    r"|(?<=\n)\[[^\]\n]{1,8}\],?|(?:Role icon|Значок роли), [^\n—]{1,100}?"  # a server's tag; a role's icon
)
_HEADER = lazy(
    rf"^(?P<name>[^\n—]{{1,80}}?)"
    rf"(?P<badges>(?:[ \n]{{0,2}}(?-i:(?<![A-ZА-ЯЁ])){_BOT_BADGE}|[ \n]{{1,2}}(?:{_OTHER_BADGE})){{0,4}})"
    rf"(?P<joint> |\n{{1,2}})— {STAMP}$",
    re.IGNORECASE | re.MULTILINE,
)
_IS_BOT = lazy(rf"{_BOT_BADGE}(?![\w\]])")
_DASH_ALONE = lazy(rf"(?:^|{_BOT_BADGE} )— ", re.MULTILINE)  # spares most logs the compiling of the next
_BADGED = lazy(rf"(?:^|{_BOT_BADGE} )— {STAMP}$", re.IGNORECASE | re.MULTILINE)
# The time of a message that shares the header above, a date line, and the word for a picture.
_FURNITURE = lazy(rf"\[{STAMP}\]|{DATE}|Image|Изображение", re.IGNORECASE)
_EDIT_MARK = lazy(r" ?\((?:edited|изменено)\)$", re.MULTILINE)


def recognises(source: Source) -> bool:
    """A copy with no badges is like any other messenger's, and is left to the reader of those."""
    text = tidy(opening(source.text)) if is_plain_text(source.text) else ""
    if not (_DASH_ALONE.search(text) and _BADGED.search(text)):
        return False
    return any(header["badges"] or header["joint"] != " " for header in _HEADER.finditer(text))


def read(sources: Sequence[Source], options: Options) -> Thread:
    thread = copied_thread("discord-copy", sources, partial(_entries, options))
    return with_rolls(replace(thread, marks_rolls=any(post.by_bot for post in thread.posts)))


def _entries(options: Options, source: Source, first_number: int) -> Iterator[Entry]:
    text = tidy(source.text)
    headers = _headers(text)
    yield from unheaded(source, text.count("\n", 0, headers[0].start()))
    times = read_times([(found["day"] or "", found["clock"] or found["only_clock"] or "") for found in headers])
    ends = [*(header.start() for header in headers[1:]), len(text)]
    number, counted = first_number, 0
    for header, end, (time, clock) in zip(headers, ends, times, strict=False):
        number += text.count("\n", counted, header.start())
        counted = header.start()
        body, edits = _EDIT_MARK.subn("", text[header.end() : end])
        yield Post(
            id=str(number),
            author=header["name"],
            text="\n".join(line for line in body.split("\n") if not _FURNITURE.fullmatch(line)).strip(),
            time=time,
            clock=clock,
            by_bot=bool(_IS_BOT.search(header["badges"])) or is_named_bot(options, header["name"]),
            edited=edits > 0,
        )


def _headers(text: str) -> list[re.Match[str]]:
    """Only today's messages show no date, so `Meeting — 18:00` above a dated header is a line of a message."""
    found = list(_HEADER.finditer(text))
    sure = [header for header in found if header["day"] or header["badges"] or header["joint"] != " "]
    names = {header["name"] for header in sure}
    last_dated = max((header.start() for header in sure if header["day"]), default=-1)
    return [header for header in found if header["name"] in names or header.start() > last_dated]
