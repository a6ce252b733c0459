"""`fvtt-log-<date>.txt`: messages under `[date, time] name`, with a rule of hyphens between them."""

import hashlib
import re
from collections.abc import Iterator, Sequence

from domain import dice
from domain.patterns import lazy
from domain.posts import Gap, Mode, Post, Roll, Thread
from ingest.foundry.speakers import GM_NAMES
from ingest.pasted.lines import opening
from ingest.source import Options, Source
from ingest.tabletop_rolls import NUMBER, tidy, whole
from ingest.times import written_time

_RULE = "-" * 27
_HEADER = lazy(r"\[(\d{1,4}[./-]\d\d?[./-]\d{2,4},?\s\d\d?:\d\d:\d\d(?:\s[AP]M)?)\](?:\s(.*))?")
_RULED_HEADER = lazy(rf"[\r\n]{_RULE}\s{{1,9}}\[\d")
_TOTAL = lazy(NUMBER)
_DIE = lazy(dice.DIE, re.IGNORECASE)
_OPERATOR = lazy(r" [-+*/] ")
_ONE_DIE = lazy(r"1?d\d+")

_Line = tuple[int, str]


def recognises(source: Source) -> bool:
    found = _RULED_HEADER.search(opening(source.text))
    return bool(found and _HEADER.match(source.text, found.end() - 2))


def read(sources: Sequence[Source], options: Options) -> Thread:
    posts: list[Post] = []
    gaps = []
    lines_before = 0
    earlier: set[tuple[object, ...]] = set()  # exports of one world overlap, since each holds the chat from its start
    for source in sources:
        lines = source.text.replace("\xa0", " ").splitlines()
        held = len(posts)
        for (number, first), *body in _blocks(lines):
            if header := _HEADER.fullmatch(first):
                post = _post(str(lines_before + number), header, [line for _, line in body])
                if (post.time, post.author, post.text) not in earlier:
                    posts.append(post)
            else:
                after = posts[-1].id if posts else None
                gaps.append(Gap(after=after, reason="line-damaged", values={"name": source.name, "line": number}))
        lines_before += len(lines)
        earlier.update((post.time, post.author, post.text) for post in posts[held:])
    first_posts = "\n".join(f"{post.time} {post.author} {post.text}" for post in posts[:3])
    key = f"foundry-{hashlib.sha256(first_posts.encode()).hexdigest()[:16]}"
    return Thread(key=key, reader="foundry-text", posts=tuple(posts), gaps=tuple(gaps))


def _blocks(lines: Sequence[str]) -> Iterator[list[_Line]]:
    block: list[_Line] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        under_a_title = block and _HEADER.fullmatch(line) and not _HEADER.fullmatch(block[0][1])
        if block and (line == _RULE or under_a_title):
            yield block
            block = []
        if line and line != _RULE:
            block.append((number, line))
    if block:
        yield block


def _post(post_id: str, header: re.Match[str], lines: Sequence[str]) -> Post:
    author, rolls = (header[2] or "").strip(), tuple(_rolls(lines))
    return Post(
        id=post_id,
        author=author,
        text="\n".join(lines),
        mode=Mode.ROLL if rolls else Mode.SPEECH if len(lines) < 2 else Mode.NOTICE,
        rolls=rolls,
        time=written_time(header[1], day_first=False),
        by_gm=author.casefold() in GM_NAMES,
    )


def _rolls(lines: Sequence[str]) -> Iterator[Roll]:
    label, start = "", 0
    for line in lines:
        formula, *rest = line.split(" = ")
        if len(rest) == 2 and _DIE.search(formula) and _TOTAL.fullmatch(rest[1]):
            span = (start, start + len(line))
            yield Roll(
                expression=tidy(formula), total=whole(rest[1]), faces=_faces(formula, rest[0]), label=label, span=span
            )
        elif not _TOTAL.fullmatch(line):
            label = line
        start += len(line) + 1


def _faces(formula: str, values: str) -> tuple[int, ...]:
    """The export sums each term, so faces are known only where every term is one die."""
    terms, sums = _OPERATOR.split(formula), _OPERATOR.split(values)
    pairs = [(term, value) for term, value in zip(terms, sums, strict=False) if _DIE.search(term)]
    plain = len(terms) == len(sums) and all(
        _ONE_DIE.fullmatch(term) and _TOTAL.fullmatch(value) for term, value in pairs
    )
    return tuple(whole(value) for _, value in pairs) if plain else ()
