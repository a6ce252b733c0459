"""When two clauses tell one deed."""

from domain.events import Kind
from parser.openclose.deeds.deed import CARRIES, Deed, Reach


def is_same_deed(last: Deed, deed: Deed, glossing: bool) -> bool:
    """`glossing`: a colon or "that is" stands between them."""
    two_cells = bool(last.cell and deed.cell) and last.cell != deed.cell
    if Kind.COVER in (last.kind, deed.kind) and {last.kind, deed.kind} <= {*CARRIES}:
        return not deed.slot and not two_cells
    if not last.shares_sentence(deed.clause) or deed.slot or deed.clause.has("again"):
        return False
    if last.ability and last.key == deed.key and not deed.follows:
        return not (last.cell and deed.cell)
    if last.kind is not deed.kind or (deed.kind is Kind.MOVE and two_cells and not last.ability):
        return False
    if glossing and (last.count == 1 or deed.counted or deed.kind is not Kind.ATTACK):
        return True
    if deed.clause.aside and not last.clause.aside:
        return True
    return _is_same_move(last, deed) if deed.kind is Kind.MOVE else _is_same_blow(last, deed)


def is_named_again(earlier: Deed, deed: Deed) -> bool:
    """A later sentence that names the ability once more says what it does."""
    if not deed.ability or earlier.key != deed.key or deed.slot or deed.follows:
        return False
    return (
        not earlier.shares_sentence(deed.clause) and earlier.mechanics >= deed.mechanics and earlier.told <= deed.told
    )


def merge(last: Deed, deed: Deed) -> None:
    if deed.kind is Kind.COVER or deed.ability:
        last.count = last.count if last.ability else 1
        last.kind, last.ability, last.unlisted = deed.kind, deed.ability, deed.unlisted
    if deed.counted and (not last.ability or deed.clause.has("twice", "thrice", "times")):
        last.count, last.counted = deed.count, True
    if deed.reach.sure and not last.clause.has("shoot") and (deed.firmness >= last.firmness or not last.reach.sure):
        last.reach = deed.reach
    last.told &= deed.told or (deed.noun and not deed.ability)
    last.doubted &= deed.doubted
    last.guessed &= deed.guessed
    last.mechanics |= deed.mechanics
    last.firmness = max(last.firmness, deed.firmness)
    last.targets = last.targets or deed.targets
    last.cell = deed.cell or last.cell
    last.heading = last.heading or deed.heading
    last.length = last.length if deed.length is None else deed.length
    last.gap = last.gap if deed.gap is None else deed.gap
    last.amount = last.amount if deed.amount is None else deed.amount


def _is_same_move(last: Deed, deed: Deed) -> bool:
    complete = last.cell or last.gap is not None or last.length is not None
    if last.ability or last.noun:
        return not (deed.follows or deed.noun or complete)
    return not complete or not (deed.follows or deed.cell or deed.noun or last.gap is not None)


def _is_same_blow(last: Deed, deed: Deed) -> bool:
    if last.targets and deed.targets and last.targets != deed.targets:
        return False
    if deed.noun and not deed.follows and (same := _noun_tells_of(last, deed)) is not None:
        return same
    if deed.guessed or last.guessed:
        return not deed.follows and not (deed.guessed and (last.amount or deed.clause.passage.boxed))
    if deed.ability or last.ability:
        other = deed if last.ability else last
        return not (deed.follows or other.ability or other.plain)
    if not (last.firmness and deed.firmness):
        return True
    agrees = last.reach in (deed.reach, Reach.UNSAID) or (last.reach.close and deed.reach.close)
    return not deed.follows and deed.counted and deed.noun and not last.noun and agrees


def _noun_tells_of(last: Deed, noun: Deed) -> bool | None:
    """Whether it only names the last deed's weapon or kind. None where its wording does not show."""
    clause = noun.clause
    listed_twice = last.noun and last.plain and noun.plain and last.clause.words[0].text == clause.words[0].text
    if listed_twice and not last.counted:
        return False
    if noun.counted:
        return None
    if not (noun.ability or clause.has("blow", "ammo")):
        return clause.text.word(clause.span.start - 1).text == ","
    return True if clause.has("basic") and not (last.noun or last.ability) else None
