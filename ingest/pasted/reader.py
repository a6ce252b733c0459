"""The reader of a forum thread or a messenger chat copied as text."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import PurePath

from domain.posts import Gap, Post, Thread
from ingest.boards.words import own_words
from ingest.decode import storable
from ingest.pasted.lines import is_plain_text, tidy
from ingest.pasted.messages import Message, all_messages, opening_messages
from ingest.rolls import find_rolls
from ingest.source import Options, Source

PostsOf = Callable[[str, int], list[Post]]  # from a text and the number of its first line

_CHAT_COMMAND = re.compile(r"[/!](?:me|do|try|todo|ame|я|де|трай) |(?:me|do|try) [а-яё]", re.IGNORECASE)
_KEY_POSTS = 2
_SENTENCE = re.compile(r"[^\W\d] [^\W\d]{2,20}[.!?…]$", re.MULTILINE)


def recognises(source: Source) -> bool:
    """Play by /me and /try is left to the reader of line logs, whatever stands above the lines."""
    messages = opening_messages(source.text) if is_plain_text(source.text) else []
    commands = sum(any(_CHAT_COMMAND.match(line) for _, line in message.lines) for message in messages)
    return 5 * commands < len(messages)


def read(sources: Sequence[Source], options: Options) -> Thread:
    return copied_thread("pasted-text", sources, _posts)


def copied_thread(reader: str, sources: Sequence[Source], posts_of: PostsOf) -> Thread:
    """Copies that may overlap, as one thread whose posts are numbered by line."""
    parts = _parts(sources, posts_of)
    gaps = tuple(_unheaded(sources[0], parts[0]))
    if all(part and part[0].time for part in parts):
        parts.sort(key=lambda part: part[0].time or datetime.min)
    posts: list[Post] = []
    for part in parts:
        posts += part[_overlap(posts, part) :]
    opening = "\n".join(f"{post.author} {post.text}" for post in posts[:_KEY_POSTS])
    return Thread(
        key=hashlib.sha256(opening.encode()).hexdigest()[:16],
        reader=reader,
        title=storable(PurePath(sources[0].name).name),
        posts=tuple(posts),
        gaps=gaps,
    )


def _posts(text: str, first_number: int) -> list[Post]:
    return [_post(message, first_number) for message in all_messages(text)]


def _parts(sources: Sequence[Source], posts_of: PostsOf) -> list[list[Post]]:
    """Lines are numbered on through the files as given."""
    parts, number = [], 1
    for source in sources:
        parts.append(posts_of(source.text, number))
        number += tidy(source.text).removesuffix("\n").count("\n") + 1
    return parts


def _unheaded(source: Source, posts: Sequence[Post]) -> Iterator[Gap]:
    """Above the first header there is usually a menu. Sentences there may be a post whose header was not copied."""
    first = int(posts[0].id) - 1 if posts else 0
    if _SENTENCE.search("\n".join(tidy(source.text).split("\n")[:first])):
        yield Gap(after=None, reason="text-unheaded", values={"line": first + 1})


def _overlap(posts: Sequence[Post], part: Sequence[Post]) -> int:
    """How many of the part's posts are already held. Pages of a forum may all repeat the first post."""
    held = set(map(_content, posts))
    return next((place for place, post in enumerate(part) if _content(post) not in held), len(part))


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
