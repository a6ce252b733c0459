"""A new copy of a thread against its record: whether it is the same thread, and what it changes."""

from ingest.merging.changes import changes, counted
from ingest.merging.identity import is_same_thread, marks

__all__ = ["changes", "counted", "is_same_thread", "marks"]
