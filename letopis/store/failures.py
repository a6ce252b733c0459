"""A database's errors, as refusals that name the cause."""

from collections.abc import Iterator
from contextlib import contextmanager

from eventsourcing.persistence import PersistenceError
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from domain.errors import Refusal
from letopis.store.address import Address


class StoreFailure(Refusal):
    """No source could be imported after this, so the whole job stops."""


# By the start of SQLite's error name, or of PostgreSQL's SQLSTATE.
_CAUSES = {
    "store-locked": ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40P01"),
    "store-read-only": ("SQLITE_READONLY", "SQLITE_PERM", "25006", "42501"),
    "store-full": ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "53100"),
    "store-foreign": ("SQLITE_NOTADB",),
    "store-corrupt": ("SQLITE_CORRUPT", "XX"),
    "store-cannot-open": ("SQLITE_CANTOPEN",),
    "store-incomplete": ("SQLITE_ERROR", "42P01", "42703"),
    "store-unreachable": ("08", "57P", "connection"),
}


@contextmanager
def failures_named(address: Address) -> Iterator[None]:
    try:
        yield
    except (PersistenceError, SQLAlchemyError) as error:
        wrapped = error.__cause__ if isinstance(error, PersistenceError) and error.__cause__ else error
        original = wrapped.orig if isinstance(wrapped, DBAPIError) else wrapped
        # psycopg gives no SQLSTATE where it could not connect.
        code = getattr(original, "sqlite_errorname", None) or getattr(original, "sqlstate", "") or ""
        code = code or ("connection" if hasattr(original, "sqlstate") else "")
        key = next((key for key, codes in _CAUSES.items() if code.startswith(codes)), "store-failed")
        cause = address.without_password(str(original).partition("\n")[0])
        # Not chained: a traceback would show the driver's own words, which may hold the password.
        raise StoreFailure(key, name=address.name, cause=cause) from None
