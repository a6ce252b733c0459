"""The append-only event store: `eventsourcing` on SQLAlchemy. Its format is described in docs/store.md."""
