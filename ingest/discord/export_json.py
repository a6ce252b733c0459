"""DiscordChatExporter's JSON."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import datetime

import msgspec
from msgspec import Struct

from domain.errors import Refusal
from domain.posts import Post, Thread
from ingest.bot_rolls import bot_rolls, typed_rolls
from ingest.decode import storable
from ingest.source import Options, Source

# 20 and 23 are a bot's answers to commands, which older exporters have no name for.
_SPOKEN = frozenset({"Default", "Reply", "ChatInputCommand", "ContextMenuCommand", "0", "19", "20", "23"})
_OPENING = re.compile(r'\s*\{\s*"(?:guild|channel|messages)"')
_RAW_MENTION = re.compile(r"<@!?(\d+)>")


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
    messages: list[_Message]
    guild: _Place = msgspec.field(default_factory=_Place)
    channel: _Place = msgspec.field(default_factory=_Place)


def recognises(source: Source) -> bool:
    """A JSON object that opens with one of the exporter's keys and names a guild."""
    return bool(_OPENING.match(source.text)) and '"guild"' in source.text


def read(sources: Sequence[Source], options: Options) -> Thread:
    exports = [_parsed(source) for source in sources]
    # Parts may overlap; the later copy of a message keeps the earlier one's place.
    messages = {
        message.id: (export, message)
        for export in exports
        for message in export.messages
        if str(message.type) in _SPOKEN
    }
    authors = {message.id: message.author.shown for _, message in messages.values()}
    names = sorted(set(authors.values()) - {""}, key=lambda name: (-len(name), name))
    bots = {name.casefold() for name in options.dice_bots}
    posts = tuple(_post(export, message, authors, names, bots) for export, message in messages.values())
    channel = exports[0].channel
    return Thread(
        key=storable(f"discord-{channel.id or next(iter(messages), '')}"),
        reader="discord-json",
        title=storable(channel.name),
        posts=posts,
        marks_rolls=True,
        marks_edits=True,
    )


def _parsed(source: Source) -> _Export:
    try:
        # The standard parser, because msgspec's refuses the half of an emoji that Discord may leave.
        return msgspec.convert(json.loads(source.text, strict=False), _Export)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise Refusal("export-damaged", name=source.name, cause=storable(str(error))) from error


def _post(export: _Export, message: _Message, authors: dict[str, str], names: list[str], bots: set[str]) -> Post:
    author = message.author
    text = _text(message)
    answered = message.reference.message_id if message.reference else None
    by_bot = author.is_bot or not bots.isdisjoint({author.id, author.shown.casefold(), (author.name or "").casefold()})
    if by_bot:
        caller = message.interaction.user if message.interaction else None
        asked_by = caller.shown if caller else authors.get(answered or "", "")
        rolls = bot_rolls(text, [*names, *(user.shown for user in message.mentions)], asked_by)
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
