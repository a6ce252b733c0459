"""A thread to its reading. The rulebook is told fight by fight: each reader claims the fights that fit its own."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from heapq import merge

from msgspec.structs import replace

from domain.cast import Cast, RulebookId
from domain.events import AnyEvent
from domain.posts import Mode, Thread
from parser import contests
from parser.imitations import with_only_imitations_unverified
from parser.tabletop.reading import is_played_from_sheets, read_tabletop
from parser.vocabulary import vocabulary

Fight = list[AnyEvent]
Reader = Callable[[Thread, Cast], list[AnyEvent]]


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


def _dnd_in_prose(thread: Thread, cast: Cast) -> list[AnyEvent]:
    kinds = Counter(roll.success is None for post in thread.posts for roll in post.rolls)
    if kinds[True] <= kinds[False] or is_played_from_sheets(thread):  # no dice, or mostly /try
        return []
    from parser.dnd.reading import read_dnd

    return read_dnd(thread, cast)


# The first to claim a fight has it.
READERS: tuple[tuple[RulebookId, Reader], ...] = (
    ("dnd5e", _avrae),
    ("try", _try),
    ("dnd5e", read_tabletop),
    ("dnd5e", _dnd_in_prose),
    ("openclose", _openclose),
)


def read(thread: Thread, cast: Cast) -> list[AnyEvent]:
    """The same posts and cast always give the same events."""
    from parser.injuries import read_injuries

    events = _read_fights(thread, cast)
    return [*events, *read_injuries(thread, cast, events)]


def _read_fights(thread: Thread, cast: Cast) -> list[AnyEvent]:
    thread = with_only_imitations_unverified(thread)
    if thread.reader == "fantasy-grounds" and cast.rules in (None, "dnd5e"):
        from parser.fantasy_grounds.reading import read_fantasy_grounds

        return read_fantasy_grounds(thread, cast)  # the tabletop marks every fight, so its talk holds no other
    claims = _Claims(thread)
    for rules, reader in READERS:
        if cast.rules in (None, rules):
            claims.add(reader(thread, cast), with_posts_between=reader is _avrae)
    if not cast.rules and not is_played_from_sheets(thread):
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

    def add(self, events: list[AnyEvent], *, with_posts_between: bool = False) -> None:
        """A bot runs one fight a channel, so what players write between its messages belongs to that fight."""
        numbers: dict[int | None, int | None] = {None: None}
        fresh = [fight for fight in _fights(events) if 2 * sum(one.post in self.posts for one in fight) < len(fight)]
        for fight in fresh:
            if not self._is_a_contest(fight):
                numbers[fight[0].fight] = self._count = self._count + 1
            self.posts.update(event.post for event in fight)
            self.places.update(range(self._places[fight[0].post], self._places[fight[-1].post] + 1))
        if with_posts_between and fresh:
            self.posts.update(post for post, place in self._places.items() if place in self.places)
        kept = [event for event in events if event.fight in numbers]
        if any(old != new for old, new in numbers.items()):
            kept = [replace(event, fight=numbers[event.fight]) for event in kept]
        if kept:
            self._readings.append(kept)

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
