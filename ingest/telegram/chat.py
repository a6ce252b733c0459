"""What is true of a Telegram chat in either format. Nothing in an export says that an author is a bot."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.posts import Gap, Post, Thread
from ingest.bot_rolls import bot_rolls, with_rolls
from ingest.exports import Entry, joined_parts
from ingest.source import Options, Source


def message_entries(post: Post, options: Options, *, inline: bool, forwarded: bool, has_media: bool) -> Iterator[Entry]:
    """`inline` says that a bot made the message for its author."""
    if forwarded:  # somebody else's words, or an old roll
        yield replace(post, text="")
    elif inline:
        yield replace(post, rolls=bot_rolls(post.text, (), post.author))
    else:
        names = {post.author.casefold(), post.account, post.account.removeprefix("user")} - {""}
        yield replace(post, by_bot=not names.isdisjoint(bot.casefold() for bot in options.dice_bots))
        if not post.text and not has_media:  # all that the exporter leaves of Telegram's own dice
            yield Gap(after=None, reason="telegram-dice-lost")


def chat_thread(sources: Sequence[Source], parts: Sequence[Thread]) -> Thread:
    thread = joined_parts(sources, parts)
    return with_rolls(replace(thread, marks_rolls=any(post.by_bot for post in thread.posts)))
