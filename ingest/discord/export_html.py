"""DiscordChatExporter's HTML. Its tags are turned back into Markdown, so that a post reads as it does in JSON."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta, timezone
from typing import TYPE_CHECKING

from msgspec.structs import replace

from domain.patterns import lazy
from domain.posts import Post, Thread
from ingest.bot_rolls import with_rolls
from ingest.discord.channel import MESSAGE_ID, is_named_bot, merged
from ingest.exports import Entry, cut_short, damaged_entry, thread_part
from ingest.markdown import quoted, restore_marks
from ingest.markup import opens_with_tag, own_text, parse_html
from ingest.selecting import select, select_one
from ingest.source import Options, Source
from ingest.times import written_time

if TYPE_CHECKING:
    from bs4 import Tag

_CHAT_LOG = lazy(r"""<div\s+class=["']?chatlog["'\s>]""", re.IGNORECASE)
_ZONE = lazy(r"Timezone: UTC([+-](?:1[0-4]|\d)(?:[.,]\d\d?)?)?")
_ANSWERED = lazy(r"scrollToMessage\(event, ?'(\d+)'")
_FIRST_MOMENT = datetime(2015, 1, 1, tzinfo=UTC)  # of the clock in a message's id
_TEXT_PARTS = (
    ".chatlog__content, .chatlog__embed-author, .chatlog__embed-author-name, .chatlog__embed-title,"
    ".chatlog__embed-description, .chatlog__embed-field-name, .chatlog__embed-field-value, .chatlog__embed-footer-text"
)
_FOREIGN = (
    ".chatlog__reply, .chatlog__reference, .chatlog__edited-timestamp,"
    ".chatlog__forwarded, .chatlog__forwarded-content, .chatlog__forwarded-snapshot"
)
_MARKS = {"strong": ("**", "**"), "em": ("*", "*"), "u": ("__", "__"), "s": ("~~", "~~"), "code": ("`", "`")}
_LINE_MARKS = {"li": ("- ", ""), "h1": ("# ", ""), "h2": ("## ", ""), "h3": ("### ", "")}


def recognises(source: Source) -> bool:
    return opens_with_tag(source.text) and bool(_CHAT_LOG.search(source.text))


def read(sources: Sequence[Source], options: Options) -> Thread:
    callers: dict[str, str] = {}
    thread = merged(sources, [_part(source, options, callers) for source in sources])
    return with_rolls(replace(thread, marks_rolls=True), callers)


def _part(source: Source, options: Options, callers: dict[str, str]) -> Thread:
    page = parse_html(source.text)
    closing = select_one(page, ".postamble")
    entries = list(_entries(page, source, _zone(closing), options, callers))
    if not closing and "</html>" not in source.text[-200:].lower():
        entries[-1:] = [cut_short(source)]  # the last message may have lost half of a number
    first = next((entry.id for entry in entries if isinstance(entry, Post)), "")
    title = page.title.get_text().strip() if page.title else ""
    return thread_part(entries, reader="discord-html", key=f"discord-{first}", title=title)


def _zone(closing: "Tag | None") -> timezone | None:
    found = _ZONE.search(closing.get_text()) if closing else None
    return timezone(timedelta(hours=float((found[1] or "0").replace(",", ".")))) if found else None


def _entries(
    page: "Tag", source: Source, zone: timezone | None, options: Options, callers: dict[str, str]
) -> Iterator[Entry]:
    for group in select(page, ".chatlog__message-group"):
        author = select_one(group, ".chatlog__author, .chatlog__author-name")
        tagged = bool(select_one(group, ".chatlog__author-tag, .chatlog__bot-tag, .chatlog__bot-label"))
        for message in [tag for tag in group.find_all(True) if tag.has_attr("data-message-id")] or [group]:
            if select_one(message, ".chatlog__system-notification-content"):
                continue
            if not author or not MESSAGE_ID.fullmatch(str(message.get("data-message-id"))):
                yield damaged_entry(source)
                continue
            if caller := select_one(message, ".chatlog__reply-author"):
                callers[str(message["data-message-id"])] = own_text(caller).text
            post = _post(message, author, zone)
            named = is_named_bot(options, post.author, post.account, str(author.get("title", "")))
            yield replace(post, by_bot=tagged or named)


def _post(message: "Tag", author: "Tag", zone: timezone | None) -> Post:
    message_id = str(message["data-message-id"])
    reply = select_one(message, ".chatlog__reply-link, .chatlog__reference-link")
    edit = select_one(message, ".chatlog__edited-timestamp")
    edited_at = written_time(str(edit.get("title", ""))) if edit else None
    return Post(
        id=message_id,
        author=own_text(author).text,
        time=(_FIRST_MOMENT + timedelta(milliseconds=int(message_id) >> 22)).astimezone(zone or UTC),
        account=str(author.get("data-user-id", "")),
        replies_to=tuple(_ANSWERED.findall(str(reply.get("onclick")))) if reply else (),
        edited=edit is not None,
        edited_at=edited_at.replace(tzinfo=zone) if edited_at and zone else None,
        text=_text(message),
    )


def _text(message: "Tag") -> str:
    for foreign in select(message, _FOREIGN):
        foreign.extract()
    return "\n".join(filter(None, map(_markdown, select(message, _TEXT_PARTS))))


def _markdown(part: "Tag") -> str:
    for block in select(part, ".chatlog__markdown-pre--multiline, .pre--multiline"):
        block.name, block.string = "pre", f"```\n{block.get_text().strip()}\n```"
    restore_marks(part, _MARKS | _LINE_MARKS)
    # The exporter keeps line breaks by a style, where a browser would otherwise run the lines together.
    return own_text(part, marked=".chatlog__markdown-quote", shown_as=_as_quote, preformatted=True).text


def _as_quote(element: "Tag") -> str:
    return quoted(own_text(element, preformatted=True).text)
