"""A log's text to entries: its lines of chat, without stamps, colours and the engine's noise."""

import re
from collections.abc import Iterator
from datetime import datetime
from enum import Enum, auto
from typing import TypeVar

from msgspec import Struct

from ingest.chat.stamps import Stamps

# Those that only a game's chat has, beside the ones that `ingest.cleaning` takes out of every source.
_COLOURS = (
    ("§", re.compile(r"§(?:#[\da-f]{6}|[\da-fk-orx])", re.IGNORECASE)),
    ("!{", re.compile(r"!\{#?\w{1,16}\}")),
    ("~", re.compile(r"~[rbgypocmuwsh]~")),
    ("&", re.compile(r"(?<![A-Za-z\d])&(?:#[\dA-Fa-f]{6}|[\da-fk-or])(?![a-z]{1,4};)")),
)
_LEVEL = r"(?P<level>INFO|WARN(?:ING)?|ERROR|FATAL|DEBUG|TRACE)"
_ENGINE = re.compile(rf"\[(?:(?P<thread>[^\]/]{{1,80}}+)/)?{_LEVEL}\](?: \[[^\]]{{1,120}}\](?=:))?:? ?")
_PAPER_PREFIX = re.compile(rf"^(\[\d\d:\d\d:\d\d) {_LEVEL}\]:", re.MULTILINE)
_CHAT = re.compile(r"(?:\[(?:System|Not Secure|Modified)\] )*+\[CHAT\] ?")
_CLIENT_THREADS = ("Render thread", "Client thread")
# What a server writes about connections, addresses included, and what a game says as it starts.
_CONSOLE_NOISE = re.compile(
    r"UUID of player|/\d{1,3}(?:\.\d{1,3}){3}:\d|lost connection:|logged in with entity|moved (?:too quickly|wrongly)"
)
_START_UP = re.compile(r"SA-MP \S+ Started|Connecting to \S+\Z|Connected\. Joining the game|Connected to ")
_STACK_TRACE = ("\t", "    ", "java.", "Caused by")
_SAMPLED_LINES = 200


Item = TypeVar("Item")


class Origin(Enum):
    PLAIN = auto()
    CLIENT = auto()  # the chat window of a Minecraft client
    CONSOLE = auto()  # a Minecraft server, where nothing marks chat off from the rest


class Entry(Struct, gc=False):
    number: int
    body: str
    origin: Origin = Origin.PLAIN
    time: datetime | None = None
    clock: int | None = None


def split_lines(text: str) -> list[str]:
    """The lines as an editor numbers them, without colour codes."""
    for sign, colour in _COLOURS:
        if sign in text:
            text = colour.sub("", text)
    if " INFO]:" in text:
        text = _PAPER_PREFIX.sub(r"\1] [\2]:", text)
    return text.removesuffix("\n").split("\n")


def drained(items: list[Item]) -> Iterator[Item]:
    """Empties the list as it goes, so that a long log is not held in two forms at once."""
    items.reverse()
    while items:
        yield items.pop()


def read_entries(lines: list[str], first_number: int, stamps: Stamps) -> list[Entry]:
    """Uses up `lines`."""
    sample = [line.strip() for line in lines[:_SAMPLED_LINES] if line.strip()]
    stamps.learn_placement(sample)
    is_client = any("] [CHAT]" in line or ": [CHAT]" in line for line in lines if "[CHAT]" in line)
    is_engine_log = 2 * sum(1 for line in sample if _ENGINE.search(line, 0, 140)) > len(sample)
    entries: list[Entry] = []
    for number, line in enumerate(drained(lines), first_number):
        body, time, clock = stamps.cut(line.strip())
        if not body:
            continue
        stamped = time is not None or clock is not None
        origin = Origin.PLAIN
        if body[0] == "[" and (engine := _ENGINE.match(body)):
            body, origin = _chat_of(body, engine, is_client)
        elif _START_UP.match(body) if stamped else is_engine_log and line.startswith(_STACK_TRACE):
            continue
        elif stamped and body.startswith("...") and entries and _follows_at_once(entries[-1], time, clock):
            entries[-1].body = _joined(entries[-1].body, body[3:])
            continue
        if body:
            entries.append(Entry(number, body, origin, time, clock))
    return entries


def _chat_of(body: str, engine: re.Match[str], is_client: bool) -> tuple[str, Origin]:
    if chat := _CHAT.match(body, engine.end()):
        return body[chat.end() :].strip().replace("\\n", "\n"), Origin.CLIENT
    if is_client or engine["level"] != "INFO" or engine["thread"] in _CLIENT_THREADS:
        return "", Origin.CLIENT
    body = body[engine.end() :].removeprefix("[Not Secure] ")
    return "" if not body.startswith("<") and _CONSOLE_NOISE.search(body) else body, Origin.CONSOLE


def _follows_at_once(earlier: Entry, time: datetime | None, clock: int | None) -> bool:
    if len(earlier.body) > 4000:  # no server splits one message into so many parts
        return False
    if time and earlier.time:
        return (time - earlier.time).total_seconds() <= 1
    return clock is not None and earlier.clock is not None and clock - earlier.clock <= 1


def _joined(start: str, rest: str) -> str:
    if start.endswith(" ..."):
        return f"{start[:-4]} {rest.lstrip()}"
    return start.removesuffix("...") + rest
