"""Vanished posts that held an action or a roll, and whether the same attempt was then rolled again."""

from collections.abc import Iterator, Mapping, Sequence

from domain.events import ActionDeclared, Doubt, Event, GrantMade, InitiativeRolled, Mark, RollMade
from domain.events.history import PostDeleted, Stage
from domain.record import Kept, Record, numbered_by_line
from parser.history.telling import Deed, Telling, witness

_TWO_DICE = frozenset({Mark.ADVANTAGE, Mark.DISADVANTAGE})
_OF_SUBSTANCE = frozenset({Doubt.ACTOR, Doubt.KIND})


def deletions(
    record: Record, posts: Mapping[str, Kept], places: Mapping[str, int], then: Telling
) -> Iterator[tuple[Deed, PostDeleted]]:
    """Each with its first deed. A declaration and the bot's answer to it are one deletion."""
    vanished = {post: kept for post, kept in posts.items() if kept.missing_from}
    gms = {posts[event.post].post.author for event in then.events if event.by_gm}
    told: set[str] = set()
    for post in vanished:
        if post in told or not (deeds := then.deeds(post)):
            continue
        rolls = [roll for action in then.actions(post) for roll in then.rolls_for(action)]
        rolls = rolls or [deed for deed in deeds if isinstance(deed, RollMade)]
        lost = [roll for roll in rolls if roll.post in vanished or roll.asked_in == post]
        gone = {one: vanished[one] for one in (post, *(roll.post for roll in lost)) if one in vanished}
        told.update(gone)
        again, unless = _rolled_again(lost[0], then, vanished) if lost else (None, None)
        if again and _gm_spoke_between(lost[0], again, record.ever, places, gms):
            unless = "gm-call"
        # Where only the bot's answer is gone, someone with power over the channel removed it.
        if deeds[0].by_gm or vanished[post].post.by_bot:
            unless = "who-deleted"
        yield (
            deeds[0],
            PostDeleted(
                fight=None,
                post=again.post if again else "",
                quote=again.quote if again else "",
                actor=deeds[0].actor,
                deleted="" if numbered_by_line(record.header) else post,
                had_roll=bool(lost) or any(isinstance(deed, InitiativeRolled) for deed in deeds),
                rolled_again=bool(again),
                unless=unless if again else "who-deleted",
                witnesses=tuple(
                    witness(Stage.VANISHED, kept, kept.versions[-1], record.copies_with(kept)[-1])
                    for kept in gone.values()
                ),
            ),
        )


def _rolled_again(lost: RollMade, then: Telling, vanished: Mapping[str, Kept]) -> tuple[RollMade | None, str | None]:
    """The next roll for the same attempt that still stands, before anyone else acts, and what might excuse it."""
    first, unless = then.aim_of(lost), None
    for event in then.after(lost):
        if isinstance(event, ActionDeclared) and event.actor != lost.actor:
            break
        if isinstance(event, GrantMade):
            unless = "gm-call"
        if isinstance(event, RollMade) and event.actor == lost.actor and event.post not in vanished:
            second = then.aim_of(event)
            if event.roll.expression == lost.roll.expression and _is_same_attempt(first, second):
                return event, unless or _excuse(lost, event, first, second)
    return None, None


def _gm_spoke_between(
    lost: RollMade, again: RollMade, ever: Sequence[Kept], places: Mapping[str, int], gms: set[str]
) -> bool:
    """A call to roll again may be in any words. Where no GM is known, anyone else may be one."""
    between = (kept.post for kept in ever[places[lost.post] + 1 : places[again.post]])
    roller = ever[places[lost.asked_in or lost.post]].post.author
    others = (post for post in between if post.author != roller and not post.by_bot)
    return any(post.by_gm or post.author in gms or not gms for post in others)


def _is_same_attempt(first: ActionDeclared | None, second: ActionDeclared | None) -> bool:
    if not first or not second:
        return first is second
    return (first.kind, first.targets, first.ability) == (second.kind, second.targets, second.ability)


def _excuse(lost: RollMade, again: RollMade, first: ActionDeclared | None, second: ActionDeclared | None) -> str | None:
    if (lost.roll.total, lost.roll.success) == (again.roll.total, again.roll.success):
        return "who-deleted"  # a post sent twice gains nothing
    if not first or not second:
        return "reading"
    read: tuple[Event, ...] = (lost, again, first, second)
    if any(_OF_SUBSTANCE.intersection(event.doubts) for event in read):
        return "reading"
    return "gm-call" if _TWO_DICE.intersection((*first.marks, *second.marks)) else None
