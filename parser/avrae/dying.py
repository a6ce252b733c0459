"""Death saves. The bot's tally misses what a table keeps by hand, so a difference is only ever a question."""

from domain.combatant import Combatant
from domain.dice import natural
from domain.dnd.health import SAVE_DC
from domain.events import DeathSaveRolled, DeathTallyStated, Doubt, Life, LifeStated, TurnPassed
from parser.avrae.lines import Line
from parser.avrae.messages import Embed
from parser.avrae.results import Result, Sort, tally_in
from parser.avrae.scene import Scene

_VERDICTS = {"UP": Life.UP, "STABLE": Life.STABLE, "DEAD": Life.DEAD}


def read_death_save(scene: Scene, embed: Embed, fighter: Combatant) -> None:
    tally, rolls = embed.of(Sort.TALLY)[0], embed.of(Sort.ROLL)
    for roll in rolls:
        scene.add_rolls(roll.line, fighter.name)
    if fighter.hp:  # rolled by mistake, or to try the command
        return
    successes, failures = tally_in(tally)
    if fighter.life is Life.DEAD and failures < 3:
        _state_life(scene, tally.line, fighter, Life.DOWN)
    if rolls:
        _save(scene, rolls[0], tally, fighter)
    _state_tally(scene, tally.line, fighter, successes, failures)
    line, word = embed.verdict or (tally.line, "DEAD" if failures == 3 else "")
    life = _VERDICTS.get(word, Life.DOWN if fighter.life is Life.DEAD else fighter.life)
    if life is not fighter.life:
        _state_life(scene, line, fighter, life)
    if rolls and fighter.life is Life.DOWN:
        scene.add(TurnPassed, tally.line, fighter.name, inferred=True)


def _save(scene: Scene, roll: Result, tally: Result, fighter: Combatant) -> None:
    total, face = roll.total or 0, next(map(natural, roll.line.rolls), None)
    standing = scene.fight.standings[fighter.name]
    if not standing.last_save:
        # Earlier saves may lie before the log's start.
        successes, failures = tally_in(tally)
        successes -= total >= SAVE_DC and face != 1
        failures -= 2 if face == 1 else total < SAVE_DC
        if successes > standing.successes or failures > standing.failures:
            _state_tally(scene, tally.line, fighter, max(0, successes), max(0, failures))
    scene.add(DeathSaveRolled, roll.line, fighter.name, total=total, natural=face)


def _state_tally(scene: Scene, line: Line, fighter: Combatant, successes: int, failures: int) -> None:
    doubts = (Doubt.KIND,)
    scene.state(DeathTallyStated, line, subject=fighter.name, successes=successes, failures=failures, doubts=doubts)


def _state_life(scene: Scene, line: Line, fighter: Combatant, life: Life) -> None:
    scene.state(LifeStated, line, subject=fighter.name, life=life, doubts=(Doubt.KIND,))
