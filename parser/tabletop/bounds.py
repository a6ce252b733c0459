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
    starts, rollers = [0], _Rollers()
    for at in range(1, len(places)):
        before, deed = combat[at - 1], combat[at]
        rollers.note(before)
        is_new = _pause(before, deed) > lull or places[at] - places[at - 1] > LULL_IN_ROLLS
        if not is_new and deed.is_initiative and not before.is_initiative:
            is_ambush = at - starts[-1] <= BLOWS_IN_AN_AMBUSH and _pause(before, deed) <= AMBUSH
            is_new = rollers.roll_again(_initiative_run(combat, at)) if rollers.everyone else not is_ambush
        if is_new:
            starts.append(at)
            rollers = _Rollers()
    for start, end in pairwise([*starts, len(places)]):
        if _is_a_fight(combat[start:end]):
            yield range(places[start], places[end - 1] + 1)


def _pause(earlier: Deed, later: Deed) -> timedelta:
    first, second = earlier.post.time, later.post.time
    return second.replace(tzinfo=None) - first.replace(tzinfo=None) if first and second else timedelta()


def _initiative_run(combat: Sequence[Deed], start: int) -> list[Deed]:
    return list(takewhile(lambda deed: deed.is_initiative, (combat[at] for at in range(start, len(combat)))))


class _Rollers:
    """Who has rolled initiative in a fight."""

    def __init__(self) -> None:
        self.everyone: set[str] = set()
        self._players: set[str] = set()

    def note(self, deed: Deed) -> None:
        if deed.is_initiative:
            self.everyone.add(deed.actor)
            self._players.update(() if deed.creature else [deed.actor])

    def roll_again(self, run: Sequence[Deed]) -> bool:
        """Newcomers roll into a fight under way. When most players roll again, it is a new one."""
        players = self._players or self.everyone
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
