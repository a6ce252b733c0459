"""A fight that fits no rulebook. With no rules to count by, every stated figure is taken at its word."""

from domain.events import HpStated, Life, LifeStated
from domain.fight import Fight


class FreeFight(Fight):
    def state_hp(self, event: HpStated) -> None:
        self.set_hp(event, self.combatants[event.subject], event.hp)

    def state_life(self, event: LifeStated) -> None:
        subject = self.combatants[event.subject]
        subject.life = event.life if subject.life is not Life.DEAD else Life.DEAD
