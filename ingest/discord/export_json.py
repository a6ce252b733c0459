"""DiscordChatExporter's JSON."""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.patterns import lazy
from domain.posts import Gap, Post, Thread
from ingest.bot_rolls import bot_rolls, typed_rolls
from ingest.decode import storable
from ingest.discord.channel import is_named_bot, merged
from ingest.exports import Entry, damaged_entry, damaged_export, json_export, thread_part, unknown_entry
from ingest.source import Options, Source

# 20 and 23 are a bot's answers to commands, which older exporters have no name for.
_SPOKEN = frozenset({"Default", "Reply", "ChatInputCommand", "ContextMenuCommand", "0", "19", "20", "23"})
_SERVICE = frozenset(
    {"RecipientAdd", "RecipientRemove", "Call", "ChannelNameChange", "ChannelIconChange", "ChannelPinnedMessage"}
    | {"GuildMemberJoin", "ThreadCreated", "ThreadStarterMessage", "PollResult", "21", "46", *map(str, range(1, 19))}
)
_OPENING = lazy(r'\s*\{\s*"(?:guild|channel|messages|messageCount)"')
_RAW_MENTION = lazy(r"<@!?(\d+)>")


class _User(Struct, rename="camel"):
    id: str = ""
    name: str | None = None
    nickname: str | None = None
    is_bot: bool = False

    @property
    def shown(self) -> str:
        return storable(self.nickname or self.name or "")


class _Part(Struct):
    """An embed's author, field or footer."""

    name: str | None = None
    value: str | None = None
    text: str | None = None


class _Embed(Struct):
    author: _Part | None = None
    title: str | None = None
    description: str | None = None
    fields: list[_Part] = []
    footer: _Part | None = None


class _Reference(Struct, rename="camel"):
    message_id: str | None = None


class _Interaction(Struct):
    user: _User | None = None


class _Message(Struct, rename="camel"):
    id: str
    author: _User
    type: str | int = "Default"
    content: str | None = None
    timestamp: datetime | None = None
    timestamp_edited: datetime | None = None
    embeds: list[_Embed] = []
    mentions: list[_User] = []
    reference: _Reference | None = None
    interaction: _Interaction | None = None


class _Place(Struct):
    id: str = ""
    name: str = ""


class _Export(Struct):
    messages: list[Any]  # converted one by one, so that a damaged one costs only itself
    guild: _Place = msgspec.field(default_factory=_Place)
    channel: _Place = msgspec.field(default_factory=_Place)


def recognises(source: Source) -> bool:
    """A JSON object that opens with one of the exporter's keys and names a guild."""
    return bool(_OPENING.match(source.text)) and '"guild"' in source.text


def read(sources: Sequence[Source], options: Options) -> Thread:
    exports = [_parsed(source) for source in sources]
    spoken = [message for export in exports for message in export.messages if _is_spoken(message)]
    authors = {message.id: message.author.shown for message in spoken}
    names = dict.fromkeys(authors.values())
    parts = [
        thread_part(
            _entries(export, authors, names, options),
            reader="discord-json",
            key=f"discord-{export.channel.id or next(iter(authors), '')}",
            title=export.channel.name,
        )
        for export in exports
    ]
    return replace(merged(sources, parts), marks_rolls=True)


def _parsed(source: Source) -> _Export:
    messages: list[_Message | Gap] = []
    try:
        export = msgspec.convert(json_export(source), _Export)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise damaged_export(source, error) from error
    for item in export.messages:
        try:
            messages.append(item if isinstance(item, Gap) else msgspec.convert(item, _Message))
        except (msgspec.ValidationError, UnicodeError) as error:
            if len(export.messages) == 1:
                raise damaged_export(source, error) from error
            messages.append(damaged_entry(source))
    return replace(export, messages=messages)


def _is_spoken(message: _Message | Gap) -> bool:
    return isinstance(message, _Message) and str(message.type) in _SPOKEN


def _entries(export: _Export, authors: dict[str, str], names: dict[str, None], options: Options) -> Iterator[Entry]:
    for message in export.messages:
        if isinstance(message, Gap):
            yield message
        elif _is_spoken(message):
            yield _post(export, message, authors, names, options)
        elif str(message.type) not in _SERVICE and _text(message):
            yield unknown_entry(message.id, str(message.type))


def _post(
    export: _Export, message: _Message, authors: dict[str, str], names: dict[str, None], options: Options
) -> Post:
    author = message.author
    text = _text(message)
    answered = message.reference.message_id if message.reference else None
    by_bot = author.is_bot or is_named_bot(options, author.id, author.shown, author.name or "")
    if by_bot:
        caller = message.interaction.user if message.interaction else None
        asked_by = caller.shown if caller else authors.get(answered or "", "")
        rolls = bot_rolls(text, ChainMap(names, dict.fromkeys(user.shown for user in message.mentions)), asked_by)
    else:
        rolls = typed_rolls(text, names)
    place = f"{export.guild.id}/{export.channel.id}"
    return Post(
        id=storable(message.id),
        author=author.shown,
        text=text,
        rolls=rolls,
        time=message.timestamp,
        account=storable(author.id),
        replies_to=(storable(answered),) if answered else (),
        link=storable(f"https://discord.com/channels/{place}/{message.id}") if export.channel.id else "",
        by_bot=by_bot,
        edited=message.timestamp_edited is not None,
        edited_at=message.timestamp_edited,
    )


def _text(message: _Message) -> str:
    text = "\n".join(filter(None, [message.content, *(line for embed in message.embeds for line in _lines(embed))]))
    mentioned = {user.id: f"@{user.shown}" for user in message.mentions}
    return storable(_RAW_MENTION.sub(lambda mention: mentioned.get(mention[1], mention[0]), text))


def _lines(embed: _Embed) -> Iterator[str | None]:
    yield embed.author.name if embed.author else None
    yield embed.title
    yield embed.description
    for field in embed.fields:
        yield field.name
        yield field.value
    yield embed.footer.text if embed.footer else None
