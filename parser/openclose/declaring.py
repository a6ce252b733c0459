"""Deeds to events: each gets its target, its cost and its doubts from the state of the fight."""

from collections.abc import Iterator
from dataclasses import dataclass

from domain.events import DistanceStated, Doubt, Kind, Mark, PlaceStated, RoundAction
from domain.openclose import grid
from domain.openclose.plans import DEFAULT_DAMAGE
from parser.openclose import choosing, joining
from parser.openclose.bout import Bout
from parser.openclose.deeds import Deed
from parser.openclose.halves import Half
from parser.openclose.scene import Scene
from parser.prose.clauses import Voice
from parser.prose.posters import Entry
from parser.roster import Person


@dataclass(slots=True)
class Declarer:
    scene: Scene
    bout: Bout
    entry: Entry
    actor: Person
    allowed: int
    _aimed_at: Person | None = None  # earlier in this post

    def set_out(self, half: Half, ambush: bool) -> None:
        """Places that the post gives for before its actions. A player's word only fills what is not known."""
        bout, name = self.bout, self.actor.name
        foes, gap = bout.foes(self.actor), half.listing.opening_gap
        cell = next((deed.origin for deed in half.deeds if deed.origin), "")
        for deed in half.deeds if ambush else ():
            if deed.kind is not Kind.ATTACK:
                cell, gap = deed.cell or cell, gap if deed.gap is None else deed.gap
        if ambush:
            bout.tell(DistanceStated, self.entry, "", between=(name, foes[0].name), cells=0, doubts=(Doubt.AMOUNT,))
            if not cell and name in bout.fold.field.cells:
                bout.remove([event for event in bout.latest(PlaceStated) if event.subject == name])
        if cell and (ambush or name not in bout.fold.field.cells or name in bout.fold.field.astray):
            bout.tell(PlaceStated, self.entry, half.quote, subject=name, cell=self.scene.cell(cell))
        known = bout.fold.field.between(name, foes[0].name)
        if gap is not None and len(foes) == 1 and not (known and known.sure):
            bout.tell(DistanceStated, self.entry, half.quote, between=(name, foes[0].name), cells=gap)

    def actions(self, deeds: list[Deed], doubts: tuple[Doubt, ...]) -> Iterator[RoundAction]:
        """Each is made once the one before it has been added, so it sees where a move has led."""
        spare = self.allowed - choosing.points(deeds)
        self._aimed_at = next((one for d in deeds if d.kind is Kind.ATTACK for one in d.targets), None)
        _share_out_damage(deeds)
        for deed in deeds:
            own = doubts + (Doubt.KIND,) * deed.doubted
            if deed.kind in (Kind.MOVE, Kind.COVER) or (
                deed.kind is Kind.DEFEND and deed.ability and deed.ability.range
            ):
                if action := self._movement(deed, deeds, spare, own):
                    spare -= action.points - deed.points
                    yield action
            else:
                for repeat in range(deed.count):
                    yield self._aimed(deed, repeat, own)

    def _movement(self, deed: Deed, deeds: list[Deed], spare: int, doubts: tuple[Doubt, ...]) -> RoundAction | None:
        field, name = self.bout.fold.field, self.actor.name
        cell, points = self.scene.cell(deed.cell), deed.points
        if (
            deed.kind is Kind.MOVE
            and deed.noun
            and not deed.ability
            and cell
            and field.cells.get(name) == grid.cell(cell)
        ):
            return None
        foe, _ = self._enemy(deed)
        before = field.between(name, foe.name)
        if deed.kind is Kind.MOVE and before and deed.gap == before.cells and deed.gap in (1, 2):
            if deed.heading and not deed.clause.text.any("distance"):
                deed.length, deed.gap = deed.gap, None  # «бегу, две клетки»: as a distance, it would be no move
        marks = [Mark.AWAY] if deed.heading > 0 else [Mark.TOWARDS] if deed.heading else []
        later = deeds[deeds.index(deed) + 1 :]
        closes_in = deed.gap == 0 or (cell and grid.cell(cell) == field.cells.get(foe.name)) or deed.heading < 0
        if deed.kind is Kind.DEFEND and closes_in and any(other.kind is Kind.ATTACK for other in later):
            marks.append(Mark.MELEE)
        length = deed.length * deed.count if deed.length == 1 and deed.kind is Kind.MOVE else deed.length
        if deed.gap == 0 and not any(deed.clause.numbers()) and before and before.cells > points + max(spare, 0):
            doubts += (Doubt.KIND,) * (not deed.ability)
        elif spare < 0 and name in field.cells and not (cell or deed.slot or deed.ability or deed.kind is Kind.COVER):
            doubts += (Doubt.KIND,)  # on a map a move names its cell, so this one may be colour
        fields = {"cell": cell, "gap": deed.gap, "distance": length, "targets": (foe.name,), "doubts": doubts}
        action = self._action(deed, points, marks, **fields)
        covered = field.length(action, foe.name)
        stride = self.actor.sheet.speed or 1
        if deed.kind is Kind.MOVE and not deed.ability and covered and spare > 0 and covered.cells > points * stride:
            if not deed.slot or len(deeds) == 1:
                return self._action(deed, points + min(spare, -(-covered.cells // stride) - points), marks, **fields)
        return action

    def _aimed(self, deed: Deed, repeat: int, doubts: tuple[Doubt, ...]) -> RoundAction:
        marks: list[Mark] = []
        targets: tuple[str, ...] = ()
        cell = self.scene.cell(deed.cell) if deed.kind is Kind.ATTACK else ""
        if deed.kind is Kind.ATTACK:
            target, sure = self._enemy(deed, repeat)
            self._aimed_at, targets = target, (target.name,)
            cell = cell if deed.ability and deed.ability.area is not None else ""
            doubts += (Doubt.TARGET,) * (not sure and not cell)
            if not deed.ability and (reach := self._reach(deed, target)):
                marks.append(Mark.RANGED if reach == "ranged" else Mark.MELEE)
                doubts += (Doubt.KIND,) * (reach == "melee?")
        elif deed.kind in (Kind.HEAL, Kind.SHIELD, Kind.DEFEND) and not (
            deed.kind is Kind.HEAL and deed.clause.has("self")
        ):
            targets = self._ally(deed)
        elif deed.targets and deed.targets[0].name in self.bout.people:
            targets = (deed.targets[0].name,)
        if deed.unlisted and not self.scene.dossiers[self.actor].wording.isdisjoint(
            deed.clause.text.words[deed.at].lemmas
        ):
            doubts += (Doubt.KIND,)  # the sheet has the word, so it may be the sheet that was misread
        elif self._may_be_misnamed(deed):
            doubts += (Doubt.KIND,)
        points = deed.points // deed.count
        return self._action(deed, points, marks, targets=targets, cell=cell, declared=deed.amount, doubts=doubts)

    def _may_be_misnamed(self, deed: Deed) -> bool:
        """A slip would rest on an ability that is only spoken of, or on one that was not recognised."""
        clause, order = deed.clause, self.bout.fold.order
        if not deed.ability:
            named = sum(word.capital and not word.senses for word in clause.words[1:]) > len(deed.targets)
            named |= clause.has("abilities") or (clause.has("use") and not clause.has("basic", "blow"))
            priced = any(one.damage == deed.amount for one in self.actor.sheet.ability)
            return deed.amount is not None and (named or (priced and not clause.has("shoot", "basic")))
        if deed.unlisted:
            return deed.amount == DEFAULT_DAMAGE and not clause.text.any("abilities")  # a weapon may have a name
        uses = order.uses.get((self.actor.name, deed.ability.name))
        if not uses or order.number > uses[-1].round + (deed.ability.cooldown or 0):
            return False
        if uses[-1].round == order.number:
            return not (
                deed.clause.has("twice", "again") or (deed.slot and uses[-1].action.quote != clause.passage.quote)
            )
        return not (
            deed.targets
            or deed.cell
            or deed.slot
            or deed.mechanics
            or clause.voice is Voice.FIRST
            or clause.has("use", "again", "you", "they")
        )

    def _reach(self, deed: Deed, target: Person) -> str:
        """A bare «бью» from afar may be a shot. Told as story, it is one."""
        distance = self.bout.fold.field.between(self.actor.name, target.name)
        if not distance or not distance.cells:
            return deed.reach.rstrip("?")
        text = deed.clause.text
        at_a_thing = any(
            text.word(at - 1).text in ("по", "в", "at") and not text.words[at].senses for at in deed.clause.span
        )
        if deed.reach == "melee" and at_a_thing and not (deed.targets or deed.clause.has("they", "you")):
            return "melee?"
        if deed.told and not deed.mechanics:
            return "melee?" if deed.reach == "melee" else "ranged"
        earlier = (one for one in self.bout.latest(RoundAction, self.actor.name) if one.kind is Kind.ATTACK)
        if deed.reach == "melee?" and not deed.noun and any(Mark.RANGED in one.marks for one in earlier):
            return "ranged"
        if deed.reach == "melee?" and (deed.noun or deed.clause.has("body")):
            strange = any(not word.senses and word.is_likely("NOUN", "inan") for word in deed.clause.words)
            return "melee" if deed.clause.text.means(deed.at, "core") and not strange else deed.reach
        return deed.reach

    def _enemy(self, deed: Deed, repeat: int = 0) -> tuple[Person, bool]:
        bout, foes = self.bout, self.bout.foes(self.actor)
        side = bout.side(self.actor)
        named = [one for one in deed.targets if one.name not in bout.people or bout.side(one) != side]
        if deed.kind is not Kind.ATTACK:
            named = [one for one in named if one.name in bout.people]
        if named:
            target = named[min(repeat, len(named) - 1)]
            if target.name not in bout.people:
                joining.join(self.scene, bout, self.entry, target, 1 - side)
            return target, True
        if len(foes) == 1 or self._aimed_at in foes:
            return self._aimed_at if self._aimed_at in foes and self._aimed_at else foes[0], True
        here = [foe for foe in foes if (gap := bout.fold.field.between(self.actor.name, foe.name)) and not gap.cells]
        if deed.reach.startswith("melee") and len(here) == 1:
            return here[0], True
        if (answered := self.scene.answered(self.entry)) in foes and answered:
            return answered, False
        earlier = (name for action in bout.latest(RoundAction, self.actor.name) for name in action.targets)
        return next((bout.people[name] for name in earlier if bout.people[name] in foes), foes[0]), False

    def _ally(self, deed: Deed) -> tuple[str, ...]:
        bout, side = self.bout, self.bout.side(self.actor)
        for one in deed.targets:
            if one.name not in bout.people:
                joining.join(self.scene, bout, self.entry, one, side)
            if bout.side(one) == side:
                return (one.name,)
        allies = [name for name, one in bout.people.items() if bout.side(one) == side and one is not self.actor]
        return tuple(allies[:1]) if deed.kind is Kind.SHIELD or deed.clause.has("they", "you") else ()

    def _action(self, deed: Deed, points: int, marks: list[Mark], **fields: object) -> RoundAction:
        return self.bout.make(
            RoundAction,
            self.entry,
            deed.clause.passage.quote,
            actor=self.actor.name,
            id=next(self.bout.ids),
            kind=deed.kind,
            points=points,
            ability=deed.ability.name if deed.ability else "",
            spec=None if deed.unlisted else deed.ability,
            marks=(*marks, *[Mark.UNLISTED] * deed.unlisted),
            **fields,
        )


def _share_out_damage(deeds: list[Deed]) -> None:
    """A figure may be for one blow, for all of one deed, or for the whole post."""
    attacks = [deed for deed in deeds if deed.kind is Kind.ATTACK]
    due = [deed.count * ((deed.ability.damage or 0) if deed.ability else DEFAULT_DAMAGE) for deed in attacks]
    for place, deed in enumerate(attacks):
        if deed.amount is None:
            continue
        if not deed.unlisted and deed.amount in (due[place], sum(due[: place + 1]), due[place] // deed.count):
            deed.amount = None
        elif deed.count > 1 and not deed.clause.text.any("each") and deed.amount % deed.count == 0:
            deed.amount //= deed.count
        elif deed.count > 1 and not deed.clause.text.any("each"):
            deed.doubted = True
