"""A thread as its campaign sees it: each character's part in each fight."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

from msgspec import Struct

from domain.cast import Cast, RulebookId
from domain.events import Doubt, Event, GrantMade, Injury, InjuryTold, Life
from domain.posts import Post, Thread
from projections.results import Replay, Tally

RECOVERY = "fights-while-recovering"


class Wound(Struct, frozen=True, kw_only=True):
    kind: Injury
    post: str
    author: str
    quote: str


class Part(Struct, frozen=True, kw_only=True):
    """Its JSON form is public."""

    thread: str
    fight: int  # from 1, as in the thread's audit
    rules: RulebookId | None
    name: str  # as that thread has it
    first_post: str
    last_post: str
    began: datetime | None
    ended: datetime | None
    damage_dealt: int
    damage_taken: int
    healing_given: int
    healing_received: int
    knockouts: int
    life: Life  # at the end
    left: bool  # yielded or fled
    injuries: tuple[Wound, ...]


class Death(Struct, frozen=True, kw_only=True):
    """A temporary one."""

    post: str
    author: str
    quote: str
    rest_from: datetime | None  # the fight's last deed
    doubted: bool


class Entry(Struct, frozen=True, kw_only=True):
    part: Part
    number: int | None  # the fight's, in the reading
    creature: bool
    nameless: bool  # a GM's creature that is not the same as another of its name
    acted: datetime | None  # when they first fought in it
    death: Death | None


class Waiver(Struct, frozen=True):
    """Of the day's rest after a temporary death."""

    subject: str  # empty for everyone
    time: datetime | None = None
    doubted: bool = False


class Annals(Struct, frozen=True, kw_only=True):
    thread: str
    title: str
    by_line: bool  # its posts' ids are line numbers
    has_gaps: bool
    entries: tuple[Entry, ...]
    waivers: tuple[Waiver, ...]


def entries_of(
    thread_id: str, thread: Thread, events: Sequence[Event], replay: Replay, is_named: Callable[[str], bool]
) -> tuple[Entry, ...]:
    posts = {post.id: post for post in thread.posts}
    wounds = _wounds(events, posts)
    return tuple(
        Entry(
            part=Part(
                thread=thread_id,
                fight=place,
                rules=fight.rules,
                name=tally.name,
                first_post=fight.first_post,
                last_post=fight.last_post,
                began=_time(posts, fight.first_post),
                ended=_time(posts, fight.last_post),
                damage_dealt=tally.dealt,
                damage_taken=tally.taken,
                healing_given=tally.healing_given,
                healing_received=tally.healing_received,
                knockouts=tally.knockouts,
                life=state.life,
                left=tally.left,
                injuries=tuple(wounds.get((fight.number, tally.name), ())),
            ),
            number=fight.number,
            creature=tally.creature,
            nameless=tally.creature and not is_named(tally.name),
            acted=_time(posts, tally.first_deed),
            death=_death(tally, posts),
        )
        for place, fight in enumerate(replay.fights, 1)
        for state, tally in zip(fight.combatants, fight.tallies, strict=True)
    )


def waivers_in(thread: Thread, events: Sequence[Event], cast: Cast) -> tuple[Waiver, ...]:
    if RECOVERY in cast.disabled_rules:
        return (Waiver(""),)
    grants = [event for event in events if isinstance(event, GrantMade) and RECOVERY in event.waives]
    times = {post.id: post.time for post in thread.posts} if grants else {}
    return tuple(Waiver(grant.subject, times.get(grant.post), bool(grant.doubts)) for grant in grants)


def _wounds(events: Sequence[Event], posts: Mapping[str, Post]) -> Mapping[tuple[int | None, str], list[Wound]]:
    wounds: defaultdict[tuple[int | None, str], list[Wound]] = defaultdict(list)
    for event in events:
        if isinstance(event, InjuryTold):
            wound = Wound(kind=event.injury, post=event.post, author=posts[event.post].author, quote=event.quote)
            wounds[event.from_fight, event.subject].append(wound)
    return wounds


def _death(tally: Tally, posts: Mapping[str, Post]) -> Death | None:
    if (fall := tally.fall) is None or fall.post not in posts:
        return None
    post = posts[fall.post]
    return Death(
        post=fall.post,
        # Other threads' reports quote this, and they cannot tell a whisper of this one.
        author="" if post.secret else post.author,
        quote="" if post.secret else fall.quote or post.text,
        rest_from=_time(posts, tally.last_deed or fall.post),
        doubted=Doubt.ACTOR in fall.doubts or Doubt.KIND in fall.doubts,
    )


def _time(posts: Mapping[str, Post], post_id: str | None) -> datetime | None:
    return posts[post_id].time if post_id is not None and post_id in posts else None
