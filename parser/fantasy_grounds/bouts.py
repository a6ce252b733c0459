"""Where fights begin and end. The tracker announces neither, but its count of rounds starts anew."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from parser.fantasy_grounds.lines import Line, Told

LULL = 40  # entries with no combat in them

_TRACKED = frozenset({Told.ROUND, Told.TURN, Told.INITIATIVE})
_ROLLED = frozenset({Told.ATTACK_ROLL, Told.DAMAGE_ROLL})
_LANDED = frozenset({Told.ATTACK, Told.DAMAGE})
_COMBAT = _TRACKED | _ROLLED | _LANDED | {Told.DEATH_SAVE}
_AFTERMATH = frozenset({Told.HEALING, Told.TEMP_HP, Told.STABLE, Told.STRANGE})


def bouts(lines: Sequence[Line]) -> Iterator[range]:
    """The places of each fight's lines. Empty rounds and trial rolls at nobody are a GM's preparation."""
    for resting, run in groupby(range(len(lines)), key=lambda place: lines[place].told is Told.RESPITE):
        places = list(run)
        groups = [] if resting else _cut(lines, [place for place in places if lines[place].told in _COMBAT])
        for group, later in pairwise([*groups, [places[-1] + 1]]):
            told = {lines[place].told for place in group}
            if told & _LANDED or (told & _ROLLED and told & _TRACKED):
                tail = range(group[-1] + 1, min(later[0], group[-1] + LULL))
                last = max((place for place in tail if _is_aftermath(lines[place])), default=group[-1])
                yield range(group[0], last + 1)


def _is_aftermath(line: Line) -> bool:
    return line.told in _AFTERMATH or any(roll.verified is False for roll in line.post.rolls)


def _cut(lines: Sequence[Line], places: list[int]) -> list[list[int]]:
    """Within a round that the next one follows, no pause ends a fight: a table may go on a week later."""
    groups: list[list[int]] = []
    for number, stretch, following in _rounds(lines, places):
        goes_on = number is not None and following == number + 1
        starts = set() if goes_on else set(_fresh_starts(lines, stretch))
        if not starts and number is not None and following is not None and following <= number:
            starts = set(_unmarked_start(lines, stretch, following))
        for place in stretch:
            restarts = lines[place].told is Told.ROUND and lines[place].number <= _last_round(lines, groups)
            if not groups or place in starts or restarts:
                groups.append([])
            groups[-1].append(place)
    return groups


def _rounds(lines: Sequence[Line], places: list[int]) -> Iterator[tuple[int | None, list[int], int | None]]:
    """Each stretch from one `[ROUND]` to the next, between the numbers of the two."""
    number, stretch = None, list[int]()
    for place in places:
        if lines[place].told is Told.ROUND:
            yield number, stretch, lines[place].number
            number, stretch = lines[place].number, []
        stretch.append(place)
    yield number, stretch, None


def _last_round(lines: Sequence[Line], groups: list[list[int]]) -> int:
    earlier = reversed(groups[-1]) if groups else ()
    return next((lines[place].number for place in earlier if lines[place].told is Told.ROUND), -1)


def _fresh_starts(lines: Sequence[Line], stretch: list[int]) -> Iterator[int]:
    """A lull, a new session, or initiative rolled once a fight is well under way."""
    under_way = bool(stretch) and lines[stretch[0]].told is Told.ROUND and lines[stretch[0]].number > 1
    has_initiative = bool(stretch) and lines[stretch[0]].told is Told.INITIATIVE
    for before, place in pairwise(stretch):
        line = lines[place]
        apart = place - before > LULL or line.post.time != lines[before].post.time
        if apart or (under_way and line.told is Told.INITIATIVE):
            under_way = has_initiative = False
            yield place
        has_initiative |= line.told is Told.INITIATIVE
        under_way |= has_initiative and line.told in _LANDED


def _unmarked_start(lines: Sequence[Line], stretch: list[int], following: int) -> Iterator[int]:
    """Round 1 is seldom announced. With no other sign of it, it begins after the longest pause."""
    if following > 1 and len(stretch) > 1:
        yield max(pairwise(stretch), key=lambda pair: pair[1] - pair[0])[1]


def turn_order(lines: Sequence[Line]) -> list[str]:
    """The tracker's final order, with those who dropped out of it where they last stood."""
    rounds = [list(dict.fromkeys(line.name for line in run if line.told is Told.TURN)) for run in _by_round(lines)]
    order: list[str] = []
    placed: set[str] = set()
    for names in reversed(rounds):
        for before, name in pairwise(["", *names]):
            if name not in placed:
                placed.add(name)
                order.insert(order.index(before) + 1 if before else 0, name)
    rolled = sorted((line for line in lines if line.told is Told.INITIATIVE), key=lambda line: -line.number)
    return list(dict.fromkeys([*order, *(line.name for line in rolled)]))


def _by_round(lines: Sequence[Line]) -> Iterator[Iterator[Line]]:
    return (run for _, run in groupby(lines, key=lambda line: line.told is Told.ROUND))
