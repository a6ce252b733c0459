"""Making rulings. Each function checks what it is given against the thread, and returns the rulings to note on it."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import TypedDict

from domain.errors import Refusal
from domain.rulings import AnyRuling, FindingJudged, RulingWithdrawn, Verdict, withdrawn
from ingest.decode import storable
from letopis.archiving.keeping import amend
from letopis.pipeline import Reading, replayed
from letopis.rulings.applying import keys_by_id
from letopis.store.archive import Archive
from letopis.store.thread import StoredThread
from projections.overlay import subjects

LONGEST = {"by": 200, "reason": 2000}
SHORTEST_ID = 4
MOST_LISTED = 20


class Signature(TypedDict):
    by: str
    reason: str
    at: datetime


def signed(by: str, reason: str) -> Signature:
    words = {"by": storable(by).strip(), "reason": storable(reason).strip()}
    for option, text in words.items():
        if not text:
            raise Refusal("ruling-unsigned")
        if len(text) > LONGEST[option]:
            raise Refusal("ruling-too-long", option=option, most=LONGEST[option])
    return Signature(by=words["by"], reason=words["reason"], at=datetime.now(UTC).replace(microsecond=0))


def rule(archive: Archive, thread_id: str, make: Callable[[Reading], Sequence[AnyRuling]]) -> tuple[Reading, range]:
    """Store the rulings that `make` gives. Returns the thread as they leave it, and their numbers."""

    def change(thread: StoredThread) -> tuple[Reading, range]:
        earlier = len(thread.rulings)
        thread.note(*make(Reading.of(thread, archive)))
        return Reading.of(thread, archive), range(earlier + 1, len(thread.rulings) + 1)

    return amend(archive, thread_id, change)


def verdict_on(reading: Reading, finding_id: str, verdict: Verdict, signature: Signature) -> FindingJudged:
    """The beginning of an id will do."""
    known = list(subjects(replayed(reading), keys_by_id(reading.stored)))
    if not known:
        raise Refusal("ruling-no-findings")
    typed = finding_id.strip().lower()
    found = [pair for pair in known if len(typed) >= SHORTEST_ID and pair[1].id.startswith(typed)]
    if len({finding.id for _, finding in found}) != 1:
        choices = [f"{one.id} ({one.post}, {one.actor}, {one.rule})" for _, one in found or known]
        raise Refusal("ruling-unknown-finding", finding=finding_id, known=some(choices))
    return FindingJudged(verdict=verdict, **found[0][0]._asdict(), **signature)


def withdrawal(reading: Reading, number: str, signature: Signature) -> RulingWithdrawn:
    rulings = reading.stored.rulings
    taken_back = withdrawn(rulings)
    known = [
        str(own)
        for own, ruling in enumerate(rulings, 1)
        if own not in taken_back and not isinstance(ruling, RulingWithdrawn)
    ]
    if not known:
        raise Refusal("ruling-nothing-to-withdraw")
    if bare(number) not in known:
        raise Refusal("ruling-unknown-number", number=number, known=some(known[::-1]))
    return RulingWithdrawn(number=int(bare(number)), **signature)


def whole_number(option: str, typed: str) -> int:
    try:
        return int(typed)
    except ValueError:
        raise Refusal("ruling-not-a-number", option=option, value=typed) from None


def bare(number: str) -> str:
    """Without the signs that people put before the number of a post or a ruling."""
    return number.strip().lstrip("#№> ")


def some(choices: Sequence[str]) -> str:
    return "; ".join([*choices[:MOST_LISTED], *(["…"] if len(choices) > MOST_LISTED else [])])
