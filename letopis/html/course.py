"""A fight of an audit, with its events and its state after each post."""

from dataclasses import dataclass

from domain.events import Event
from letopis.html.layout import Layout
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


def course_of(layout: Layout, number: int) -> Course:
    audit = layout.audit
    fight, result = audit.report.fights[number - 1], audit.replay.fights[number - 1]
    frames = timeline(layout.all_events[result.number], layout.places, audit.reading.cast.house)
    standings = [tuple(map(frame.fighters.get, frames[-1].fighters)) for frame in frames]
    return Course(number, fight, result.tallies, layout.shown_events[result.number], frames, standings)
