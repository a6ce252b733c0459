"""What each fighter did and bore in one fight, read off its fold when it is over."""

from collections import Counter

from domain.chat.fight import takes_own_turn
from domain.events import ActionDeclared, Kind, Life
from domain.fight import Fight
from projections.results import Tally


def tallies(fight: Fight) -> tuple[Tally, ...]:
    """A stated total that differs from the count is damage or healing from nobody."""
    dealt, taken, given, got, falls = (Counter[str]() for _ in range(5))
    standing = {name: one.start_hp != 0 for name, one in fight.combatants.items()}
    for entry in fight.ledger:
        name, source = entry.name, "" if entry.cause in ("stated", "harm", "ruled") else entry.source
        if entry.change < 0:
            taken[name] -= entry.change
            dealt[source] -= entry.change * (source != name)
            falls[name] += entry.hp == 0 and standing[name]
        elif entry.cause == "stated" and isinstance(entry.event, ActionDeclared):
            falls[name] = max(0, falls[name] - 1)  # they act, so the count that felled them was wrong
        else:
            got[name] += entry.change
            given[source] += entry.change
        standing[name] = entry.hp != 0
    actions = [attempt.action for attempt in reversed(fight.attempts.values())]
    first_deeds = {one.actor: one.post for one in actions if one.kind is not Kind.MOVE and takes_own_turn(one)}
    return tuple(
        Tally(
            name=name,
            creature=one.creature,
            dealt=dealt[name],
            taken=taken[name],
            healing_given=given[name],
            healing_received=got[name],
            knockouts=falls[name] + (one.life is not Life.UP and standing[name]),
            left=one.left,
            first_deed=first_deeds.get(name),
            last_deed=actions[0].post if actions else None,
            fall=one.grounds[-1] if one.life is Life.TEMPORARILY_DEAD else None,
        )
        for name, one in fight.combatants.items()
    )
