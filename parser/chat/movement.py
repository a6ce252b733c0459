"""How far a line says that its author moves."""

from typing import NamedTuple

from parser.text import Text

_MOVING = ("move", "hop", "dash")
_BARE_LEG = 3  # words, as in «на 4 блока»


class Distance(NamedTuple):
    length: int
    at: int
    doubtful: bool


def distance(text: Text, until: int) -> Distance | None:
    """The sum of the legs named before `until`, or the total where one is given."""
    if "unit" not in text or not text.any(*_MOVING, "bonus", "main"):
        return None
    legs: list[tuple[int, int]] = []
    doubtful = False
    for at, word in enumerate(text.words[:until]):
        if word.number is None or not _is_leg(text, at, follows_one=bool(legs)):
            continue
        if text.within(range(at - 2, at), "total"):
            return Distance(word.number, at, False)
        doubtful = doubtful or _may_be_scenery(text, at)
        since = range(legs[-1][0], at) if legs else None
        if since and not text.within(since, "more", "and", "move") and not word.sign:
            doubtful = True
        legs.append((at, word.number))
    if not legs:
        return None
    lengths = [length for _, length in legs]
    doubtful = doubtful or (len(legs) > 2 and max(lengths) * 2 == sum(lengths))  # one of them may be the total
    return Distance(max(lengths) if doubtful else sum(lengths), legs[0][0], doubtful)


def _may_be_scenery(text: Text, at: int) -> bool:
    """No verb of moving stands in its clause, and something else does."""
    clause = text.clause(at)
    return len(clause) > _BARE_LEG and not text.within(clause, *_MOVING, "more", "and", "main", "bonus")


def _is_leg(text: Text, at: int, *, follows_one: bool) -> bool:
    clause = text.clause(at)
    measured = text.means(at + 1, "unit") or (text.means(at - 1, "unit") and text.word(at - 2).number is None)
    if not measured and not (
        follows_one and text.within(range(at - 2, at), "more", "total") and not text.means(at + 1, "hp")
    ):
        return False
    if text.means(at - 1, "from", "of") or text.word(at - 1).text == "/" or text.within(clause, "left", "speed"):
        return False
    if text.means(at - 1, "size") or text.means(at + 2, "size") or (text.word(at + 2).text == "away" and follows_one):
        return False
    verbs = [place for place in text.places(*_MOVING, "strike", "throw", "push") if place < at]
    return not verbs or text.means(verbs[-1], *_MOVING)
