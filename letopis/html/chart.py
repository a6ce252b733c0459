"""The HP chart: a lane for each fighter, so that it needs no colour key and holds any number of them.

Positions are percentages of a lane. The page stretches the lines and leaves marks and figures their size.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from typing import NamedTuple

from domain.events import Life
from letopis.formats.phrases import level_label, rule_title
from letopis.html.course import Course
from letopis.messages import Catalogue
from projections.timeline import Standing

FIGURE_ROOM = 4  # what a figure takes of a wide lane
FIGURE_ROOM_ON_A_PHONE = 10
ROUND_ROOM = 7
MARK_WIDTH = 13  # in pixels


class Label(NamedTuple):
    x: float
    y: float
    text: str


class Sign(NamedTuple):
    x: float
    shape: str
    title: str
    address: str
    shift: int = 0  # in pixels, where several share a post


@dataclass
class Lane:
    name: str
    line: str = ""
    area: str = ""
    unknown: list[tuple[float, float]] = field(default_factory=list)  # stretches without a figure
    start: Label | None = None
    figures: list[Label] = field(default_factory=list)
    figures_on_a_phone: list[Label] = field(default_factory=list)
    falls: list[Sign] = field(default_factory=list)
    findings: list[Sign] = field(default_factory=list)


class Chart:
    def __init__(self, course: Course, places: Mapping[str, int], say: Catalogue) -> None:
        self._course, self._places, self._say = course, places, say
        self._steps = [frame.place for frame in course.frames]
        self.lanes = [self._lane(index, one.name) for index, one in enumerate(course.fight.combatants)]
        self.rounds = self._rounds()
        self._mark_findings()
        self.shapes = list(dict.fromkeys(sign.shape for lane in self.lanes for sign in (*lane.falls, *lane.findings)))

    def _x(self, step: int) -> float:
        """Step -1 is the time before the first post."""
        return round(100 * (step + 1) / (len(self._steps) + 1), 2)

    def _step_of(self, post: str) -> int:
        return min(bisect_left(self._steps, self._places.get(post, 0)), len(self._steps) - 1)

    def _lane(self, index: int, name: str) -> Lane:
        standings = [row[index] for row in self._course.standings]
        lane = Lane(name, falls=list(self._falls(standings, name)))
        values = _restated(standings)
        if not self._course.frames[min(values) + 1].round:  # was there from the start, whenever they first spoke
            values = dict.fromkeys(range(-1, min(values)), values[min(values)]) | values
        top = max(1, self._course.fight.combatants[index].max_hp or 0, *(hp or 0 for hp in values.values()))
        for known, run in groupby(values, key=lambda step: values[step] is not None):
            steps = list(run)
            start, end = self._x(steps[0]), self._x(steps[-1] + 1)
            if not known:
                lane.unknown.append((start, end))
                continue
            changes = [(next(same), hp or 0) for hp, same in groupby(steps, key=values.__getitem__)]
            points = [Label(self._x(step), round(100 - 100 * hp / top, 1), str(hp)) for step, hp in changes]
            line = f"M{start} {points[0].y}" + "".join(f"H{x}V{y}" for x, y, _ in points[1:]) + f"H{end}"
            lane.line += line
            lane.area += f"{line}V100H{start}Z"
            if steps[0] == min(values):
                lane.start = points.pop(0)
            lane.figures += [point for point in points if point.text != "0"]
        lane.figures = _spaced(sorted([*lane.figures, *self._bare_changes(name)]), FIGURE_ROOM)
        lane.figures_on_a_phone = _spaced(lane.figures, FIGURE_ROOM_ON_A_PHONE)
        return lane

    def _bare_changes(self, name: str) -> list[Label]:
        """Where HP is unknown, the running sum of the changes is all there is to draw."""
        sums = Counter[int]()
        for change in self._course.fight.hp_changes:
            if change.name == name and change.hp is None:
                sums[self._step_of(change.post)] += change.change
        steps = sorted(sums)
        totals = accumulate(sums[step] for step in steps)
        return [Label(self._x(step), 65, signed(total)) for step, total in zip(steps, totals, strict=True)]

    def _falls(self, standings: Sequence[Standing | None], name: str) -> Iterator[Sign]:
        before = Life.UP
        for step, one in enumerate(standings):
            life = one.life if one else before
            if life is not before and (before is Life.UP or life is Life.DEAD):
                title = f"{name}: {self._say(f'life.{life}')}"
                address = f"#{post_anchor(self._course.number, self._steps[step])}"
                yield Sign(self._x(step), "dead" if life is Life.DEAD else "down", title, address)
            before = life

    def _rounds(self) -> list[Label]:
        numbers = [frame.round for frame in self._course.frames]
        starts = ((number, next(steps)) for number, steps in groupby(range(len(numbers)), key=numbers.__getitem__))
        return _spaced([Label(self._x(step), 0, str(number)) for number, step in starts if number], ROUND_ROOM)

    def _mark_findings(self) -> None:
        lanes = {lane.name: lane for lane in self.lanes}
        others = Lane(self._say("html.others"))
        crowd = Counter[tuple[int, float]]()
        for finding in self._course.fight.findings:
            lane, x = lanes.get(finding.actor, others), self._x(self._step_of(finding.post))
            title = f"{level_label(finding, self._say)}: {rule_title(finding.rule, self._say)}"
            shift = crowd[id(lane), x] * MARK_WIDTH * (-1 if x > 50 else 1)
            crowd[id(lane), x] += 1
            lane.findings.append(Sign(x, finding.counts_as or "dismissed", title, f"#finding-{finding.id}", shift))
        if others.findings:
            self.lanes.append(others)


def post_anchor(fight: int, place: int) -> str:
    return f"f{fight}-{place}"


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−")


def _restated(standings: Sequence[Standing | None]) -> dict[int, int | None]:
    """HP by step. A maximum that is learnt late corrects the earlier figures, as in the ledger: it is no healing."""
    start = standings[-1].start_hp if standings[-1] else None
    values: dict[int, int | None] = {}
    for step, one in enumerate(standings):
        if one:
            if not values:
                values[step - 1] = start
            shift = 0 if start is None or one.start_hp is None else start - one.start_hp
            values[step] = None if one.hp is None else max(0, one.hp + shift)
    return values


def _spaced(labels: Sequence[Label], room: float) -> list[Label]:
    """Those that fit. The last matters most."""
    kept: list[Label] = []
    for label in labels:
        if not kept or label.x - kept[-1].x >= room:
            kept.append(label)
        elif label is labels[-1]:
            kept[-1] = label
    return kept
