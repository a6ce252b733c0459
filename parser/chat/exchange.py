"""An attempt with all that answers it: further rolls, a dodge, and the narration of its result."""

from dataclasses import dataclass, field

from domain.events import Kind, Mark
from domain.posts import Mode
from parser.chat import deeds
from parser.chat.deeds import Deed
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.chat.targets import Aim
from parser.figures import Role, figures
from parser.roster import Person
from parser.text import Text

LONGEST_AFTERMATH = 12
EDGES = {"advantage": Mark.ADVANTAGE, "disadvantage": Mark.DISADVANTAGE}
_SAME_WORDS = 0.6


@dataclass(slots=True)
class Exchange:
    line: Line
    actor: Person
    deed: Deed
    aim: Aim = field(default_factory=Aim)
    further_rolls: list[Line] = field(default_factory=list)
    dodge: Line | None = None
    aftermath: list[Line] = field(default_factory=list)
    action: int = 0
    succeeded: bool | None = None

    @property
    def outcomes(self) -> list[bool]:
        return [outcome for line in (self.line, *self.further_rolls) for outcome in line.outcomes]

    @property
    def narrations(self) -> list[Line]:
        people = (self.actor, *self.aim.targets)
        return [
            line
            for line in self.aftermath
            if line.narrates and (line.person in people or line.mode is Mode.DO or line.by_gm)
        ]


def said_after(lines: list[Line], at: int) -> list[Line]:
    """The lines after `at`, as far as the next roll."""
    said = []
    for line in lines[at + 1 : at + 1 + LONGEST_AFTERMATH]:
        if line.mode in (Mode.TRY, Mode.ROLL) or line.after_gap:
            break
        said.append(line)
    return said


def gather(exchange: Exchange, scene: Scene, lines: list[Line], at: int) -> None:
    for line in lines[at + 1 : at + 1 + LONGEST_AFTERMATH]:
        if line.mode is Mode.ROLL or line.after_gap:
            return
        if line.mode is Mode.TRY:
            if line.person is exchange.actor and not exchange.dodge and _is_further_roll(exchange, scene, line):
                exchange.further_rolls.append(line)
            elif not exchange.dodge and _is_dodge(exchange, line):
                exchange.dodge = line
            else:
                return
        elif _moves_on(exchange, scene, line):
            return
        else:
            exchange.aftermath.append(line)
            if line.out_of_character and "end" in line.text:
                return


def edges(exchange: Exchange, scene: Scene) -> set[Mark]:
    """Advantage and disadvantage as the rolls name them, or else as the fight makes them due."""
    texts = [line.text for line in (exchange.line, *exchange.further_rolls)]
    named = {mark for sense, mark in EDGES.items() if any(sense in text for text in texts)} | (
        exchange.deed.marks & {*EDGES.values()}
    )
    stance, due = scene.stance(exchange.actor), set()
    if stance.edge:
        due.add(stance.edge.edge)
    if stance.helped or any(scene.stance(target).held for target in exchange.aim.targets):
        due.add(Mark.ADVANTAGE)
    if any(scene.stance(target).defending for target in exchange.aim.targets):
        due.add(Mark.DISADVANTAGE)
    return named or due


def is_same_attempt(first: Text, second: Text) -> bool:
    if "reroll" in second:
        return True
    one, other = (
        {word.lemmas[-1] for word in text.words if word.lemmas and "again" not in word.senses}
        for text in (first, second)
    )
    if (
        "again" in second
        and len(other) <= 3
        and not (other - one)
        & {
            word.lemmas[-1]
            for word in second.words
            if word.senses and word.lemmas and ("body" in word.senses or "weapon" in word.senses)
        }
    ):
        return True
    return not other or len(one & other) >= _SAME_WORDS * len(one | other)


def _is_further_roll(exchange: Exchange, scene: Scene, line: Line) -> bool:
    text = line.text
    if text.any("bonus", "legendary", "reaction", "concentration") or not exchange.outcomes:
        return False
    if any(figure.role is Role.LOSS for one in exchange.aftermath for figure in figures(one.text)):
        return False
    if text.any(*EDGES):
        return True
    due = edges(exchange, scene) or any(one.text.any(*EDGES) for one in exchange.aftermath if one.out_of_character)
    if not due:
        return False
    exchange.deed.marks.update(mark for sense, mark in EDGES.items() for one in exchange.aftermath if sense in one.text)
    return is_same_attempt(exchange.line.text, text) or (len(exchange.outcomes) == 1 and not exchange.narrations)


def _is_dodge(exchange: Exchange, line: Line) -> bool:
    if exchange.deed.kind not in (Kind.ATTACK, Kind.GRAPPLE) or line.person not in exchange.aim.targets:
        return False
    kind = deeds.attempted(line.text, held=False, attacked=True).kind
    announced = any(one.person is line.person and "reaction" in one.text for one in exchange.aftermath)
    return kind is Kind.DODGE or (announced and deeds.blow_at(line.text) is None)


def _moves_on(exchange: Exchange, scene: Scene, line: Line) -> bool:
    """The line begins someone's own deed, and tells nothing of this one."""
    if line.mode is not Mode.ME or not line.person:
        return False
    text = line.text
    if line.person is exchange.actor:
        return text.any("potion", "heal") or (text.any("bonus", "more", "again") and deeds.strikes_in_person(text))
    if deeds.strikes_in_person(text) and not text.any("dodge", "too-late"):
        answered = not exchange.outcomes or not any(exchange.outcomes) or bool(exchange.narrations)
        aimed = any(line.person not in mention.people for mention in scene.mentions(text)) or text.any(
            "him", "her", "foe"
        )
        return line.person not in exchange.aim.targets or aimed or (answered and text.any("weapon", "body"))
    return False
