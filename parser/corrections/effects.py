"""Damage and healing, brought in line with a corrected deed."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.events import ActionDeclared, AnyEvent, DamageDealt, DamageRolled, Harm, HealingDone, HitCalled, Kind
from domain.rulings import ActionCorrected
from parser.corrections.deeds import HARMING, HEALING, MOVING, Effect, kind_of
from parser.corrections.script import Script


def overrule_totals(script: Script, changed: Sequence[AnyEvent]) -> None:
    """A total in the same post as a corrected effect would undo the correction at once."""
    for effect in changed:
        if isinstance(effect, Effect):
            script.overrule(effect.fight, effect.post, effect.target, fallen=False)


def correct_alone(script: Script, old: Effect, correction: ActionCorrected, number: int) -> None:
    """Correct damage or healing that stands in a post of its own."""
    target = script.fighter(old.fight, correction.target or old.target)
    amount = old.amount if correction.amount is None else correction.amount
    if correction.kind is None or (correction.kind in HEALING) == isinstance(old, HealingDone):
        _restate(script, old, target, correction.amount, number)
        return
    new = _effect(script, old, correction.kind in HEALING, target, 1 if amount is None else amount, number)
    script.amend(old, new)
    script.bring_in(target, new)
    overrule_totals(script, [old, new])


def follow(script: Script, old: ActionDeclared, action: ActionDeclared, target: str | None, amount: int | None) -> None:
    if action.kind is not old.kind:
        _drop_misfits(script, action)
    effects = [event for event in script.events.hanging_on(action) if isinstance(event, Effect)]
    if target and len(action.targets) > 1:
        effects = [effect for effect in effects if effect.target == target]
    if action.kind in MOVING:
        return
    if not effects and (amount is not None or action.kind is not old.kind or not old.targets):
        for name in [target] if target else action.targets:
            _give_effect(script, action, name, amount)
    elif target or amount is not None:
        _restate_all(script, effects, target, amount, action.ruling)


def _drop_misfits(script: Script, action: ActionDeclared) -> None:
    for event in script.events.hanging_on(action):
        harms = isinstance(event, DamageDealt | DamageRolled | HitCalled)
        if (harms and action.kind not in HARMING) or (isinstance(event, HealingDone) and action.kind not in HEALING):
            script.events.swap(event)
            overrule_totals(script, [event])


def _restate_all(script: Script, effects: list[Effect], target: str | None, amount: int | None, ruling: int) -> None:
    """An amount is all that a target takes, and a new target takes what the first of the old ones did."""
    done: set[str] = set()
    for effect in effects:
        name = target or effect.target
        if name in done and (amount is not None or effect.target != effects[0].target):
            script.events.swap(effect)
            overrule_totals(script, [effect])
        else:
            _restate(script, effect, name, amount, ruling)
        done.add(name)


def _restate(script: Script, old: Effect, target: str, amount: int | None, ruling: int) -> None:
    new = replace(old, target=target, ruling=ruling)
    if amount is not None:
        new = replace(new, amount=amount, doubts=(), inferred=False)
        if isinstance(new, Harm):
            new = replace(new, span=None, raw=None)
    script.amend(old, new)
    script.bring_in(target, new)
    overrule_totals(script, [old, new] if (target, new.amount) != (old.target, old.amount) else [])


def _give_effect(script: Script, action: ActionDeclared, target: str, amount: int | None) -> None:
    heals = action.kind in HEALING
    if amount is None and (action.succeeded is False or action.kind not in (Kind.ATTACK, Kind.HEAL, Kind.FIRST_AID)):
        return
    if told := _told_afterwards(script, action, Kind.HEAL if heals else Kind.ATTACK, target):
        linked = replace(told, action=action.id)
        script.amend(told, linked)
        _restate(script, linked, target, amount, action.ruling)
    elif amount is not None or (action.succeeded and script.rules[action.fight] == "try"):
        effect = replace(_effect(script, action, heals, target, amount, action.ruling), action=action.id)
        own = [event for event in script.events.hanging_on(action) if event.post == action.post]
        script.events.insert(script.events.index([action, *own][-1]) + 1, effect)
        if amount is not None:
            overrule_totals(script, [effect])


def _told_afterwards(script: Script, action: ActionDeclared, kind: Kind, target: str) -> Effect | None:
    """The log may already give the action's result, as coming from nowhere. It must not count twice."""
    for event in script.events.all[script.events.index(action) + 1 :]:
        if event.fight != action.fight or script.places.get(event.post, 0) < script.places[action.post]:
            continue
        if isinstance(event, ActionDeclared) and event.post != action.post:
            break
        if isinstance(event, Effect) and (event.action, event.target, kind_of(event)) == (None, target, kind):
            return event
    return None


def _effect(script: Script, source: AnyEvent, heals: bool, target: str, amount: int | None, ruling: int) -> Effect:
    made = HealingDone if heals else Harm if script.rules[source.fight] == "dnd5e" else DamageDealt
    return made(
        fight=source.fight,
        post=source.post,
        quote=source.quote,
        actor=source.actor,
        by_gm=source.by_gm,
        inferred=amount is None,
        target=target,
        amount=amount,
        ruling=ruling,
    )
