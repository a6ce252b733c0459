"""On a busy server, most lines are other people's talk. The stages look a few lines ahead, and it would blind them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container

from domain.posts import Mode
from parser.chat.life_talk import LIVES
from parser.chat.lines import Line
from parser.roster import Person
from parser.text import Text

# What may bear on a fight, whoever says it.
_TELLING = frozenset(
    {"hp", "damage", "full", "sheet", "hurt", "dodge", "heal", "first-aid", "potion", "flee", "yield", *LIVES}
    | {"initiative", "order", "round", "end", "grant", "time-skip", "takeback", "success", "failure"}
)
# Narration may come from a GM whom nothing shows to be one.
_NARRATING = _TELLING | {"strike", "miss", "unharmed"}
_NEAR = 600  # lines from someone's roll within which they are no bystander
_FEWEST = 100  # lines of talk that make a log a busy one, if they are also a third of it
# After so many lines of talk without a roll, more of it is let through: a long lull must still part two fights.
_LULL = range(300, 550)


def without_bystanders(lines: list[Line], before_gaps: Container[str | None]) -> list[Line]:
    rolls: defaultdict[Person | None, list[int]] = defaultdict(list)
    for place, line in enumerate(lines):
        if line.person and _is_a_roll(line):
            rolls[line.person].append(place)
    kept: list[Line] = []
    talk = since_a_roll = 0
    for place, line in enumerate(lines):
        if _is_a_roll(line):
            since_a_roll = 0
        elif not _is_near(rolls.get(line.person), place) and _is_talk(line) and line.post.id not in before_gaps:
            talk, since_a_roll = talk + 1, since_a_roll + 1
            if since_a_roll not in _LULL:
                continue
        kept.append(line)
    return kept if talk >= max(_FEWEST, len(lines) / 3) else lines


def _is_a_roll(line: Line) -> bool:
    return bool(line.throws) or line.mode in (Mode.TRY, Mode.ROLL)


def _is_near(places: list[int] | None, place: int) -> bool:
    if not places or places[-1] < place - _NEAR:
        return False
    return places[bisect_left(places, place - _NEAR)] <= place + _NEAR


def _is_talk(line: Line) -> bool:
    if line.by_gm or "/" in line.quote:
        return False
    telling = _NARRATING if line.mode in (Mode.DO, Mode.PROSE) else _TELLING
    return not (line.may_say(telling) and Text(line.quote, line.vocabulary).any(*telling))
