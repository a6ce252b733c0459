"""The chat, selected and copied as text. A name stands only where the speaker changes."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.patterns import lazy
from domain.posts import Gap, Mode, Post, Roll, Thread
from ingest.roll20.copied_cards import D20_CARD, card_at
from ingest.roll20.labels import speaker
from ingest.roll20.typed import SPREAD, spread_roll
from ingest.source import Options, Source
from ingest.times import written_time

_STAMP = r"(?P<stamp>(?:[A-Z][a-z]{2,8} \d\d?, \d{4} )?\d\d?:\d\d ?[AP]M)\s?"
_HEADER = lazy(rf"^(?:{_STAMP})?(?P<name>(?:\((?:To|From) )?[^\W\d][^\n:]{{0,40}}):(?!//)(?P<gap>\n| ?)", re.MULTILINE)
_WHISPER = lazy(r"\((From|To) (.*)\)")
_CARD_FIELDS = frozenset({"attack", "damage", "range", "class", "target", "duration", "components", "casting time"})
_SIGNATURE = lazy(r"rolling \S[^\n]{0,200}\n\s{0,9}\(\s|[A-Z] \(-?\d[-+\d.]{0,20}\)\s|\(\+\d\d?\)\s")
_MOST_WORDS_IN_A_NAME = 5
_ENOUGH_ROLLS = 3
_SNIFFED = 1 << 20

_Entry = tuple[int, Mode, str, tuple[Roll, ...]]  # where it starts, and what it holds


def recognises(source: Source) -> bool:
    """Names stand right above rolls in Roll20's shapes. One such roll may only be quoted in another kind of log."""
    if not _SIGNATURE.search(source.text, 0, _SNIFFED):
        return False
    text = _trimmed(source.text[:_SNIFFED])
    rolling = [header for header in _HEADER.finditer(text) if _roll_follows(header)]
    return len(rolling) >= _ENOUGH_ROLLS or bool(rolling and not text[: rolling[0].start()].strip())


def read(sources: Sequence[Source], options: Options) -> Thread:
    lines = [(number, line) for number, line in enumerate(_all_lines(sources), 1) if line]
    text = "\n".join(line for _, line in lines)
    headers = _headers(text)
    posts, on_line = [], Counter[int]()
    row = counted = 0
    for header, end in zip(headers, [*(header.start() for header in headers[1:]), len(text)], strict=True):
        for start, mode, words, rolls in _entries(text[header.end() : end], spoken=header["gap"] != "\n"):
            start = header.end() + start if start else header.start()
            row, counted = row + text.count("\n", counted, start), start
            number = lines[row][0]
            on_line[number] += 1
            post_id = f"{number}.{on_line[number]}" if on_line[number] > 1 else str(number)
            posts.append(replace(_headed(header), id=post_id, mode=mode, text=words, rolls=rolls))
    first = text.count("\n", 0, headers[0].start())
    gaps = (Gap(after=None, reason="text-unheaded", values={"line": lines[first][0]}),) if first else ()
    key = f"roll20-{hashlib.sha256(text[:300].encode()).hexdigest()[:16]}"
    return Thread(key=key, reader="roll20-text", posts=tuple(posts), gaps=gaps)


def _all_lines(sources: Sequence[Source]) -> Iterator[str]:
    return (line.replace("\xa0", " ").strip() for source in sources for line in source.text.splitlines())


def _trimmed(text: str) -> str:
    return "\n".join(filter(None, _all_lines([Source("", text)])))


def _roll_follows(header: re.Match[str]) -> bool:
    text, position = header.string, header.end()
    if header["name"].casefold() in _CARD_FIELDS:
        return False
    typed = SPREAD.match(text, position)
    return bool((typed and "\n" in typed[0]) or (header["gap"] == "\n" and D20_CARD.match(text, position)))


def _headers(text: str) -> list[re.Match[str]]:
    """`Range: 30 feet` looks like a speaker. So a name counts if it is once seen without a space after its colon."""
    found = [header for header in _HEADER.finditer(text) if header["name"].casefold() not in _CARD_FIELDS]
    names = {
        header["name"]
        for header in found
        if header["stamp"]
        or header["name"].endswith("(GM)")
        or _WHISPER.fullmatch(header["name"])
        or _roll_follows(header)
        or (header["gap"] != " " and _is_like_a_name(header["name"]))
    }
    return [header for header in found if header["name"] in names]


def _is_like_a_name(words: str) -> bool:
    parts = words.split()
    return len(parts) <= _MOST_WORDS_IN_A_NAME and parts[-1][0].isupper() and not words[-1].isdigit()


def _headed(header: re.Match[str]) -> Post:
    name = header["name"]
    if whisper := _WHISPER.fullmatch(name):
        name = whisper[2] if whisper[1] == "From" else ""
    author, by_gm = speaker(name)
    return Post(
        id="", author=author, text="", time=written_time(header["stamp"] or ""), by_gm=by_gm, secret=bool(whisper)
    )


def _entries(block: str, *, spoken: bool) -> Iterator[_Entry]:
    """What one speaker posted in a row. Words after a card are taken as its description."""
    position = 0
    while position < len(block):
        if typed := SPREAD.match(block, position):
            words, roll = spread_roll(typed, verified=None)
            yield position, Mode.ROLL, words, (roll,)
            length, spoken = len(typed[0]), True
        elif card := card_at(block, position):
            yield position, Mode.ROLL, *card
            length, spoken = len(card[0]), False
        else:
            end = block.find("\n", position)
            line = block[position : end if end >= 0 else None]
            if line.strip():
                yield position, Mode.SPEECH if spoken else Mode.NOTICE, line.strip(), ()
            length = len(line)
        position += length + 1
