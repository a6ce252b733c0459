"""Which typed rolls only retell an earlier one."""

import re
from collections.abc import Sequence

from domain import dice
from domain.posts import Mode, Roll
from projections.rolls.entry import Entry

_TRY_COMMAND = re.compile(r"(?<!\S)[/!]try\b", re.IGNORECASE)


def original_of(typed: Entry, earlier: Sequence[Entry]) -> Entry | None:
    """The roll that this one only copies out. Each is copied once, so a second like it is a roll of its own."""
    if typed.is_vouched_for or typed.post.by_bot or not typed.author:
        return None
    before = [one for one in earlier if one.post is not typed.post or one.is_vouched_for]
    if typed.roll.expression:
        # A whole roll is a copy only of one that somebody else posted, or that stands in another thread.
        source, poster = typed.source, typed.post.author
        originals = [one for one in before if one.roll.verified or one.source != source or one.post.author != poster]
    else:
        originals = before if _are_all_known(typed, before) else []
    for real in reversed(originals):
        # Within a thread only the last roll is retold. A post may gather several from a dice thread.
        is_near = real.post is before[-1].post or real.source != typed.source or _is_copied_whole(typed, real)
        if is_near and not real.retyped_in and real.post.secret == typed.post.secret and _copies(typed, real):
            return real
    return None


def _are_all_known(typed: Entry, before: Sequence[Entry]) -> bool:
    """One of a post's several bare figures may match a roll by chance."""
    known = {number for one in before for number in _results(one.roll)}
    return all(roll.total in known for roll in typed.post.rolls if not roll.expression)


def _results(roll: Roll) -> tuple[int | None, ...]:
    return roll.total, *roll.faces[:1]


def _is_copied_whole(typed: Entry, real: Entry) -> bool:
    return real.is_vouched_for and typed.roll.success is None and typed.roll.expression == real.roll.expression


def _copies(typed: Entry, real: Entry) -> bool:
    one, other = typed.roll, real.roll
    if not one.expression:  # "I got 14"
        return bool(other.expression) and one.total is not None and one.total in _results(other)
    is_elsewhere = real.source != typed.source
    if one.success is not None:
        return one.success == other.success and (is_elsewhere or not _is_new_attempt(typed, real))
    # A modifier may be added in the retelling.
    is_same_result = one.total == other.total or one.faces == (other.faces or (other.total,))
    return is_same_result and _dice_of(one) == _dice_of(other)


def _is_new_attempt(typed: Entry, real: Entry) -> bool:
    """Half of all outcomes are alike, so a /try with words of its own is not taken for a copy."""
    post = typed.post
    attempt = _TRY_COMMAND.sub("", real.asked_in.text).strip().casefold() if real.asked_in else ""
    if attempt and attempt in post.text.casefold():
        return False
    is_another_action = typed.made is not None and typed.made.action != (real.made.action if real.made else None)
    return is_another_action or post.mode is Mode.TRY or _TRY_COMMAND.search(post.text) is not None


def _dice_of(roll: Roll) -> list[tuple[int, int]] | str:
    expression = dice.parse(roll.expression)
    return [(term.count, term.sides) for term in expression.terms] if expression else roll.expression
