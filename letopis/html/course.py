"""Each fight of an audit, with its events and its state after each post."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from domain.events import Event
from letopis.audited import Audit
from letopis.pipeline import Reading
from letopis.report import Fight
from projections.results import Tally
from projections.timeline import Frame, Standing, timeline


@dataclass(frozen=True)
class Course:
    number: int  # from 1
    fight: Fight
    tallies: tuple[Tally, ...]
    events: list[Event]
    frames: list[Frame]
    standings: list[tuple[Standing | None, ...]]  # for each frame, one for each of `fight.combatants`


def courses(audit: Audit, places: dict[str, int], only_fight: int | None) -> Iterator[Course]:
    last = places[audit.report.at] if audit.report.at else len(places)

    def by_fight(events: Iterable[Event]) -> dict[int | None, list[Event]]:
        grouped = defaultdict(list)
        for event in events:
            if places.get(event.post, 0) <= last:
                grouped[event.fight].append(event)
        return grouped

    # A report for sharing lacks the hidden rolls, and the fold needs them. Only figures are taken from these events.
    whole = by_fight(Reading.of(audit.reading.stored).events)
    shown = by_fight(audit.reading.events)
    for number, (fight, result) in enumerate(zip(audit.report.fights, audit.replay.fights, strict=True), 1):
        if only_fight in (None, number):
            frames = timeline(whole[result.number], places, audit.reading.cast.house)
            standings = [tuple(map(frame.fighters.get, frames[-1].fighters)) for frame in frames]
            yield Course(number, fight, result.tallies, shown[result.number], frames, standings)
