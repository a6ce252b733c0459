"""What an attempt declared and rolled, in words, and the rules that it is held to."""

from collections.abc import Iterable, Iterator
from typing import Literal

from domain import posts
from domain.checks.registry import RULES
from domain.events import (
    ActionDeclared,
    Cost,
    DeathSaveRolled,
    Doubt,
    Event,
    HpStated,
    InitiativeRolled,
    Kind,
    RollMade,
    RoundAction,
    TurnAction,
)
from letopis.explaining.answers import Action, Roll
from letopis.explaining.fights import Bout, Inquiry

_RULES_BY_KIND = {
    Kind.ATTACK: ("wrong-hit", "damage-on-miss"),
    Kind.MOVE: ("move-too-far",),
    Kind.DASH: ("move-too-far",),
    Kind.HEAL: ("overheal",),
    Kind.COVER: ("cover-does-not-apply",),
    Kind.DEFEND: ("defence-too-slow",),
    Kind.SHIELD: ("defence-too-slow",),
    Kind.GRAPPLE: ("wrong-contest",),
    Kind.DODGE: ("dodge-roll",),
}
_RULES_BY_COST = {
    Cost.MAIN: "extra-action",
    Cost.BONUS: "extra-bonus-action",
    Cost.REACTION: "extra-reaction",
    Cost.LEGENDARY: "extra-legendary-action",
    Cost.READIED: "stale-readied-action",
}
# A doubt of cost or turn leaves what was done, and to whom, as it was read.
_DOUBTS_OF_SENSE = frozenset({Doubt.ACTOR, Doubt.KIND, Doubt.TARGET, Doubt.OUTCOME})


def action_of(action: ActionDeclared, bout: Bout) -> Action:
    say = bout.inquiry.say
    kind = say(f"rulings.kinds.{action.kind}")
    return Action(
        post=action.post,
        actor=action.actor,
        action=f"{kind} ({action.ability})" if action.ability else kind,
        # A move or a cover names an enemy only to be measured against.
        targets=() if action.kind in (Kind.MOVE, Kind.COVER) else action.targets,
        quote=action.quote,
        outcome="; ".join(dict.fromkeys(_outcomes(action, bout))) or None,
        sure=_DOUBTS_OF_SENSE.isdisjoint(action.doubts),
    )


def rolled_deeds(events: Iterable[Event], inquiry: Inquiry) -> Iterator[Action]:
    """Initiative and death saves, which are no actions to the rules but are what their posts declare."""
    for event in events:
        if isinstance(event, InitiativeRolled | DeathSaveRolled) and event.post not in inquiry.hidden:
            key = "events.initiative-rolled" if isinstance(event, InitiativeRolled) else "explain.death-save"
            yield Action(
                post=event.post,
                actor=event.actor,
                action=inquiry.say(key),
                targets=(),
                quote=event.quote,
                outcome=None if _answered_in_secret(event, inquiry) else str(event.total),
                sure=_DOUBTS_OF_SENSE.isdisjoint(event.doubts),
            )


def _answered_in_secret(event: Event, inquiry: Inquiry) -> bool:
    rolls = (one for one in inquiry.whole.reading.events if isinstance(one, RollMade))
    return bool(inquiry.hidden) and any(one.asked_in == event.post and one.post in inquiry.hidden for one in rolls)


def _outcomes(action: ActionDeclared, bout: Bout) -> Iterator[str]:
    say = bout.inquiry.say
    if isinstance(action, TurnAction) and action.kind is Kind.ATTACK and action.succeeded is not None:
        yield say("explain.hit" if action.succeeded else "explain.miss")
    elif action.succeeded is not None and (action.roll_count or isinstance(action, TurnAction | RoundAction)):
        yield say("listing.success" if action.succeeded else "listing.failure")
    steps = [step for step in bout.fold.steps if step.action is action]
    for step in steps:
        if outcome := say(f"outcomes.{step.outcome}"):
            yield f"{step.target}: {outcome}" if len(steps) > 1 else outcome


def roll_of(roll: posts.Roll, post: str, actor: str, inquiry: Inquiry) -> Roll:
    source = inquiry.whole.posts[post]
    return Roll(
        post=post,
        actor=actor or roll.roller or source.author,
        expression=roll.expression,
        label=roll.label,
        total=roll.total,
        success=roll.success,
        faces=roll.faces,
        by=_witness(roll, source.by_bot or source.author in inquiry.whole.reading.cast.dice_bots),
    )


def _witness(roll: posts.Roll, by_bot: bool) -> Literal["server", "bot", "typed", "unknown"]:
    if roll.verified is None:
        return "unknown"
    return ("bot" if by_bot else "server") if roll.verified else "typed"


def rules_for(events: Iterable[Event], bout: Bout) -> tuple[str, ...]:
    """The rule nearest to each deed, of those that were checked in this fight."""
    skipped = {one.rule for one in bout.result.not_checked}.union(bout.inquiry.whole.reading.cast.disabled_rules)

    def checked(rule: str) -> bool:
        return rule not in skipped and rule in RULES and bout.result.rules in RULES[rule].rulebooks

    nearest = (next(filter(checked, _candidates(event)), "") for event in events)
    return tuple(dict.fromkeys(filter(None, nearest)))


def _candidates(event: Event) -> tuple[str, ...]:
    match event:
        case RoundAction(kind=Kind.ATTACK):
            return ("extra-action",)
        case ActionDeclared():
            by_kind, by_cost = _RULES_BY_KIND.get(event.kind, ()), (_RULES_BY_COST.get(event.cost, ""),)
            return by_kind + by_cost if event.cost is Cost.MAIN else by_cost + by_kind
        case DeathSaveRolled():
            return ("wrong-death-save",)
        case HpStated():
            return ("hp-mismatch",)
    return ()
