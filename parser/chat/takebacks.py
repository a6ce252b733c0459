"""What a GM voids or an author takes back never happened: it leaves the log before the reading."""

from itertools import pairwise

from domain.posts import Mode
from parser.chat.deeds import MEANS
from parser.chat.lines import Line
from parser.roster import Roster

_REACH = 7  # lines between a deed and its taking back
_DEEDS = (
    "strike",
    "unit",
    "potion",
    "dash",
    "defend",
    "ready",
    "bonus",
    "main",
    "reload",
    "disengage",
    "escape",
    "cast",
)


def without_takebacks(lines: list[Line], roster: Roster) -> list[Line]:
    void: set[Line] = set()
    since_deed = _REACH + 1
    for at, line in enumerate(lines):
        since_deed = 0 if line.mode in (Mode.TRY, Mode.ME, Mode.ROLL) else since_deed + 1
        if not 0 < since_deed <= _REACH or line.mode in (Mode.NOTICE, Mode.DO):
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
    people = {one.person for one in earlier if one.person}
    named = [person for mention in roster.mentions(line.text, people) for person in mention.people]
    deeds = [one for one in earlier if _is_deed(one)]
    if line.by_gm:
        deeds = [one for one in deeds if named and one.person is named[0]] or deeds
    elif not deeds or deeds[-1].author == line.author or not line.text.any("you", "turn") or line.text.any("me"):
        is_fresh = bool(deeds) and deeds[-1].author == line.author
        if not _is_about_the_game(line, is_fresh=is_fresh):
            return []
        if not is_fresh and not line.text.any("me", "mine", "turn", "bonus", "main", "potion", "unit"):
            return []  # it may as well be about the other's roll
        deeds = [one for one in deeds if one.author == line.author]
    elif not any(one.author == deeds[-1].author and one.text.any("agree") for one in later if one.mode is Mode.OOC):
        return []  # an objection that the author does not accept
    if not deeds:
        return []
    deed = deeds[-1]
    aftermath = earlier[earlier.index(deed) + 1 :]
    if any(_is_takeback_already(one) for one in aftermath):
        return []
    until = next((at for at, one in enumerate(aftermath) if one.mode is Mode.TRY), len(aftermath))
    told = [one for one in aftermath[:until] if one.narrates and not _is_deed(one) and not one.text.any("round")]
    claims = [one for one in aftermath[:until] if one.figures]
    if claims and line.text.any("hp", "damage") and not line.text.any("strike", "turn", "cite"):
        return claims[-1:]
    if deed.mode is Mode.ME and deed.figures and line.text.any("hp", "damage"):
        return [deed]
    return [deed, *told, *claims]


def _is_about_the_game(line: Line, *, is_fresh: bool) -> bool:
    """It names what is taken back, or follows its author's deed and names nothing else."""
    text = line.text
    if text.any(*_DEEDS, *MEANS, "turn", "cite", "move", "hp", "damage", "reroll", "reaction", "round", "order"):
        return True
    return is_fresh and not any(
        word.known and word.is_likely("NOUN") and not word.senses and not word.capital for word in text.words
    )


def _is_takeback_already(line: Line) -> bool:
    return line.mode not in (Mode.ME, Mode.DO, Mode.TRY) and _takes_back(line)


def _is_deed(line: Line) -> bool:
    if line.mode in (Mode.TRY, Mode.ROLL):
        return True
    return line.mode is Mode.ME and line.text.any(*_DEEDS) and not line.text.any("hurt", "dodge")
