"""Where a fight begins. It is told by looking ahead: a roll may be a game, and a blow may be at firewood."""

from collections.abc import Collection, Iterator

from domain.events import Kind
from domain.posts import Mode
from parser import strangers
from parser.chat import deeds
from parser.chat.lines import Line, said_after
from parser.figures import ARROWS
from parser.roster import Mention, Person, Roster
from parser.text import Text

HORIZON = 30
_ORDER = frozenset({"order"})
_PERSONAL = ("him", "her", "you", "body", "foe")


def d20_total(line: Line) -> int | None:
    """What a line rolled on the die of initiative."""
    for roll, _ in line.throws if line.mode is not Mode.TRY else ():
        is_d20 = roll.expression == "1d20" or roll.expression.startswith(("1d20+", "1d20-"))
        if roll.total is not None and (is_d20 or (not roll.expression and roll.total <= 20)):
            if line.mode is Mode.ROLL or "initiative" in line.text or (is_d20 and len(line.text.words) < 10):
                return roll.total
    return None


def may_list_order(text: Text) -> bool:
    return text.states("order") or sum(word.text in ARROWS for word in text.words) > 1


def order_in(line: Line, mentions: list[Mention]) -> list[Mention]:
    """The names of a line that lists the order of turns."""
    text = line.text
    if len(mentions) < 2 or not may_list_order(text):
        return []
    first = (text.places("order") or [0])[0]
    heads_list = text.word(text.clause(first).stop).text in (":", "(", "-", "—", "\n")
    if text.any("cite", "throw") and not heads_list:
        return []
    end = len(text.words) if "\n" in line.quote else text.sentence(first).stop
    listed = [mention for mention in mentions if first <= mention.at < end]
    return listed if len(listed) > 1 else []


def calls_an_end(line: Line) -> bool:
    if line.mode in (Mode.TRY, Mode.ME, Mode.ROLL) or not line.text.states("end"):
        return False
    return line.out_of_character or line.mode is not Mode.SPEECH or len(line.text.words) < 6


def ahead(lines: list[Line], line: Line, reach: int = HORIZON) -> Iterator[Line]:
    """The lines after this one, until the table calls an end."""
    for later in lines[line.place + 1 : line.place + 1 + reach]:
        if (later.out_of_character or later.mode is Mode.NOTICE) and calls_an_end(later):
            return
        yield later


def is_blow(line: Line) -> bool:
    return line.mode is Mode.TRY and deeds.attempted(line.text).kind in (Kind.ATTACK, Kind.GRAPPLE)


def blows_follow(lines: list[Line], start: int, fighters: Collection[Person], reach: int = HORIZON) -> bool:
    """From `start` on the same people strike again, before any of them rolls for a new fight."""
    for line in ahead(lines, lines[start - 1], reach):
        if line.person in fighters:
            if d20_total(line) is not None:
                return False
            if is_blow(line):
                return True
    return False


def opens_fight(lines: list[Line], line: Line, roster: Roster) -> bool:
    if line.mode is Mode.TRY:
        return bool(line.outcomes and line.person) and _is_first_blow(lines, line, roster)
    if line.throws and line.person:
        return d20_total(line) is not None and _blows_come_of(lines, line, {line.person}, roster)
    if (line.by_gm or line.mode is Mode.NOTICE) and line.may_say(_ORDER) and "order" in line.text:
        listed = {person for mention in order_in(line, roster.mentions(line.text, ())) for person in mention.people}
        return bool(listed) and _blows_come_of(lines, line, listed, roster)
    return False


def _is_first_blow(lines: list[Line], line: Line, roster: Roster) -> bool:
    text = line.text
    told = [one for one in said_after(lines, line)[:3] if one.narrates]
    priced = any(not figure.bare for one in (line, *told) for figure in one.losses)
    if not is_blow(line):
        return priced and _names_another(line, roster)
    in_earnest = text.any("weapon", "cut", "shoot", "spell") or ("strike" in text and "blunt" not in text)
    names_another = _names_another(line, roster)
    if priced or (names_another and in_earnest):
        return True
    if not (names_another or text.any(*_PERSONAL) or any(map(strangers.is_object, text.words))):
        return False
    soon = list(ahead(lines, line, 10))
    replies = (one for one in soon if one.person is not line.person and is_blow(one))
    answered = any(one.text.any(*_PERSONAL) or _names_another(one, roster) for one in replies)
    # With no verb of attack and nobody named, dice that no blow follows are a game or a wager.
    is_plain = names_another or deeds.blow_at(text) is not None or text.any("him", "her", "you", "foe")
    goes_on = is_plain or any(is_blow(one) or "initiative" in one.text for one in soon)
    return answered or (goes_on and sum(d20_total(one) is not None for one in soon) > 1)


def _names_another(line: Line, roster: Roster) -> bool:
    return any(line.person not in mention.people for mention in roster.mentions(line.text, ()))


def _blows_come_of(lines: list[Line], first: Line, rollers: set[Person], roster: Roster) -> bool:
    announced = any("initiative" in line.text for line in lines[max(0, first.place - 4) : first.place + 1])
    tries = 0
    for line in ahead(lines, first):
        if line.person and d20_total(line) is not None:
            if tries:
                return False
            rollers.add(line.person)
        elif line.mode is Mode.TRY and (line.person in rollers or line.by_gm):
            blow = deeds.blow_at(line.text)
            at_someone = is_blow(line) and not deeds.hits_a_thing(line.text, blow or 0)
            at_someone = at_someone and (blow is not None or _names_another(line, roster))
            if announced or at_someone or line.text.any("him", "her", "foe", "concentration"):
                return len(rollers) > 1 or announced
            if (tries := tries + 1) > 3:
                return False
    manoeuvres = (
        line.mode is Mode.ME and line.text.any("defend", "ready", "unit", "hp") for line in ahead(lines, first)
    )
    return announced and len(rollers) > 1 and any(manoeuvres)
