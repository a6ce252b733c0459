"""What the readers of messenger exports share: a damaged stretch costs only its own entries."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from msgspec.structs import replace

from domain.errors import Refusal
from domain.posts import Gap, Post, Thread
from ingest.decode import storable
from ingest.joining import joined
from ingest.json_lists import whole_items
from ingest.source import Source

Entry = Post | Gap  # a gap's place is given by the order of entries

# Below a line or two, as when JSON is copied with a code fence or a viewer's heading.
JSON_OBJECT = re.compile(r'\s*+(?:[^<{\[\n][^\n]{0,200}\n){0,2}?\s*+(?=\{\s*+")')
MESSAGE_LIST = re.compile(r'"messages"\s*+:\s*+\[')
_ITEM_OPENING = re.compile(r"\s*?(\n[ \t]*+\{)")


def cut_short(source: Source) -> Gap:
    return Gap(after=None, reason="export-cut", values={"name": _file_name(source)})


def damaged_entry(source: Source) -> Gap:
    return Gap(after=None, reason="export-entry-damaged", values={"name": _file_name(source)})


def unknown_entry(entry_id: str, kind: str) -> Gap:
    return Gap(after=None, reason="export-entry-unknown", values={"id": storable(entry_id), "kind": storable(kind)})


def _file_name(source: Source) -> str:
    return storable(PurePath(source.name).name)


def thread_part(entries: Iterable[Entry], *, reader: str, key: str = "", title: str = "") -> Thread:
    """Each gap is placed after the post before it, and a run of like gaps becomes one."""
    posts: list[Post] = []
    gaps: list[Gap] = []
    for entry in entries:
        if isinstance(entry, Post):
            posts.append(entry)
        elif (gap := replace(entry, after=posts[-1].id if posts else None)) not in gaps[-1:]:
            gaps.append(gap)
    return Thread(key=storable(key), reader=reader, title=storable(title), posts=tuple(posts), gaps=tuple(gaps))


def joined_parts(sources: Sequence[Source], parts: Sequence[Thread]) -> Thread:
    """Parts whose posts are numbered, in any order. A part with nothing to read still leaves its gaps."""
    filled = [(source.name, part) for source, part in zip(sources, parts, strict=True) if part.posts]
    thread = joined(filled) if filled else replace(parts[0], gaps=())
    return replace(thread, gaps=(*thread.gaps, *(gap for part in parts if not part.posts for gap in part.gaps)))


def json_export(source: Source) -> Any:
    """The parsed file. If it is damaged, gaps stand in its list of `messages` for what cannot be read."""
    try:
        # The standard parser, because msgspec's refuses the half of an emoji that a messenger may leave.
        return json.loads(source.text, strict=False)
    except (ValueError, RecursionError) as error:
        if (above := JSON_OBJECT.match(source.text)) and (opening := MESSAGE_LIST.search(source.text)):
            with suppress(ValueError, RecursionError):
                head = json.loads(source.text[above.end() : opening.end()] + "]}", strict=False)
                messages = list(_salvaged(source, opening.end()))
                if any(isinstance(message, dict) for message in messages):
                    return head | {"messages": messages}
        raise damaged_export(source, error) from error


def damaged_export(source: Source, error: Exception) -> Refusal:
    if isinstance(error, RecursionError):
        return Refusal("nested-too-deep", name=source.name)
    return Refusal("export-damaged", name=source.name, cause=storable(str(error)))


def _salvaged(source: Source, position: int) -> Iterator[Any]:
    """Exporters indent every message alike, which shows where the one after a damaged one starts."""
    opening = _ITEM_OPENING.match(source.text, position)
    while True:
        items, broken_at = whole_items(source.text, position)
        yield from items
        if broken_at is None:
            return
        position = source.text.find(opening[1], broken_at + 1) if opening else -1
        if position < 0:
            yield cut_short(source)
            return
        yield damaged_entry(source)
