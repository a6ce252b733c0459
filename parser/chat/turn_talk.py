"""What the table says about order: initiative, rounds, whose turn it is, passes and leaving."""

from domain.events import (
    CombatantLeft,
    Cost,
    InitiativeRolled,
    OrderStated,
    RoundAnnounced,
    TurnClaimed,
    TurnHinted,
    TurnPassed,
)
from domain.posts import Mode
from parser.chat import bounds
from parser.chat.declaring import record_rolls
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.roster import Person, ordinal_at

_LONGEST_ANNOUNCEMENT = 5


def read_dice(scene: Scene, line: Line, person: Person) -> bool:
    """Read a line of dice, and tell whether it was for initiative."""
    total = bounds.d20_total(line)
    if total is None or not _is_initiative(scene, line, person):
        if person in scene.present:
            record_rolls(scene, [line], person, None)
        return False
    named = [one for found in scene.mentions(line.text) if person in found.people for one in found.people]
    pack = named if line.by_gm and named else [person]
    for one in pack:
        scene.join(one, line)
    record_rolls(scene, [line], person, None)
    for one in pack:
        quote = line.quote or line.throws[0].post.text
        scene.emit(InitiativeRolled(**scene.source(line, one, quote=quote), total=total))
    return True


def _is_initiative(scene: Scene, line: Line, person: Person) -> bool:
    turns, fighter = scene.fight.turns, scene.present.get(person)
    if fighter and fighter in turns.order.rolls:
        return not turns.turn or bool(turns.order.tied_with(fighter))
    if fighter:
        others_roll = any(bounds.d20_total(one) is not None for one in bounds.ahead(scene.lines, line, 3))
        return bool(turns.order.rolls) or sum(turns.begun.values()) <= 2 or others_roll
    return not (turns.turn or scene.fight.attempts) or any(
        one.mode in (Mode.TRY, Mode.ME)
        and (one.person is person or any(person in found.people for found in scene.mentions(one.text)))
        for one in bounds.ahead(scene.lines, line)
    )


def read_order(scene: Scene, line: Line) -> None:
    text, order = line.text, scene.fight.turns.order
    mentions = bounds.order_in(line, scene.mentions(text))
    for mention in mentions:
        total = next((word.number for word in text.words[mention.end : mention.end + 2] if word.text.isdecimal()), None)
        for person in mention.people:
            if scene.join(person, line) not in order.rolls and total and "hp" not in text:
                scene.emit(InitiativeRolled(**scene.source(line, person), total=total))
                order = scene.fight.turns.order
    is_open = not order.settled or any(map(order.tied_with, scene.present.values()))
    if mentions and (is_open or (line.by_gm and not any(word.number for word in text.words))):
        names = dict.fromkeys(person.name for mention in mentions for person in mention.people)
        scene.emit(OrderStated(**scene.source(line), order=tuple(names)))


def read_round(scene: Scene, line: Line) -> None:
    text, turns = line.text, scene.fight.turns
    if line.person and not line.by_gm and turns.order.settled and not turns.is_round_played():
        return  # a player's count, while some are still to act
    for at in text.said["round"]:
        clause = text.clause(at)
        if text.within(clause, "closing", "legendary", "was") or text.asks(at) or len(clause) > _LONGEST_ANNOUNCEMENT:
            continue
        before, after = text.word(at - 1), text.word(at + 1 + (text.word(at + 1).text in ("№", "#")))
        number = after.number or ordinal_at(text, at - 1) or ordinal_at(text, at + 1)
        number = number or (before.number if before.text.isdecimal() and text.words[at].is_likely("nomn") else None)
        if (number and number <= scene.fight.rounds + 2) or text.within(clause, "new"):
            scene.emit(RoundAnnounced(**scene.source(line), number=number))
            return


def read_turns(scene: Scene, line: Line) -> None:
    text, named = line.text, scene.fighters_named(line.text)
    skips = text.states("pass") or (text.states("skip") and line.out_of_character and not text.any("strike", "was"))
    turn = scene.fight.turns.turn
    skips = skips and not (turn and turn.actions and turn.actions[-1].quote is line.quote)
    if skips and (line.out_of_character or line.mode is Mode.ME or "turn" in text or len(text.words) <= 3):
        speaks_for_self = not line.by_gm and (not named or line.mode is Mode.ME or "me" in text)
        at = text.places("pass", "skip")[0]
        near = scene.fighters_named(text, range(text.sentence(at).start, at))[-1:]
        near = near or scene.fighters_named(text, text.sentence(at)) or named
        person = line.person if speaks_for_self else next(iter(near), None)
        if person in scene.present and person and scene.is_up(person):
            scene.emit(TurnPassed(**scene.source(line, person)))
    elif "unfinished" in text and line.mode is Mode.OOC and line.person and line.person is scene.owner:
        scene.emit(TurnClaimed(**scene.source(line)))
    if line.by_gm and line.mode is not Mode.TRY:
        _hand_over(scene, line, named)


def read_intent(scene: Scene, line: Line) -> None:
    """An aside on what its author is about to do may be their readying, but a bare «жду» after their deed is none."""
    turn = scene.fight.turns.turn
    if len(line.text.words) == 1 and turn and scene.owner is line.person and turn.spent(Cost.MAIN):
        return
    if line.person and scene.is_due(line.person) and "?" not in line.quote:
        scene.habits[line.person].unread_deed = True


def read_waving_on(scene: Scene, line: Line) -> None:
    """Words that may give up a turn, without saying so."""
    for person in scene.fighters_named(line.text) if line.by_gm else filter(None, [line.person]):
        if person in scene.present and scene.owner not in (None, person) and scene.is_due(person):
            scene.emit(TurnHinted(**scene.source(line, person)))


def _hand_over(scene: Scene, line: Line, named: list[Person]) -> None:
    """A GM gives someone the turn, or plays a creature's turn in words alone."""
    text, last = line.text, scene.last
    for at in text.said.get("turn", ()):
        near = scene.fighters_named(text, range(max(at - 4, text.sentence(at).start), at + 3))
        if near and near[-1] is not scene.owner and scene.is_due(near[-1]):
            if not text.within(text.clause(at), "closing") and not text.asks(at):
                event = TurnClaimed if scene.fight.turns.order.settled else TurnHinted
                scene.emit(event(**scene.source(line, near[-1])))
    voiced = [person for person in named if person.creature and person is not scene.owner]
    if voiced and "strike" in text and scene.owner:
        if not last or line not in last.narrations[:1] or len(list(text.sentences())) > 1:
            scene.emit(TurnHinted(**scene.source(line, voiced[0])))


def read_leaving(scene: Scene, line: Line) -> None:
    text, person = line.text, line.person
    at = text.places("yield", "flee")[0]
    if line.by_gm and line.mode is not Mode.TRY:
        person = next(reversed(scene.fighters_named(text, range(text.sentence(at).start, at))), None)
    elif (
        text.asks(at)
        or (text.words[at].is_likely("impr") and "me" not in text)
        or ("yield" not in text and line.mode is not Mode.ME and not any(line.outcomes))
    ):
        return
    if person and person in scene.present and not bounds.blows_follow(scene.lines, line.place + 1, [person]):
        scene.emit(CombatantLeft(**scene.source(line, person)))
