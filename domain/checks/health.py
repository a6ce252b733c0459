"""Stated HP against computed HP."""

from collections.abc import Iterator

from domain.checks.registry import TRY, rule
from domain.events import Doubt, HpStated
from domain.fight import Fight
from domain.findings import Slip, Values

READING = (Doubt.ACTOR, Doubt.KIND, Doubt.LINK)


@rule("overheal", TRY, on=HpStated, hangs_on=READING, outranks=["hp-mismatch"], waivable=False)
def overheal(fight: Fight, stated: HpStated) -> Iterator[Slip]:
    """Healing stops at the maximum."""
    subject = fight.combatants[stated.subject]
    if subject.last_healing and subject.max_hp is not None and stated.hp > max(subject.max_hp, subject.most):
        if subject.hp is not None and stated.hp - subject.hp != subject.overclaim:
            values: Values = {"subject": subject.name, "stated": stated.hp, "maximum": subject.max_hp}
            yield Slip(stated, [subject.last_healing], values)


@rule("hp-mismatch", TRY, on=HpStated, hangs_on=READING, waivable=False)
def hp_mismatch(fight: Fight, stated: HpStated) -> Iterator[Slip]:
    """A stated total is the computed one."""
    subject = fight.combatants[stated.subject]
    if subject.hp is None or subject.could_have(stated.hp) or stated.hp - subject.hp == subject.overclaim:
        return
    above_assumed_maximum = subject.sheet.hp is None and stated.hp > (subject.max_hp or 0)
    values: Values = {"subject": subject.name, "stated": stated.hp, "computed": subject.hp}
    yield Slip(stated, subject.grounds, values, unless="sheet" if above_assumed_maximum else None)
