"""What a fight's later messages tell about its earlier ones."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from parser.avrae.figures import Figure
from parser.avrae.messages import Embed, Message, figures_of
from parser.avrae.results import Sort
from parser.avrae.titles import parts_of
from parser.avrae.tracker import News, Notice


@dataclass(frozen=True, slots=True)
class Start:
    """The HP that someone has before their first change."""

    hp: int
    max_hp: int
    deduced: bool = False  # worked back from the figure after it


class Hindsight:
    def __init__(self, messages: Sequence[Message], names: Collection[str]) -> None:
        self.echoes: set[Figure] = set()
        self.stale = _stale_summaries(messages)
        self.saveless: set[Notice] = set()  # turns begun at 0 HP, with no death save or recovery soon after
        self.placeholders: set[str] = set()  # a map or a lair, unless they act
        self.characters: set[str] = set()  # those with a player's sheet
        self.creatures: set[str] = set()
        self.armour: dict[str, int] = {}
        self.starts: dict[str, Start | None] = {}
        self._find_echoes(messages)
        self._find_saveless(messages, names)
        for message in messages:
            self._learn_roles(message, names)
            for figure in figures_of(message):
                self._learn_figure(figure, message)

    def _find_echoes(self, messages: Sequence[Message]) -> None:
        """Pressing a button edits the status block above it, which then shows HP from later on."""
        later: defaultdict[str, set[tuple[int | None, str]]] = defaultdict(set)
        for message in reversed(messages):
            for figure in figures_of(message):
                if figure.in_footer:
                    later[figure.name].add((figure.hp, figure.word))
                elif (figure.hp, figure.word) in later[figure.name]:
                    self.echoes.add(figure)
                if isinstance(message, Notice) and message.news is News.TURN:
                    later[figure.name].clear()

    def _find_saveless(self, messages: Sequence[Message], names: Collection[str]) -> None:
        waiting: dict[str, tuple[Notice, int]] = {}
        turns = 0
        for message in messages:
            if isinstance(message, Embed) and message.of(Sort.TALLY):
                waiting.pop(parts_of(message.line.text, names)[0], None)
            for figure in figures_of(message):
                if figure.hp:
                    waiting.pop(figure.name, None)
            if isinstance(message, Notice) and message.news is News.TURN:
                turns += 1
                # A save is often rolled just after the turn has been passed on.
                for name in [name for name, (_, began) in waiting.items() if turns - began > 1]:
                    self.saveless.add(waiting.pop(name)[0])
                if [(one.name, one.hp) for one in message.figures if one not in self.echoes] == [(message.name, 0)]:
                    waiting[message.name] = (message, turns)

    def _learn_roles(self, message: Message, names: Collection[str]) -> None:
        if isinstance(message, Notice) and message.news is News.ADDED:
            self.creatures.add(message.name)
        elif isinstance(message, Embed) and (message.joins or message.of(Sort.TALLY)):
            self.characters.add(parts_of(message.line.text, names)[0])

    def _learn_figure(self, figure: Figure, message: Message) -> None:
        name = figure.name
        if figure.word == "None":
            self.placeholders.add(name)
        elif figure.word or (figure.hp or 0) < 0:
            self.creatures.add(name)
        if figure.ac is not None:
            self.armour.setdefault(name, figure.ac)
        stale = isinstance(message, Notice) and message in self.stale
        if name not in self.starts and figure not in self.echoes and not stale:
            self.starts[name] = _start(figure, message)


def _stale_summaries(messages: Sequence[Message]) -> set[Notice]:
    """The pinned summary is edited in place. Only one that was asked for on the spot tells the present."""
    stale, now = set(), None
    for notice in (message for message in messages if isinstance(message, Notice)):
        if notice.news is News.TURN:
            now = (notice.number, notice.round)
        elif notice.news is News.SUMMARY and (notice.line.post.edited or (notice.number, notice.round) != now):
            stale.add(notice)
    return stale


def _start(figure: Figure, message: Message) -> Start | None:
    if figure.hp is None or figure.max_hp is None:
        return None
    results = message.of(Sort.DAMAGE, Sort.HEALING) if isinstance(message, Embed) else []
    change = next((one.change for one in results if one.target == figure.name), figure.change)
    if change is None:
        return None if results else Start(max(0, figure.hp), figure.max_hp)
    stopped_short = figure.hp == (figure.max_hp if change > 0 else 0) and figure.change is None
    before = figure.hp - change
    return Start(before, figure.max_hp, deduced=True) if 0 <= before <= figure.max_hp and not stopped_short else None
