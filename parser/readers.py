"""The reader of each rulebook and source. Each takes a quick look first, and is imported only if it has work."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from domain.cast import Cast, RulebookId
from domain.events import AnyEvent
from domain.posts import Mode, Thread
from parser.claims import fights_in
from parser.vocabulary import vocabulary

_TABLETOPS = frozenset({"roll20-page", "roll20-text", "foundry-db", "foundry-text"})


class Reader(NamedTuple):
    rules: RulebookId
    read: Callable[[Thread, Cast], list[AnyEvent]]
    sole_for: str = ""  # a source that marks every fight itself, so that its talk holds no other
    by_bot: bool = False  # what players write between the bot's messages belongs to its fight
    fences: bool = False  # the posts from first to last of its fights are kept from those who read the rest
    reads_rest: bool = False


def _try(thread: Thread, cast: Cast) -> list[AnyEvent]:
    from parser.chat import fit, scribe

    events = scribe.read_chat(thread, cast, vocabulary(*scribe.TOPICS))
    foreign = {fight[0].fight for fight in fights_in(events) if not cast.rules and not fit.fits_rulebook(fight)}
    return [event for event in events if event.fight not in foreign] if foreign else events


def _openclose(thread: Thread, cast: Cast) -> list[AnyEvent]:
    modes = {post.mode for post in thread.posts}
    if Mode.TRY in modes and Mode.PROSE not in modes and cast.rules != "openclose":
        return []
    from parser.openclose.reading import read_openclose

    return read_openclose(thread, cast)


def _avrae(thread: Thread, cast: Cast) -> list[AnyEvent]:
    from parser.avrae.bots import bots_in

    if not bots_in(thread, cast):
        return []
    from parser.avrae.reading import read_avrae

    return read_avrae(thread, cast)


def _fantasy_grounds(thread: Thread, cast: Cast) -> list[AnyEvent]:
    from parser.fantasy_grounds.reading import read_fantasy_grounds

    return read_fantasy_grounds(thread, cast)


def _tabletop(thread: Thread, cast: Cast) -> list[AnyEvent]:
    if thread.reader not in _TABLETOPS:
        return []
    from parser.tabletop.reading import read_tabletop

    return read_tabletop(thread, cast)


def is_a_tabletop_game(thread: Thread) -> bool:
    if thread.reader not in _TABLETOPS:
        return False
    from parser.tabletop.reading import is_played_from_sheets

    return is_played_from_sheets(thread)


def _dnd_in_prose(thread: Thread, cast: Cast) -> list[AnyEvent]:
    kinds = Counter(roll.success is None for post in thread.posts for roll in post.rolls)
    if kinds[True] <= kinds[False] or is_a_tabletop_game(thread):  # no dice, or mostly /try
        return []
    from parser.dnd.lines.sifting import worth_reading

    if not (posts := worth_reading(thread.posts, is_dnd=cast.rules == "dnd5e")):
        return []
    from parser.dnd.reading import read_dnd

    return read_dnd(replace(thread, posts=tuple(posts)), cast)


# The first to claim a fight has it.
READERS = (
    Reader("dnd5e", _fantasy_grounds, sole_for="fantasy-grounds"),
    Reader("dnd5e", _avrae, by_bot=True, fences=True),
    Reader("try", _try),
    Reader("dnd5e", _tabletop),
    Reader("dnd5e", _dnd_in_prose, fences=True, reads_rest=True),
    Reader("openclose", _openclose, reads_rest=True),
)
