"""HP is computed from the damage and healing lines. The bot's figure is checked against that, and continued from."""

from domain.combatant import Combatant
from domain.events import (
    Doubt,
    Harm,
    HealingDone,
    Health,
    HealthDescribed,
    HpClouded,
    HpStated,
    Life,
    LifeStated,
    TempHpGranted,
    TempHpStated,
)
from parser.avrae.figures import Figure
from parser.avrae.lines import Line
from parser.avrae.results import Result, Sort
from parser.avrae.scene import Scene

ALL_THERE_IS = 999  # automation deals this much or more to mean "drops to 0", or heals it to mean "in full"


def apply_amount(
    scene: Scene, result: Result, figure: Figure | None, actor: str, action: int | None, *, applied: bool
) -> None:
    """A damage, healing or temporary HP line, and the footer's line for it."""
    line, target, change = result.line, scene.enrol(result.target, result.line), result.change
    if figure:
        _raise_maximum(scene, target, figure)
    if abs(change) >= ALL_THERE_IS and target.hp is not None:
        change = -target.hp - target.temp_hp if change < 0 else (target.max_hp or target.hp) - target.hp
    elif abs(change) >= ALL_THERE_IS:
        change = 0
    # The bot prints a figure for all that it applies to someone whose HP it keeps.
    doubts = (Doubt.OUTCOME,) if not applied and target.hp is not None else ()
    if result.sort is Sort.TEMP_HP:
        scene.add(TempHpGranted, line, actor, subject=target.name, amount=max(0, result.total or 0))
    elif change > 0:
        _rise_if_hidden(scene, target, figure)
        scene.add(HealingDone, line, actor, target=target.name, amount=change, action=action, doubts=doubts)
    else:
        critical = result.critical
        scene.add(
            Harm, line, actor, target=target.name, amount=-change, action=action, critical=critical, doubts=doubts
        )
    if figure:
        state_figure(scene, figure)


def apply_bare_figure(scene: Scene, figure: Figure, actor: str = "") -> None:
    """A GM's command or an alias shows no damage line, and at most the change beside the figure."""
    target = scene.enrol(figure.name, figure.line) if figure.change else scene.find(figure.name)
    if target and figure.change:
        _raise_maximum(scene, target, figure)
        _rise_if_hidden(scene, target, figure)
        sort = HealingDone if figure.change > 0 else Harm
        scene.add(sort, figure.line, actor, target=target.name, amount=abs(figure.change), inferred=True)
    state_figure(scene, figure, explained=bool(figure.change))


def differs(scene: Scene, figure: Figure) -> bool:
    fighter = scene.find(figure.name)
    return bool(fighter and figure.hp is not None and fighter.hp not in (None, max(0, figure.hp)))


def state_figure(scene: Scene, figure: Figure, *, explained: bool = False) -> None:
    """`explained`: the log shows why the figure may be another than the computed one."""
    fighter = scene.find(figure.name)
    if fighter is None or (figure in scene.hindsight.echoes and (figure.word or differs(scene, figure))):
        return
    if figure.hp is None:
        _state_word(scene, fighter, figure)
        return
    new_maximum = figure.max_hp not in (None, fighter.max_hp)
    _raise_maximum(scene, fighter, figure)
    set_hp(scene, figure.line, fighter, figure.hp, figure.max_hp, explained=explained or new_maximum)
    if figure.temp_hp != fighter.temp_hp and " HP" in figure.line.text:  # an alias's own footer leaves them out
        scene.state(TempHpStated, figure.line, subject=fighter.name, amount=figure.temp_hp, doubts=(Doubt.KIND,))


def set_hp(scene: Scene, line: Line, fighter: Combatant, hp: int, max_hp: int | None, *, explained: bool) -> None:
    shown = max(0, hp)
    if fighter.hp not in (None, shown) and (explained or fighter.name in scene.below_zero):
        scene.add(HpClouded, line, subject=fighter.name, by=abs(shown - (fighter.hp or 0)))
    (scene.below_zero.add if hp < 0 else scene.below_zero.discard)(fighter.name)
    # The bot lets a GM heal above the maximum, and goes on from there.
    ceiling = max_hp or fighter.max_hp
    scene.state(HpStated, line, subject=fighter.name, hp=shown, max_hp=ceiling and max(ceiling, shown), by_bot=True)


def _raise_maximum(scene: Scene, fighter: Combatant, figure: Figure) -> None:
    """An effect has raised the maximum, and healing must not stop at the old one."""
    if fighter.hp is not None and fighter.max_hp and (figure.max_hp or 0) > fighter.max_hp:
        scene.state(HpStated, figure.line, subject=fighter.name, hp=fighter.hp, max_hp=figure.max_hp, inferred=True)
        scene.add(HpClouded, figure.line, subject=fighter.name, by=figure.max_hp)


def _state_word(scene: Scene, fighter: Combatant, figure: Figure) -> None:
    if figure.word.endswith("Dead"):  # the bot's word for 0 HP, whoever has them
        if fighter.life is Life.UP:
            scene.state(LifeStated, figure.line, subject=fighter.name, life=Life.DOWN)
    elif figure.word != "None":
        _rise_if_hidden(scene, fighter, figure)
        scene.state(HealthDescribed, figure.line, subject=fighter.name, health=Health(figure.word.lower()))


def _rise_if_hidden(scene: Scene, fighter: Combatant, figure: Figure | None) -> None:
    if figure and fighter.life is not Life.UP and figure.word.lower() in tuple(Health):
        scene.state(LifeStated, figure.line, subject=fighter.name, life=Life.UP, doubts=(Doubt.KIND,))
