"""A forum post's rolls, and which of them the engine vouches for."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.posts import Post, Roll
from ingest.forums.engine import Dice
from ingest.markup import Mark, OwnText
from ingest.rolls import find_rolls


def rolls_of(text: OwnText, dice: Dice) -> tuple[Roll, ...]:
    rolls: list[Roll] = []
    start = 0
    for mark in text.marks:
        rolls += _between(text.text, start, mark.span[0])
        rolls += (replace(roll, verified=True) for roll in _marked(text.text, mark, dice))
        start = mark.span[1]
    return (*rolls, *_between(text.text, start, len(text.text)))


def with_imitations_marked(posts: Sequence[Post], dice: Dice) -> Iterator[Post]:
    """For a thread that has real rolls. Text in another shape may come from an outside roller, and a copy of an
    earlier real roll only repeats it, so neither is an imitation."""
    real: set[tuple[str, int | None]] = set()

    def imitates(roll: Roll, post: Post) -> bool:
        if roll.verified or not roll.span or (roll.expression, roll.total) in real:
            return False
        return bool(dice.look and dice.look.search(post.text, *roll.span))

    for post in posts:
        # A copy may lose the formula.
        real.update((formula, roll.total) for roll in post.rolls if roll.verified for formula in (roll.expression, ""))
        rolls = tuple(replace(roll, verified=False) if imitates(roll, post) else roll for roll in post.rolls)
        yield replace(post, rolls=rolls)


def _marked(text: str, mark: Mark, dice: Dice) -> list[Roll]:
    if dice.read and (roll := dice.read(mark.element)):
        return [replace(roll, span=mark.span)]
    return _between(text, *mark.span)[-1:]  # any before the last were typed into its label


def _between(text: str, start: int, end: int) -> list[Roll]:
    rolls = find_rolls(text[start:end])
    return [replace(roll, span=(roll.span[0] + start, roll.span[1] + start)) for roll in rolls if roll.span]
