"""Telegram Desktop's `result.json`."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct

from domain.errors import Refusal
from domain.patterns import lazy
from domain.posts import Gap, Post, Thread
from ingest.decode import storable
from ingest.exports import (
    JSON_OBJECT,
    MESSAGE_LIST,
    Entry,
    damaged_entry,
    damaged_export,
    json_export,
    thread_part,
    unknown_entry,
)
from ingest.markdown import quoted
from ingest.source import Options, Source
from ingest.telegram.chat import chat_thread, message_entries
from ingest.times import machine_time, zone_shown

_OWN_KEY = lazy(r'"(?:from_id|actor_id|date_unixtime)"\s*+:|"type"\s*+:\s*+"(?:private|public)_\w*group"')
_MEDIA = frozenset(
    {"photo", "file", "media_type", "poll", "location_information", "contact_information", "game_title"}
    | {"invoice_information", "giveaway_information", "todo_list", "self_destruct_period_seconds"}
)


class _Entity(Struct):
    type: str = ""
    text: str = ""


class _Message(Struct):
    id: int
    type: str = "message"
    author: str | None = msgspec.field(default=None, name="from")
    from_id: str | int | None = None
    text: str | list[str | _Entity] = ""
    date: str = ""
    date_unixtime: str | int = ""
    edited: str = ""
    edited_unixtime: str | int = ""
    reply_to_message_id: int | None = None
    via_bot: str | None = None


class _Chat(Struct):
    id: int | str = ""
    name: str | None = None
    messages: list[Any] = []  # converted one by one, so that a damaged one costs only itself


class _ChatList(Struct):
    chats: list[_Chat] = msgspec.field(default_factory=list, name="list")


class _Export(_Chat):
    chats: _ChatList | None = None  # of a whole account


def recognises(source: Source) -> bool:
    return bool(JSON_OBJECT.match(source.text) and MESSAGE_LIST.search(source.text) and _OWN_KEY.search(source.text))


def read(sources: Sequence[Source], options: Options) -> Thread:
    return chat_thread(sources, [_part(source, options) for source in sources])


def _part(source: Source, options: Options) -> Thread:
    try:
        export = msgspec.convert(json_export(source), _Export)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise damaged_export(source, error) from error
    chat, *others = [chat for chat in (export.chats.chats if export.chats else []) if chat.messages] or [export]
    if others:
        raise Refusal("telegram-account", name=source.name, count=len(others) + 1)
    entries = (entry for item in chat.messages for entry in _entries(item, source, options))
    return thread_part(entries, reader="telegram-json", key=f"telegram-{chat.id or chat.name}", title=chat.name or "")


def _entries(item: Any, source: Source, options: Options) -> Iterator[Entry]:
    if isinstance(item, Gap):
        yield item
        return
    try:
        message = msgspec.convert(item, _Message, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        yield damaged_entry(source)
        return
    if message.type == "message":
        inline, forwarded, has_media = bool(message.via_bot), "forwarded_from" in item, not _MEDIA.isdisjoint(item)
        yield from message_entries(_post(message), options, inline=inline, forwarded=forwarded, has_media=has_media)
    elif message.type != "service":
        yield unknown_entry(str(message.id), message.type)


def _post(message: _Message) -> Post:
    account = storable(str(message.from_id or ""))
    edited = bool(message.edited) and not message.edited.startswith("1970")  # older exports' word for "never"
    return Post(
        id=str(message.id),
        author=storable(message.author or account),  # a deleted account has no name
        text=storable("".join(map(_words, message.text)).strip()),
        time=_time(message.date, message.date_unixtime),
        account=account,
        replies_to=(str(message.reply_to_message_id),) if message.reply_to_message_id else (),
        edited=edited,
        edited_at=_time(message.edited, message.edited_unixtime) if edited else None,
    )


def _words(piece: str | _Entity) -> str:
    if isinstance(piece, str):
        return piece
    if piece.type == "strikethrough":
        return f"~~{piece.text}~~"
    return quoted(piece.text) if piece.type == "blockquote" else piece.text


def _time(local: str, seconds: str | int) -> datetime | None:
    shown, exact = machine_time(local), machine_time(str(seconds))
    return shown.replace(tzinfo=zone_shown(shown, exact)) if shown and exact and exact.tzinfo else shown
