"""Holds and sustained effects."""

from collections.abc import Iterator

from domain.chat.fight import TryFight
from domain.checks.registry import TRY, rule
from domain.events import ActionDeclared, Doubt, Kind, Mark
from domain.findings import Slip

SAME_EFFECT = (Doubt.ACTOR, Doubt.LINK)


@rule("moves-while-grappled", TRY, on=ActionDeclared, hangs_on=(Doubt.ACTOR, Doubt.KIND, Doubt.TARGET))
def moves_while_grappled(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """One who is held does not move."""
    if action.kind is Kind.MOVE and (hold := fight.stances[action.actor].held):
        yield Slip(
            action,
            [hold],
            {"holder": hold.actor},
            unless=None if action.distance or Mark.AWAY in action.marks else "reading",
        )


@rule("double-concentration", TRY, on=ActionDeclared, hangs_on=SAME_EFFECT)
def double_concentration(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """One effect is sustained at a time."""
    effect = fight.stances[action.actor].effect
    if (
        effect
        and Mark.SUSTAINED in action.marks
        and Mark.KEEPS_EFFECT in action.marks
        and action.succeeded is not False
    ):
        yield Slip(action, [effect])


@rule("effect-after-lost-concentration", TRY, on=ActionDeclared, hangs_on=SAME_EFFECT)
def effect_after_lost_concentration(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """An effect that has ended is not used."""
    if action.ability and Mark.SUSTAINED not in action.marks and action.kind is not Kind.DROP_EFFECT:
        if ending := fight.stances[action.actor].ended_effects.get(action.ability):
            yield Slip(action, [ending])


@rule("missing-concentration-check", TRY, on=ActionDeclared)
def missing_concentration_check(fight: TryFight, action: ActionDeclared) -> Iterator[Slip]:
    """Damage may call for a check."""
    if action.kind not in (Kind.CONCENTRATION_CHECK, Kind.DROP_EFFECT):
        for name, stance in fight.stances.items():
            if stance.unchecked_damage and stance.effect:
                yield Slip(stance.unchecked_damage, [stance.effect], actor=name, unless="gm-call")
