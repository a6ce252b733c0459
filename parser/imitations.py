"""Which unmarked rolls pass themselves off as real. The rest only quote one, or stand where nothing is marked."""

from collections import deque

from msgspec.structs import replace

from domain.posts import Roll, Thread

_RECENT_ROLLS = 3


def with_only_imitations_unverified(thread: Thread) -> Thread:
    if not thread.marks_rolls:
        return thread
    marked = {_is_try(roll) for post in thread.posts for roll in post.rolls if roll.verified}
    recent: deque[Roll] = deque(maxlen=_RECENT_ROLLS)
    posts = []
    for post in thread.posts:
        recent.extend(roll for roll in post.rolls if roll.verified)
        innocent = {id(one) for one in post.rolls if one.verified is False and not _imitates(one, marked, recent)}
        if innocent:
            post = replace(
                post, rolls=tuple(replace(roll, verified=None) if id(roll) in innocent else roll for roll in post.rolls)
            )
        posts.append(post)
    return replace(thread, posts=tuple(posts))


def _is_try(roll: Roll) -> bool:
    return roll.expression == "try"


def _imitates(roll: Roll, marked: set[bool], recent: deque[Roll]) -> bool:
    if not (roll.expression or roll.roller) or _is_try(roll) not in marked:
        return False
    return _is_try(roll) or not any(_repeats(roll, real) for real in recent)


def _repeats(typed: Roll, real: Roll) -> bool:
    """A player copies a real roll out, perhaps to add a modifier to it."""
    same_dice = (
        real.expression.partition("+")[0].partition("-")[0] == typed.expression.partition("+")[0].partition("-")[0]
    )
    faces = real.faces or (real.total,)
    return same_dice and (typed.total == real.total or typed.faces == faces)
