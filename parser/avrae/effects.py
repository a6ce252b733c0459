"""The tracker's effects that the rules turn on. The bot itself applies those that change rolls and damage."""

import re

from domain.events import Condition, ConditionStated
from parser.avrae.lines import Line
from parser.avrae.scene import Scene

_EFFECTS = {
    Condition.HASTED: re.compile(r"Hasted?\b|Potion of Speed", re.IGNORECASE),
    Condition.RAGING: re.compile(r"Rag(?:e|ing)\b", re.IGNORECASE),
    Condition.PRONE: re.compile(r"Prone\b", re.IGNORECASE),
    Condition.GRAPPLED: re.compile(r"Grappled\b", re.IGNORECASE),
}


def note_effect(scene: Scene, line: Line, shown: str, effect: str, *, holds: bool) -> None:
    for condition, name in _EFFECTS.items():
        if name.match(effect):
            _note(scene, line, shown, condition, holds=holds)


def note_status(scene: Scene, line: Line, shown: str, effects: list[str]) -> None:
    """A status block lists every effect, so one that it lacks has run out."""
    for condition, name in _EFFECTS.items():
        _note(scene, line, shown, condition, holds=any(map(name.match, effects)))


def _note(scene: Scene, line: Line, shown: str, condition: Condition, *, holds: bool) -> None:
    fighter = scene.find(shown)
    if fighter and holds != (condition in scene.fight.standings[fighter.name].conditions):
        scene.state(ConditionStated, line, subject=fighter.name, condition=condition, holds=holds)
