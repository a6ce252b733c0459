"""Posts to lines of mechanics: speech is blanked out, and each roll, AC or distance becomes one marked word."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache

import regex
from msgspec.structs import replace

from domain import dice
from domain.posts import Mode, Post, Roll
from parser.chat.cutting import lines_of
from parser.chat.lines import Line, Throw
from parser.dnd.lines.says import TAG_SUFFIX, Marker, Say
from parser.text import Text
from parser.vocabulary import Vocabulary, entries

MARK = "¤"
_LONGEST_LINE = 2500  # characters: reading a line takes more than linear time, so a longer one is read in pieces
_MEASURES = regex.compile(
    r"(?:\b(?=\w)|(?=\+))(?:"  # a cheap test first: every measure opens a word
    r"\b(?:AC|КД|КБ|КЗ)\s*+(?:[:=—-]|is|of)?\s*+(?P<ac>\d{1,2})\b|\b(?P<ac>\d\d)\s?(?:AC|КД)\b"
    r"|\b(?:DC|СЛ|сложност\w+)\s*+:?\s*+(?P<dc>\d{1,2})\b"
    r"|\b(?:speed|скорост\w+)\s*+:?\s*+(?P<speed>\d{2})\b(?:\s?(?:фт|фут\w*|ft|feet))?"
    r"|\b(?P<feet>\d{1,3})\s?-?(?:фт|фут\w*|ft|feet|foot)\b"
    r"|(?<=\b(?:move|движение|перемещение):? )(?P<feet>[1-9]?[05])(?=[,.;]|$)"
    r"|\b(?:THP|ВХП|temp(?:orary)?(?: hp)?|временн\w+(?: (?:хп|хит\w*))?):?\s(?P<temp>\d{1,3})\b(?:/\d+)?"
    r"|\+?\b(?P<temp>\d{1,3})\s?(?:THP|ВХП|temp\w*|врем\w*)\b\.?(?: (?:hp|хп|хит\w*|hit points))?"
    r"|(?P<formula>\b\d{0,2}[dкд]\d{1,3}(?:k[hl]?\d)?\b(?:\s?[+-]\s?(?:\d{0,2}[dкд])?\d{1,2}\b){0,6}))",
    regex.IGNORECASE,
)
_DIGIT = regex.compile(r"\d")
# A modifier or a sum that the player adds by hand after a bare roll.
_TAIL = regex.compile(
    r"[⟫»\]*]*+\s*+(?:(?P<sign>[+−-])\s?(?P<add>\d{1,2})\b(?![dкд/]))?"
    r"(?:\s*+[=,→]?\s*+(?:итого|всего|total)?\s*+(?P<sum>\d{1,3})\b(?![dкд/]))?",
    regex.IGNORECASE,
)
# The die that is kept of two, with its sum.
_KEPT = regex.compile(r"[^\d\n.]{0,16}+(\d\d?)(?:\s?[+-]\s?\d\d?\s?=\s?|[^\d\n.+-]{1,12}+)(\d\d?)\b(?![dкд/])")
_SPEECH = regex.compile(r"^\s*[—–]\s(?:(?![,.!?…]\s[—–]\s).)*+|\"[^\"\n]{14,}\"|“[^”\n]{14,}”|«[^»\n]{28,}»")
_TAG_RANGE = regex.compile(r"\b(\p{Lu}|[a-w])(\d)\s?[-–]\s?\1?(\d)\b")
_TAG = regex.compile(r"\b(\p{Lu}|[a-w])(\d)\b")


def is_anonymous(author: str) -> bool:
    return author.lower() in _anonymous_names()


@cache
def _anonymous_names() -> frozenset[str]:
    return frozenset(entry for sense, entry in entries("prose") if sense == "anonymous")


def says_of(posts: Sequence[Post], vocabulary: Vocabulary) -> list[Say]:
    lines: list[Line] = []
    for line in lines_of(posts, vocabulary):
        # Each roll of a bot's post that nobody asked for comes with the whole post, which is to be read once.
        if lines and line.post.by_bot and line.post is lines[-1].post and line.author == lines[-1].author:
            lines[-1].throws += line.throws
        elif line.author and (line.throws or line.mode is not Mode.ROLL):
            lines.append(line)
    return [_say(*piece, vocabulary) for line in lines for piece in _pieces(line)]


def _pieces(line: Line) -> Iterator[tuple[Line, int]]:
    """The line, or its pieces if it is very long, each with its offset in the post."""
    quote, starts = line.quote, [_start(throw, line) for throw in line.throws]
    offset = line.post.text.find(quote, max(0, max(starts) - len(quote))) if starts else 0
    if len(quote) <= _LONGEST_LINE:
        yield line, offset
        return
    throws, done = deque(sorted(line.throws, key=lambda throw: _start(throw, line))), 0
    while done < len(quote):
        stop, own = _end_of_piece(quote, done), []
        while throws and (stop == len(quote) or _start(throws[0], line) - offset < stop):
            own.append(throws.popleft())
        yield Line(line.post, line.author, line.mode, quote[done:stop], line.vocabulary, tuple(own)), offset + done
        done = stop


def _start(throw: Throw, line: Line) -> int:
    return throw.roll.span[0] if throw.roll.span and throw.post is line.post else 0


def _end_of_piece(quote: str, start: int) -> int:
    limit = start + _LONGEST_LINE
    if limit >= len(quote):
        return len(quote)
    ends = (quote.rfind(pause, start + _LONGEST_LINE // 2, limit) for pause in ("\n", ". ", ", ", " "))
    return next((end + 1 for end in ends if end > 0), limit)


def _say(line: Line, offset: int, vocabulary: Vocabulary) -> Say:
    quote = line.quote.replace(MARK, " ")
    found, words, done = [], [], 0
    answers = [throw for throw in line.throws if throw.post is not line.post or not throw.roll.span]
    for roll, post in answers:
        asked = dice.parse(quote.partition(" ")[0])
        if asked and not roll.expression:  # some bots give only the total
            roll = replace(roll, expression=asked.text, faces=())
        found.append(Marker("roll", _total(roll), roll, post))
        words.append(f" {MARK} ")
    for start, end, marker in _spans(line, quote, offset):
        if start >= done:
            words += [quote[done:start], f" {MARK} " if marker else " "]
            found += [marker] if marker else []
            done = end
    masked = _TAG_RANGE.sub(_listed, "".join([*words, quote[done:]]))
    text = Text(_TAG.sub(lambda tag: f"{tag[1].upper()}{TAG_SUFFIX} {tag[2]}", masked), vocabulary)
    places = [at for at, word in enumerate(text.words) if word.text == MARK]
    author = line.post.account if is_anonymous(line.author) and line.post.account else line.author
    say = Say(line.post, author, line.quote, text, is_command=bool(answers))
    for at, marker in zip(places, found, strict=True):
        say.mark(at, marker)
    return say


def _spans(line: Line, quote: str, offset: int) -> Iterator[tuple[int, int, Marker | None]]:
    spans: list[tuple[int, int, Marker | None]] = []
    for roll, post in line.throws:
        if post is line.post and roll.span and roll.success is None:
            marker = Marker("roll", _total(roll), roll, post)
            spans.append(
                (max(0, roll.span[0] - offset), _with_tail(quote, max(0, roll.span[1] - offset), marker), marker)
            )
    rolled = {at for start, end, _ in spans for at in range(start, end)}
    for found in _MEASURES.finditer(quote) if _DIGIT.search(quote) else ():
        if rolled.isdisjoint(range(*found.span())):
            kind = found.lastgroup or ""
            spans.append((*found.span(), None if kind == "formula" else Marker(kind, int(found[kind]))))
    spans += [] if rolled else [(*speech.span(), None) for speech in _SPEECH.finditer(quote)]
    return iter(sorted(spans, key=lambda span: (span[0], -span[1])))


def _total(roll: Roll) -> int:
    return max(roll.faces, default=0) if roll.total is None else roll.total


def _with_tail(quote: str, end: int, marker: Marker) -> int:
    expression, tail = marker.expression, _TAIL.match(quote, end)
    faces = marker.roll.faces if marker.is_d20 and marker.roll and marker.roll.total is None else ()
    if (kept := _KEPT.match(quote, end)) and int(kept[1]) in faces and -3 <= int(kept[2]) - int(kept[1]) <= 15:
        marker.value, marker.kept = int(kept[2]), int(kept[1])
        return kept.end()
    if not expression or expression.flats or not tail:
        return end
    if tail["add"]:
        marker.value += int(tail["add"]) * (1 if tail["sign"] == "+" else -1)
        marker.added, end = True, tail.end("add")
    if tail["sum"] and (
        int(tail["sum"]) == marker.value
        or (marker.is_d20 and not marker.added and -3 <= int(tail["sum"]) - marker.value <= 12)
    ):
        marker.value, marker.added, end = int(tail["sum"]), True, tail.end()
    return end


def _listed(found: regex.Match[str]) -> str:
    return ", ".join(f"{found[1]}{number}" for number in range(int(found[2]), int(found[3]) + 1))
