"""A forum topic's HTML pages, whatever the engine."""

import re
from collections.abc import Sequence

from domain.patterns import lazy
from domain.posts import Thread
from ingest.forums.discourse import DISCOURSE, by_post_number
from ingest.forums.engine import Engine
from ingest.forums.invision import INVISION
from ingest.forums.page import read_page
from ingest.forums.paizo import PAIZO
from ingest.forums.phpbb import PROSILVER, SUBSILVER
from ingest.forums.punbb import PUNBB
from ingest.forums.topic import thread_of
from ingest.forums.vbulletin import VBULLETIN_3, VBULLETIN_5
from ingest.forums.xenforo import XENFORO
from ingest.source import Options, Source

# The surest signs come first.
ENGINES = (XENFORO, INVISION, PROSILVER, VBULLETIN_5, VBULLETIN_3, PUNBB, DISCOURSE, PAIZO, SUBSILVER)

_HTML = lazy(r"<(?:!doctype|html|head|body|meta|div|article|table)\b", re.IGNORECASE)
_JSON = lazy(r'\s*(?:\{\s*"|\[\s*\{)')


def recognises(source: Source) -> bool:
    return engine_of(source) is not None


def read(sources: Sequence[Source], options: Options) -> Thread:
    known = [(source, engine) for source in sources if (engine := engine_of(source))]
    engine = known[0][1]
    thread = thread_of([read_page(*pair) for pair in known], engine)
    return by_post_number(thread) if engine is DISCOURSE else thread


def engine_of(source: Source) -> Engine | None:
    if not _HTML.search(source.text, 0, 4096) or _JSON.match(source.text):
        return None
    return next((engine for engine in ENGINES if engine.sign.search(source.text)), None)
