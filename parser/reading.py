"""A thread to its reading."""

from domain.cast import Cast
from domain.events import AnyEvent
from domain.posts import Thread
from parser.chat import scribe
from parser.vocabulary import vocabulary


def read(thread: Thread, cast: Cast) -> list[AnyEvent]:
    """The same posts and cast always give the same events."""
    return scribe.read_chat(thread, cast, vocabulary(*scribe.TOPICS))
