"""One fight as it is being read: its events so far, their fold, and who is in it."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from domain.cast import Cast, Character
from domain.combatant import Combatant
from domain.dnd.fight import DndFight
from domain.events import AnyEvent, CombatantJoined, CombatantLeft, Doubt, FightBegan, RollMade
from parser.avrae.hindsight import Hindsight
from parser.avrae.lines import Line


class Scene:
    def __init__(self, began: FightBegan, cast: Cast, names: Collection[str], hindsight: Hindsight) -> None:
        self.events: list[AnyEvent] = [began]
        self.fight = DndFight(began, cast.house)
        self.names = names
        self.hindsight = hindsight
        self.owners: list[str] = []  # whose turn it is: a group shares one
        self.last_owners: list[str] = []
        self.below_zero: set[str] = set()  # where the bot counts on and the rules do not
        self._gms = cast.gm
        self._sheets = {name.casefold(): one for one in cast.character for name in (*one.aliases, one.name)}
        self._present: dict[str, str] = {}  # the bot's name for each, and ours
        self._given_up: set[str] = set()  # by a renaming, and so free for someone else
        self._told_rolls: set[int] = set()

    def add(self, sort: type[AnyEvent], line: Line, actor: str = "", **fields: Any) -> None:
        event = sort(fight=self.fight.began.fight, post=line.post.id, quote=line.quote, actor=actor, **fields)
        self.events.append(event)
        self.fight.reach(event)
        self.fight.apply(event)

    def state(self, sort: type[AnyEvent], line: Line, **fields: Any) -> None:
        """The bot keeps the table's record, so its word is continued from as a GM's is."""
        self.add(sort, line, line.post.author, by_gm=True, **fields)

    def add_rolls(self, line: Line, actor: str, action: int | None = None) -> None:
        for roll in line.rolls:
            # Rule text holds averages such as `7 (2d6)`, which show no faces.
            if roll.faces and id(roll) not in self._told_rolls:
                self._told_rolls.add(id(roll))
                # One that the source does not vouch for may be an honest copy from another channel.
                doubts = () if roll.verified else (Doubt.KIND, Doubt.AMOUNT)
                self.add(RollMade, line, actor or roll.roller, roll=roll, action=action, doubts=doubts)

    def find(self, shown: str) -> Combatant | None:
        """The cast may know two of the bot's names for one character."""
        known = None if shown in self._given_up else self._sheets.get(shown.casefold())
        return self.fight.combatants.get(self._present.get(shown, known.name if known else ""))

    def enrol(self, shown: str, line: Line) -> Combatant:
        return self.find(shown) or self._join(shown, line)

    def enrol_anew(self, shown: str, line: Line) -> Combatant:
        """The bot gives a removed monster's name to the next one of its kind."""
        earlier = self.find(shown)
        return earlier if earlier and not earlier.left else self._join(shown, line, newcomer=bool(self.fight.round))

    def rename(self, shown: str, new: str) -> None:
        if shown in self._present:
            self._present[new] = self._present.pop(shown)
            self._given_up.add(shown)

    def remove(self, shown: str, line: Line) -> None:
        if (fighter := self.find(shown)) and not fighter.left:
            self.add(CombatantLeft, line, fighter.name)

    def _join(self, shown: str, line: Line, *, newcomer: bool = False) -> Combatant:
        known = self._sheets.get(shown.casefold())
        sheet = known or Character(name=shown)
        start = None if shown in self._present else self.hindsight.starts.get(shown)
        if start:
            sheet = replace(sheet, hp=start.max_hp, start_hp=start.hp)
        name, count = sheet.name, 1
        while name in self.fight.combatants:
            count += 1
            name = f"{sheet.name} ({count})"
        self._present[shown] = name
        self.add(
            CombatantJoined,
            line,
            name,
            sheet=replace(sheet, name=name, ac=sheet.ac or self.hindsight.armour.get(shown)),
            creature=self._is_creature(shown, known),
            newcomer=newcomer,
            inferred=bool(start and start.deduced),
            doubts=(Doubt.AMOUNT,) if sheet.hp and sheet.start_hp is None else (),
        )
        return self.fight.combatants[name]

    def _is_creature(self, shown: str, known: Character | None) -> bool:
        if known and known.player and self._gms:
            return known.player in self._gms
        return shown in self.hindsight.creatures and shown not in self.hindsight.characters
