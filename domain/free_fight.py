"""A fight that fits no rulebook. With no rules to count by, every stated figure is taken at its word."""

from domain.cast import House
from domain.events import Event, FightBegan, HpStated, Life, LifeStated, OrderStated, SourceLacks
from domain.fight import Fight


class FreeFight(Fight):
    def __init__(self, began: FightBegan, house: House) -> None:
        super().__init__(began, house)
        self._order: tuple[str, ...] = ()
        self._lacks: dict[str, str] = {}

    @property
    def initiative(self) -> tuple[str, ...]:
        return self._order

    def not_checked(self) -> list[tuple[str, str]]:
        return list(self._lacks.items())

    def apply(self, event: Event) -> None:
        super().apply(event)
        if isinstance(event, OrderStated):
            self._order = event.order
        elif isinstance(event, SourceLacks):
            self._lacks.update(dict.fromkeys(event.rules, event.reason))

    def state_hp(self, event: HpStated) -> None:
        self.set_hp(event, self.combatants[event.subject], event.hp)

    def state_life(self, event: LifeStated) -> None:
        subject = self.combatants[event.subject]
        subject.life = event.life if subject.life is not Life.DEAD else Life.DEAD
