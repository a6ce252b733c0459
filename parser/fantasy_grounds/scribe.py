"""Writes one fight's events, and folds them as it goes, to know who is down."""

from typing import Any

from msgspec.structs import replace

from domain.combatant import Combatant
from domain.events import AnyEvent, CombatantJoined, FightBegan
from domain.rulebooks import begin_fight
from parser.fantasy_grounds.lines import Line
from parser.fantasy_grounds.table import Table, unnumbered


class Scribe:
    def __init__(self, number: int, first: Line, table: Table, *, midway: bool) -> None:
        began = FightBegan(fight=number, post=first.post.id, quote=first.post.text, rules=table.rules, midway=midway)
        self.table = table
        self.events: list[AnyEvent] = [began]
        self.owner = ""  # of the turn
        self.fight = begin_fight(began, table.cast.house)

    def write(self, kind: type[AnyEvent], line: Line, /, **fields: Any) -> None:
        event = kind(fight=self.fight.began.fight, post=line.post.id, quote=line.post.text, **fields)
        self.fight.reach(event)
        self.fight.apply(event)
        self.events.append(event)

    def by_tabletop(self, kind: type[AnyEvent], line: Line, /, **fields: Any) -> None:
        """The tracker is the GM's, and so are its figures."""
        self.write(kind, line, actor="GM", by_gm=True, **fields)

    def name(self, written: str) -> str:
        """A roll from a monster's sheet lacks the number that the tracker gave it."""
        return self.owner if written == unnumbered(self.owner) else self.table.sheet(written).name

    def fighter(self, line: Line, name: str = "") -> Combatant:
        """The one whom the line names. They join the fight if they are new to it."""
        name = name or self.name(line.name)
        if name not in self.fight.combatants:
            sheet, creature = self.table.sheet(name), self.table.is_creature(name)
            self.write(CombatantJoined, line, actor=name, sheet=sheet, creature=creature)
        return self.fight.combatants[name]

    def forget_hp(self, line: Line, fighter: Combatant) -> Combatant:
        """They stand where our count has them down: the GM changed their HP unseen, or used the name again."""
        sheet = replace(fighter.sheet, hp=None, start_hp=None)
        self.write(CombatantJoined, line, actor=fighter.name, sheet=sheet, creature=fighter.creature, inferred=True)
        return self.fight.combatants[fighter.name]
