"""Documents to one thread, by the reader that recognises them."""

import re
from collections.abc import Sequence

from domain.errors import Refusal
from domain.posts import Thread
from ingest import fantasy_grounds, limits
from ingest.boards import reader as boards
from ingest.bot_rolls import with_typed_tries
from ingest.chat import reader as chat_log
from ingest.cleaning import untitled
from ingest.decode import decode
from ingest.discord import copied as discord_copy
from ingest.discord import export_csv as discord_csv
from ingest.discord import export_html as discord_html
from ingest.discord import export_json as discord_json
from ingest.discord import export_txt as discord_txt
from ingest.forums import discourse_json
from ingest.forums import reader as forums
from ingest.foundry import export as foundry_export
from ingest.foundry import store as foundry_store
from ingest.load import Document
from ingest.pasted import board as pasted_board
from ingest.pasted import reader as pasted_text
from ingest.pasted.lines import is_plain_text
from ingest.roll20 import archive as roll20_archive
from ingest.roll20 import copied as roll20_copy
from ingest.source import Options, Reader, Source
from ingest.telegram import export_html as telegram_html
from ingest.telegram import export_json as telegram_json

# The first to recognise a source reads it. Pages and exports have sure signs, so they come before copied text.
_EXPORTS: tuple[Reader, ...] = (
    discord_json,
    discord_html,
    discord_txt,
    discord_csv,
    telegram_json,
    telegram_html,
    discourse_json,
    fantasy_grounds,
    foundry_store,
    foundry_export,
    roll20_archive,
    boards,
    forums,
)
# The chat log takes any plain text, so it stays last.
_COPIES: tuple[Reader, ...] = (pasted_board, discord_copy, roll20_copy, pasted_text, chat_log)
READERS = (*_EXPORTS, *_COPIES)

_MARKUP = re.compile(r"\s*<")


def read_thread(
    documents: Sequence[Document],
    *,
    encoding: str | None = None,
    line_templates: Sequence[str] = (),
    dice_bots: Sequence[str] = (),
) -> Thread:
    """Read the documents, in order, as the parts of one thread."""
    sources = [_source(document, encoding) for document in documents]
    reader = _reader_of(sources[0])
    for source in sources[1:]:
        if _reader_of(source) is not reader:
            raise Refusal("formats-mixed", first=sources[0].name, other=source.name)
    thread = reader.read(sources, Options(line_templates=tuple(line_templates), dice_bots=tuple(dice_bots)))
    limits.check_posts(thread, sources[0].name)
    return thread if reader is chat_log else with_typed_tries(thread)


def _source(document: Document, encoding: str | None) -> Source:
    """An export loses a title typed above it. In copied text those lines may be play, so they stay."""
    text = decode(document, encoding)
    if (below := untitled(text)) and _recognising(_EXPORTS, export := Source(document.name, below, document.url)):
        return export
    return Source(document.name, text, document.url)


def _recognising(readers: Sequence[Reader], source: Source) -> Reader | None:
    return next((reader for reader in readers if reader.recognises(source)), None)


def _reader_of(source: Source) -> Reader:
    if reader := _recognising(_EXPORTS, source):
        return reader
    if is_plain_text(source.text):  # JSON and pages may well be one line
        limits.check_lines(source.text, source.name)
    if reader := _recognising(_COPIES, source):
        return reader
    if _MARKUP.match(source.text):
        raise Refusal("engine-unknown", name=source.name)
    raise Refusal("format-unknown", name=source.name, kind="JSON")
