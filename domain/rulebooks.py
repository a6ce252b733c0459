"""Which fold serves which rulebook."""

from domain.cast import House, RulebookId
from domain.chat.fight import TryFight
from domain.dnd.fight import DndFight
from domain.events import FightBegan
from domain.fight import Fight
from domain.free_fight import FreeFight
from domain.openclose.fight import OpenCloseFight

FOLDS: dict[RulebookId | None, type[Fight]] = {
    "try": TryFight,
    "openclose": OpenCloseFight,
    "dnd5e": DndFight,
    None: FreeFight,
}


def begin_fight(began: FightBegan, house: House) -> Fight:
    return FOLDS[began.rules](began, house)
