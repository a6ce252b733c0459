"""How a fight stands where the log stops."""

from collections.abc import Iterator
from typing import Literal

from domain.chat.fight import TryFight
from domain.events import ActionDeclared, ExitClaimed, FightEnded, InitiativeRolled, OrderStated
from domain.posts import Mode
from letopis.explaining.answers import Standing
from letopis.explaining.fights import Bout
from parser.text import Text
from parser.vocabulary import vocabulary
from projections.dues import Dues, dues, is_decided

LULL = 40  # posts with nothing of a fight, after which the log has left it

Status = Literal["running", "decided", "left", "ended"]


def standing_of(bout: Bout) -> Standing:
    status = _status(bout)
    due = dues(bout.fold)
    if status != "running":
        # The dying go on making saves when the last blow has been struck.
        saves = tuple(one for one in due.owed if one.what == "death-save" and status == "decided")
        due = Dues(round=bout.result.rounds, owed=saves)
    return Standing(
        fight=bout.number,
        status=status,
        last_post=bout.result.last_post,
        round=due.round,
        turn=due.turn,
        waiting=due.waiting,
        owed=tuple(map(bout.without_secret_tally, due.owed)),
        combatants=tuple(map(bout.combatant, bout.result.combatants)),
        caveats=(*(_caveats(bout) if status == "running" else ()), *bout.caveats()),
    )


def _status(bout: Bout) -> Status:
    """A reading closes every fight at the end of the log, so that alone shows nothing."""
    inquiry, last = bout.inquiry, bout.events[-1]
    is_said = isinstance(last, FightEnded) and not last.inferred and (last.quote or bout.result.rules == "openclose")
    if is_said or _end_is_called(bout):
        return "ended"
    if is_decided(bout.fold) or _has_got_away(bout):
        return "decided"
    place = inquiry.places.get(bout.result.last_post, 0)
    fight_again = any(
        inquiry.places.get(other.result.first_post, 0) >= place
        and any(one.name in bout.fold.combatants for one in other.result.combatants)
        for other in inquiry.bouts[bout.number :]
    )
    return "left" if fight_again or len(inquiry.places) - 1 - place > LULL else "running"


def _has_got_away(bout: Bout) -> bool:
    """The last deed is the exit of a side's only fighter, and nothing was found against it."""
    last = next((one for one in reversed(bout.events) if isinstance(one, ActionDeclared | ExitClaimed)), None)
    if not isinstance(last, ExitClaimed) or bout.fold.combatants[last.actor].left:
        return False
    return not any(
        one.rule == "early-exit" and one.post == last.post and one.counts_as for one in bout.reported.findings
    )


def _end_is_called(bout: Bout) -> bool:
    """In the post of the last action, or soon after it."""
    inquiry = bout.inquiry
    acted = next((event for event in reversed(bout.events) if isinstance(event, ActionDeclared)), bout.events[0])
    start, stop = inquiry.places.get(acted.post, 0), inquiry.places.get(bout.result.last_post, 0) + LULL
    posts = inquiry.whole.reading.thread.posts[start:stop]
    words = vocabulary("grammar", "table")
    return any(Text(post.text, words).states("end") for post in posts if post.mode not in (Mode.TRY, Mode.ROLL))


def _caveats(bout: Bout) -> Iterator[str]:
    say, fold = bout.inquiry.say, bout.fold
    places = bout.inquiry.places
    for gap in bout.inquiry.shown.report.gaps:
        if gap.after is None or places.get(gap.after, 0) >= places.get(bout.result.last_post, 0):
            yield gap.reason
    if bout.result.rules is None:
        yield say("explain.caveats.no-turns")
    is_ordered = any(isinstance(event, InitiativeRolled | OrderStated) for event in bout.events)
    if (isinstance(fold, TryFight) and not fold.turns.order.settled) or (
        bout.result.rules == "dnd5e" and not is_ordered
    ):
        yield say("explain.caveats.order-guessed")
    if bout.result.rules == "dnd5e":
        yield say("explain.caveats.other-saves")
    if bout.round_is_open:
        yield say("explain.caveats.round-open")
