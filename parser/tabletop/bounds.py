"""Where fights begin and end. Nothing in the chat says so: new initiative and long lulls do."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import pairwise, takewhile
from statistics import median_low

from parser.tabletop.deeds import Deed, Purpose

LULL = timedelta(minutes=45)
LULL_IN_USUAL_PAUSES = 20  # for a table that plays by post
LULL_IN_ROLLS = 30
AMBUSH = timedelta(minutes=10)
BLOWS_IN_AN_AMBUSH = 4
ENOUGH_ATTACKS = 3
ENOUGH_BARE_ATTACKS = 4


def fights_in(deeds: Sequence[Deed]) -> Iterator[range]:
    """The places of each fight's deeds, from its first combat roll to its last."""
    pauses = [pause for earlier, later in pairwise(deeds) if (pause := _pause(earlier, later))]
    lull = max(LULL, median_low(pauses) * LULL_IN_USUAL_PAUSES) if len(pauses) > ENOUGH_ATTACKS else LULL
    places = [place for place, deed in enumerate(deeds) if deed.is_combat]
    combat = [deeds[place] for place in places]
    starts = [0]
    for at in range(1, len(places)):
        quiet = _pause(combat[at - 1], combat[at]) > lull or places[at] - places[at - 1] > LULL_IN_ROLLS
        opens_a_run = combat[at].is_initiative and not combat[at - 1].is_initiative
        if quiet or (opens_a_run and _starts_afresh(combat[starts[-1] : at], _initiative_run(combat, at))):
            starts.append(at)
    for start, end in pairwise([*starts, len(places)]):
        if _is_a_fight(combat[start:end]):
            yield range(places[start], places[end - 1] + 1)


def _pause(earlier: Deed, later: Deed) -> timedelta:
    first, second = earlier.post.time, later.post.time
    return second.replace(tzinfo=None) - first.replace(tzinfo=None) if first and second else timedelta()


def _initiative_run(combat: Sequence[Deed], start: int) -> list[Deed]:
    return list(takewhile(lambda deed: deed.is_initiative, (combat[at] for at in range(start, len(combat)))))


def _starts_afresh(so_far: Sequence[Deed], run: Sequence[Deed]) -> bool:
    """Newcomers roll into a fight under way. When most players roll again, it is a new one."""
    rolled = [deed for deed in so_far if deed.is_initiative]
    if not rolled:
        return len(so_far) > BLOWS_IN_AN_AMBUSH or _pause(so_far[-1], run[0]) > AMBUSH
    players = {deed.actor for deed in rolled if not deed.creature} or {deed.actor for deed in rolled}
    again = players & {deed.actor for deed in run}
    return 2 * len(again) >= len(players) and len(again) >= min(2, len(players))


def _is_a_fight(combat: Sequence[Deed]) -> bool:
    """Players try out their sheets between fights, so a stray attack or two is none."""
    attacks = [deed for deed in combat if Purpose.ATTACK in deed.purposes]
    labelled = [deed for deed in combat if not deed.inferred]
    if any(deed.is_initiative for deed in combat):
        return len({deed.actor for deed in combat}) > 1 or bool(attacks)
    if len({deed.actor for deed in labelled}) > 1 or sum(not deed.inferred for deed in attacks) >= ENOUGH_ATTACKS:
        return True
    return len(attacks) >= ENOUGH_BARE_ATTACKS and len({deed.actor for deed in attacks}) > 1
