"""Posts to a ledger of rolls, each with whom it was for, and each once however often it is retyped."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from domain import dice
from domain.events import Event, RollMade
from domain.posts import Mode, Post, Roll, Thread

Origin = Literal["server", "bot", "typed", "unknown"]

ANSWER_WITHIN = 6  # posts between a command and its answer
RETYPED_WITHIN = 12  # an author's latest rolls, which a post of theirs may copy out
_COMMAND = re.compile(r"(?<!\S)[/!](?:try|r|roll|dice|d\d*|ролл|кубик)\b", re.IGNORECASE)
_TRY_COMMAND = re.compile(r"(?<!\S)[/!]try\b", re.IGNORECASE)


@dataclass(slots=True, eq=False)
class Entry:
    source: int  # the place of its thread among those given
    post: Post
    roll: Roll
    author: str  # whom it was for; empty where nothing tells
    anonymous: bool  # the name may be many people's
    origin: Origin
    made: RollMade | None = None  # as the parser read it
    asked_in: Post | None = None
    retyped_in: list[tuple[int, Post]] = field(default_factory=list)

    @property
    def is_vouched_for(self) -> bool:
        return self.origin in ("server", "bot")


class _Source:
    def __init__(self, number: int, thread: Thread, events: Iterable[Event], anonymous: Collection[str]) -> None:
        self._number, self._marks_rolls, self._anonymous = number, thread.marks_rolls, anonymous
        self._posts = {post.id: post for post in thread.posts}
        self._authors = {post.author for post in thread.posts if not post.by_bot}
        self._made: defaultdict[str, list[RollMade]] = defaultdict(list)
        for event in events:
            if isinstance(event, RollMade):
                self._made[event.post].append(event)
        self.recent: deque[Post] = deque(maxlen=ANSWER_WITHIN)

    def entries(self, post: Post) -> Iterator[Entry]:
        told = {(one.roll.span, one.roll.total, one.roll.success): one for one in self._made.get(post.id, ())}
        for roll in post.rolls:
            made = told.get((roll.span, roll.total, roll.success))
            asked_in = self._asked_in(post, roll, made)
            name, account = self._roller(post, roll, asked_in)
            is_nameless = not name or name.casefold().replace("ё", "е") in self._anonymous
            author = f"{name} ({account})" if is_nameless and name and account else name
            anonymous = is_nameless and author == name
            yield Entry(self._number, post, roll, author, anonymous, self._origin(post, roll), made, asked_in)

    def _roller(self, post: Post, roll: Roll, asked_in: Post | None) -> tuple[str, str]:
        if asked_in:
            return asked_in.author, asked_in.account
        if post.by_bot or not post.author or (roll.roller != post.author and self._names_an_author(roll)):
            return roll.roller, ""
        return post.author, post.account

    def _names_an_author(self, roll: Roll) -> bool:
        return bool(roll.roller) and roll.roller in self._authors

    def _asked_in(self, post: Post, roll: Roll, made: RollMade | None) -> Post | None:
        """The roller's own post, where the result came in another."""
        asked = self._posts.get(made.asked_in) if made and made.asked_in != post.id else None
        if asked and asked.author and not asked.by_bot:
            return asked
        if not (post.by_bot or not post.author or (post.mode is Mode.ROLL and roll.success is not None)):
            return None
        answered = (self._posts[one] for one in post.replies_to if one in self._posts)
        askers = [one for one in (*answered, *filter(_asks, reversed(self.recent))) if one.author and not one.by_bot]
        if self._names_an_author(roll) or (roll.roller and not post.replies_to):
            return next((one for one in askers if one.author == roll.roller), None)
        own = [one for one in askers if one.author == post.author]
        return next(iter(own or askers), None)

    def _origin(self, post: Post, roll: Roll) -> Origin:
        if roll.verified:
            return "bot" if post.by_bot else "server"
        return "typed" if roll.verified is False or (self._marks_rolls and not post.by_bot) else "unknown"


def ledger(
    threads: Sequence[tuple[Thread, Iterable[Event]]],
    posts: Iterable[tuple[int, Post]],
    anonymous: Collection[str],
) -> list[Entry]:
    """`posts` are those of `threads` in one order, each with its thread's place. `anonymous` has lower-case names."""
    sources = [_Source(number, thread, events, anonymous) for number, (thread, events) in enumerate(threads)]
    latest: defaultdict[str, deque[Entry]] = defaultdict(lambda: deque(maxlen=RETYPED_WITHIN))
    entries = []
    for number, post in posts:
        for entry in sources[number].entries(post) if post.rolls else ():
            own = latest[entry.author]
            if original := _original(entry, own):
                original.retyped_in.append((number, post))
            else:
                own.append(entry)
                entries.append(entry)
        sources[number].recent.append(post)
    return entries


def _asks(post: Post) -> bool:
    return not post.rolls and (post.mode in (Mode.TRY, Mode.ROLL) or _COMMAND.search(post.text) is not None)


def _original(typed: Entry, earlier: Sequence[Entry]) -> Entry | None:
    """The roll that this one only copies out. Each is copied once, so a second like it is a roll of its own."""
    if typed.is_vouched_for or typed.post.by_bot or not typed.author:
        return None
    before = [one for one in earlier if one.post is not typed.post or one.is_vouched_for]
    for real in reversed(before):
        # Within a thread only the last roll is retold. A post may gather several from a dice thread.
        is_near = real.post is before[-1].post or real.source != typed.source or _is_copied_whole(typed, real)
        if is_near and not real.retyped_in and real.post.secret == typed.post.secret and _copies(typed, real):
            return real
    return None


def _is_copied_whole(typed: Entry, real: Entry) -> bool:
    return real.is_vouched_for and typed.roll.success is None and typed.roll.expression == real.roll.expression


def _copies(typed: Entry, real: Entry) -> bool:
    one, other = typed.roll, real.roll
    if not one.expression:  # "I got 14"
        return bool(other.expression) and one.total is not None and one.total in (other.total, *other.faces[:1])
    is_elsewhere = real.source != typed.source
    is_answer = real.is_vouched_for or real.post.author != typed.post.author
    if not (is_answer or is_elsewhere):
        return False
    if one.success is not None:
        return one.success == other.success and (is_elsewhere or not _is_new_attempt(typed, real))
    # A modifier may be added in the retelling.
    is_same_result = one.total == other.total or one.faces == (other.faces or (other.total,))
    return is_same_result and _dice_of(one) == _dice_of(other)


def _is_new_attempt(typed: Entry, real: Entry) -> bool:
    """Half of all outcomes are alike, so a /try with words of its own is not taken for a copy."""
    post = typed.post
    if post.mode is not Mode.TRY and not _TRY_COMMAND.search(post.text):
        return False
    return not (real.asked_in and real.asked_in.text.casefold() in post.text.casefold())


def _dice_of(roll: Roll) -> list[tuple[int, int]] | str:
    expression = dice.parse(roll.expression)
    return [(term.count, term.sides) for term in expression.terms] if expression else roll.expression
