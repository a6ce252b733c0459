"""Who the GMs are: named as one, tagged as one, or acting as one."""

from collections import Counter

from domain.cast import Cast
from domain.posts import Mode
from parser import strangers
from parser.chat.creatures import is_subject
from parser.chat.lines import Line
from parser.roster import Roster
from parser.text import Text

_OF_HP = frozenset({"hp", "damage"})
_RULINGS_OF_A_GM = 2
_PLAINLY_A_PLAYER = 5  # attempts


def find_gms(lines: list[Line], cast: Cast, roster: Roster) -> set[str]:
    authors = {line.author for line in lines} - {""}
    tagged = (line for line in lines if line.post.by_gm or (cast.gm and line.post.account in cast.gm))
    gms = {line.author for line in tagged if line.post.author == line.author} | authors.intersection(cast.gm)
    first_lines = {line.author: line for line in reversed(lines) if line.author and line.mode is not Mode.SPEECH}
    gms.update(
        author
        for author, line in first_lines.items()
        if line.text.states("runs-game") and _plays_no_part(author, lines)
    )
    idle = authors - _players(lines, roster) - {character.name for character in cast.character}
    for author in authors:
        name = Text(author, lines[0].vocabulary)
        is_title = "gm-tag" in name or ("gm-title" in name and len(name.words) == 1)
        if is_title or ("gm-name" in name and author in idle):
            gms.add(author)
    rulings = Counter(line.author for line in lines if line.author in idle and _is_ruling(line))
    return gms | {author for author, count in rulings.items() if count >= _RULINGS_OF_A_GM}


def _players(lines: list[Line], roster: Roster) -> set[str]:
    """Those who roll for themselves more often than for others."""
    balance = Counter[str]()
    for line in lines:
        if line.mode is Mode.TRY and balance[line.author] < _PLAINLY_A_PLAYER:
            balance[line.author] += -1 if _opens_with_another(line, roster) else 1
    return set(+balance)


def _plays_no_part(author: str, lines: list[Line]) -> bool:
    """Each of their attempts opens with someone's name, and none with a verb of their own."""
    openings = (line.text.word(0) for line in lines if line.author == author and line.mode is Mode.TRY)
    return not any(word.is_likely("VERB") or word.is_likely("INFN") or "strike" in word.senses for word in openings)


def _opens_with_another(line: Line, roster: Roster) -> bool:
    if not (line.quote[:1].isupper() or line.quote.startswith("the ")):
        return False
    text = line.text
    at = strangers.opening_name(text)
    if at is None:
        at = next(
            (found.end - 1 for found in roster.mentions(text, ()) if found.at <= 1 and found.people[0].creature), None
        )
    if at is None or text.words[at].text in line.author.lower().replace("ё", "е"):
        return False
    return is_subject(text, at) or any(
        word.is_likely("VERB") or "strike" in word.senses for word in text.words[at + 1 : at + 4]
    )


def _is_ruling(line: Line) -> bool:
    if line.mode is Mode.TRY:
        return True
    if line.mode is Mode.ME or not line.has_digit or not line.may_say(_OF_HP):
        return False
    return any(not figure.bare for figure in line.figures) and not line.text.any("me", "mine")
