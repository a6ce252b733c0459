"""The reader of a forum thread or a messenger chat copied as text."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import dropwhile
from pathlib import PurePath

from domain.patterns import lazy
from domain.posts import Gap, Post, Thread
from ingest.boards.words import own_words
from ingest.decode import storable
from ingest.exports import Entry, thread_part
from ingest.pasted.lines import is_plain_text, tidy
from ingest.pasted.messages import Message, all_messages, opening_messages
from ingest.rolls import find_rolls
from ingest.source import Options, Source

EntriesOf = Callable[[Source, int], Iterable[Entry]]  # from a source and the number of its first line

_CHAT_COMMAND = lazy(r"[/!](?:me|do|try|todo|ame|я|де|трай) |(?:me|do|try) [а-яё]", re.IGNORECASE)
_KEY_POSTS = 2
_SENTENCE = lazy(r"[^\W\d] [^\W\d]{2,20}[.!?…]$", re.MULTILINE)


def recognises(source: Source) -> bool:
    """Play by /me and /try is left to the reader of line logs, whatever stands above the lines."""
    messages = opening_messages(source.text) if is_plain_text(source.text) else []
    commands = sum(any(_CHAT_COMMAND.match(line) for _, line in message.lines) for message in messages)
    return 5 * commands < len(messages)


def read(sources: Sequence[Source], options: Options) -> Thread:
    return copied_thread("pasted-text", sources, _entries)


def copied_thread(reader: str, sources: Sequence[Source], entries_of: EntriesOf) -> Thread:
    """Texts that may overlap, as one thread whose posts are numbered by line."""
    parts = _parts(reader, sources, entries_of)
    posts: list[Post] = []
    held: set[tuple[object, ...]] = set()
    for part in parts:
        # Pages of a forum may all repeat the first post.
        fresh = list(dropwhile(lambda post: _content(post) in held, part.posts))
        posts += fresh
        held.update(map(_content, fresh))
    places = {None, *(post.id for post in posts)}
    gaps = [gap for part in parts for gap in part.gaps if gap.after in places]
    opening = "\n".join(f"{post.author} {post.text}" for post in posts[:_KEY_POSTS])
    return Thread(
        key=hashlib.sha256(opening.encode()).hexdigest()[:16],
        reader=reader,
        title=storable(PurePath(sources[0].name).name),
        posts=tuple(posts),
        gaps=tuple(gap for place, gap in enumerate(gaps) if not place or gap != gaps[place - 1]),
    )


def _entries(source: Source, first_number: int) -> Iterator[Entry]:
    messages = all_messages(source.text)
    if first_number == 1 and messages:
        yield from unheaded(source, messages[0].first)
    yield from (_post(message, first_number) for message in messages)


def _parts(reader: str, sources: Sequence[Source], entries_of: EntriesOf) -> list[Thread]:
    """Lines are numbered on through the files as given. Parts with whole dates are then put in order."""
    parts, number = [], 1
    for source in sources:
        parts.append(thread_part(entries_of(source, number), reader=reader))
        number += tidy(source.text).removesuffix("\n").count("\n") + 1
    if all(part.posts and part.posts[0].time for part in parts):
        parts.sort(key=lambda part: (part.posts[0].time or datetime.min).replace(tzinfo=None))
    return parts


def unheaded(source: Source, first: int) -> Iterator[Gap]:
    """Above the first header there is usually a menu. Sentences there may be a post whose header was not copied."""
    if _SENTENCE.search("\n".join(tidy(source.text).split("\n")[:first])):
        yield Gap(after=None, reason="text-unheaded", values={"line": first + 1})


def _content(post: Post) -> tuple[object, ...]:
    return post.author, post.time, None if post.clock is None else post.clock % 86_400, post.text


def _post(message: Message, first_number: int) -> Post:
    text, _ = own_words("\n".join(line for _, line in message.lines))
    return Post(
        id=str(first_number + message.first),
        author=message.author,
        text=text,
        rolls=find_rolls(text),
        time=message.time,
        clock=message.clock,
        edited=message.edited,
    )
