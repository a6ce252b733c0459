"""HP and life, as the tabletop's result lines give them."""

from domain import dice
from domain.combatant import Combatant
from domain.events import (
    DeathSaveRolled,
    Doubt,
    Harm,
    HealingDone,
    Health,
    HealthDescribed,
    HpStated,
    Life,
    LifeStated,
    TempHpGranted,
    TempHpStated,
)
from parser.fantasy_grounds.lines import Line
from parser.fantasy_grounds.scribe import Scribe

# The GM can undo any line in the tracker without a trace, so nothing that rests on one is proved.
UNDOABLE = (Doubt.LINK,)

_STANDING = {
    "healthy": Health.HEALTHY,
    "light": Health.INJURED,
    "moderate": Health.INJURED,
    "wounded": Health.INJURED,
    "heavy": Health.BLOODIED,
    "critical": Health.CRITICAL,
}
_FALLEN = {"dying": Life.DOWN, "unconscious": Life.DOWN, "stable": Life.STABLE, "dead": Life.DEAD}


def harm(scribe: Scribe, line: Line, roll: Line | None, action: int | None) -> None:
    target = scribe.fighter(line)
    if line.number > 0:
        target = _square_hp(scribe, line, target)
    if amount := max(0, line.number) + _absorbed(scribe, line, target, roll):
        scribe.write(
            Harm,
            line,
            actor=scribe.name(roll.name) if roll else "GM",
            by_gm=roll is None,
            target=target.name,
            amount=amount,
            span=(amount, amount),
            action=action,
            critical=bool(roll and roll.has("CRITICAL")),
            doubts=UNDOABLE,
        )
    _note_status(scribe, line, target)


def _square_hp(scribe: Scribe, line: Line, target: Combatant) -> Combatant:
    """A blow that fells its target shows the exact HP before it. One that does not shows that there were more."""
    if line.has("INSTANT DEATH") and line.overflow is None:
        return target
    if line.overflow is not None or line.status in _FALLEN:
        before = line.number - (line.overflow or 0)
        if before > 0 and target.life is not Life.UP:
            target = scribe.forget_hp(line, target)
        if scribe.table.rules and before >= 0 and before != target.hp:  # other games count below zero
            scribe.by_tabletop(HpStated, line, subject=target.name, hp=before, inferred=True)
        return target
    exhausted = target.hp is not None and (line.number > target.hp or (line.number == target.hp and bool(line.status)))
    risen = target.life is not Life.UP and bool(scribe.table.rules or line.status)
    return scribe.forget_hp(line, target) if exhausted or risen else target


def _absorbed(scribe: Scribe, line: Line, target: Combatant, roll: Line | None) -> int:
    """A result gives only what got past temporary HP."""
    if line.has("PARTIALLY ABSORBED"):
        return target.temp_hp
    if line.has("ABSORBED"):
        return min(target.temp_hp, max(0, roll.number)) if roll else 0
    if target.temp_hp and line.number > 0:
        scribe.by_tabletop(TempHpStated, line, subject=target.name, amount=0, inferred=True)
    return 0


def heal(scribe: Scribe, line: Line, roll: Line | None) -> None:
    if line.has("NOT WOUNDED") or line.number <= 0:
        return
    target = scribe.fighter(line)
    if target.life is Life.DEAD:  # the tabletop heals the dead as it does the dying
        scribe.by_tabletop(LifeStated, line, subject=target.name, life=Life.STABLE, inferred=True)
    healer = scribe.name(roll.name) if roll else "GM"
    scribe.write(
        HealingDone, line, actor=healer, by_gm=roll is None, target=target.name, amount=line.number, doubts=UNDOABLE
    )
    if target.life is not Life.UP and (scribe.table.rules or line.status in _STANDING):
        scribe.by_tabletop(LifeStated, line, subject=target.name, life=Life.UP, inferred=True)
    _note_status(scribe, line, target)


def grant_temp_hp(scribe: Scribe, line: Line) -> None:
    scribe.by_tabletop(TempHpGranted, line, subject=scribe.fighter(line).name, amount=max(0, line.number))


def death_save(scribe: Scribe, line: Line) -> None:
    roller, natural = scribe.fighter(line), dice.natural(line.post.rolls[0])
    if natural != 20 or roller.life is not Life.UP:  # Classic prints the 1 HP of a 20 above the roll
        scribe.write(DeathSaveRolled, line, actor=roller.name, total=line.number, natural=natural, doubts=UNDOABLE)
    _note_status(scribe, line, roller)


def stabilise(scribe: Scribe, line: Line) -> None:
    if (subject := scribe.fighter(line)).life is Life.DOWN:
        scribe.by_tabletop(LifeStated, line, subject=subject.name, life=Life.STABLE)


def _note_status(scribe: Scribe, line: Line, subject: Combatant) -> None:
    life = Life.DEAD if line.has("INSTANT DEATH") else _FALLEN.get(line.status)
    monster_at_zero = life is Life.DOWN and subject.creature and subject.life is Life.DEAD
    if line.status in _STANDING:
        scribe.by_tabletop(HealthDescribed, line, subject=subject.name, health=_STANDING[line.status])
    elif life and life is not subject.life and not monster_at_zero:
        scribe.by_tabletop(LifeStated, line, subject=subject.name, life=life)
