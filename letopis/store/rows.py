"""A store's rows as they lie, whatever was done to them."""

from collections.abc import Iterator
from uuid import UUID, uuid5

from sqlalchemy import BigInteger, LargeBinary, cast, select, type_coerce
from sqlalchemy.orm import Session
from sqlalchemy.types import NullType

from letopis.store import chain, tables
from letopis.store.database import Database

_AT_A_TIME = 20


def event_rows(database: Database, session: Session) -> Iterator[tuple[UUID, int, chain.Link | None]]:
    """Each stream in order, with None for an event that is not as it was sealed."""
    columns = database.events.c
    query = select(
        type_coerce(columns.originator_id, NullType()),
        cast(columns.originator_version, BigInteger),
        columns.topic,
        cast(columns.state, LargeBinary),
    ).order_by(columns.originator_id, columns.originator_version)
    for stream, version, topic, state in session.execute(query.execution_options(yield_per=_AT_A_TIME)):
        link = chain.link_in(state)
        yield _stream(stream), version, None if link and link.version == version and link.topic != topic else link


def source_rows(session: Session) -> Iterator[tuple[str, bytes]]:
    query = select(tables.sources.c.digest, cast(tables.sources.c.data, LargeBinary)).order_by(tables.sources.c.digest)
    yield from session.execute(query.execution_options(yield_per=1)).tuples()


def _stream(stored: object) -> UUID:
    """SQLite holds its 16 bytes. Anything else gives a stream that no event belongs to."""
    if isinstance(stored, bytes) and len(stored) == 16:
        return UUID(bytes=stored)
    return stored if isinstance(stored, UUID) else uuid5(chain.NAMESPACE, repr(stored))
