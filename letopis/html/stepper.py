"""What the stepper shows at each step, already in words: its script only puts them in place."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.events import Life
from letopis.formats.phrases import figure
from letopis.html.battle_map import BattleMap, token_transforms
from letopis.html.course import Course
from letopis.messages import Catalogue
from projections.timeline import Standing


class Bar(NamedTuple):
    """The script takes these fields in this order."""

    hp: str
    fill: int  # per cent
    state: str  # classes of the style sheet
    note: str
    token: str  # its transform on the map; empty if it is not there


class Stepper:
    def __init__(self, course: Course, battle_map: BattleMap | None, say: Catalogue) -> None:
        self._map, self._say = battle_map, say
        self._peaks = [max(one.hp or 0 for one in own if one) for own in zip(*course.standings, strict=True)]
        bars = {row: self._bars(row) for row in set(course.standings)}
        numbers: dict[Bar, int] = {}
        steps = [[numbers.setdefault(bar, len(numbers)) for bar in bars[row]] for row in course.standings]
        self.last = bars[course.standings[-1]]
        self.data = {"bars": list(numbers), "steps": steps, "rounds": [frame.round for frame in course.frames]}

    def _bars(self, standings: Sequence[Standing | None]) -> list[Bar]:
        tokens = token_transforms(standings)
        absent = Bar("—", 0, "absent", self._say("html.not-joined"), "")
        return [
            self._bar(one, self._peaks[index], tokens.get(index, "")) if one else absent
            for index, one in enumerate(standings)
        ]

    def _bar(self, one: Standing, peak: int, token: str) -> Bar:
        hp = "?" if one.hp is None and one.max_hp is None else f"{figure(one.hp)}/{figure(one.max_hp)}"
        fill = min(100, round(100 * (one.hp or 0) / (one.max_hp or peak or 1)))
        state = "out" if one.life is not Life.UP else "unknown" if one.hp is None else "low" if fill <= 34 else "up"
        notes = [
            self._say("html.temp-hp", count=one.temp_hp) if one.temp_hp else "",
            self._say(f"life.{one.life}") if one.life is not Life.UP else self._say("html.left") if one.left else "",
            self._map.name(one.cell) + "?" * one.astray if self._map and one.cell else "",
        ]
        return Bar(hp, fill, state + " astray" * one.astray, ", ".join(filter(None, notes)), token)
