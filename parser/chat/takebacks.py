"""What a GM voids or an author takes back never happened: it leaves the log before the reading."""

from itertools import pairwise, takewhile

from domain.posts import Mode
from parser.chat.deeds import MEANS
from parser.chat.lines import Line
from parser.roster import Roster

_REACH = 7  # lines between a deed and its taking back
_UNDOING = frozenset({"duplicate", "takeback", "correction", "turn"})
_STANCES = ("dash", "defend", "ready", "disengage", "escape")
_DEEDS = (*_STANCES, "strike", "unit", "potion", "reload", "cast", "bonus", "main")


def without_takebacks(lines: list[Line], roster: Roster) -> list[Line]:
    void: set[Line] = set()
    since_deed = _REACH + 1
    for at, line in enumerate(lines):
        since_deed = 0 if line.mode in (Mode.TRY, Mode.ME, Mode.ROLL) else since_deed + 1
        if not 0 < since_deed <= _REACH or line.mode in (Mode.NOTICE, Mode.DO) or not line.may_say(_UNDOING):
            continue
        earlier = [one for one in lines[max(0, at - _REACH) : at] if one not in void]
        if line.text.states("duplicate") and (copies := _sent_twice(earlier)):
            void.update(copies)
        elif _takes_back(line):
            void.update(_taken_back(line, earlier, lines[at + 1 : at + 4], roster))
        elif "correction" in line.text and line.has_digit and earlier:
            claim = earlier[-1] if earlier[-1].author == line.author else earlier[-2:][0]
            if claim.author == line.author and claim.mode is Mode.OOC and claim.figures:
                void.add(claim)
    return [line for line in lines if line not in void]


def _sent_twice(earlier: list[Line]) -> list[Line]:
    """The deeds that repeat their author's last one word for word."""
    deeds = [one for one in earlier if _is_deed(one)]
    return [
        second for first, second in pairwise(deeds) if first.author == second.author and _words(first) == _words(second)
    ]


def _words(line: Line) -> list[str]:
    return [word.text for word in line.text.words if word.lemmas and {"success", "failure"}.isdisjoint(word.senses)]


def _takes_back(line: Line) -> bool:
    text = line.text
    if line.mode is Mode.SPEECH and not line.by_gm:
        return text.states("takeback") and text.any("agree", "correction", "turn", "cite", "strike", "bonus", "main")
    out_of_turn = "turn" in text and "mine" in text.denied and text.any("agree", "correction")
    return (text.states("takeback") and "recovery" not in text) or out_of_turn


def _taken_back(line: Line, earlier: list[Line], later: list[Line], roster: Roster) -> list[Line]:
    deed = _deed_meant(line, earlier, later, roster)
    aftermath = earlier[earlier.index(deed) + 1 :] if deed else []
    if not deed or any(one.mode not in (Mode.ME, Mode.DO, Mode.TRY) and _takes_back(one) for one in aftermath):
        return []
    aftermath = list(takewhile(lambda one: one.mode is not Mode.TRY, aftermath))
    told = [one for one in aftermath if one.narrates and not _is_deed(one) and "round" not in one.text]
    claims = [one for one in aftermath if one.figures]
    is_of_the_price = line.text.any("hp", "damage") and not line.text.any("strike", "turn", "cite")
    return claims[-1:] if claims and is_of_the_price else [deed, *told, *claims]


def _deed_meant(line: Line, earlier: list[Line], later: list[Line], roster: Roster) -> Line | None:
    """A GM may void anyone's deed, and a player their own, or another's if its author agrees."""
    text, deeds = line.text, [one for one in reversed(earlier) if _is_deed(one)]
    if not deeds:
        return None
    if line.by_gm:
        mentions = roster.mentions(text, {one.person for one in earlier if one.person})
        return next((one for one in deeds if mentions and one.person is mentions[0].people[0]), deeds[0])
    is_fresh = deeds[0].author == line.author
    if not is_fresh and text.any("you", "turn") and "me" not in text:
        agrees = any(one.author == deeds[0].author and one.mode is Mode.OOC and "agree" in one.text for one in later)
        return deeds[0] if agrees else None
    is_own = is_fresh or text.any("me", "mine", "turn", "bonus", "main", "potion", "unit")
    if not (is_own and _is_about_the_game(line, is_fresh=is_fresh)):
        return None
    return next((one for one in deeds if one.author == line.author), None)


def _is_about_the_game(line: Line, *, is_fresh: bool) -> bool:
    """It names what is taken back, or follows its author's deed and names nothing else."""
    text = line.text
    if text.any(*_DEEDS, *MEANS, "turn", "cite", "move", "hp", "damage", "reroll", "reaction", "round", "order"):
        return True
    return is_fresh and not any(
        word.known and word.is_likely("NOUN") and not word.senses and not word.capital for word in text.words
    )


def _is_deed(line: Line) -> bool:
    if line.mode in (Mode.TRY, Mode.ROLL):
        return True
    return line.mode is Mode.ME and line.text.any(*_DEEDS) and not line.text.any("hurt", "dodge")
