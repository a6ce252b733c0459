"""An attempt with all that answers it: further rolls, a dodge, and the narration of its result."""

from dataclasses import dataclass, field
from typing import NamedTuple

from domain.events import Kind, Mark
from domain.posts import Mode
from parser.chat.deeds import Deed
from parser.chat.lines import Line
from parser.roster import Person
from parser.text import Text

HOSTILE = (Kind.ATTACK, Kind.GRAPPLE)
AIDING = (Kind.HEAL, Kind.FIRST_AID, Kind.HELP)
EDGES = {"advantage": Mark.ADVANTAGE, "disadvantage": Mark.DISADVANTAGE}


class Aim(NamedTuple):
    targets: tuple[Person, ...] = ()
    named: bool = False
    doubtful: bool = False


@dataclass(slots=True)
class Exchange:
    line: Line
    actor: Person
    deed: Deed
    texts: list[Text]  # of the line, then of the /me that led into it
    rolled: bool = False
    aim: Aim = field(default_factory=Aim)
    further_rolls: list[Line] = field(default_factory=list)
    dodge: Line | None = None
    aftermath: list[Line] = field(default_factory=list)
    action: int = 0
    succeeded: bool | None = None

    @property
    def roll_lines(self) -> list[Line]:
        return [self.line, *self.further_rolls]

    @property
    def outcomes(self) -> list[bool]:
        return [outcome for line in self.roll_lines for outcome in line.outcomes] if self.rolled else []

    @property
    def narrations(self) -> list[Line]:
        people = (self.actor, *self.aim.targets)
        told = (line for line in self.aftermath if line.narrates)
        return [line for line in told if line.person in people or line.mode is Mode.DO or line.by_gm]

    def is_answered_by(self, line: Line) -> bool:
        """The line is its target's first word on it, which tells how the blow fell and is no turn of theirs."""
        if line.person is self.actor or line.person not in self.aim.targets:
            return False
        return line is next((one for one in self.aftermath if one.person is line.person and one.narrates), None)
