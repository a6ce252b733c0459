"""Opening a store, and its transactions. Writers take turns; a reader sees one moment throughout."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from eventsourcing_sqlalchemy.datastore import SQLAlchemyDatastore
from eventsourcing_sqlalchemy.recorders import SQLAlchemyApplicationRecorder
from sqlalchemy import Engine, NullPool, StaticPool, create_engine, insert, inspect, select, text
from sqlalchemy.orm import Session, sessionmaker

from letopis.store import tables
from letopis.store.address import Address
from letopis.store.failures import StoreFailure, failures_named

FORMAT = 1
PATIENCE = 15  # seconds to wait for a lock or a server

_BEGIN = {
    ("sqlite", False): ["BEGIN"],
    ("sqlite", True): ["BEGIN IMMEDIATE"],
    ("postgresql", False): ["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"],
    ("postgresql", True): ["SELECT pg_advisory_xact_lock(1113)"],
}


class Database:
    def __init__(self, address: Address, *, create: bool = False) -> None:
        self.address = address
        self._engine = _engine(address, create=create)
        # Given an engine, the library leaves SQLite's journal mode alone: the store stays one file, which can be
        # copied, and opened where nothing may be written.
        self._datastore = SQLAlchemyDatastore(session_maker=sessionmaker(self._engine))
        self.recorder = SQLAlchemyApplicationRecorder(self._datastore, events_table_name=tables.EVENTS)
        self.events = self.recorder.tables[0]
        try:
            self._open(create)
        except BaseException:
            self._engine.dispose()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._engine.dispose()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Session]:
        """The recorder joins it. The library keeps one current transaction for all stores, so never nest two stores."""
        with failures_named(self.address), self._datastore.transaction(commit=write) as session:
            if not session.info.get("begun"):
                session.info["begun"] = True
                for statement in _BEGIN[self._engine.dialect.name, write]:
                    session.execute(text(statement))
            yield session

    def _open(self, create: bool) -> None:
        with self.transaction() as session:
            if self._holds_a_store(session):
                return
        if not create:
            raise StoreFailure("store-missing", name=self.address.name)
        with self.transaction(write=True) as session:
            if not self._holds_a_store(session):  # another process may have got there first
                self.events.create(session.connection())
                tables.TRUTH.create_all(session.connection())
                tables.VIEWS.create_all(session.connection())
                session.execute(insert(tables.store).values(format=FORMAT, writes=0, digest=""))

    def _holds_a_store(self, session: Session) -> bool:
        names = inspect(session.connection()).get_table_names()
        if tables.store.name not in names:
            # A server's database may be shared with other programs; a file is not.
            if tables.EVENTS in names or (names and self.address.file):
                raise StoreFailure("store-foreign", name=self.address.name, cause="")
            return False
        found = session.scalar(select(tables.store.c.format))
        if found not in (FORMAT, None):  # a row that is gone is damage, for `verify` to report
            raise StoreFailure("store-newer", name=self.address.name, format=found, known=FORMAT)
        return True


def _engine(address: Address, *, create: bool) -> Engine:
    url, file = address.url, address.file
    if url.get_backend_name() == "postgresql":
        defaults = {"connect_timeout": str(PATIENCE), "client_encoding": "utf8"}
        options = f"-c lock_timeout={PATIENCE}s {url.query.get('options', '')}"
        try:
            return create_engine(url.set(query={**defaults, **url.query, "options": options}), pool_pre_ping=True)
        except ImportError as error:
            raise StoreFailure("store-needs-psycopg") from error
    if file and not file.exists():
        if not create:
            raise StoreFailure("store-missing", name=address.name)
        if address.is_default:
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise StoreFailure("store-cannot-open", name=address.name, cause=error.strerror or "") from error
    return create_engine(
        url.set(query={"timeout": str(PATIENCE), **url.query}),
        # Python's driver would begin a transaction only at the first write.
        connect_args={"isolation_level": None},
        poolclass=NullPool if file else StaticPool,
    )
