"""HP and life under 5e: temporary HP, other forms, massive damage and death saves."""

from collections import defaultdict

from domain.cast import Character, House
from domain.combatant import UNBOUNDED, Combatant
from domain.dnd.standing import Standing
from domain.events import (
    ActionDeclared,
    CombatantJoined,
    DamageDealt,
    DeathSaveRolled,
    DeathTallyStated,
    Event,
    FightBegan,
    FormTaken,
    Harm,
    HealingDone,
    Health,
    HealthDescribed,
    HpClouded,
    HpRuled,
    HpStated,
    Life,
    LifeStated,
    TempHpGranted,
    TempHpStated,
)
from domain.fight import Fight

SAVES_TO_SETTLE = 3
SAVE_DC = 10
# The share of the maximum that each word allows.
SHARES = {
    Health.HEALTHY: (1.0, 1.0),
    Health.INJURED: (0.5, 1.0),
    Health.BLOODIED: (0.0, 0.5),
    Health.CRITICAL: (0.0, 0.25),
}


def after_defences(sheet: Character, damage_type: str, amount: int) -> int:
    if damage_type in sheet.immunities:
        return 0
    if damage_type in sheet.resistances:
        amount //= 2
    return amount * 2 if damage_type in sheet.vulnerabilities else amount


class DndHealth(Fight):
    def __init__(self, began: FightBegan, house: House) -> None:
        super().__init__(began, house)
        self.standings: defaultdict[str, Standing] = defaultdict(Standing)
        self.characters: dict[str, None] = {}  # the fighters who are no creatures

    def apply(self, event: Event) -> None:
        super().apply(event)
        match event:
            case CombatantJoined() if not event.creature:
                self.characters[event.actor] = None
            case HpClouded():
                subject = self.combatants[event.subject]
                subject.least, subject.most = max(0, subject.least - event.by), subject.most + event.by
                subject.most = min(subject.most, max(subject.max_hp or UNBOUNDED, subject.hp or 0))
            case TempHpGranted():
                subject, standing = self.combatants[event.subject], self.standings[event.subject]
                standing.temp_before, standing.temp_grant = subject.temp_hp, (event, event.amount)
                subject.temp_hp = max(subject.temp_hp, event.amount)
            case TempHpStated():
                self._state_temp_hp(event)
            case FormTaken():
                self.standings[event.actor].form_hp = event.hp
            case HealthDescribed():
                self._describe(self.combatants[event.subject], event.health)
            case DeathSaveRolled():
                self._save(self.combatants[event.actor], event)
            case DeathTallyStated() if event.by_gm:
                standing = self.standings[event.subject]
                standing.successes = standing.successes if event.successes is None else event.successes
                standing.failures = standing.failures if event.failures is None else event.failures

    def damage(self, event: DamageDealt) -> None:
        target, standing, amount = self.combatants[event.target], self.standings[event.target], event.amount or 0
        harm = event if isinstance(event, Harm) else None
        at_least, at_most = harm.span if harm and harm.span else (0 if event.doubts else amount, amount)
        shield = target.temp_hp + standing.form_hp
        soaked = min(target.temp_hp, amount)
        target.temp_hp -= soaked
        standing.form_hp, standing.temp_grant = max(0, standing.form_hp - (amount - soaked)), None
        through, before = max(0, amount - shield), target.hp
        # Once a shield is involved in a doubtful blow, what is left of it is doubtful too.
        target.lose(max(0, at_least - shield), through, at_most if at_least != at_most else through)
        if not amount:
            return
        was_up = target.life is Life.UP
        self.record(event, target, -amount, "hit" if event.action is not None else "harm", self.action_of(event))
        if target.hp != 0 or before is None or not through or target.life is Life.DEAD:
            return
        if target.max_hp is not None and at_least - shield - before >= target.max_hp and not (harm and harm.nonlethal):
            target.life = Life.DEAD
        elif not was_up:
            target.life = Life.DOWN
            self._fail(target, 2 if harm and harm.critical else 1)
            standing.tally_open |= not (harm and harm.critical)  # a blow from close by is critical, said or not
        elif harm and harm.nonlethal:
            target.life = Life.STABLE
        else:
            self._fall(target)

    def heal(self, event: HealingDone) -> None:
        target = self.combatants[event.target]
        if target.creature and target.life is Life.DEAD and not target.fall_told:
            target.life = Life.DOWN
        if self.standings[event.target].form_hp:
            self.standings[event.target].form_hp += event.amount or 0
        else:
            super().heal(event)

    def state_hp(self, event: HpStated) -> None:
        subject = self.combatants[event.subject]
        if event.max_hp and (event.by_gm or subject.max_hp is None) and not event.doubts:
            subject.max_hp = event.max_hp
        was_up = subject.life is Life.UP
        super().state_hp(event)
        if was_up and subject.hp == 0 and subject.life is Life.DOWN:
            self._fall(subject)

    def rule_hp(self, event: HpRuled) -> None:
        subject = self.combatants[event.subject]
        was_up = subject.life is Life.UP
        super().rule_hp(event)
        if was_up and not event.hp:
            self._fall(subject)

    def state_life(self, event: LifeStated) -> None:
        subject = self.combatants[event.subject]
        if event.life is Life.UP:
            if subject.life is not Life.UP and (event.by_gm or subject.most):
                subject.life, subject.hp, subject.least = Life.UP, 1 if subject.hp is not None else None, 1
                subject.most = max(subject.most, subject.max_hp or UNBOUNDED)
            return
        if not event.by_gm and not self._is_believable(subject, event.life):
            return
        if subject.hp or (subject.hp is None and subject.start_hp):
            self.set_hp(event, subject, 0)
        subject.least = subject.most = 0
        subject.fall_told = True
        if event.life is Life.DOWN and subject.creature and not self.standings[subject.name].last_save:
            self._fall(subject)
        elif event.life is not Life.DOWN or subject.life is not Life.STABLE:
            subject.life = event.life

    def set_hp(self, event: Event, subject: Combatant, hp: int) -> None:
        if subject.hp is None and subject.start_hp:
            subject.hp = 0  # where the count stood when play showed it wrong
        super().set_hp(event, subject, hp)

    def record(
        self, event: Event, subject: Combatant, change: int, cause: str, action: ActionDeclared | None = None
    ) -> None:
        super().record(event, subject, change, cause, action)
        standing = self.standings[subject.name]
        standing.last_change, standing.hp_lost = self.ledger[-1], standing.hp_lost - change

    def settle_life(self, subject: Combatant) -> None:
        super().settle_life(subject)
        if subject.life is Life.UP:
            self.standings[subject.name].reset_saves()

    def _is_believable(self, subject: Combatant, life: Life) -> bool:
        if subject.life is Life.UP:
            return subject.hp is None or not subject.least
        return life is not Life.DEAD or subject.creature or self.standings[subject.name].tally_open

    def _fall(self, subject: Combatant) -> None:
        dies = subject.creature and self.house.monsters_die_at_zero is not False
        subject.life = Life.DEAD if dies else Life.DOWN

    def _fail(self, subject: Combatant, times: int) -> None:
        standing = self.standings[subject.name]
        standing.failures += times
        if standing.failures >= SAVES_TO_SETTLE:
            subject.life = Life.DEAD

    def _save(self, subject: Combatant, event: DeathSaveRolled) -> None:
        standing = self.standings[subject.name]
        if subject.life is Life.UP and subject.hp:
            self.set_hp(event, subject, 0)  # they would know
        if subject.life is Life.DEAD and not (subject.creature and not standing.last_save):
            return
        subject.life, subject.fall_told = Life.DOWN, True
        standing.tally_open |= event.again
        standing.last_save, standing.saved_this_turn = event, True
        if event.natural == 20:
            subject.hp = subject.hp or 0
            self.set_hp(event, subject, 1)
        elif event.natural == 1 or event.total < SAVE_DC:
            self._fail(subject, 2 if event.natural == 1 else 1)
        else:
            standing.successes += 1
            subject.life = Life.STABLE if standing.successes >= SAVES_TO_SETTLE else Life.DOWN

    def _state_temp_hp(self, event: TempHpStated) -> None:
        subject, standing = self.combatants[event.subject], self.standings[event.subject]
        if event.by_gm or not standing.temp_grant or event.amount <= subject.temp_hp:
            subject.temp_hp = event.amount
        else:
            subject.most += event.amount - subject.temp_hp  # the table may go on by the wrong sum

    def _describe(self, subject: Combatant, health: Health) -> None:
        """With the damage dealt so far, a word bounds hidden HP."""
        lowest, highest = SHARES[health]
        dealt = self.standings[subject.name].hp_lost
        if subject.hp is None and dealt > 0 and lowest < 1:
            subject.least = max(1, int(dealt * lowest / (1 - lowest)))
            subject.most = UNBOUNDED if highest == 1 else int(dealt * highest / (1 - highest)) + 1
