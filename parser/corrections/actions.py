"""Correcting one deed: voiding it, changing it, or giving an unread line its meaning."""

from msgspec.structs import replace

from domain.events import ActionDeclared, AnyEvent, Cost, Doubt, Kind, Mark, RoundAction, Unread
from domain.rulings import ActionCorrected, Status
from parser.corrections import effects
from parser.corrections.deeds import MOVING, OPENCLOSE_KINDS, Deed, Effect
from parser.corrections.event_list import Gone
from parser.corrections.placing import add_action
from parser.corrections.script import Script

ORDINARY_HIT = (1, 1, 1)  # under the `try` rules
OF_THE_ROLL = (Mark.ADVANTAGE, Mark.DISADVANTAGE)  # these marks hold whatever the roll was for


def correct_deed(script: Script, post: str, deed: Deed | None, correction: ActionCorrected, number: int) -> None:
    deed = None if deed is None else script.latest(deed)
    if correction.void:
        _void(script, deed)
    elif isinstance(deed, Effect):
        effects.correct_alone(script, deed, correction, number)
    elif isinstance(deed, ActionDeclared):
        _change(script, deed, correction, _target(script, deed.fight, correction), number)
    elif correction.kind is None:
        raise Gone(Status.ACTION_GONE)
    else:
        if deed is None or deed.fight is None:
            fight, actor = script.fight_of(correction.actor, post)
        else:
            fight, actor = deed.fight, script.fighter(deed.fight, correction.actor)
        target = _target(script, fight, correction)
        _change(script, add_action(script, fight, post, actor, deed), correction, target, number)


def _target(script: Script, fight: int | None, correction: ActionCorrected) -> str | None:
    return None if correction.target is None else script.fighter(fight, correction.target)


def _void(script: Script, deed: Deed | None) -> None:
    if deed is None:
        return
    gone: list[AnyEvent] = [deed]
    if isinstance(deed, ActionDeclared):
        gone += script.events.hanging_on(deed)
        for other in script.events.answering(deed):
            script.amend(other, replace(other, answers=None))
    for event in gone:
        script.events.swap(event)
    if not isinstance(deed, Unread):
        effects.overrule_totals(script, gone)


def _change(script: Script, old: ActionDeclared, correction: ActionCorrected, target: str | None, number: int) -> None:
    amount = correction.amount
    action = _as_kind(old, correction.kind or old.kind, script.rules[old.fight] == "try")
    # With an amount, one of several targets picks whose figure is meant.
    if target and not (amount is not None and target in action.targets):
        action = replace(action, targets=(target,))
        if isinstance(action, RoundAction) and action.kind not in MOVING:
            action = replace(action, cell="")
    if amount is not None:
        action = _with_amount(action, amount)
    settled = {Doubt.KIND: correction.kind, Doubt.TARGET: target, Doubt.AMOUNT: amount}
    action = replace(action, ruling=number, doubts=tuple(one for one in action.doubts if settled.get(one) is None))
    script.amend(old, action)
    if target:
        script.bring_in(target, action)
    if not isinstance(action, RoundAction):  # whose effects are worked out as its round closes
        effects.follow(script, old, action, target, amount)


def _as_kind(action: ActionDeclared, kind: Kind, under_try: bool) -> ActionDeclared:
    if isinstance(action, RoundAction) and kind not in OPENCLOSE_KINDS:
        kind = Kind.OTHER
    if kind is action.kind:
        return action
    was_free = action.cost is Cost.FREE
    action = replace(
        action,
        kind=kind,
        cost=Cost.FREE if kind is Kind.MOVE else Cost.MAIN if was_free else action.cost,
        marks=tuple(mark for mark in action.marks if mark in OF_THE_ROLL),
        targets=() if kind in MOVING else action.targets,
        ability="",
        distance=None,
        answers=None,
        harm=ORDINARY_HIT if under_try and kind is Kind.ATTACK else None,
    )
    if isinstance(action, RoundAction):
        return replace(action, spec=None, cell="", gap=None, declared=None, counted=None, points=action.points or 1)
    return action


def _with_amount(action: ActionDeclared, amount: int) -> ActionDeclared:
    if action.kind in MOVING:
        action = replace(action, distance=amount)
        return replace(action, cell="", gap=None) if isinstance(action, RoundAction) else action
    if isinstance(action, RoundAction):
        return replace(action, declared=amount, counted=True)
    return replace(action, succeeded=True) if amount and action.succeeded is False else action
