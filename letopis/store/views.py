"""Writing the views. A thread's rows have a checksum, so that `verify` sees when one is changed or gone."""

import hashlib
from collections.abc import Mapping, Sequence

from sqlalchemy import delete, insert, select
from sqlalchemy.orm import Session

from letopis.store import tables

Row = tuple[str | int | bytes | None, ...]  # a view's columns after `thread`
Rows = Mapping[str, Sequence[Row]]  # by the view's name


def write(session: Session, thread: str, rows: Rows) -> None:
    rows = {**rows, tables.checksums.name: [(_checksum(rows),)]}
    for name, view in tables.VIEWS.tables.items():
        session.execute(delete(view).where(view.c.thread == thread))
        if rows.get(name):
            columns = view.c.keys()
            session.execute(insert(view), [dict(zip(columns, (thread, *row), strict=True)) for row in rows[name]])


def drop_all(session: Session) -> None:
    tables.VIEWS.drop_all(session.connection())
    tables.VIEWS.create_all(session.connection())


def threads_in(session: Session) -> set[str]:
    views = tables.VIEWS.tables.values()
    return {thread for view in views for thread in session.scalars(select(view.c.thread).distinct())}


def are_intact(session: Session, thread: str) -> bool:
    rows = {
        name: [tuple(row[1:]) for row in session.execute(select(view).where(view.c.thread == thread))]
        for name, view in tables.VIEWS.tables.items()
    }
    return rows.pop(tables.checksums.name) == [(_checksum(rows),)]


def _checksum(rows: Rows) -> str:
    lines = sorted(f"{name} {row!a}" for name, of_view in rows.items() for row in of_view)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()
