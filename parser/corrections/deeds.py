"""The things in a post that a correction can be about."""

from collections.abc import Sequence

from domain.events import ActionDeclared, AnyEvent, DamageDealt, HealingDone, Kind, Unread
from domain.rulings import ActionCorrected, Status
from parser.corrections.event_list import Gone

Effect = DamageDealt | HealingDone
Deed = ActionDeclared | Unread | Effect

HARMING = (Kind.ATTACK, Kind.EFFECT)
HEALING = (Kind.HEAL, Kind.FIRST_AID, Kind.ITEM)
MOVING = (Kind.MOVE, Kind.DASH)
OPENCLOSE_KINDS = (Kind.ATTACK, Kind.MOVE, Kind.DEFEND, Kind.COVER, Kind.SHIELD, Kind.HEAL, Kind.EFFECT, Kind.OTHER)


def deeds_in(events: Sequence[AnyEvent], post: str) -> list[Deed]:
    """Its actions, its unread lines, and damage or healing that follows from none of its own actions."""
    deeds = [event for event in events if event.post == post and isinstance(event, Deed)]
    own = {(deed.fight, deed.id) for deed in deeds if isinstance(deed, ActionDeclared)}
    return [deed for deed in deeds if not (isinstance(deed, Effect) and (deed.fight, deed.action) in own)]


def deed_meant(deeds: Sequence[Deed], correction: ActionCorrected) -> Deed | None:
    """None where the correction tells of an action that the parser did not notice."""
    own = [deed for deed in deeds if deed.actor == correction.actor]
    if not correction.nth:
        return next((deed for deed in own if not isinstance(deed, Effect)), None)
    same_words = [deed for deed in deeds if deed.quote == correction.quote]
    in_place = [deed for deed in deeds[correction.nth - 1 : correction.nth] if deed in same_words]
    for found in (in_place, same_words, own):
        if len(found) == 1:
            return found[0]
    if own or not correction.kind:
        raise Gone(Status.ACTION_GONE)
    return None


def possible_kinds(deed: Deed | None, openclose: bool) -> tuple[Kind, ...]:
    """What a correction may call it."""
    return (Kind.ATTACK, Kind.HEAL) if isinstance(deed, Effect) else OPENCLOSE_KINDS if openclose else tuple(Kind)


def kind_of(deed: Deed | None) -> Kind | None:
    if isinstance(deed, Effect):
        return Kind.ATTACK if isinstance(deed, DamageDealt) else Kind.HEAL
    return deed.kind if isinstance(deed, ActionDeclared) else None


def targets_of(deed: Deed | None) -> tuple[str, ...]:
    return (deed.target,) if isinstance(deed, Effect) else deed.targets if isinstance(deed, ActionDeclared) else ()
