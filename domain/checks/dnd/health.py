"""Stated HP, life and death saves against the computed ones."""

from collections.abc import Iterator

from domain.checks.health import READING, hp_mismatch, overheal
from domain.checks.registry import DND, rule
from domain.combatant import Combatant
from domain.dnd.fight import DndFight
from domain.dnd.health import SAVE_DC
from domain.events import (
    Condition,
    DeathSaveRolled,
    DeathTallyStated,
    Doubt,
    Harm,
    HpStated,
    Kind,
    Life,
    LifeStated,
    RoundAnnounced,
    TempHpStated,
    TurnPassed,
)
from domain.findings import Slip, Values

_RECENT_BLOWS = 10
_COMMON_SLIP = 2  # so small a difference matches some old roll by chance
_WEAPON_DAMAGE = ("bludgeoning", "piercing", "slashing")


@rule("overheal", DND, on=HpStated, hangs_on=READING, outranks=["hp-mismatch"], waivable=False)
def healed_past_maximum(fight: DndFight, stated: HpStated) -> Iterator[Slip]:
    """Healing stops at the maximum."""
    for slip in overheal(fight, stated):
        slip.unless = "unseen-change" if stated.by_bot else None
        yield slip


@rule("hp-mismatch", DND, on=HpStated, hangs_on=READING, waivable=False)
def hp_miscounted(fight: DndFight, stated: HpStated) -> Iterator[Slip]:
    """A difference that one blow more or less would explain may be our misreading, and is only asked about."""
    subject = fight.combatants[stated.subject]
    for slip in hp_mismatch(fight, stated):
        if _may_be_misread(fight, subject, stated.hp):
            slip.unless = slip.unless or "reading"
        if stated.by_bot:
            slip.unless = "unseen-change"
        yield slip


def _may_be_misread(fight: DndFight, subject: Combatant, stated: int) -> bool:
    if subject.overclaim or len(subject.grounds) == 1 or not stated or not subject.hp:
        return True
    grounds = subject.grounds[max(1, len(subject.grounds) - 2 * _RECENT_BLOWS) :]
    counted = [one for one in fight.ledger[-_RECENT_BLOWS:] if one.event in grounds]
    inferred = [-one.change for one in counted if one.event.inferred]
    since = max(fight.standings[subject.name].rolls_when_counted, len(fight.rolled_damage) - _RECENT_BLOWS)
    rolled_since = [one.amount for one in fight.rolled_damage[since:]]
    difference = abs(stated - subject.hp)
    if difference in inferred or difference in rolled_since:
        return True
    blows = [one.amount for one in fight.rolled_damage[-_RECENT_BLOWS:]] + [abs(one.change) for one in counted]
    # A resistance that nobody stated, or that we missed, spares half of a blow.
    spared = [amount - amount // 2 for amount in inferred]
    return difference > _COMMON_SLIP and (difference in blows or stated - subject.hp in spared)


@rule("wrong-damage", DND, on=HpStated, hangs_on=(*READING, Doubt.TARGET, Doubt.OUTCOME))
def rage_forgotten(fight: DndFight, stated: HpStated) -> Iterator[Slip]:
    """A rage halves a weapon's damage. It takes the total to show that nobody halved it unspoken."""
    subject, standing = fight.combatants[stated.subject], fight.standings[stated.subject]
    rage, harm = standing.conditions.get(Condition.RAGING), subject.grounds[-1] if subject.grounds else None
    if not rage or not isinstance(harm, Harm) or not harm.raw or harm.damage_type not in _WEAPON_DAMAGE:
        return
    is_kept_up = any(one.kind is Kind.ATTACK for one in standing.actions)
    if is_kept_up and harm.amount == harm.raw and stated.hp == subject.hp and stated.hp:
        yield Slip(harm, [rage, stated], {"amount": harm.raw, "due": harm.raw // 2})


@rule("stacked-temp-hp", DND, on=TempHpStated, hangs_on=READING, waivable=False)
def stacked_temp_hp(fight: DndFight, stated: TempHpStated) -> Iterator[Slip]:
    """Of two grants of temporary HP the larger stays."""
    standing = fight.standings[stated.subject]
    if standing.temp_grant and standing.temp_before and stated.amount == standing.temp_before + standing.temp_grant[1]:
        values: Values = {
            "subject": stated.subject,
            "stated": stated.amount,
            "due": fight.combatants[stated.subject].temp_hp,
        }
        yield Slip(stated, [standing.temp_grant[0]], values)


@rule("wrong-death-save", DND, on=DeathTallyStated, hangs_on=READING, waivable=False)
def wrong_death_save(fight: DndFight, stated: DeathTallyStated) -> Iterator[Slip]:
    """10 or more succeeds, and a 1 is two failures."""
    standing = fight.standings[stated.subject]
    if not (save := standing.last_save) or "tally" in standing.questioned:
        return
    miscalled = stated.last_succeeded is not None and stated.last_succeeded != (
        save.total >= SAVE_DC and save.natural != 1
    )
    miscounted = stated.successes not in (None, standing.successes) or stated.failures not in (None, standing.failures)
    if miscalled or miscounted:
        standing.questioned.add("tally")
        overcounts = (stated.successes or 0) + (stated.failures or 0) > standing.successes + standing.failures
        unless = "turn" if not miscalled and (overcounts or standing.tally_open) else None
        values: Values = {"subject": stated.subject, "successes": standing.successes, "failures": standing.failures}
        yield Slip(stated, [save], values, unless=unless)


@rule("missing-death-save", DND, on=TurnPassed)
def missing_death_save(fight: DndFight, passed: TurnPassed) -> Iterator[Slip]:
    """A dying character rolls a save on each of their turns."""
    fighter = fight.combatants[passed.actor]
    if fighter.life is Life.DOWN and not fighter.creature and not fight.standings[passed.actor].saved_this_turn:
        yield Slip(passed, fighter.grounds[-1:], unless=None if fighter.fall_told or not fighter.most else "hp")


@rule("missing-death-save", DND, on=RoundAnnounced)
def round_without_a_save(fight: DndFight, announced: RoundAnnounced) -> Iterator[Slip]:
    """A round that shows no save may have had one rolled elsewhere."""
    for name in fight.characters if announced.number != fight.round else ():
        fighter, standing = fight.combatants[name], fight.standings[name]
        fall = standing.last_change
        if fighter.life is not Life.DOWN or not fall or standing.saved_this_turn or "save" in standing.questioned:
            continue
        if fall.round < fight.round or fight.goes_before(fall.source, name):
            standing.questioned.add("save")
            yield Slip(announced, fighter.grounds[-1:], actor=name, unless="turn")


@rule("repeated-roll", DND, on=DeathSaveRolled, hangs_on=(Doubt.ACTOR, Doubt.LINK))
def death_save_rolled_again(fight: DndFight, save: DeathSaveRolled) -> Iterator[Slip]:
    """A turn holds one death save."""
    standing = fight.standings[save.actor]
    if standing.last_save and save.again:
        yield Slip(save, [standing.last_save])


@rule("wrong-life-state", DND, on=LifeStated, hangs_on=READING, waivable=False)
def wrong_life_state(fight: DndFight, stated: LifeStated) -> Iterator[Slip]:
    """Three failures or massive damage kill a character, and nothing less."""
    subject, standing = fight.combatants[stated.subject], fight.standings[stated.subject]
    if subject.creature or subject.hp is None:
        return
    doubtful = standing.tally_open or subject.most > 0 or any(event.doubts for event in subject.grounds)
    evidence = [*subject.grounds[-2:], *filter(None, [standing.last_save])]
    if stated.life is Life.DEAD and subject.life in (Life.DOWN, Life.STABLE):
        yield Slip(stated, evidence, {"subject": subject.name}, "dying", unless="hp" if doubtful else None)
    elif stated.life is not Life.DEAD and subject.life is Life.DEAD and not subject.fall_told:
        yield Slip(stated, evidence, {"subject": subject.name}, "killed", unless="hp" if doubtful else None)
