"""The append-only event store: `eventsourcing` on SQLAlchemy."""

from letopis.store.archive import Archive

__all__ = ["Archive"]
