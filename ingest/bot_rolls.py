"""Rolls in a messenger, where one is real only because a bot posted it."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Mapping
from itertools import pairwise
from operator import itemgetter

from msgspec.structs import replace

from domain.patterns import lazy
from domain.posts import Mode, Post, Roll, Thread
from ingest.dice_lines import dice_line
from ingest.known_names import opening_name
from ingest.outcomes import TRY, Setting, find_outcomes, loose_outcome, only_outcomes
from ingest.rolls import find_rolls

_LINE = lazy(r"[^\n]+")
_MENTION = lazy(r"@([\w.]+)")
_BEFORE_NAME = " *_>🎲✅❌"
_TRY_COMMAND = lazy(r"(?<!\S)[/!]try\b|^try(?= [а-яё])", re.IGNORECASE)


def with_rolls(thread: Thread, callers: Mapping[str, str] | None = None) -> Thread:
    """Finds the rolls of every post. `callers` has, by post id, who ran the command that a bot answers."""
    authors = {post.id: post.author for post in thread.posts}
    names = set(authors.values())

    after_a_try = {post.id for before, post in pairwise(thread.posts) if _TRY_COMMAND.search(before.text)}

    def rolls_of(post: Post) -> tuple[Roll, ...]:
        if post.rolls:
            return post.rolls
        if post.by_bot:
            answered = authors.get(post.replies_to[0], "") if post.replies_to else ""
            caller = (callers or {}).get(post.id, answered)
            verdicts = loose_outcome(post.text) if post.id in after_a_try else ()
            return bot_rolls(post.text, names, caller) or tuple(
                replace(roll, verified=True, roller=caller) for roll in verdicts
            )
        # Where bots are not marked, this author may be one.
        typed = typed_rolls(post.text, names)
        return typed if thread.marks_rolls else tuple(replace(roll, verified=None) for roll in typed)

    return replace(thread, posts=tuple(replace(post, rolls=rolls_of(post)) for post in thread.posts))


def bot_rolls(text: str, names: Container[str], asked_by: str) -> tuple[Roll, ...]:
    """The dice and outcomes of a bot's post. Each is for whoever it names, or else for `asked_by`."""
    if _TRY_COMMAND.match(text):
        # A bot answers commands and gives none: this is a player speaking through a webhook.
        return typed_rolls(text, names)
    rolls = find_rolls(text) + tuple(_outcomes(text, names, Setting.LAST_WORD))
    if not rolls:
        rolls = tuple(_shifted(roll, start) for start, line in _lines(text, names) for roll in dice_line(line))
    named = [(line.start(), name) for line in _LINE.finditer(text) if (name := _addressee(line[0], names))]
    return tuple(replace(roll, verified=True, roller=_roller(roll, named) or asked_by) for roll in _in_order(rolls))


def typed_rolls(text: str, names: Container[str]) -> tuple[Roll, ...]:
    """What looks like a roll in a player's own post."""
    rolls = find_rolls(text) + tuple(_outcomes(text, names, Setting.MARKED))
    return tuple(replace(roll, verified=False) for roll in _in_order(rolls))


def with_typed_tries(thread: Thread) -> Thread:
    """A /try with its outcome may be typed or pasted anywhere. With no bot to answer, so is «ролл 18» beside it."""
    posts = tuple(map(with_typed_try, thread.posts))
    rolls = [roll for post in posts for roll in post.rolls]
    if any(roll.expression == TRY for roll in rolls) and not any(roll.verified for roll in rolls):
        posts = tuple(map(_with_typed_dice, posts))
    return replace(thread, posts=posts)


def _with_typed_dice(post: Post) -> Post:
    rolls = () if post.rolls or post.by_bot else dice_line(post.text)
    return replace(post, mode=Mode.ROLL, rolls=rolls) if rolls else post


def with_typed_try(post: Post) -> Post:
    if not _TRY_COMMAND.search(post.text) or any(roll.expression == TRY for roll in post.rolls):
        return post
    return replace(post, rolls=tuple(_in_order((*post.rolls, *_outcomes(post.text, (), Setting.MARKED)))))


def _outcomes(text: str, names: Container[str], least: Setting) -> Iterator[Roll]:
    for start, line in _lines(text, names):
        setting = Setting.LAST_WORD if _TRY_COMMAND.search(line) else least
        is_cheer = least is Setting.MARKED and line.endswith(("!", "?", ")")) and line[:1].isalpha()
        found = (() if is_cheer else only_outcomes(line)) or find_outcomes(line, setting)
        for roll in found or (loose_outcome(line) if _TRY_COMMAND.search(line) else ()):
            yield _shifted(roll, start)


def _lines(text: str, names: Container[str]) -> Iterator[tuple[int, str]]:
    """Each line without the name that opens it, and where that rest starts."""
    for line in _LINE.finditer(text):
        rest = line[0].lstrip(_BEFORE_NAME + "@")
        name = opening_name(rest, names)
        rest = rest[len(name) :] if name else line[0]
        yield line.end() - len(rest), rest


def _addressee(line: str, names: Container[str]) -> str:
    if mention := _MENTION.search(line):
        return opening_name(line[mention.start(1) :], names) or mention[1].rstrip(".")
    return opening_name(line.lstrip(_BEFORE_NAME), names)


def _roller(roll: Roll, named: list[tuple[int, str]]) -> str:
    """The last name above the roll, or else the first below it."""
    above = bisect_right(named, _start(roll), key=itemgetter(0))
    return named[max(above - 1, 0)][1] if named else roll.roller


def _shifted(roll: Roll, by: int) -> Roll:
    return replace(roll, span=(roll.span[0] + by, roll.span[1] + by)) if roll.span else roll


def _in_order(rolls: tuple[Roll, ...]) -> list[Roll]:
    return sorted(rolls, key=_start)


def _start(roll: Roll) -> int:
    return roll.span[0] if roll.span else 0
