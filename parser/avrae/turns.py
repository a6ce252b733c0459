"""Follows the tracker: who joins and leaves, the order, rounds and turns."""

from collections import defaultdict

from domain.events import Doubt, InitiativeRolled, OrderStated, RoundAnnounced, TurnBegan, TurnPassed
from parser.avrae.effects import note_effect, note_status
from parser.avrae.health import set_hp, state_figure
from parser.avrae.lines import Line
from parser.avrae.scene import Scene
from parser.avrae.tracker import News, Notice

_LONGEST_ORDER = 40  # those who are removed keep their place in it, until a fight in waves makes it longer


class Turns:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._turn: Notice | None = None
        self._begun: set[str] = set()  # in this round
        self._ranks: dict[str, int] = {}  # the order of first turns, which shows how ties were broken
        self._places: dict[str, int] = {}
        self._order: tuple[str, ...] = ()
        self._groups: defaultdict[str, set[str]] = defaultdict(set)
        self._asked: set[str] = set()  # about a missing death save: they may have been stabilised unseen

    def read(self, notice: Notice) -> None:
        scene, line, name = self._scene, notice.line, notice.name
        match notice.news:
            case News.TURN:
                self._next_turn(notice)
            case News.SUMMARY if notice not in scene.hindsight.stale:
                for shown in self._show(notice):
                    self._place(shown, notice.places[shown])
            case News.ADDED if name not in scene.hindsight.placeholders:
                scene.enrol_anew(name, line)
                self.join(name, line, notice.number, notice.other)
            case News.REMOVED:
                for member in sorted(self._groups.pop(name, {name})):
                    self._remove(member, line)
            case News.RENAMED:
                scene.rename(name, notice.other)
            case News.REGROUPED:
                self._regroup(name, notice.other)
            case News.INITIATIVE_SET:
                self._place(name, notice.number)
            case News.HP_SET if fighter := scene.find(name):
                set_hp(scene, line, fighter, notice.number or 0, None, explained=True)
            case News.EFFECT_ADDED | News.EFFECT_REMOVED:
                note_effect(scene, line, name, notice.other, holds=notice.news is News.EFFECT_ADDED)
        self._state_order(line)

    def join(self, shown: str, line: Line, initiative: int | None, group: str) -> None:
        name = self._scene.enrol(shown, line).name
        self._scene.add_rolls(line, name)
        self._regroup(shown, group)
        if initiative is not None:
            self._scene.add(InitiativeRolled, line, name, total=initiative)
            self._places[name] = initiative
        if self._order:
            self._state_order(line)

    def _next_turn(self, turn: Notice) -> None:
        scene = self._scene
        self._end_turn(turn)
        # One round back is `!i prev`. Further back, the count has been restarted.
        if turn.round > scene.fight.round or 0 < turn.round < scene.fight.round - 1:
            scene.add(RoundAnnounced, turn.line, number=turn.round)
            self._begun = set()
        members = self._show(turn) or [turn.name]
        fighters = [fighter.name for shown in members if (fighter := scene.find(shown))]
        scene.last_owners, scene.owners, self._turn = scene.owners, fighters, turn
        for shown in members:
            self._place(shown, turn.number)
            note_status(scene, turn.line, shown, [effect for name, effect in turn.effects if name == shown])
        for name in fighters if turn.round == scene.fight.round > 0 else ():
            self._ranks.setdefault(name, len(self._ranks))
            if name not in self._begun:  # a turn that is returned to goes on
                self._begun.add(name)
                scene.add(TurnBegan, turn.line, name)

    def _end_turn(self, following: Notice) -> None:
        turn = self._turn
        if turn in self._scene.hindsight.saveless and turn and turn.name not in self._asked and self._scene.owners:
            self._asked.add(turn.name)
            self._scene.add(TurnPassed, following.line, self._scene.owners[0], doubts=(Doubt.KIND,))

    def _show(self, notice: Notice) -> list[str]:
        for figure in notice.figures:
            if figure.word != "None":
                self._scene.enrol(figure.name, figure.line)
                state_figure(self._scene, figure)
        return [figure.name for figure in notice.figures]

    def _remove(self, shown: str, line: Line) -> None:
        if len(self._places) > _LONGEST_ORDER and (fighter := self._scene.find(shown)):
            self._places.pop(fighter.name, None)
        self._scene.remove(shown, line)

    def _regroup(self, shown: str, group: str) -> None:
        for members in self._groups.values():
            members.discard(shown)
        if group:
            self._groups[group].add(shown)

    def _place(self, shown: str, initiative: int | None) -> None:
        if (fighter := self._scene.find(shown)) and initiative is not None:
            self._places[fighter.name] = initiative

    def _state_order(self, line: Line) -> None:
        places, ranks = self._places, self._ranks
        order = tuple(sorted(places, key=lambda name: (-places[name], ranks.get(name, len(ranks)))))
        if self._turn and order != self._order:
            self._order = order
            self._scene.state(OrderStated, line, order=order)
