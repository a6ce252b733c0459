"""A thread to its reading. The rulebook is told fight by fight: each reader claims the fights that fit its own."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from heapq import merge
from typing import NamedTuple

from msgspec.structs import replace

from domain.cast import Cast, RulebookId
from domain.events import AnyEvent
from domain.posts import Mode, Thread
from parser import contests
from parser.imitations import with_only_imitations_unverified
from parser.vocabulary import vocabulary

Fight = list[AnyEvent]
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
    foreign = {fight[0].fight for fight in _fights(events) if not cast.rules and not fit.fits_rulebook(fight)}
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


def _is_played_from_sheets(thread: Thread) -> bool:
    if thread.reader not in _TABLETOPS:
        return False
    from parser.tabletop.reading import is_played_from_sheets

    return is_played_from_sheets(thread)


def _dnd_in_prose(thread: Thread, cast: Cast) -> list[AnyEvent]:
    kinds = Counter(roll.success is None for post in thread.posts for roll in post.rolls)
    if kinds[True] <= kinds[False] or _is_played_from_sheets(thread):  # no dice, or mostly /try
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


def read(thread: Thread, cast: Cast) -> list[AnyEvent]:
    """The same posts and cast always give the same events."""
    from parser.injuries import read_injuries

    events = _read_fights(thread, cast)
    return [*events, *read_injuries(thread, cast, events)]


def _read_fights(thread: Thread, cast: Cast) -> list[AnyEvent]:
    thread = with_only_imitations_unverified(thread)
    readers = [reader for reader in READERS if cast.rules in (None, reader.rules)]
    if sole := next((reader for reader in readers if reader.sole_for and reader.sole_for == thread.reader), None):
        return sole.read(thread, cast)
    claims, rest = _Claims(thread), thread
    for reader in (reader for reader in readers if not reader.sole_for):
        taken = claims.add(reader.read(rest if reader.reads_rest else thread, cast), with_posts_between=reader.by_bot)
        if reader.fences and taken:
            fenced = {post.id for span in taken for post in thread.posts[span.start : span.stop]}
            rest = replace(thread, posts=tuple(post for post in rest.posts if post.id not in fenced))
    if not cast.rules and not _is_played_from_sheets(thread):
        claims.add(_unclaimed_fights(thread, cast, claims))
    return claims.events()


def _fights(events: list[AnyEvent]) -> Iterator[Fight]:
    fights: defaultdict[int | None, Fight] = defaultdict(list)
    for event in events:
        fights[event.fight].append(event)
    return (fight for number, fight in fights.items() if number is not None)


class _Claims:
    def __init__(self, thread: Thread) -> None:
        self._thread = thread
        self._readings: list[list[AnyEvent]] = []
        self.posts: set[str] = set()  # those that a claimed fight was read from
        self.places: set[int] = set()  # of every post from a claimed fight's first to its last
        self._count = 0

    @cached_property
    def _places(self) -> dict[str, int]:
        """Made only after a reader has finished, when a long log takes less memory."""
        return {post.id: place for place, post in enumerate(self._thread.posts)}

    def add(self, events: list[AnyEvent], *, with_posts_between: bool = False) -> list[range]:
        """Returns the places of each fight that is newly claimed."""
        numbers: dict[int | None, int | None] = {None: None}
        fresh = [fight for fight in _fights(events) if 2 * sum(one.post in self.posts for one in fight) < len(fight)]
        spans = [range(self._places[fight[0].post], self._places[fight[-1].post] + 1) for fight in fresh]
        self.places.update(*spans)
        for fight in fresh:
            if not self._is_a_contest(fight):
                numbers[fight[0].fight] = self._count = self._count + 1
            self.posts.update(event.post for event in fight)
        if with_posts_between and fresh:
            self.posts.update(post for post, place in self._places.items() if place in self.places)
        kept = [event for event in events if event.fight in numbers]
        if any(old != new for old, new in numbers.items()):
            kept = [replace(event, fight=numbers[event.fight]) for event in kept]
        if kept:
            self._readings.append(kept)
        return spans

    def _is_a_contest(self, fight: Fight) -> bool:
        start, end = max(0, self._places[fight[0].post] - contests.PRELUDE), self._places[fight[-1].post]
        return not contests.counts_hp(fight) and contests.tells_of_a_contest(self._thread.posts[start : end + 1])

    def events(self) -> list[AnyEvent]:
        """A reader's own order stands. Between readers, the order is that of the posts."""
        events = merge(*self._readings, key=lambda event: self._places[event.post])
        return [event for event in events if event.fight is not None or event.post not in self.posts]


def _unclaimed_fights(thread: Thread, cast: Cast, claims: _Claims) -> list[AnyEvent]:
    posts = [post for place, post in enumerate(thread.posts) if place not in claims.places and not post.secret]
    # Talk is passed over unless dice or a post in prose stand near it: a long chat log is mostly talk.
    near = {
        at
        for place, post in enumerate(posts)
        if post.rolls or post.mode is Mode.PROSE
        for at in range(place - 8, place + 8)
    }
    if not near:
        return []
    from parser.freeform.reading import read_freeform

    return read_freeform([post for place, post in enumerate(posts) if place in near], cast)
