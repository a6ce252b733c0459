"""Which posts of a long log are worth reading as D&D. Most of a chat log is talk, and reading words costs the most."""

import re
from collections.abc import Iterator, Sequence

from domain import dice
from domain.posts import Post

_SHORT_LOG = 500  # posts: it is read whole
_BEFORE, _AFTER = 100, 50  # posts around a roll that may belong to its fight
_MEASURE = re.compile(r"\b(?:ac|кд|кб|кз|dc|сл|сложност\w+)\D{0,6}\d|\d\s?-?(?:ac|кд|фт|фут|ft|feet|foot)")
_SHEET = re.compile(r"\d/\d|\b(?:hp|хп|level|lvl|уров|ур\b)")
_DIGIT = re.compile(r"\d")


def worth_reading(posts: Sequence[Post], *, is_dnd: bool) -> Sequence[Post]:
    """The posts around d20s that come with damage dice or 5e's measures, and whatever may be a stat line."""
    if len(posts) <= _SHORT_LOG:
        return posts
    near: set[int] = set()
    for run in _runs_of_rolls(posts):
        around = range(max(0, run[0] - _BEFORE), min(len(posts), run[-1] + _AFTER + 1))
        sizes = {_sides(roll.expression) for place in run for roll in posts[place].rolls}
        may_attack, may_damage = not sizes.isdisjoint((20, None)), not sizes <= {20, 100}
        if may_attack and (is_dnd or may_damage or any(_has(_MEASURE, posts[place]) for place in around)):
            near.update(around)
    if not near:
        return []
    return [post for place, post in enumerate(posts) if place in near or _has(_MEASURE, post) or _has(_SHEET, post)]


def _runs_of_rolls(posts: Sequence[Post]) -> Iterator[list[int]]:
    run: list[int] = []
    for place in (place for place, post in enumerate(posts) if post.rolls):
        if run and place - run[-1] > _AFTER:
            yield run
            run = []
        run.append(place)
    if run:
        yield run


def _sides(formula: str) -> int | None:
    """Of its first die. Some bots give only a total."""
    expression = dice.parse(formula)
    return expression.terms[0].sides if expression and expression.terms else None


def _has(pattern: re.Pattern[str], post: Post) -> bool:
    return bool(_DIGIT.search(post.text) and pattern.search(post.text.lower()))
