"""What changed between one cast and the next: in words, and taken back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict

from domain.cast import Cast, Character, House
from domain.errors import Refusal
from letopis import rulebook
from letopis.messages import Catalogue

_LISTS = ("gm", "dice_bots", "disabled_rules")
_WORDED = ("rules", "default_hp", "hp", "start_hp", "side", "traits", "player")


class Point(NamedTuple):
    """One thing that a cast may say, and that can change without the rest."""

    section: str  # "cast", "house" or "character"
    key: str
    character: str = ""
    item: str = ""  # one name of a list


def undone(casts: Sequence[Cast], number: int) -> Cast:
    """The last of `casts` without change `number`, which led from `casts[number - 1]` to `casts[number]`."""
    if not can_undo(casts, number):
        raise Refusal("casting-changed-since")
    if casts[number] == casts[-1]:
        return casts[number - 1]
    points = _points(casts[-1]) | {point: old for point, old, _ in _differences(casts[number - 1], casts[number])}
    return _cast({point: value for point, value in points.items() if value is not None})


def can_undo(casts: Sequence[Cast], number: int) -> bool:
    """Whether all that the change said still stands."""
    if not 0 < number < len(casts):
        return False
    now = _points(casts[-1])
    return all(now.get(point) == new for point, _, new in _differences(casts[number - 1], casts[number]))


def in_words(before: Cast, after: Cast, say: Catalogue) -> list[str]:
    words = dict.fromkeys(_worded(point, new, say) for point, _, new in _differences(before, after))
    return list(words) or [say("casting.reordered")]


def _worded(point: Point, value: Any, say: Catalogue) -> str:
    state = "off" if value is None else "on"
    if point.key == "disabled_rules" and point.item in rulebook.rules():
        return say(f"casting.{point.key}.{state}", item=rulebook.find(point.item).title[say.language])
    if point.key == "rules" and value:
        value = say(f"web.examples.{value}.name")
    if point.item or point.key in (*_WORDED, "name"):
        shown = ", ".join(value) if isinstance(value, tuple) else value
        return say(f"casting.{point.key}.{state}", name=point.character, item=point.item, value=shown)
    return say(f"casting.other.{state}", key=": ".join(filter(None, (point.character, point.key))))


def _differences(before: Cast, after: Cast) -> Iterator[tuple[Point, Any, Any]]:
    old, new = _points(before), _points(after)
    return ((point, old.get(point), new.get(point)) for point in new | old if old.get(point) != new.get(point))


def _points(cast: Cast) -> dict[Point, Any]:
    general = {key: value for key, value in asdict(cast).items() if key not in ("house", "character")}
    points = _points_in("cast", general) | _points_in("house", asdict(cast.house))
    for character in cast.character:
        said = _points_in("character", asdict(character) | {"name": None}, character.name)
        points |= said or {Point("character", "name", character.name): character.name}
    return points


def _points_in(section: str, values: dict[str, Any], character: str = "") -> dict[Point, Any]:
    points: dict[Point, Any] = {}
    for key, value in values.items():
        if key in (*_LISTS, "aliases"):
            points |= {Point(section, key, character, item): True for item in value if item}
        elif value not in (None, ()):
            points[Point(section, key, character)] = value
    return points


def _cast(points: dict[Point, Any]) -> Cast:
    tables: defaultdict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    for point, value in points.items():
        table = tables[point.section, point.character]
        table[point.key] = (*table.get(point.key, ()), point.item) if point.item else value
    general, house = tables.pop(("cast", ""), {}), tables.pop(("house", ""), {})
    for (_, name), table in tables.items():
        table["name"] = name
    characters = tuple(Character(**table) for table in tables.values())
    return Cast(**general, house=House(**house), character=characters)
