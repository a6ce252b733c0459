"""Where a fight ends: when the table says so, or one side is out and nobody acts on."""

from domain.posts import Mode
from parser.chat import bounds
from parser.chat.lines import Line
from parser.chat.scene import Scene

LULL = 40  # lines without a deed
AFTERGLOW = 6  # lines that a decided fight stays open for its last words
LONG_BREAK = 3 * 60 * 60  # in a live chat; a messenger's players may take days
_RECOVERY = ("potion", "first-aid", "heal", "revived")
_ROLL_TALK = ("advantage", "disadvantage", "reroll", "again", "main", "bonus")
_TACTICS = (*_RECOVERY, *_ROLL_TALK, "escape", "dodge", "concentration", "him", "her")


def is_over_before(scene: Scene, line: Line, last_deed: Line) -> bool:
    last, idle = scene.last, line.place - last_deed.place
    if scene.pending or (last and line in last.further_rolls):
        return False
    if last_deed.post.mode is not Mode.PROSE and _seconds_between(last_deed, line) > LONG_BREAK:
        return True
    if idle > LULL:
        return scene.decided or not bounds.blows_follow(scene.lines, line.place, scene.present, 4 * LULL)
    if line.throws and bounds.d20_total(line) is not None:
        return _rolls_for_another_fight(scene, line)
    acts = line.mode is Mode.TRY or (line.narrates and line.text.any(*_RECOVERY, "move"))
    if (acts or idle > AFTERGLOW) and scene.decided:
        if acts and _is_played_out(scene, line):
            return False
        return not bounds.blows_follow(scene.lines, line.place, scene.present, AFTERGLOW if idle <= AFTERGLOW else 1)
    if line.mode is Mode.TRY and line.person in scene.present and scene.fight.attempts:
        has_moved_on = not (line.text.any("strike", *_TACTICS) or bounds.is_blow(line) or scene.mentions(line.text))
        return has_moved_on and not bounds.blows_follow(scene.lines, line.place, scene.present)
    return False


def is_over_after(scene: Scene, line: Line) -> bool:
    if scene.pending or line.mode in (Mode.TRY, Mode.ME, Mode.ROLL) or not line.text.any("end", "farewell"):
        return False
    if any(one.by_gm and one.post is line.post for one in scene.lines[line.place + 1 : line.place + 2]):
        return False
    is_farewell = line.out_of_character and bool(scene.fight.attempts) and len(line.text.words) < 12
    is_farewell = is_farewell and "elsewhere" not in line.text
    return bounds.calls_an_end(line) or (
        is_farewell and not bounds.blows_follow(scene.lines, line.place + 1, scene.present, 8)
    )


def _is_played_out(scene: Scene, line: Line) -> bool:
    """The GM has opened a round since the fall and is about to call the end, so this deed is still a turn."""
    since = scene.lines[max(0, line.place - AFTERGLOW) : line.place]
    soon = scene.lines[line.place + 1 : line.place + 1 + AFTERGLOW]
    fall = max((at for at, one in enumerate(since) if one.losses), default=0)
    goes_on = any(one.by_gm and one.text.states("round") for one in since[fall:])
    return goes_on and any(one.by_gm and bounds.calls_an_end(one) for one in soon)


def _seconds_between(first: Line, second: Line) -> int:
    start, end = first.seconds, second.seconds
    return 0 if start is None or end is None else end - start


def _rolls_for_another_fight(scene: Scene, line: Line) -> bool:
    turns = scene.fight.turns
    if scene.decided:
        return bool(turns.order.rolls) or len(scene.fight.attempts) > 2
    fighter = scene.present.get(line.person) if line.person else None
    if not fighter or fighter not in turns.order.rolls or turns.order.tied_with(fighter) or not turns.turn:
        return False
    return any(
        one.person is not line.person and bounds.d20_total(one) is not None
        for one in bounds.ahead(scene.lines, line, 4)
    )
