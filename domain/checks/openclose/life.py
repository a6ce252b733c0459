"""Stated HP and life against the count."""

from collections.abc import Iterator

from domain.checks.health import READING, hp_mismatch
from domain.checks.registry import OPENCLOSE, rule
from domain.events import Doubt, HpStated, Kind, Life, LifeStated
from domain.findings import Slip, Values
from domain.openclose.fight import OpenCloseFight


@rule("hp-mismatch", OPENCLOSE, on=HpStated, hangs_on=READING, waivable=False)
def miscount(fight: OpenCloseFight, stated: HpStated) -> Iterator[Slip]:
    """A stated total is the computed one."""
    for slip in hp_mismatch(fight, stated):
        slip.unless = "hp" if Doubt.AMOUNT in stated.doubts else slip.unless
        yield slip


@rule("overheal", OPENCLOSE, on=HpStated, hangs_on=READING, outranks=["hp-mismatch"], waivable=False)
def overheal(fight: OpenCloseFight, stated: HpStated) -> Iterator[Slip]:
    """Healing stops at the maximum."""
    subject = fight.combatants[stated.subject]
    healing = [p.action for p in fight.order.plans if p.action.kind is Kind.HEAL and subject.name in p.victims]
    if healing and subject.max_hp is not None and stated.hp > max(subject.max_hp, subject.most):
        if subject.hp is not None and stated.hp - subject.hp != subject.overclaim:
            values: Values = {"subject": subject.name, "stated": stated.hp, "maximum": subject.max_hp}
            yield Slip(stated, healing, values)


@rule("wrong-life-state", OPENCLOSE, on=LifeStated, hangs_on=(*READING, Doubt.OUTCOME))
def wrong_life_state(fight: OpenCloseFight, stated: LifeStated) -> Iterator[Slip]:
    """The threshold is not death, and death is not the threshold."""
    name, subject = stated.subject, fight.combatants[stated.subject]
    if stated.life is Life.DEAD and subject.life is Life.DOWN and name not in fight.maybe_dead:
        yield Slip(stated, subject.grounds[-4:], {"subject": name})
    elif stated.life is not Life.DEAD and subject.life is Life.DEAD and name in fight.surely_dead:
        yield Slip(stated, subject.grounds[-4:], {"subject": name}, "alive")
