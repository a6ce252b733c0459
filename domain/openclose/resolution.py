"""The end of a round: what was declared takes effect, in order of priority."""

from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from domain.combatant import Combatant
from domain.events import Doubt, Kind, Life, Mark, RoundClosed
from domain.fight import Step
from domain.openclose.plans import DEFENCES, MOST_UNKNOWN, Plan

if TYPE_CHECKING:
    from domain.openclose.fight import OpenCloseFight

PIERCING_COOLDOWN = 3
STOPPED = ("blocked", "covered")


@dataclass(slots=True)
class Blow:
    plan: Plan
    victim: str
    outcome: str = "hit"
    defence: Plan | None = None  # that stopped it, or failed to
    fault: str = ""  # why that defence failed: "slow", "spent", "area" or "cooldown"
    sure: bool = True
    damage: int = 0

    @property
    def landed(self) -> bool:
        return self.outcome in ("hit", "shielded")


class Resolution:
    def __init__(self, fight: "OpenCloseFight", closing: RoundClosed) -> None:
        self.fight, self.closing = fight, closing
        self.plans = [plan for plan in fight.order.plans if not plan.resolved]
        self.blows: list[Blow] = []
        self._raised: list[Plan] = []

    def run(self) -> list[Blow]:
        for plan in self.plans:
            plan.resolved = True
            if plan.action.kind is Kind.MOVE:
                self.fight.steps.append(Step(plan.action, plan.round, 0, "move", "done"))
        waiting = sorted((p for p in self.plans if p.action.kind is not Kind.MOVE), key=lambda plan: plan.priority)
        for rank, (_, together) in enumerate(groupby(waiting, lambda plan: plan.priority), start=1):
            self._resolve(rank, list(together))
        return self.blows

    def _resolve(self, rank: int, plans: list[Plan]) -> None:
        """Who can act is settled for the whole rank first, so equal blows all land."""
        fight = self.fight
        able = {plan: plan.while_down or fight.can_act(plan.action.actor) for plan in plans}
        sure = {plan: self._is_sure(plan) for plan in plans}
        for plan in sorted(plans, key=lambda plan: plan.action.kind is not Kind.HEAL):
            fails = "lost" if not able[plan] else "" if plan.counts else "left-out"
            if plan.action.kind is Kind.ATTACK and plan.victims:
                blows = [self._strike(plan, victim, fails, sure[plan]) for victim in plan.victims]
                results = [(blow.outcome, blow.victim) for blow in blows]
            else:
                if plan.action.kind is Kind.EFFECT and plan.action.points:
                    for foe in fight.foes(plan.action.actor):
                        fight.combatants[foe].lose(0, 0, MOST_UNKNOWN)
                if plan.action.kind is Kind.HEAL:
                    self._heal(plan, bool(fails), sure[plan], plans)
                results = [(fails or "done", "".join(plan.victims[:1]))]
            fight.steps += [Step(plan.action, plan.round, rank, plan.priority.reason, *result) for result in results]
        self._raised += [plan for plan in plans if plan.action.kind in DEFENCES and able[plan] and plan.counts]

    def _is_sure(self, plan: Plan) -> bool:
        actor = self.fight.combatants[plan.action.actor]
        may_have_fallen = actor.least == 0 < actor.most
        doubted = not {Doubt.KIND, Doubt.TARGET, Doubt.ACTOR}.isdisjoint(plan.action.doubts)
        return not (may_have_fallen or doubted or plan.disputed)

    def _strike(self, plan: Plan, victim: str, fails: str, sure: bool) -> Blow:
        fight = self.fight
        blow = Blow(plan, victim, fails or "hit", sure=sure)
        # An ability that no sheet explains may be a defence.
        blow.sure &= not any(
            one.action.kind is Kind.EFFECT and one.action.points for one in fight.order.plans_of(victim)
        )
        least, likely, most = plan.amount
        if not fails:
            self._redirect(blow, most)
            self._defend(blow)
        if plan.area is not None and not blow.defence:
            blow.sure &= victim in fight.foes(plan.action.actor) and fight.in_area(plan, victim) is not False
        if blow.outcome == "blocked" and blow.defence and (spec := blow.defence.action.spec) and spec.damage:
            # A defence with a figure takes only that much off.
            least, likely, blow.sure = 0, max(0, likely - spec.damage), False
            blow.outcome = "hit" if likely else "blocked"
        blow.damage = likely if blow.landed else 0
        least = least if blow.landed and blow.sure else 0
        most = most if blow.landed or not blow.sure else 0
        fight.hurt(fight.combatants[blow.victim], (least, blow.damage, most), plan.action, self.closing)
        if Doubt.TARGET in plan.action.doubts:
            for other in set(fight.foes(plan.action.actor)) - {blow.victim}:
                fight.hurt(fight.combatants[other], (0, 0, most), plan.action, self.closing)
        self.blows.append(blow)
        return blow

    def _redirect(self, blow: Blow, most: int) -> None:
        for shield in self.plans:
            if shield.action.kind is not Kind.SHIELD or blow.victim not in shield.victims:
                continue
            works = shield in self._raised
            other = blow.victim if works else shield.action.actor
            if shield.disputed or shield.action.doubts or blow.plan.area is not None:
                blow.sure = False
                self.fight.combatants[other].lose(0, 0, most)
            if works:
                blow.victim, blow.outcome = shield.action.actor, "shielded"
                return
            if shield.counts:
                blow.defence, blow.fault = shield, "slow"

    def _defend(self, blow: Blow) -> None:
        for defence in self.plans:
            if defence.action.kind not in (Kind.DEFEND, Kind.COVER) or blow.victim not in defence.victims:
                continue
            blow.defence, blow.fault = defence, self._fault(defence, blow)
            blow.sure &= not (defence.action.doubts or defence.disputed or defence.priority == blow.plan.priority)
            if blow.fault:
                continue
            if defence.action.kind is Kind.DEFEND:
                blow.outcome = "blocked"
            elif defence.action.succeeded is None:
                blow.outcome, blow.sure = "contested", False
            elif defence.action.succeeded:
                blow.outcome = "covered"
            return

    def _fault(self, defence: Plan, blow: Blow) -> str:
        spec = blow.plan.action.spec
        if defence.action.kind is Kind.COVER:
            if spec and (spec.cooldown or 0) >= PIERCING_COOLDOWN:
                return "cooldown"
            if blow.plan.area is not None and self.fight.in_area(blow.plan, blow.victim):
                return "area"
        if Mark.MELEE in defence.action.marks:
            return "spent"
        return "" if defence in self._raised else "slow"

    def _heal(self, plan: Plan, fails: bool, sure: bool, together: list[Plan]) -> None:
        patient: Combatant = self.fight.combatants[plan.victims[0]]
        if patient.life is Life.DEAD:
            return
        least, likely, most = plan.amount
        likely = 0 if fails else likely
        patient.gain(least if sure and not fails else 0, likely, most if likely or not sure else 0)
        if patient.most == patient.max_hp:
            # Healing that met the maximum is worth more if a blow of the same rank is counted before it.
            blows = [p for p in together if p.action.kind is Kind.ATTACK and patient.name in p.victims]
            self.fight.leeway[patient.name] = min(most, sum(blow.amount[1] for blow in blows))
        if likely:
            patient.grounds.append(plan.action)
            self.fight.record(self.closing, patient, likely, "healing", plan.action)
