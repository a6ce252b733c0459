"""Which stored thread a copy belongs to."""

from domain.posts import Thread
from domain.record import Record


def marks(thread: Thread) -> set[str]:
    """Short signs of a thread. The stored threads that share most of them with a copy are compared with it."""
    return {thread.key}


def is_same_thread(record: Record, copy: Thread) -> bool:
    return record.header.key == copy.key
