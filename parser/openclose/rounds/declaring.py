"""Deeds to events: each gets its target, its cost and its doubts from the state of the fight."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from domain.events import Doubt, Kind, Mark, RoundAction
from domain.openclose import grid
from domain.openclose.plans import DEFAULT_DAMAGE
from parser.openclose.bout import Bout
from parser.openclose.deeds.deed import CARRIES, Deed, Reach, points
from parser.openclose.rounds.aiming import Aim
from parser.openclose.scene import Scene
from parser.prose.clauses import Voice
from parser.prose.posters import Entry
from parser.roster import Person


class Declarer:
    def __init__(self, scene: Scene, bout: Bout, entry: Entry, actor: Person, allowed: int) -> None:
        self.scene, self.bout, self.entry, self.actor, self.allowed = scene, bout, entry, actor, allowed
        self._aim = Aim(scene, bout, entry, actor)

    def actions(self, deeds: list[Deed], doubts: tuple[Doubt, ...]) -> Iterator[RoundAction]:
        """Each is made once the one before it has been added, so it sees where a move has led."""
        spare = self.allowed - points(deeds)
        self._aim.taken = next((one for deed in deeds if deed.kind is Kind.ATTACK for one in deed.targets), None)
        _share_out_damage(deeds)
        for deed in deeds:
            own = doubts + (Doubt.KIND,) * deed.doubted
            if deed.kind not in CARRIES and not (deed.kind is Kind.DEFEND and deed.ability and deed.ability.range):
                yield from (self._aimed(deed, repeat, own) for repeat in range(deed.count))
            elif not self._names_own_cell(deed):
                action = self._movement(deed, deeds, spare, own)
                spare -= action.points - deed.points
                yield action

    def _names_own_cell(self, deed: Deed) -> bool:
        cell = grid.cell(self.scene.cell(deed.cell))
        stays = cell is not None and cell == self.bout.fold.field.cells.get(self.actor.name)
        return stays and deed.kind is Kind.MOVE and deed.noun and not deed.ability

    def _movement(self, deed: Deed, deeds: list[Deed], spare: int, doubts: tuple[Doubt, ...]) -> RoundAction:
        field, cell = self.bout.fold.field, self.scene.cell(deed.cell)
        foe, _ = self._aim.enemy(deed)
        before = field.between(self.actor.name, foe.name)
        unchanged = before is not None and deed.gap == before.cells and deed.gap in (1, 2)
        if unchanged and deed.kind is Kind.MOVE and deed.heading and not deed.clause.text.any("distance"):
            deed.length, deed.gap = deed.gap, None  # as a distance, the figure would make it no move
        marks = [Mark.AWAY] if deed.heading > 0 else [Mark.TOWARDS] if deed.heading else []
        closes_in = deed.gap == 0 or (cell and grid.cell(cell) == field.cells.get(foe.name)) or deed.heading < 0
        attacks_next = any(other.kind is Kind.ATTACK for other in deeds[deeds.index(deed) + 1 :])
        if deed.kind is Kind.DEFEND and closes_in and attacks_next:
            marks.append(Mark.MELEE)
        doubts += (Doubt.KIND,) * self._may_be_colour(deed, before.cells if before else 0, spare)
        length = deed.count if deed.length == 1 and deed.kind is Kind.MOVE else deed.length
        action = self._action(deed, deed.points, marks, doubts, (foe.name,))
        action = replace(action, cell=cell, gap=deed.gap, distance=length)
        covered = field.length(action, foe.name)
        if covered and spare > 0 and deed.kind is Kind.MOVE and not deed.ability and (not deed.slot or len(deeds) == 1):
            # A long move takes the actions that the post leaves unspent.
            needed = ceil(covered.cells / (self.actor.sheet.speed or 1))
            return replace(action, points=max(deed.points, min(deed.points + spare, needed)))
        return action

    def _may_be_colour(self, move: Deed, distance: int, spare: int) -> bool:
        """It would be a slip, and its words are loose: "up close" from afar, or no cell on a map."""
        if move.ability:
            return False
        if move.gap == 0 and not any(move.clause.numbers()) and distance > move.points + max(spare, 0):
            return True
        on_map = self.actor.name in self.bout.fold.field.cells
        return spare < 0 and on_map and not (move.cell or move.slot or move.kind is Kind.COVER)

    def _aimed(self, deed: Deed, repeat: int, doubts: tuple[Doubt, ...]) -> RoundAction:
        doubts += (Doubt.KIND,) * self._may_be_misnamed(deed)
        if deed.kind is Kind.ATTACK:
            return self._attack(deed, repeat, doubts)
        if deed.kind is Kind.EFFECT or (deed.kind is Kind.HEAL and deed.clause.has("self")):
            targets = tuple(one.name for one in deed.targets[:1] if one.name in self.bout.people)
        else:
            targets = self._aim.ally(deed)
        return replace(self._action(deed, deed.points // deed.count, [], doubts, targets), declared=deed.amount)

    def _attack(self, deed: Deed, repeat: int, doubts: tuple[Doubt, ...]) -> RoundAction:
        target, sure = self._aim.enemy(deed, repeat)
        self._aim.taken = target
        cell = self.scene.cell(deed.cell) if deed.ability and deed.ability.area is not None else ""
        reach = Reach.UNSAID if deed.ability else self._aim.reach(deed, target)
        marks = [Mark.MELEE] if reach.close else [Mark.RANGED] if reach.sure else []
        doubts += (Doubt.TARGET,) * (not sure and not cell) + (Doubt.KIND,) * (reach is Reach.LIKELY_MELEE)
        action = self._action(deed, deed.points // deed.count, marks, doubts, (target.name,))
        return replace(action, cell=cell, declared=deed.amount)

    def _may_be_misnamed(self, deed: Deed) -> bool:
        """A slip would rest on an ability that is only spoken of, or on one that was not recognised."""
        clause, order = deed.clause, self.bout.fold.order
        if not deed.ability:
            return deed.amount is not None and self._may_be_an_ability(deed)
        if deed.unlisted:
            misread_sheet = not self.scene.dossiers[self.actor].wording.isdisjoint(deed.word.lemmas)
            named_weapon = deed.amount == DEFAULT_DAMAGE and not clause.text.any("abilities")
            return misread_sheet or named_weapon
        use = order.unready(self.actor.name, deed.ability, order.number)
        if use and use.round == order.number:
            return not (clause.has("twice", "again") or (deed.slot and use.action.quote != clause.passage.quote))
        aimed = deed.targets or deed.cell or clause.has("use", "again", "you", "they")
        return use is not None and not (aimed or deed.slot or deed.mechanics or clause.voice is Voice.FIRST)

    def _may_be_an_ability(self, deed: Deed) -> bool:
        clause = deed.clause
        strange_name = sum(word.capital and not word.senses for word in clause.words[1:]) > len(deed.targets)
        if strange_name or clause.has("abilities") or (clause.has("use") and not clause.has("basic", "blow")):
            return True
        return not clause.has("shoot", "basic") and any(one.damage == deed.amount for one in self.actor.sheet.ability)

    def _action(
        self, deed: Deed, cost: int, marks: list[Mark], doubts: tuple[Doubt, ...], targets: tuple[str, ...]
    ) -> RoundAction:
        return self.bout.make(
            RoundAction,
            self.entry,
            deed.clause.passage.quote,
            actor=self.actor.name,
            id=next(self.bout.ids),
            kind=deed.kind,
            points=cost,
            ability=deed.key[1],
            spec=None if deed.unlisted else deed.ability,
            marks=(*marks, *[Mark.UNLISTED] * deed.unlisted),
            doubts=tuple(dict.fromkeys(doubts)),
            targets=targets,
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
