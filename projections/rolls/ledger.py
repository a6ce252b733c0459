"""Posts to a ledger of rolls, each with whom it was for, and each once however often it is retyped."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence

from domain.events import Event, RollMade
from domain.posts import Mode, Post, Roll, Thread
from projections.rolls.copies import original_of
from projections.rolls.entry import Entry, Origin

ANSWER_WITHIN = 6  # posts between a command and its answer
RETYPED_WITHIN = 12  # an author's latest rolls, which a post of theirs may copy out
_COMMAND = re.compile(r"(?<!\S)[/!](?:try|r|roll|dice|d\d*|ролл|кубик)\b", re.IGNORECASE)
_ANY_COMMAND = re.compile(r"![^\W\d]")


class _Source:
    def __init__(self, number: int, thread: Thread, events: Iterable[Event], anonymous: Collection[str]) -> None:
        self._number, self._marks_rolls, self._anonymous = number, thread.marks_rolls, anonymous
        self._posts = {post.id: post for post in thread.posts}
        self._authors = {post.author for post in thread.posts if not post.by_bot}
        self._made: defaultdict[str, list[RollMade]] = defaultdict(list)
        for event in events:
            if isinstance(event, RollMade):
                self._made[event.post].append(event)
        self._recent: deque[Post] = deque(maxlen=ANSWER_WITHIN)
        self._answered: set[str] = set()

    def entries(self, post: Post) -> list[Entry]:
        """Call it for every post, in order."""
        entries = []
        if post.rolls:
            entries = list(self._entries(post))
            self._answered.update(entry.asked_in.id for entry in entries if entry.asked_in)
        if post.by_bot:  # most commands ask for no dice, so one waits only for the bot's next post
            self._answered.update(one.id for one in self._recent if not _asks_for_dice(one))
        self._recent.append(post)
        return entries

    def _entries(self, post: Post) -> Iterator[Entry]:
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
        answered = [self._posts[one] for one in post.replies_to if one in self._posts]
        waiting = [one for one in reversed(self._recent) if one.id not in self._answered and _asks(one, post)]
        askers = [one for one in answered or waiting if one.author and not one.by_bot]
        if self._names_an_author(roll) or (roll.roller and not answered):
            return next((one for one in askers if one.author == roll.roller), None)
        askers = [one for one in askers if one.author == post.author] or askers
        return askers[0] if len({one.author for one in askers}) == 1 else None  # of two who wait, it may be either's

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
        for entry in sources[number].entries(post):
            own = latest[entry.author]
            if original := original_of(entry, own):
                original.retyped_in.append((number, post))
            else:
                own.append(entry)
                entries.append(entry)
    return entries


def _asks(post: Post, answer: Post) -> bool:
    return _asks_for_dice(post) or (answer.by_bot and _ANY_COMMAND.match(post.text) is not None)


def _asks_for_dice(post: Post) -> bool:
    return not post.rolls and (post.mode in (Mode.TRY, Mode.ROLL) or _COMMAND.search(post.text) is not None)
