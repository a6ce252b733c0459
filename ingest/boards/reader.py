"""The reader of imageboard threads. It is one reader, since copies of a thread in several formats are one thread."""

from collections.abc import Sequence

from domain.posts import Thread
from ingest.boards import chan_json, dvach_json, pages
from ingest.joining import joined
from ingest.source import Options, Source

_FORMATS = (dvach_json, chan_json, pages)


def recognises(source: Source) -> bool:
    return any(kind.recognises(source) for kind in _FORMATS)


def read(sources: Sequence[Source], options: Options) -> Thread:
    return joined([(source.name, _part(source)) for source in sources])


def _part(source: Source) -> Thread:
    thread: Thread = next(kind for kind in _FORMATS if kind.recognises(source)).read(source)
    return thread
