"""Attack rolls, each with its result, and the damage that follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from domain import dice
from domain.events import Cost, DamageRolled, Doubt, Kind, Life, Mark, RollMade, TurnAction, Unread
from parser.fantasy_grounds import wounds
from parser.fantasy_grounds.lines import Line, Told
from parser.fantasy_grounds.scribe import Scribe

# Any roll may be a trial, a second die for advantage, a reaction or a bonus action: the log has them all alike.
UNDECLARED = (Doubt.KIND, Doubt.COST)

_MARKS = {"(M)]": Mark.MELEE, "(R)]": Mark.RANGED, "[ADV]": Mark.ADVANTAGE, "[DIS]": Mark.DISADVANTAGE}
_REMEMBERED = 30


@dataclass(frozen=True, slots=True)
class _Attack:
    id: int
    actor: str
    title: str
    target: str
    hit: bool | None
    critical: bool


class Blows:
    """It remembers one turn: damage is rolled and dropped on its target before the tracker moves on."""

    def __init__(self, scribe: Scribe) -> None:
        self._scribe = scribe
        self._ids = count(1)
        self._attacks: list[_Attack] = []
        self._damage_rolls: list[Line] = []

    def end_turn(self) -> None:
        self._attacks, self._damage_rolls = [], []

    def attack(self, line: Line, ahead: Sequence[Line]) -> None:
        scribe, actor = self._scribe, self._scribe.fighter(line)
        if actor.life is not Life.UP and actor.creature:
            actor = scribe.forget_hp(line, actor)
        results = (one for one in ahead if one.told is Told.ATTACK and one.number == line.number)
        result = next(results, None) if not _rolled_again(line, ahead) else None
        attack = _Attack(
            id=next(self._ids),
            actor=actor.name,
            title=line.title,
            target=scribe.fighter(line, scribe.name(result.name)).name if result else "",
            hit=_hit(result),
            critical=bool(result and result.has("CRITICAL HIT")),
        )
        was_down = actor.life is not Life.UP
        self._declare(line, attack)
        if was_down:  # asked about once; from here on the state follows play
            scribe.forget_hp(line, actor)
        self._attacks = [*self._attacks[-_REMEMBERED:], attack]

    def _declare(self, line: Line, attack: _Attack) -> None:
        marks = [mark for tag, mark in _MARKS.items() if tag in line.post.text]
        natural = dice.natural(line.post.rolls[0])
        if attack.critical and natural != 20:  # the sheet has a wider range
            marks.append(Mark.BY_ABILITY)
        self._scribe.write(
            TurnAction,
            line,
            actor=attack.actor,
            id=attack.id,
            kind=Kind.ATTACK,
            cost=Cost.MAIN if self._is_of_attack_action(attack) else Cost.EITHER,
            targets=(attack.target,) if attack.target else (),
            marks=tuple(marks),
            ability=attack.title,
            succeeded=attack.hit,
            roll_count=1,
            total=line.number,
            natural=natural,
            doubts=UNDECLARED,
        )
        self._scribe.write(RollMade, line, actor=attack.actor, roll=line.post.rolls[0], action=attack.id)

    def _is_of_attack_action(self, attack: _Attack) -> bool:
        """Attacks are counted only against a cast file's figure. One with a second weapon may be a bonus action."""
        first = next((one for one in self._attacks if one.actor == attack.actor), attack)
        counted = self._scribe.table.sheet(attack.actor).attacks is not None
        return counted and attack.actor == self._scribe.owner and bool(attack.target) and attack.title == first.title

    def damage_roll(self, line: Line, ahead: Sequence[Line]) -> None:
        attack, formula = self._attack_for(line), dice.parse(line.post.rolls[0].expression)
        self._damage_rolls = [*self._damage_rolls[-_REMEMBERED:], line]
        if attack and attack.hit and formula:
            self._scribe.write(
                DamageRolled,
                line,
                actor=attack.actor,
                action=attack.id,
                amount=line.number,
                dice=formula.dice,
                modifier=formula.modifier,
                critical=line.has("CRITICAL"),
                doubts=wounds.UNDOABLE,
            )
        if not (attack and attack.hit is False) and not any(one.told is Told.DAMAGE for one in ahead):
            self._scribe.write(Unread, line, actor=self._scribe.name(line.name))  # at nobody, or applied by hand

    def damage(self, line: Line) -> None:
        rolls = [roll for roll in reversed(self._damage_rolls) if line.title in ("", roll.title)]
        altered = any(word in line.post.text for word in ("RESISTED]", "ABSORBED]", "[HALF]", "[VULNERABLE]"))
        roll = next((roll for roll in rolls if altered or roll.number == line.number or line.title), None)
        attack = self._attack_for(roll, self._scribe.name(line.name)) if roll else None
        wounds.harm(self._scribe, line, roll, attack.id if attack else None)

    def _attack_for(self, roll: Line, target: str = "") -> _Attack | None:
        """Of the roller's attacks with that weapon, the latest of those that make the damage most lawful."""
        actor = self._scribe.name(roll.name)
        own = [one for one in reversed(self._attacks) if (one.actor, one.title) == (actor, roll.title)]
        aimed = (one for one in own if not target or one.target in ("", target))
        critical = roll.has("CRITICAL")
        return max(
            aimed, key=lambda one: (one.hit is not False, one.hit is None or one.critical == critical), default=None
        )


def _rolled_again(line: Line, ahead: Sequence[Line]) -> bool:
    """A roll at nobody is dragged onto its target, and is then printed a second time, above the result."""
    same = (one for one in ahead if one.told in (Told.ATTACK, Told.ATTACK_ROLL) and one.number == line.number)
    following = next(same, None)
    return following is not None and following.told is Told.ATTACK_ROLL and following.name == line.name


def _hit(result: Line | None) -> bool | None:
    if result and ("HIT]" in result.post.text or "MISS]" in result.post.text):
        return "MISS]" not in result.post.text
    return None
