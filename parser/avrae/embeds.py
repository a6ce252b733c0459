"""Reads one embed: its action, then each field's lines with the footer's figures for them."""

import re
from collections import Counter
from dataclasses import replace

from domain.combatant import Combatant
from domain.events import Unread
from parser.avrae.actions import Deed, declare_attack, declare_other
from parser.avrae.dying import read_death_save
from parser.avrae.effects import note_effect
from parser.avrae.figures import Figure
from parser.avrae.health import apply_amount, apply_bare_figure, differs, state_figure
from parser.avrae.messages import UNKNOWN_RESULT, Embed
from parser.avrae.results import AMOUNTS, Result, Sort
from parser.avrae.scene import Scene
from parser.avrae.titles import parts_of
from parser.avrae.turns import Turns

_PLACED = re.compile(r"Placed at initiative (-?\d{1,6})")
_HIDDEN_OUTCOME = re.compile(r"(?:HIT|MISS|CRIT)$|Automatic")
_REST = re.compile(r"\bRest\b")


def read_embed(scene: Scene, turns: Turns, embed: Embed) -> None:
    shown, verb, ability = parts_of(embed.line.text, scene.names) if embed.titled else ("", "", "")
    if shown and embed.joins:
        _join(scene, turns, embed, shown)
    elif shown and embed.of(Sort.TALLY):
        read_death_save(scene, embed, scene.enrol(shown, embed.line))
    elif embed.joins or embed.of(Sort.TALLY):
        scene.add(Unread, embed.line)
    else:
        actor = _actor(scene, embed, shown)
        _Fields(scene, embed, Deed(embed, actor, verb, ability) if actor else None, shown).read()


def _join(scene: Scene, turns: Turns, embed: Embed, shown: str) -> None:
    rolls = embed.of(Sort.ROLL)
    placed = next((int(found[1]) for line in embed.words if (found := _PLACED.match(line.text))), None)
    scene.enrol(shown, embed.line)
    turns.join(shown, rolls[-1].line if rolls else embed.line, rolls[-1].total if rolls else placed, embed.group)


def _actor(scene: Scene, embed: Embed, shown: str) -> Combatant | None:
    if (known := scene.find(shown)) or not shown or not embed.of(Sort.TO_HIT, *AMOUNTS):
        return known
    if shown in scene.names or not scene.owners:
        return scene.enrol(shown, embed.line)
    # A monster that is rolled for by its kind, or with its name hidden, is the one whose turn it is.
    owner = scene.fight.combatants[scene.owners[0]]
    return owner if owner.creature and len(scene.owners) == 1 else None


class _Fields:
    def __init__(self, scene: Scene, embed: Embed, deed: Deed | None, shown: str) -> None:
        self._scene, self._embed, self._deed, self._shown = scene, embed, deed, shown
        self._actor = deed.actor.name if deed else ""
        self._results = _with_targets(embed)
        self._figures = list(embed.figures)
        self._amounts_left = Counter(one.target for one in self._results if one.sort in AMOUNTS)
        self._action: int | None = None

    def read(self) -> None:
        scene, embed = self._scene, self._embed
        if self._deed and not embed.of(Sort.TO_HIT):
            self._action = declare_other(scene, replace(self._deed, embed=replace(embed, results=self._results)))
        for result, following in zip(self._results, [*self._results[1:], None], strict=False):
            self._read_result(result, missed=bool(following and following.sort is Sort.MISS))
        unknown = [line for line in embed.words if UNKNOWN_RESULT.search(line.text)]
        if unknown:
            scene.add(Unread, unknown[0], self._actor)
        for figure in self._figures:
            self._read_spare_figure(figure, told=bool(unknown))

    def _read_result(self, result: Result, *, missed: bool) -> None:
        scene, line = self._scene, result.line
        if result.sort is Sort.TO_HIT:
            self._attack(result, missed=missed)
        roller = scene.find(result.target) if result.sort is Sort.SAVE else None
        if roller:
            scene.add_rolls(line, roller.name)
        else:
            scene.add_rolls(line, self._actor or self._shown, self._action)
        if result.sort is Sort.MISS:
            self._action = None  # what a miss still deals, the bot deals by the spell's or weapon's own rule
        elif result.sort in AMOUNTS:
            self._amount(result)
        elif result.sort in (Sort.EFFECT, Sort.EFFECT_ENDED):
            holds = result.sort is Sort.EFFECT
            note_effect(scene, line, result.target if holds else self._shown, result.value, holds=holds)

    def _attack(self, to_hit: Result, *, missed: bool) -> None:
        understood = to_hit.total is not None or _HIDDEN_OUTCOME.search(to_hit.value)
        self._action = declare_attack(self._scene, self._deed, to_hit, missed=missed) if self._deed else None
        if not understood or not self._deed:
            self._scene.add(Unread, to_hit.line, self._actor)

    def _amount(self, result: Result) -> None:
        own = [figure for figure in self._figures if figure.name == result.target]
        # An alias may print one figure for several lines: it stands after the last.
        figure = own[0] if len(own) >= self._amounts_left[result.target] else None
        self._amounts_left[result.target] -= 1
        if result.total is None:
            self._scene.add(Unread, result.line, self._actor)
        elif result.target:
            apply_amount(self._scene, result, figure, self._actor, self._action, applied=bool(own))
            if figure:
                self._figures.remove(figure)

    def _read_spare_figure(self, figure: Figure, *, told: bool) -> None:
        if figure.change or not differs(self._scene, figure):
            apply_bare_figure(self._scene, figure, self._actor)
            return
        unread = told or any(one.total is None for one in self._embed.of(*AMOUNTS))
        if not unread and not _REST.search(self._embed.line.text):
            self._scene.add(Unread, self._embed.line, self._actor)
        state_figure(self._scene, figure, explained=True)


def _with_targets(embed: Embed) -> list[Result]:
    """An alias may name its one target in the footer alone."""
    amounts = embed.of(*AMOUNTS)
    if len(amounts) != 1 or amounts[0].target or len(embed.figures) != 1 or embed.figures[0].change is not None:
        return embed.results
    return [replace(one, target=embed.figures[0].name) if one is amounts[0] else one for one in embed.results]
