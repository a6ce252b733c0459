"""Telegram Desktop's `messages.html`, and the files that continue it."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from domain.patterns import lazy
from domain.posts import Post, Thread
from ingest.exports import Entry, cut_short, damaged_entry, thread_part
from ingest.markdown import restore_marks, shown_as_quote
from ingest.markup import opens_with_tag, own_text, parse_html
from ingest.selecting import select, select_one
from ingest.source import Options, Source
from ingest.telegram.chat import chat_thread, message_entries
from ingest.times import machine_time, written_time

if TYPE_CHECKING:
    from bs4 import Tag

_CHAT_PAGE = lazy(r"""<div\s+class=["']page_body chat_page["']""", re.IGNORECASE)
_NUMBER = lazy(r"message(-?[0-9]{1,19})\Z")
_VIA_BOT = lazy(r" via @\w+\Z")
_ZONE = lazy(r"UTC([+-]\d\d:\d\d)")


def recognises(source: Source) -> bool:
    return opens_with_tag(source.text) and bool(_CHAT_PAGE.search(source.text))


def read(sources: Sequence[Source], options: Options) -> Thread:
    return chat_thread(sources, [_part(source, options) for source in sources])


def _part(source: Source, options: Options) -> Thread:
    page = parse_html(source.text)
    messages = select(page, "div.message")
    is_cut = "</html>" not in source.text[-200:].lower()
    # The last message of a cut file may have lost half of a number.
    entries = [*_entries(messages[:-1] if is_cut else messages, source, options), *[cut_short(source)] * is_cut]
    title = _words(select_one(page, ".page_header .text"))
    return thread_part(entries, reader="telegram-html", key=f"telegram-{title}", title=title)


def _entries(messages: Sequence["Tag"], source: Source, options: Options) -> Iterator[Entry]:
    name = ""  # a message of class `joined` has that of the one before
    for message in messages:
        if "service" in message.get_attribute_list("class"):
            continue
        body, number = _child(message, "body"), _NUMBER.match(str(message.get("id")))
        if not body or not number:
            yield damaged_entry(source)
            continue
        name = _words(_child(body, "from_name")) or name
        yield from message_entries(
            _post(number[1], _VIA_BOT.sub("", name), body),
            options,
            inline=bool(_VIA_BOT.search(name)),
            forwarded=bool(_child(body, "forwarded")),
            has_media=bool(_child(body, "media_wrap")),
        )


def _post(number: str, author: str, body: "Tag") -> Post:
    reply = _child(body, "reply_to")
    # A link to a message of another chat has no such end.
    answered = _NUMBER.search(str(reply.a.get("href"))) if reply and reply.a else None
    if text := _child(body, "text"):
        restore_marks(text, {"s": ("~~", "~~")})
    return Post(
        id=number,
        author=author,
        text=own_text(text, marked="blockquote", shown_as=shown_as_quote).text if text else "",
        time=_time(_child(body, "date")),
        replies_to=(answered[1],) if answered else (),
    )


def _time(date: "Tag | None") -> datetime | None:
    stamp = str(date.get("title", "")) if date else ""
    time, zone = written_time(stamp), _ZONE.search(stamp)
    return machine_time(time.isoformat() + zone[1]) if time and zone else time


def _child(parent: "Tag", css_class: str) -> "Tag | None":
    """Not a deeper element, which may belong to a forwarded message."""
    from bs4 import Tag

    return next(
        (tag for tag in parent.children if isinstance(tag, Tag) and css_class in tag.get_attribute_list("class")), None
    )


def _words(element: "Tag | None") -> str:
    return " ".join(element.get_text().split()) if element else ""
