"""Stores for tests: a SQLite file, and a database on a PostgreSQL server where there is one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import pytest
from sqlalchemy import NullPool, create_engine, inspect, text

from letopis.store.address import address_of

SERVER = os.environ.get("LETOPIS_TEST_POSTGRES")
KINDS = ("sqlite", "postgresql")


@contextmanager
def new_store(kind: str, folder: Path) -> Iterator[str]:
    """What to give `--db`. Nothing is there yet."""
    name = f"letopis_{uuid4().hex}"
    if kind == "sqlite":
        yield str(folder / f"{name}.db")
        return
    if not SERVER:
        pytest.skip("no PostgreSQL server: set LETOPIS_TEST_POSTGRES to its URL, as .ci/run does")
    sql(SERVER, f"CREATE DATABASE {name}")
    try:
        yield f"{SERVER.rpartition('/')[0]}/{name}"
    finally:
        sql(SERVER, f"DROP DATABASE {name} WITH (FORCE)")


def engine_of(db: str):
    return create_engine(address_of(db).url, poolclass=NullPool, isolation_level="AUTOCOMMIT")


def sql(db: str, statement: str, **values):
    """Go behind Letopis's back."""
    with engine_of(db).connect() as connection:
        result = connection.execute(text(statement), values)
        return result.all() if result.returns_rows else result.rowcount


def contents(db: str) -> dict[str, list[str]]:
    """Every row of every table."""
    names = inspect(engine_of(db)).get_table_names()
    return {name: sorted(map(repr, map(tuple, sql(db, f"SELECT * FROM {name}")))) for name in names}
