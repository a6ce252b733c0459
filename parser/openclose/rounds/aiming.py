"""Whom a deed is aimed at, and from how far, where the post leaves that to the state of the fight."""

from dataclasses import dataclass
from itertools import chain

from domain.events import Kind, Mark, RoundAction
from parser.openclose.bout import Bout
from parser.openclose.deeds.deed import Deed, Reach
from parser.openclose.rounds import joining
from parser.openclose.scene import Scene
from parser.prose.posters import Entry
from parser.roster import Person


@dataclass(slots=True)
class Aim:
    scene: Scene
    bout: Bout
    entry: Entry
    actor: Person
    taken: Person | None = None  # earlier in this post

    def enemy(self, deed: Deed, repeat: int = 0) -> tuple[Person, bool]:
        """The target, and whether it is sure. A stranger who is attacked joins the fight."""
        bout, side = self.bout, self.bout.side(self.actor)
        named = [
            one
            for one in deed.targets
            if (bout.side(one) != side if one.name in bout.people else deed.kind is Kind.ATTACK)
        ]
        if not named:
            return self._unnamed_enemy(deed)
        target = named[min(repeat, len(named) - 1)]
        if target.name not in bout.people:
            joining.join(self.scene, bout, self.entry, target, 1 - side)
        return target, True

    def ally(self, deed: Deed) -> tuple[str, ...]:
        bout, side = self.bout, self.bout.side(self.actor)
        for one in deed.targets:
            if one.name not in bout.people:
                joining.join(self.scene, bout, self.entry, one, side)
            if bout.side(one) == side:
                return (one.name,)
        allies = [name for name, one in bout.people.items() if bout.side(one) == side and one is not self.actor]
        return tuple(allies[:1]) if deed.kind is Kind.SHIELD or deed.clause.has("they", "you") else ()

    def reach(self, deed: Deed, target: Person) -> Reach:
        """From afar, the lawful reading is a shot, unless the words rule it out."""
        distance = self.bout.fold.field.between(self.actor.name, target.name)
        if not distance or not distance.cells:
            return Reach.MELEE if deed.reach.close else deed.reach
        story = deed.told and not deed.mechanics
        if deed.reach is Reach.MELEE:
            return Reach.LIKELY_MELEE if story or _strikes_a_thing(deed) else Reach.MELEE
        if story or (deed.reach.close and not deed.noun and self._has_shot_before()):
            return Reach.RANGED
        return deed.reach

    def _unnamed_enemy(self, deed: Deed) -> tuple[Person, bool]:
        bout, foes = self.bout, self.bout.foes(self.actor)
        if self.taken and self.taken in foes:
            return self.taken, True
        here = [foe for foe in foes if (gap := bout.fold.field.between(self.actor.name, foe.name)) and not gap.cells]
        if len(only := here if deed.reach.close and len(here) == 1 else foes) == 1:
            return only[0], True
        earlier = (bout.people[name] for one in bout.recent(RoundAction, self.actor.name) for name in one.targets)
        likely = chain([self.scene.answered(self.entry)], earlier)
        return next((one for one in likely if one and one in foes), foes[0]), False

    def _has_shot_before(self) -> bool:
        return any(Mark.RANGED in one.marks for one in self.bout.recent(RoundAction, self.actor.name))


def _strikes_a_thing(deed: Deed) -> bool:
    text = deed.clause.text
    struck = (text.words[at] for at in deed.clause.span if text.word(at - 1).text in ("по", "в", "at"))
    return any(not word.senses for word in struck) and not (deed.targets or deed.clause.has("they", "you"))
