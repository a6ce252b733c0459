"""Copied text to its messages, if it is a thread or a messenger chat and not a log of one entry a line."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from domain.patterns import lazy
from ingest.chat.names import NAME, may_open_name
from ingest.pasted.furniture import PROFILE_FIELD, Line, is_edited, is_furniture, own_lines, without_subject
from ingest.pasted.headers import Header, find_headers
from ingest.pasted.lines import tidy
from ingest.pasted.stamps import read_times

_SAMPLED_CHARACTERS = 60_000
_QUOTED_POSTS = 50
_LOG_ENTRY = lazy(rf"[\[(]?(?:[\d./-]{{8,10}},? )?\d\d?:\d\d\S* \S|<{NAME}> |\* \w|(?:\[\w+\] )?(?P<name>{NAME}): \S")


class Message(Struct, frozen=True, kw_only=True):
    first: int  # the index of the line where it starts
    author: str
    lines: list[Line]
    time: datetime | None
    clock: int | None
    edited: bool


def opening_messages(text: str) -> list[Message]:
    """Enough to judge a text by, at a fixed cost."""
    return _messages(text[:_SAMPLED_CHARACTERS])


def all_messages(text: str) -> list[Message]:
    return _messages(text, judged=True) if opening_messages(text) else []


def _messages(text: str, judged: bool = False) -> list[Message]:
    lines = without_subject(tidy(text).split("\n"))
    headers = find_headers(lines)
    if len(headers) < 2:
        return []
    ends = [*(header.first for header in headers[1:]), len(lines)]
    bodies = [[(at, lines[at]) for at in range(one.last + 1, end)] for one, end in zip(headers, ends, strict=True)]
    if not judged and (_is_line_log(lines, headers, bodies) or _are_footers(headers, bodies)):
        return []
    times = read_times([(header.day, header.clock) for header in headers])
    messages = []
    texts: list[str] = []
    for header, body, (time, clock) in zip(headers, bodies, times, strict=True):
        own = own_lines(body, texts[-_QUOTED_POSTS:])
        texts.append("\n".join(line for _, line in own))
        edited = header.edited or is_edited(body)
        messages.append(
            Message(first=header.first, author=header.name, lines=own, time=time, clock=clock, edited=edited)
        )
    return messages


def _are_footers(headers: Sequence[Header], bodies: Sequence[Sequence[Line]]) -> bool:
    """XenForo 1 puts the name above a post and the time below. Read as headers, they would swap the authors."""
    openings = [next((line for _, line in body if not is_furniture(line)), "") for body in bodies]
    named = sum(f"{line} ".startswith(f"{after.name} ") for line, after in zip(openings, headers[1:], strict=False))
    return 5 * named > 4 * (len(headers) - 1) and not any(header.clock for header in headers)


def _is_line_log(lines: Sequence[str], headers: Sequence[Header], bodies: Sequence[Sequence[Line]]) -> bool:
    """There, what looks like headers is entries that end in a time, or a few dated headings among the entries."""
    if 2 * sum(any(line for _, line in body) for body in bodies) <= len(bodies):
        return True
    others = [*lines[: headers[0].first], *(line for body in bodies for _, line in body)]
    others = [line for line in others if line and not PROFILE_FIELD.match(line)]
    speakers = Counter(entry["name"] or "" for line in others if (entry := _LOG_ENTRY.match(line)))
    entries = sum(count for name, count in speakers.items() if not name or may_open_name(name.split()[0]))
    authors = Counter(header.name for header in headers)
    takes_turns = sum(count > 1 for count in authors.values()) > 1 and len(others) < 6 * len(headers)
    return not takes_turns and 3 * entries > len(others)
