"""The tables beside the events. Those of `VIEWS` hold nothing of their own, and `rebuild` makes them again."""

from sqlalchemy import BigInteger, Column, Integer, LargeBinary, MetaData, Table, Text

EVENTS = "letopis_events"

TRUTH = MetaData()
VIEWS = MetaData()

store = Table(
    "letopis_store",
    TRUTH,
    Column("format", Integer, nullable=False),
    # The journal's head, which shows that the latest writes were not cut off.
    Column("writes", BigInteger, nullable=False),
    Column("digest", Text, nullable=False),
)
sources = Table(
    "letopis_sources",
    TRUTH,
    Column("digest", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)


def view(name: str, *columns: Column[int] | Column[str] | Column[bytes]) -> Table:
    """Each row of a view comes from one thread, and is written again whenever that thread changes."""
    return Table(name, VIEWS, Column("thread", Text, nullable=False, index=True), *columns)


threads = view(
    "letopis_threads",
    Column("title", Text, nullable=False),
    Column("campaign", Text),
    Column("posts", Integer, nullable=False),
    Column("fights", Integer, nullable=False),
    Column("imported", Text, nullable=False),  # when it was first imported, in ISO 8601 and UTC
)
marks = view("letopis_marks", Column("mark", Text, nullable=False, index=True))
annals = view("letopis_annals", Column("annals", LargeBinary, nullable=False))  # `Annals` in MessagePack
aliases = view("letopis_aliases", Column("name", Text, nullable=False), Column("alias", Text, nullable=False))
words = view(
    "letopis_words",
    Column("word", Text, nullable=False, index=True),
    Column("places", LargeBinary, nullable=False),  # a list in MessagePack
)
checksums = view("letopis_checksums", Column("checksum", Text, nullable=False))
