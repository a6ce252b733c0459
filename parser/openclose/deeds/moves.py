"""A move in a clause."""

from domain.events import Kind
from parser.openclose.deeds.deed import Deed, Firmness
from parser.openclose.deeds.wording import Act, act_in
from parser.prose.clauses import Clause, Voice


def move_in(clause: Clause) -> Deed | None:
    act = act_in(clause, "move", "stride") or (Act(clause.span.start, False) if _leads_to_a_cell(clause) else None)
    if not act:
        return None
    # Some Russian verbs of moving are spelt like a noun for a step.
    steps = any(at != act.at or act.noun or clause.text.words[at].text.isascii() for at in clause.places("stride"))
    if steps or clause.squares() or clause.has("cell", "distance", "action", "contact"):
        firmness = Firmness.PLAIN
    else:
        firmness = Firmness.LIKELY if clause.voice is Voice.FIRST and heading(clause) else Firmness.COLOUR
    return Deed(Kind.MOVE, clause, act.at, firmness, noun=act.noun)


def heading(clause: Clause) -> int:
    """1 is away from the enemy, -1 towards them, 0 unknown."""
    senses = {sense for word in clause.words for sense in word.senses}
    at_them = any(clause.text.means(at + 1, "they", "you") for at in clause.places("to"))
    return -1 if "toward" in senses else 1 if "away" in senses else -1 if at_them else 0


def _leads_to_a_cell(clause: Clause) -> bool:
    """Whatever its verb, it goes to a cell, or from one to another."""
    text, squares = clause.text, [at for at, _ in clause.squares()]
    if not any(text.word(at - 1).text in ("на", "to") for at in squares):
        return False
    if any(text.means(at - 1, "origin") for at in squares) and not clause.has("strike"):
        return True
    has_verb = clause.voice is not Voice.TERSE or clause.words[0].text.isascii()
    stays = text.means(clause.span.start, "left") or clause.has("having", "not", "pass")
    return has_verb and not stays and not clause.has("shoot", "throw", "blow")
