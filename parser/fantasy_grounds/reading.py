"""A Fantasy Grounds log to its events, fight by fight."""

from collections.abc import Sequence
from itertools import islice, takewhile

from domain.cast import Cast
from domain.events import (
    AnyEvent,
    Doubt,
    FightEnded,
    GapMet,
    InitiativeRolled,
    Life,
    OrderStated,
    RollMade,
    RoundAnnounced,
    SourceLacks,
    TurnBegan,
    TurnPassed,
    Unread,
)
from domain.posts import Thread
from parser.fantasy_grounds import wounds
from parser.fantasy_grounds.blows import Blows
from parser.fantasy_grounds.bouts import bouts, turn_order
from parser.fantasy_grounds.lines import Line, Told, line_of
from parser.fantasy_grounds.scribe import Scribe
from parser.fantasy_grounds.table import Table

_LOOK_AHEAD = 12
_NOT_CHECKED = {
    # The tabletop reckons these from sheets that the log does not show, and the GM plays by its word.
    "kept-by-tabletop": (
        "wrong-hit", "wrong-damage", "overheal", "stacked-temp-hp", "wrong-death-save", "wrong-life-state",
    ),
    "rolls-without-deeds": (
        "out-of-turn", "extra-action", "extra-bonus-action", "extra-reaction", "repeated-roll", "misreported-roll",
        "acts-while-surprised", "stale-readied-action", "illegal-offhand-attack", "mount-action", "wrong-contest",
        "wrong-roll-mode", "unprovoked-attack", "moves-while-grappled",
    ),
    "chat-has-no-history": ("edited-after-roll",),
}  # fmt: skip
_OTHER_GAME = {
    "system-not-5e": ("out-of-turn", "extra-action", "wrong-damage", "hp-mismatch"),
    "chat-has-no-history": ("edited-after-roll",),
}


def read_fantasy_grounds(thread: Thread, cast: Cast) -> list[AnyEvent]:
    lines = [line_of(post) for post in thread.posts]
    table, gaps = Table(lines, cast), {gap.after for gap in thread.gaps}
    events: list[AnyEvent] = []
    done = 0
    for number, bout in enumerate(bouts(lines), start=1):
        events += _unread(lines[done : bout.start])
        events += _Bout(number, lines[bout.start : bout.stop], table).read(gaps)
        done = bout.stop
    return events + _unread(lines[done:])


def _unread(lines: Sequence[Line]) -> list[AnyEvent]:
    return [Unread(fight=None, post=line.post.id, quote=line.post.text) for line in lines if line.told is Told.STRANGE]


class _Bout:
    def __init__(self, number: int, lines: Sequence[Line], table: Table) -> None:
        rounds = [line.number for line in lines if line.told is Told.ROUND]
        self._scribe = Scribe(number, lines[0], table, midway=bool(rounds) and rounds[0] > 2)
        self._blows = Blows(self._scribe)
        self._lines = lines
        self._round = max(1, rounds[0] - 1) if rounds else None
        self._had_turn: set[str] = set()
        self._owes_save = False
        self._saved: set[str] = set()  # since their last turn
        self._asked_for_save: set[str] = set()
        self._healing_roll: Line | None = None
        self._revived = ""  # by a 20 on a death save, whose 1 HP the tabletop is yet to print

    def read(self, gaps: set[str | None]) -> list[AnyEvent]:
        self._open(self._lines[0])
        for place, line in enumerate(self._lines):
            if line.told is not Told.ATTACK_ROLL:
                for roll in line.post.rolls:
                    self._scribe.write(RollMade, line, actor=line.post.author, by_gm=line.post.by_gm, roll=roll)
            self._take(line, place)
            if line.post.id in gaps:
                self._scribe.write(GapMet, line)
        self._close(self._lines[-1])
        return self._scribe.events

    def _close(self, last: Line) -> None:
        scribe = self._scribe
        if scribe.table.rules and any(one.sheet.attacks is None for one in scribe.fight.combatants.values()):
            scribe.write(SourceLacks, last, rules=("extra-attack",), reason="no-attack-count", inferred=True)
        scribe.write(FightEnded, last, inferred=True)

    def _open(self, first: Line) -> None:
        scribe = self._scribe
        for reason, rules in (_NOT_CHECKED if scribe.table.rules else _OTHER_GAME).items():
            scribe.write(SourceLacks, first, rules=rules, reason=reason, inferred=True)
        order = tuple(dict.fromkeys(scribe.fighter(first, scribe.name(name)).name for name in turn_order(self._lines)))
        if order:
            scribe.by_tabletop(OrderStated, first, order=order, inferred=True)
        scribe.by_tabletop(RoundAnnounced, first, number=self._round or 1, inferred=True)

    def _take(self, line: Line, place: int) -> None:
        scribe = self._scribe
        match line.told:
            case Told.ROUND:
                self._end_turn(line)
                self._round, self._had_turn = line.number, set()
                scribe.by_tabletop(RoundAnnounced, line, number=line.number)
            case Told.TURN:
                self._begin_turn(line)
            case Told.INITIATIVE:
                scribe.write(InitiativeRolled, line, actor=scribe.fighter(line).name, total=line.number)
            case Told.ATTACK_ROLL:
                self._blows.attack(line, self._ahead(place))
            case Told.DAMAGE_ROLL:
                self._blows.damage_roll(line, self._ahead(place))
            case Told.DAMAGE:
                self._blows.damage(line)
            case Told.HEALING_ROLL:
                self._healing_roll = line
            case Told.HEALING:
                self._heal(line)
            case Told.TEMP_HP:
                wounds.grant_temp_hp(scribe, line)
            case Told.DEATH_SAVE:
                self._save(line)
            case Told.STABLE:
                wounds.stabilise(scribe, line)
            case Told.STRANGE:
                scribe.write(Unread, line, actor=line.post.author)

    def _ahead(self, place: int) -> list[Line]:
        """The tabletop's next lines in this turn."""
        near = (line for line in self._lines[place + 1 : place + 4 * _LOOK_AHEAD] if line.told is not Told.TALK)
        return list(islice(takewhile(lambda line: line.told not in (Told.TURN, Told.ROUND), near), _LOOK_AHEAD))

    def _begin_turn(self, line: Line) -> None:
        scribe = self._scribe
        fighter = scribe.fighter(line, scribe.table.sheet(line.name).name)
        if fighter.name == scribe.owner:
            return
        self._end_turn(line)
        scribe.owner, self._owes_save = fighter.name, fighter.life is Life.DOWN
        scribe.write(TurnBegan, line, actor=fighter.name)
        if fighter.name in self._had_turn and self._round:  # the GM stepped back, which starts no round
            scribe.by_tabletop(RoundAnnounced, line, number=self._round, inferred=True)
        self._had_turn.add(fighter.name)

    def _end_turn(self, line: Line) -> None:
        """A missing save is asked about once: the likeliest cause, HP changed by hand, would repeat every turn."""
        owner = self._scribe.owner
        if self._owes_save and owner not in self._asked_for_save:
            self._scribe.write(TurnPassed, line, actor=owner, inferred=True, doubts=(Doubt.KIND,))
            if owner not in self._saved:
                self._asked_for_save.add(owner)
        self._saved.discard(owner)
        self._blows.end_turn()
        self._scribe.owner, self._owes_save, self._healing_roll, self._revived = "", False, None, ""

    def _save(self, line: Line) -> None:
        roller = self._scribe.fighter(line)
        was_down = roller.life is not Life.UP
        wounds.death_save(self._scribe, line)
        self._saved.add(roller.name)
        self._revived = roller.name if was_down and roller.life is Life.UP else ""

    def _heal(self, line: Line) -> None:
        if (self._scribe.name(line.name), line.number) != (self._revived, 1):
            roll = self._healing_roll
            wounds.heal(self._scribe, line, roll if roll and roll.number >= line.number else None)
        self._revived = ""
