"""Posts to lines: cut at commands and asides, with each result given to the line that asked for it."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice

import regex

from domain.posts import Mode, Post
from parser.chat.lines import Line, Throw
from parser.vocabulary import Vocabulary

COMMANDS = {
    **dict.fromkeys(("try", "трай", "попытка", "проба"), Mode.TRY),
    **dict.fromkeys(("me", "я", "ame", "ми"), Mode.ME),
    **dict.fromkeys(("do", "де", "до", "it"), Mode.DO),
    **dict.fromkeys(("roll", "r", "dice", "ролл", "init"), Mode.ROLL),
    **dict.fromkeys(("ooc", "b", "оос"), Mode.OOC),
}
# A Latin command needs no slash where it opens a line of Russian.
_COMMAND = rf"(?:(?<![\w/])[/!](?:{'|'.join(COMMANDS)})\b|^(?:try|me|do)(?= [а-яё]))"
_PIECE = regex.compile(
    rf"(?P<command>{_COMMAND})(?P<said>(?:(?!{_COMMAND}).)*+)"
    r"|\(\((?P<ooc>(?:(?!\)\)|\(\().)*+)(?:\)\))?"
    r"|^(?://|ooc:|оос:)(?P<ooc>.*)"
    r"|(?<![*\w])[*_](?P<emote>[^*_\n]++)[*_](?![*\w])"
    r"|^>.*|\n",
    regex.IGNORECASE | regex.MULTILINE,
)
_ASIDE = regex.compile(r"[(\[].*|\*\*[^*]+\*\*|\P{L}*")
_PATIENCE = 8  # lines that an attempt waits for its result
_BUSY_PATIENCE = 100


def lines_of(posts: Sequence[Post], vocabulary: Vocabulary) -> list[Line]:
    lines: list[Line] = []
    actors = {post.author for post in posts if post.rolls or post.mode not in (Mode.SPEECH, Mode.OOC)}
    for post in posts:
        if post.rolls and (post.by_bot or post.mode is Mode.ROLL):
            for roll in post.rolls:
                _answer(lines, Throw(roll, post), vocabulary, actors)
        elif post.by_bot:
            lines.append(Line(post, "", Mode.NOTICE, post.text, vocabulary))
        elif post.mode is Mode.PROSE or (post.mode is Mode.SPEECH and ("((" in post.text or "*" in post.text)):
            _cut(lines, post, vocabulary, actors)
        else:
            throws = tuple(Throw(roll, post) for roll in post.rolls) if post.rolls else ()
            lines.append(Line(post, post.author, post.mode, post.text, vocabulary, throws))
    return lines


def _cut(lines: list[Line], post: Post, vocabulary: Vocabulary, actors: Container[str]) -> None:
    first, taken = len(lines), set[int]()
    starts = sorted((roll.span[0], at) for at, roll in enumerate(post.rolls) if roll.span)
    for mode, start, end in _joined(post, _pieces(post)):
        line = Line(post, post.author, mode, post.text[start:end].strip(), vocabulary)
        places = sorted(at for _, at in starts[bisect_left(starts, (start, 0)) : bisect_left(starts, (end, 0))])
        own = [post.rolls[at] for at in places]
        taken.update(places)
        spans = [roll.span for roll in own if roll.span and roll.success is not None]
        said = line.quote.lstrip("@").removeprefix(post.author).strip(" :*")
        is_only_result = spans and sum(stop - begin for begin, stop in spans) >= len(said) - 2
        if is_only_result and len(lines) > first:
            line = lines[-1]
        elif line.quote or mode in (Mode.TRY, Mode.ROLL):
            lines.append(line)
        _attach(line, [Throw(roll, post) for roll in own])
    for roll in (roll for at, roll in enumerate(post.rolls) if at not in taken):
        _answer(lines, Throw(roll, post), vocabulary, actors)


def _pieces(post: Post) -> Iterator[tuple[Mode, int, int]]:
    done = 0
    for piece in _PIECE.finditer(post.text):
        yield post.mode, done, piece.start()
        done = piece.end()
        if piece["command"]:
            yield COMMANDS[piece["command"].lstrip("/!").lower()], *piece.span("said")
        elif piece["ooc"]:
            yield Mode.OOC, *piece.span("ooc")
        elif piece["emote"]:
            yield Mode.ME, *piece.span("emote")
    yield post.mode, done, len(post.text)


def _joined(post: Post, pieces: Iterable[tuple[Mode, int, int]]) -> list[tuple[Mode, int, int]]:
    """An emote goes on through a word in bold or a label in brackets."""
    joined: list[tuple[Mode, int, int]] = []
    for mode, start, end in pieces:
        is_aside = mode is post.mode and _ASIDE.fullmatch(post.text[start:end].strip())
        if (
            joined
            and joined[-1][0] is Mode.ME
            and (mode is Mode.ME or is_aside)
            and "\n" not in post.text[joined[-1][2] : start]
        ):
            joined[-1] = (Mode.ME, joined[-1][1], end if post.text[start:end].strip() else joined[-1][2])
        else:
            joined.append((mode, start, end))
    return joined


def _attach(line: Line, throws: list[Throw]) -> None:
    line.throws += tuple(throws)
    if any(throw.roll.success is not None for throw in throws):
        line.mode = Mode.TRY


def _answer(lines: list[Line], throw: Throw, vocabulary: Vocabulary, actors: Container[str]) -> None:
    """Give a result that stands apart to the line that asked for it."""
    roll, post = throw
    roller = roll.roller or ("" if post.by_bot else post.author)
    mode = Mode.ROLL if roll.success is None else Mode.TRY
    recent = _recent(lines, actors)
    asked = [line for line in recent if line.mode is mode and not line.throws]
    own = [line for line in asked if line.post.id in post.replies_to] or [
        line for line in asked if line.author == roller
    ]
    is_stranger = not any(line.author == roller for line in recent)
    if not own and (
        not roller or (is_stranger and not roll.roller and mode is Mode.TRY) or (is_stranger and post.by_bot)
    ):
        own = asked
    if own:
        _attach(next(line for line in own if line.post is own[-1].post), [throw])
    elif mode is Mode.TRY and recent and recent[-1].author == (roller or recent[-1].author) and not _tells_deed(post):
        _attach(recent[-1], [throw])
    else:
        lines.append(Line(post, roller, mode, post.text, vocabulary, (throw,)))


def _recent(lines: list[Line], actors: Container[str]) -> list[Line]:
    """On a busy server, the talk of those who only ever talk may fill the screen before a result comes."""
    recent = lines[-_PATIENCE:]
    if sum(line.author not in actors for line in recent) > _PATIENCE // 2:
        earlier = (line for line in islice(reversed(lines), _BUSY_PATIENCE) if line.author in actors)
        recent = list(islice(earlier, _PATIENCE))[::-1]
    return [line for line in recent if line.author]


def _tells_deed(post: Post) -> bool:
    """A bot that repeats the attempt in its answer, as one called by a slash command does."""
    return post.by_bot and len(post.text.split()) > 5
