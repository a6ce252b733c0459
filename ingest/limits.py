"""The limits of input, set above real use. docs/limits.md states them; those of dice belong to their grammar."""

from io import BytesIO
from typing import BinaryIO

from domain.errors import Refusal
from domain.posts import Thread

LOG_MEGABYTES = 1024  # of all the parts of a log together, unpacked
CAST_MEGABYTES = 1
COOKIES_MEGABYTES = 16
EXPORT_LINE_MEGABYTES = 2048  # a database holds 1 GB in a field, and base64 adds a third
DEEPEST_TAGS = 10_000  # an old forum's unclosed tags nest as deep as the page is long
LONGEST_TEXT = 1_000_000  # characters, of a line of plain text or of a post


def check_size(size: int, name: str) -> None:
    if size > LOG_MEGABYTES << 20:
        raise Refusal("file-too-large", name=name, megabytes=LOG_MEGABYTES)


def read_within(stream: BinaryIO, megabytes: int, refusal: str, name: str) -> bytes:
    """Stops at the limit, since a pipe may have no end. One large `read` would reserve all that memory at once."""
    data = BytesIO()
    while data.write(stream.read(1 << 20)):
        if data.tell() > megabytes << 20:
            raise Refusal(refusal, name=name, megabytes=megabytes)
    return data.getvalue()


def check_lines(text: str, name: str) -> None:
    start = 0
    while len(text) - start > LONGEST_TEXT:
        last_end = text.rfind("\n", start, start + LONGEST_TEXT + 1)
        if last_end < 0:
            raise Refusal("line-too-long", name=name, line=text.count("\n", 0, start) + 1, characters=LONGEST_TEXT)
        start = last_end + 1


def check_posts(thread: Thread, name: str) -> None:
    for post in thread.posts:
        if len(post.text) > LONGEST_TEXT:
            raise Refusal("post-too-long", name=name, post=post.id, characters=LONGEST_TEXT)
