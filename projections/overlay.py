"""What rulings do to findings. A verdict is laid over one, and a correction accuses nobody by itself."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from domain.events import Doubt
from domain.findings import Level
from domain.rulings import FindingJudged
from projections.results import Finding, Replay, Tally


class Subject(NamedTuple):
    """What a verdict hangs on."""

    rule: str
    post: str  # its key
    actor: str
    occurrence: int


def subjects(replay: Replay, keys: Mapping[str, str]) -> Iterator[tuple[Subject, Finding]]:
    """`keys` gives each post's key by its id."""
    seen: Counter[tuple[str, str, str]] = Counter()
    for finding in (*(finding for fight in replay.fights for finding in fight.findings), *replay.findings):
        alike = finding.rule, keys.get(finding.post, finding.post), finding.actor
        seen[alike] += 1
        yield Subject(*alike, seen[alike]), finding


def with_verdicts(replay: Replay, keys: Mapping[str, str], verdicts: Mapping[int, FindingJudged]) -> Replay:
    numbers = {Subject(one.rule, one.post, one.actor, one.occurrence): number for number, one in verdicts.items()}
    return _changed(replay, keys, lambda subject, finding: replace(finding, ruling=numbers.get(subject)))


def without_new_accusations(corrected: Replay, as_read: Replay, keys: Mapping[str, str]) -> Replay:
    """The table played on without knowing of a correction, so a violation that only it brings is a question.

    A finding that waited only for the meaning of an unread line has now got its answer.
    """
    grounded = {
        subject
        for subject, finding in subjects(as_read, keys)
        if finding.level is Level.VIOLATION or finding.settled_by == "unread"
    }

    def softened(subject: Subject, finding: Finding) -> Finding:
        if finding.level is Level.VIOLATION and subject not in grounded:
            return replace(finding, level=Level.QUESTION, settled_by="correction")
        return finding

    return _changed(_with_new_falls_doubted(corrected, as_read), keys, softened)


def _with_new_falls_doubted(corrected: Replay, as_read: Replay) -> Replay:
    """A temporary death is held against a character in the campaign's other threads too."""
    known = {(fight.number, tally.name) for fight in as_read.fights for tally in fight.tallies if tally.fall}

    def doubted(number: int | None, tally: Tally) -> Tally:
        is_new = (number, tally.name) not in known
        return replace(tally, fall=replace(tally.fall, doubts=(Doubt.KIND,))) if tally.fall and is_new else tally

    fights = (replace(one, tallies=tuple(doubted(one.number, t) for t in one.tallies)) for one in corrected.fights)
    return replace(corrected, fights=tuple(fights))


def _changed(replay: Replay, keys: Mapping[str, str], change: Callable[[Subject, Finding], Finding]) -> Replay:
    changed = (change(subject, finding) for subject, finding in subjects(replay, keys))
    fights = tuple(replace(fight, findings=tuple(next(changed) for _ in fight.findings)) for fight in replay.fights)
    return replace(replay, fights=fights, findings=tuple(changed))
