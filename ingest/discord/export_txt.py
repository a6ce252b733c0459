"""DiscordChatExporter's plain text, which has no ids and does not mark bots."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from domain.patterns import lazy
from domain.posts import Post, Thread
from ingest.bot_rolls import with_rolls
from ingest.discord.channel import exported_times, is_known_bot
from ingest.exports import Entry, cut_short
from ingest.pasted.lines import opening, tidy
from ingest.pasted.reader import copied_thread
from ingest.source import Options, Source

_BANNER = lazy(r"\s*+={20,80}\s++Guild:\s[^\r\n]*+\s++Channel:\s")
_PROMISED_COUNT = lazy(r"^Messages: (\d[\d,. ]{0,12})$", re.MULTILINE)
_CLOSING = lazy(r"^={20,80}\n{1,2}Exported [\d,. ]{1,15} message\(s\)$", re.MULTILINE)
_HEADER = lazy(
    r"(?:\A|(?<=\n\n))\[(?P<stamp>\d[^\]\n]{5,24} [^\]\n]{0,4}\d[:.]\d\d[^\]\n]{0,12})\] "
    r"(?P<name>[^\n:]{1,80}?)(?: \(pinned\))?$",
    re.MULTILINE,
)
_BLOCK = lazy(r"^\{(Embed|Attachments|Stickers|Reactions|Components|Forwarded Message)\}$", re.MULTILINE)
_LINK = lazy(r"https?://\S+")
_VARYING = lazy(r"[\w ]+")


def recognises(source: Source) -> bool:
    """By its banner, or, in a piece cut from the middle, by an embed."""
    if _BANNER.match(source.text):
        return True
    return "\n{Embed}" in source.text and bool(_HEADER.search(tidy(opening(source.text))))


def read(sources: Sequence[Source], options: Options) -> Thread:
    thread = copied_thread("discord-txt", sources, partial(_entries, options))
    return with_rolls(thread)


def _entries(options: Options, source: Source, first_number: int) -> Iterator[Entry]:
    text = tidy(source.text)
    headers = _headers(text)
    closing = _CLOSING.search(text, headers[-1].end() if headers else 0)
    is_cut = bool(_BANNER.match(text)) and not closing and not _holds_promised_count(text, headers)
    ends = [header.start() for header in headers[1:]]
    if not is_cut or text.endswith("\n"):  # or else the last message may have lost half of a number
        ends.append(closing.start() if closing else len(text))
    number, counted = first_number, 0
    for header, end, time in zip(headers, ends, exported_times([found["stamp"] for found in headers]), strict=False):
        number += text.count("\n", counted, header.start())
        counted = header.start()
        name, words = header["name"], _words(text[header.end() : end])
        yield Post(id=str(number), author=name, text=words, time=time, by_bot=is_known_bot(options, name))
    if is_cut:
        yield cut_short(source)


def _headers(text: str) -> list[re.Match[str]]:
    """A line whose date is punctuated unlike the first one's was typed or pasted by a player."""
    found = list(_HEADER.finditer(text))
    shapes = [_VARYING.sub("", header["stamp"]).replace(".", "") for header in found]
    return [header for header, shape in zip(found, shapes, strict=True) if shape == shapes[0]]


def _holds_promised_count(text: str, headers: Sequence[re.Match[str]]) -> bool:
    promised = _PROMISED_COUNT.search(text, 0, headers[0].start() if headers else len(text))
    return promised is not None and len(headers) >= int(re.sub(r"\D", "", promised[1]))


def _words(body: str) -> str:
    """The content and the embeds. What follows the mark of a forwarded message is somebody else's."""
    content, *blocks = _BLOCK.split(body)
    parts = [content]
    for kind, block in zip(blocks[::2], blocks[1::2], strict=True):
        if kind == "Forwarded Message":
            break
        if kind == "Embed":
            parts.append("\n".join(line for line in block.split("\n") if not _LINK.fullmatch(line)))
    return "\n".join(filter(None, map(str.strip, parts)))
