"""Whether a fight told with /try is played by the `try` rulebook, or only borrows its command."""

from collections.abc import Sequence
from statistics import median_low

from domain.events import ActionDeclared, CombatantJoined, DamageDealt, Event, Kind, Mark, RollMade

_HEAVIEST_USUAL_BLOW = 3
_MOST_USUAL_HP = 15
_HABIT = 3  # times that a thing is done before it is the table's way, and no slip


def fits_rulebook(events: Sequence[Event]) -> bool:
    attacks = [event for event in events if isinstance(event, ActionDeclared) and event.kind is Kind.ATTACK]
    amounts = [event.amount for event in events if isinstance(event, DamageDealt) and event.amount]
    sheets = [event.sheet.hp for event in events if isinstance(event, CombatantJoined) and not event.creature]
    if len(amounts) > 1 and median_low(amounts) > _HEAVIEST_USUAL_BLOW:
        return False
    if (
        sheets
        and all(hp and hp > _MOST_USUAL_HP for hp in sheets)
        and (not amounts or max(amounts) > _HEAVIEST_USUAL_BLOW)
    ):
        return False
    damage_dice = [
        event
        for event in events
        if isinstance(event, RollMade)
        and event.roll.expression not in ("", "try")
        and "d20" not in event.roll.expression
    ]
    dodges = [
        event
        for event in events
        if isinstance(event, ActionDeclared) and event.kind is Kind.DODGE and Mark.BY_ABILITY not in event.marks
    ]
    hits = sum(bool(attack.succeeded) for attack in attacks)
    dodging_is_the_way = len(dodges) >= max(_HABIT, 0.7 * hits) and len({dodge.actor for dodge in dodges}) > 1
    return not dodging_is_the_way and len(damage_dice) < max(_HABIT, hits / 2) + len(sheets)
