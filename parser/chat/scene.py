"""The fight being read: its fold so far, and what the reader remembers of who fights whom."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from domain.cast import House
from domain.chat.fight import TryFight
from domain.chat.stance import Stance
from domain.combatant import Combatant
from domain.events import AnyEvent, CombatantJoined, Doubt, FightBegan, Life
from parser.chat.exchange import Exchange
from parser.chat.lines import Line
from parser.roster import Mention, Person, Roster
from parser.text import Text

_REMEMBERED_TEXTS = 32


@dataclass(slots=True)
class Hit:
    """Damage that has been counted, in case someone tells it again."""

    amount: int
    stated: bool


@dataclass(slots=True)
class Habits:
    enemies: set[Person] = field(default_factory=set)
    last_target: Person | None = None
    last_attacker: Person | None = None
    armed: bool | None = None  # what their last blow or drawn weapon showed
    epithets: set[str] = field(default_factory=set)
    hits: list[Hit] = field(default_factory=list)  # taken since their own last roll
    grappled_in: Exchange | None = None
    may_dodge: bool = False
    unread_deed: bool = False  # since their last roll, a /me of theirs may have held a deed in unknown words


class Scene:
    def __init__(
        self, number: int, first: Line, house: House, roster: Roster, lines: list[Line], events: list[AnyEvent]
    ):
        began = FightBegan(
            fight=number,
            post=first.post.id,
            quote=first.quote,
            rules="try",
            seconds=first.seconds,
            midway=first.after_gap,
        )
        self.number = number
        self.fight = TryFight(began, house)
        self.first_place = first.place
        self.roster = roster
        self.lines = lines
        self.present: dict[Person, Combatant] = {}
        self.habits: defaultdict[Person, Habits] = defaultdict(Habits)
        self.witnesses: list[Person] = []  # were there before the turns began
        self.last: Exchange | None = None
        self.preface: Line | None = None  # a /me that leads into its author's /try
        self.pending: dict[Line, list[AnyEvent]] = {}  # read ahead, for lines still to come
        self.priced: set[Line] = set()  # their losses and gains are already counted
        self.action_ids = count(1)
        self.last_post = began.post
        self._events = events
        self._mentions: dict[Text, list[Mention]] = {}
        events.append(began)

    def source(self, line: Line, actor: Person | None = None, *, quote: str | None = None) -> dict[str, Any]:
        """The fields that every event takes from its line. A GM speaks as the GM unless an `actor` is given."""
        actor = actor or (None if line.by_gm else line.person)
        name = actor.name if actor else line.author
        quote = line.quote if quote is None else quote
        return {"fight": self.number, "post": line.post.id, "quote": quote, "actor": name, "by_gm": line.by_gm}

    def emit(self, event: AnyEvent) -> None:
        self._events.append(event)
        self.last_post = event.post
        self.fight.reach(event)
        self.fight.apply(event)

    def place(self, event: AnyEvent, line: Line, *, now: Line) -> None:
        if line is now:
            self.emit(event)
        else:
            self.pending.setdefault(line, []).append(event)

    def join(self, person: Person, line: Line) -> Combatant:
        if person not in self.present:
            turns = self.fight.turns
            self.emit(
                CombatantJoined(
                    **self.source(line, person, quote=""),
                    sheet=person.sheet,
                    sheet_known=person.sheet_known,
                    creature=person.creature,
                    newcomer=turns.turn is not None and turns.order.settled and person not in self.witnesses,
                    doubts=(Doubt.AMOUNT,) if person.wounded and person.sheet.start_hp is None else (),
                )
            )
            self.present[person] = self.fight.combatants[person.name]
            self._mentions.clear()
        return self.present[person]

    def mentions(self, text: Text) -> list[Mention]:
        found = self._mentions.get(text)
        if found is None:
            if len(self._mentions) > _REMEMBERED_TEXTS:
                self._mentions.clear()
            found = self._mentions[text] = self.roster.mentions(text, self.present or self.witnesses)
        return found

    def fighters_named(self, text: Text, span: range | None = None) -> list[Person]:
        mentions = (mention for mention in self.mentions(text) if span is None or mention.at in span)
        return [person for mention in mentions for person in mention.people if person in self.present]

    def stance(self, person: Person) -> Stance:
        return self.fight.stances[person.name]

    def speed(self, person: Person) -> int:
        return self.fight.speed(person.sheet)

    def is_up(self, person: Person) -> bool:
        return person not in self.present or self.present[person].life is Life.UP

    @property
    def owner(self) -> Person | None:
        turn = self.fight.turns.turn
        return self.roster.people[turn.owner.name] if turn else None

    def is_due(self, person: Person) -> bool:
        """It is their turn, or it comes next."""
        turns = self.fight.turns
        return self.owner is person or not turns.order.settled or turns.due() is self.present.get(person)

    def note_blow(self, attacker: Person, target: Person) -> None:
        self.habits[attacker].enemies.add(target)
        self.habits[attacker].last_target = target
        self.habits[target].enemies.add(attacker)
        self.habits[target].last_attacker = attacker

    def are_allies(self, one: Person, other: Person) -> bool:
        if one is other:
            return True
        if one.sheet.side and other.sheet.side:
            return one.sheet.side == other.sheet.side
        enemies = self.habits[one].enemies
        if other in enemies:
            return False
        if other in one.friends or not enemies.isdisjoint(self.habits[other].enemies):
            return True
        return one.creature == other.creature and any(person.creature != one.creature for person in self.present)

    def opponents(self, person: Person) -> list[Person]:
        standing = [other for other, fighter in self.present.items() if other is not person and fighter.fighting]
        return [other for other in standing if not self.are_allies(person, other)] or standing

    @property
    def decided(self) -> bool:
        """Someone is out, and no enemies are left standing."""
        standing = [person for person, fighter in self.present.items() if fighter.fighting]
        return len(standing) < len(self.present) and all(self.are_allies(standing[0], other) for other in standing)
