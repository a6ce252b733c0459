"""How a fight stood after each of its posts: what a replay that stopped there would show."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from domain.cast import House
from domain.events import Event, FightBegan, FightEnded, Life
from domain.events.history import Hindsight
from domain.fight import Fight
from domain.openclose.field import Field
from domain.openclose.fight import OpenCloseFight
from domain.openclose.grid import Cell
from domain.rulebooks import begin_fight


class Standing(Struct, frozen=True, kw_only=True, gc=False):
    hp: int | None
    start_hp: int | None
    max_hp: int | None
    temp_hp: int
    life: Life
    left: bool
    side: int | None
    cell: Cell | None
    astray: bool  # may have left that cell


class Frame(Struct, frozen=True, kw_only=True):
    place: int  # of its post in the thread
    round: int
    fighters: dict[str, Standing]  # those who have joined so far
    walls: frozenset[frozenset[Cell]]


def timeline(events: Sequence[Event], places: Mapping[str, int], house: House) -> list[Frame]:
    """`events` are one fight's, in the reading's order. `places` gives each post's position in the thread.

    It is one pass, except where a reading puts a post's event before those of earlier posts, as it does with a late
    initiative roll. That event rewrites the past, so the fold starts again.
    """
    played = list(_played(events))
    by_place = defaultdict(list)
    for index, event in enumerate(played):
        by_place[places.get(event.post, 0)].append(index)
    frames, known = [], list[int]()
    fight: Fight | None = None
    for place, fresh in sorted(by_place.items()):
        rewrites = bool(known) and fresh[0] < known[-1]
        known += fresh
        if rewrites:
            known.sort()
            fight, fresh = None, known
        for index in fresh:
            fight = _after(played[index], fight, house)
        if fight:
            frames.append(_frame(place, fight))
    return frames


def _played(events: Sequence[Event]) -> Iterator[Event]:
    for event in events:
        if not isinstance(event, Hindsight):
            yield event
        if isinstance(event, FightEnded):
            return


def _after(event: Event, fight: Fight | None, house: House) -> Fight | None:
    if isinstance(event, FightBegan):
        return begin_fight(event, house)
    if fight:
        fight.reach(event)
        fight.apply(event)
    return fight


def _frame(place: int, fight: Fight) -> Frame:
    field, sides = (fight.field, fight.sides) if isinstance(fight, OpenCloseFight) else (Field(), {})
    fighters = {
        name: Standing(
            hp=one.hp,
            start_hp=one.start_hp,
            max_hp=one.max_hp,
            temp_hp=one.temp_hp,
            life=one.life,
            left=one.left,
            side=sides.get(name),
            cell=field.cells.get(name),
            astray=name in field.astray,
        )
        for name, one in fight.combatants.items()
    }
    return Frame(place=place, round=fight.rounds, fighters=fighters, walls=frozenset(field.walls))
