"""Where a fight begins and ends. Both are told by looking ahead: a roll may be a game, and a blow may be at firewood."""

from collections.abc import Collection, Iterator

from domain.events import Kind
from domain.posts import Mode
from parser import strangers
from parser.chat import deeds
from parser.chat.exchange import said_after
from parser.chat.lines import Line
from parser.figures import Role, figures
from parser.roster import Person, Roster

HORIZON = 30
_D20 = ("", "1d20", "d20")


def d20_total(line: Line) -> int | None:
    """What a line rolled on the die of initiative."""
    for roll, _ in line.throws:
        is_d20 = roll.expression in _D20 or roll.expression.startswith(("1d20+", "1d20-"))
        if roll.total is not None and is_d20 and (roll.expression or roll.total <= 20) and line.mode is not Mode.TRY:
            if line.mode is Mode.ROLL or "initiative" in line.text or len(line.text.words) < 10:
                return roll.total
    return None


def ends_fight(line: Line) -> bool:
    return (
        line.mode not in (Mode.TRY, Mode.ME)
        and line.text.states("end")
        and (line.out_of_character or line.mode is not Mode.SPEECH or len(line.text.words) < 6)
    )


def ahead(lines: list[Line], at: int, reach: int = HORIZON) -> Iterator[Line]:
    """The lines after `at`, until the table calls an end."""
    for line in lines[at + 1 : at + 1 + reach]:
        if (line.out_of_character or line.mode is Mode.NOTICE) and ends_fight(line):
            return
        yield line


def is_blow(line: Line) -> bool:
    if line.mode is not Mode.TRY:
        return False
    return deeds.attempted(line.text, held=False, attacked=False).kind in (Kind.ATTACK, Kind.GRAPPLE)


def blows_follow(lines: list[Line], at: int, fighters: Collection[Person], reach: int = HORIZON) -> bool:
    """The same people strike again, before anyone of them rolls for a new fight."""
    for line in ahead(lines, at - 1, reach):
        if line.person in fighters:
            if d20_total(line) is not None:
                return False
            if is_blow(line):
                return True
    return False


def opens_fight(lines: list[Line], at: int, roster: Roster) -> bool:
    line = lines[at]
    if line.mode is not Mode.TRY:
        return d20_total(line) is not None and _initiative_leads_to_blows(lines, at)
    text = line.text
    if not line.outcomes:
        return False
    told = [one.text for one in said_after(lines, at)[:3] if one.narrates]
    priced = any(figure.role is Role.LOSS and not figure.bare for one in (text, *told) for figure in figures(one))
    names_other = any(line.person not in mention.people for mention in roster.mentions(text, ()))
    if not is_blow(line):
        return priced and names_other or ("concentration" in text and any(map(is_blow, ahead(lines, at, 4))))
    at_someone = text.any("him", "her", "you", "body", "foe") or any(map(strangers.is_being, text.words))
    soon = list(ahead(lines, at, 10))
    answered = any(one.person is not line.person and is_blow(one) and not _is_chore(one, roster) for one in soon)
    rolled = sum(d20_total(one) is not None for one in soon) > 1
    if priced or (names_other and (text.any("weapon", "cut", "shoot", "spell") or ("strike" in text and "blunt" not in text) or answered or rolled)):
        return True
    return at_someone and (answered or rolled)


def _is_chore(line: Line, roster: Roster) -> bool:
    text = line.text
    return not (text.any("him", "her", "you", "body", "foe") or roster.mentions(text, ()))


def _initiative_leads_to_blows(lines: list[Line], at: int) -> bool:
    rollers = {lines[at].person}
    announced = any("initiative" in line.text for line in lines[max(0, at - 4) : at + 1])
    tries = 0
    for line in ahead(lines, at):
        if d20_total(line) is not None:
            if tries:
                return False
            rollers.add(line.person)
        elif line.mode is Mode.TRY and (line.person in rollers or line.by_gm):
            if is_blow(line) or line.text.any("him", "her", "foe", "concentration") or announced:
                return len(rollers) > 1 or announced
            tries += 1
            if tries > 3:
                return False
    return (
        announced
        and len(rollers) > 1
        and any(line.mode is Mode.ME and line.text.any("defend", "ready", "unit", "hp") for line in ahead(lines, at))
    )
