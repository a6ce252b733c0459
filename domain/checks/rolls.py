"""The rules on rolls, which hold under any system."""

from collections.abc import Iterator

from domain import dice, fairness
from domain.checks.registry import ANY_SYSTEM, RULES, Rule, rule
from domain.events import Doubt, PostWasEdited, RollCited, RollMade
from domain.fight import Fight
from domain.findings import Slip

# It looks at a whole log and not at one event, so it has no check here: see `projections.rolls`.
RULES[fairness.RULE] = Rule(fairness.RULE, ("try", "openclose", "dnd5e"))


@rule("forged-roll", ANY_SYSTEM, on=RollMade, outranks=["roll-arithmetic"], waivable=False)
def forged_roll(fight: Fight, made: RollMade) -> Iterator[Slip]:
    """Typed text imitates a roll, where the source marks real ones."""
    if made.roll.verified is False:
        yield Slip(made, unless="gm-call" if made.by_gm else None)


@rule("roll-arithmetic", ANY_SYSTEM, on=RollMade, hangs_on=[Doubt.AMOUNT], waivable=False)
def roll_arithmetic(fight: Fight, made: RollMade) -> Iterator[Slip]:
    """A die shows only faces that it has, and a total is their sum."""
    if made.roll.total is not None and not made.roll.verified and (fault := dice.fault(made.roll)):
        values = {**fault.values, "expression": made.roll.expression}
        yield Slip(made, values=values, variant=fault.kind, post=made.asked_in)


@rule("misreported-roll", ANY_SYSTEM, on=RollCited, hangs_on=list(Doubt), waivable=False)
def misreported_roll(fight: Fight, cited: RollCited) -> Iterator[Slip]:
    """A post reports the result that its roll gave."""
    made = fight.last_rolls.get(cited.actor, [])
    outcomes = [one.roll.success for one in made if one.roll.success is not None]
    totals = [one.roll.total for one in made if one.roll.total is not None]
    if cited.success is not None and outcomes and cited.success not in outcomes:
        yield Slip(cited, made, variant="success" if cited.success else "failure")
    elif cited.total is not None and totals and cited.total not in (*totals, *(f for m in made for f in m.roll.faces)):
        yield Slip(cited, made, {"claimed": cited.total, "rolled": totals[-1]})


@rule("edited-after-roll", ANY_SYSTEM, on=PostWasEdited, waivable=False)
def edited_after_roll(fight: Fight, edit: PostWasEdited) -> Iterator[Slip]:
    """A declared action stays as it was once its result is known."""
    if edit.after_result is not False:
        yield Slip(edit, variant="" if edit.after_result else "undated", unless="earlier-version")
