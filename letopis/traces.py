"""Traces of whoever saved a thread: their paths, passwords and forum sessions. Nothing that is shared keeps them."""

import dataclasses
import re
from pathlib import PureWindowsPath

from msgspec.structs import replace

from domain.posts import Gap, Post
from letopis.pipeline import Reading
from letopis.sources import without_credentials
from letopis.store.thread import StoredThread

# Forums put a visitor's session into their addresses, and whoever has it is logged in as that visitor.
_SESSION = re.compile(
    r"(?<=[?&])(?:s|sid|\w{0,20}(?:sess(?:ion)?_?(?:id)?|token|key|password)|auth)=[^&#]*&?", re.IGNORECASE
)
_EXTENSION = re.compile(r"(?<=.)\.[a-z]{2,5}$", re.IGNORECASE)


def public_address(url: str) -> str:
    """Without a password or a session."""
    return re.sub(r"[?&](?=#|$)", "", _SESSION.sub("", without_credentials(url)))


def public_title(stored: StoredThread) -> str:
    """A thread with no title is called by its file's name, or by the end of its address."""
    is_a_file = any(PureWindowsPath(part.name).name == stored.title for copy in stored.copies for part in copy.parts)
    return _EXTENSION.sub("", public_address(stored.title)) if is_a_file else stored.title


def without_traces(reading: Reading) -> Reading:
    """A gap may name a file by its path, and a link may hold a session."""
    posts, gaps = tuple(map(_post, reading.thread.posts)), tuple(map(_gap, reading.thread.gaps))
    return dataclasses.replace(reading, thread=replace(reading.thread, posts=posts, gaps=gaps))


def _post(post: Post) -> Post:
    return replace(post, link=public_address(post.link)) if post.link else post


def _gap(gap: Gap) -> Gap:
    return replace(gap, values={key: _gap_value(key, value) for key, value in gap.values.items()})


def _gap_value(key: str, value: str | int) -> str | int:
    if isinstance(value, int):
        return value
    if value.startswith(("http://", "https://")):
        return public_address(value)
    return PureWindowsPath(value).name if key == "name" else value  # a Windows path takes either slash
