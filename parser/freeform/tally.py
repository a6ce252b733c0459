"""One fight under no rulebook: who is in it, what they rolled, and the HP that the table gives them."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from domain.events import (
    AnyEvent,
    CombatantJoined,
    DamageDealt,
    FightBegan,
    FightEnded,
    HealingDone,
    HpStated,
    Life,
    LifeStated,
    PostWasEdited,
    RollMade,
)
from domain.posts import Post
from parser.chat.lines import Line
from parser.figures import Figure, Role
from parser.freeform.bouts import is_blow
from parser.freeform.owners import Owners
from parser.roster import Person, Roster
from parser.sheets import MOST

_BLOWS_OF_A_FIGHTER = 2


class Tally:
    def __init__(self, number: int, bout: list[Line], roster: Roster) -> None:
        self._number = number
        self._bout = bout
        self._roster = roster
        self._fighters = _fighters_of(bout)
        self._owners = Owners(bout, roster, self._fighters)
        self._unrolled: dict[str, Line] = {}  # each author's latest blow that waits for its roll
        self._edited: set[str] = set()
        self._counted: set[Person] = set()  # their HP has been given since the last blow
        self._last_fallen = ""  # who was last given 0 HP
        self._events: list[AnyEvent] = []

    def read(self) -> list[AnyEvent]:
        rolled = {line.post.id for line in self._bout if line.throws}
        blows = [
            line for line in self._bout if is_blow(line) and (line.person in self._fighters or line.post.id in rolled)
        ]
        if not blows:
            return []
        first = next(line for line in self._bout if line.post is blows[0].post)
        start = self._bout.index(first)
        for line in self._bout[:start]:
            for figure, people in self._owners.of(line, line.figures):
                for person in people if figure.role is Role.TOTAL else ():
                    _set_start(person, figure)
        for line in self._bout[start:]:
            self._read_line(line)
        told_of = {getattr(event, role, "") for event in self._events for role in ("subject", "target")}
        self._fighters = [one for one in self._fighters if one.speaks or one.name in told_of]
        if len(self._fighters) < 2:
            return []
        joined = [
            CombatantJoined(**self._source(first, "", one), sheet=one.sheet, creature=not one.speaks)
            for one in self._fighters
        ]
        last_post = self._events[-1].post if self._events else blows[-1].post.id
        began = FightBegan(**self._source(first, first.quote), rules=None, seconds=first.seconds)
        return [began, *joined, *self._events, FightEnded(fight=self._number, post=last_post, quote="")]

    def _source(self, line: Line, quote: str, person: Person | None = None) -> dict[str, Any]:
        person = person or line.person
        actor = person.name if person else line.author
        return {"fight": self._number, "post": line.post.id, "quote": quote, "actor": actor, "by_gm": line.by_gm}

    def _read_line(self, line: Line) -> None:
        source = self._source(line, line.quote)
        if line.person in self._fighters or line.by_gm:
            self._rolls(line)
            figures = self._owners.of(line, [*line.figures, *self._owners.short_counts(line)])
            totalled = {person for figure, people in figures if figure.role is Role.TOTAL for person in people}
            for figure, people in figures:
                for person in people:
                    self._count(source, person, figure, is_totalled=person in totalled)
            self._lives(line, source)
        if strikes := is_blow(line):
            self._owners.last_striker = line.person
        if (strikes or line.throws) and not line.figures:
            self._counted.clear()

    def _rolls(self, line: Line) -> None:
        for roll, post in line.throws:
            source = self._source(line, line.quote)
            if post is not line.post:
                source.update(post=post.id, quote=post.text, asked_in=line.post.id)
            self._events.append(RollMade(**source, roll=roll))
        if line.throws:
            unrolled = self._unrolled.pop(line.author, line)
            for told in (unrolled, line):
                self._note_edit(told, line.throws[0].post)
        elif is_blow(line):
            self._unrolled[line.author] = line

    def _note_edit(self, line: Line, result: Post) -> None:
        if line.post.edited and line.post.id not in self._edited:
            self._edited.add(line.post.id)
            source = self._source(line, line.quote)
            self._events.append(PostWasEdited(**source, after_result=line.post.edited_after(result)))

    def _count(self, source: dict[str, Any], person: Person, figure: Figure, *, is_totalled: bool) -> None:
        if figure.role is Role.TOTAL:
            if figure.maximum and person.sheet.hp is None:
                person.sheet = replace(person.sheet, hp=min(figure.maximum, MOST))
            self._events.append(HpStated(**source, subject=person.name, hp=figure.value, max_hp=figure.maximum))
            self._last_fallen = self._last_fallen if figure.value else person.name
        elif is_totalled or person in self._counted:
            return
        elif figure.role is Role.LOSS:
            self._events.append(DamageDealt(**source, target=person.name, amount=figure.value))
        elif figure.role is Role.GAIN:
            self._events.append(HealingDone(**source, target=person.name, amount=figure.value))
        self._counted.add(person)

    def _lives(self, line: Line, source: dict[str, Any]) -> None:
        text = line.text
        if not text.any("down", "dead") or not (self._owners.last_striker or self._events):
            return
        mentions = {one.at: one for one in self._roster.mentions(text, self._fighters)}
        speaker = line.person.name if line.person and not text.any("you", "him", "her") and not is_blow(line) else ""
        for sense, life in (("down", Life.DOWN), ("dead", Life.DEAD)):
            for at in text.said.get(sense, ()):
                first = next((mentions[place] for place in text.clause(at) if place in mentions), None)
                named = (one.name for one in first.people if one in self._fighters) if first and first.at < at else ()
                if name := next(iter(named), self._last_fallen or ("" if first else speaker)):
                    self._events.append(LifeStated(**source, subject=name, life=life))


def _fighters_of(bout: list[Line]) -> list[Person]:
    """Those who strike and roll, or do either again and again."""
    blows = Counter(line.person for line in bout if line.person and is_blow(line))
    rolls = Counter(line.person for line in bout if line.person and line.throws)
    strikers = [one for one, count in blows.items() if one in rolls or count > _BLOWS_OF_A_FIGHTER]
    defenders = [one for one, count in rolls.items() if count > 1]
    return list(dict.fromkeys((*strikers, *defenders)))


def _set_start(person: Person, figure: Figure) -> None:
    if 0 < figure.value <= MOST and not person.sheet_from_cast:
        hp = min(figure.maximum or figure.value, MOST)
        person.sheet = replace(person.sheet, hp=hp, start_hp=figure.value if figure.value != hp else None)
