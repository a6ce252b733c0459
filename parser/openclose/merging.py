"""When two clauses tell one deed."""

from domain.events import Kind
from parser.openclose.deeds import Deed, Firmness

CARRIES = (Kind.MOVE, Kind.COVER)


def is_same_deed(last: Deed, deed: Deed, glossing: bool) -> bool:
    """Two clauses tell one deed: «бегу к нему, сокращаю до трёх», «бью, один удар», «душу его (Удушье)»."""
    if Kind.COVER in (last.kind, deed.kind) and {last.kind, deed.kind} <= {*CARRIES}:
        return not deed.slot and not (last.cell and deed.cell and last.cell != deed.cell)
    if last.clause.passage is not deed.clause.passage or deed.slot or deed.clause.has("again"):
        return False
    if last.key == deed.key and last.ability and not deed.follows:
        return not (last.cell and deed.cell)
    elsewhere = deed.kind is Kind.MOVE and not last.ability and last.cell and deed.cell not in ("", last.cell)
    if last.kind is not deed.kind or elsewhere:
        return False
    if (glossing and (last.count == 1 or deed.counted or deed.kind is not Kind.ATTACK)) or (
        deed.clause.aside and not last.clause.aside
    ):
        return True
    if deed.kind is Kind.MOVE:
        complete = last.cell or last.gap is not None or last.length is not None
        if last.ability or last.noun:
            return not deed.follows and not deed.noun and not complete
        return not complete or (not deed.follows and not deed.cell and not deed.noun and last.gap is None)
    if last.targets and deed.targets and last.targets != deed.targets:
        return False
    if (
        last.noun
        and deed.noun
        and last.firmness is deed.firmness is Firmness.PLAIN
        and not last.counted
        and last.clause.words[0].text == deed.clause.words[0].text
    ):
        return False
    if deed.noun and not (
        deed.follows
        or (deed.firmness is Firmness.PLAIN and deed.clause.has("basic") and last.ability)
        or deed.counted
        or deed.ability
        or deed.clause.has("blow", "ammo")
    ):
        return deed.clause.text.word(deed.clause.span.start - 1).text == ","  # it only names the weapon
    if deed.noun and deed.clause.has("basic") and not (last.noun or last.ability or deed.follows or deed.counted):
        return True  # «бросаю кирпич, обычная атака»
    if deed.guessed or last.guessed:
        return not deed.follows and not (deed.guessed and (last.amount or deed.clause.passage.boxed))
    if deed.ability or last.ability:
        loose = deed if last.ability else last
        return not deed.follows and not (deed.ability and last.ability) and loose.firmness < Firmness.PLAIN
    if Firmness.COLOUR in (last.firmness, deed.firmness):
        return True
    return not deed.follows and deed.counted and deed.noun and not last.noun and last.reach[:5] in (deed.reach[:5], "")


def is_named_again(earlier: Deed, deed: Deed) -> bool:
    """A later sentence that names the ability once more says what it does."""
    apart = earlier.clause.passage is not deed.clause.passage
    same = deed.ability is not None and earlier.key == deed.key
    return same and apart and earlier.mechanics >= deed.mechanics and earlier.told <= deed.told


def merge(last: Deed, deed: Deed) -> None:
    if deed.kind is Kind.COVER or deed.ability:
        last.count = last.count if last.ability else 1
        last.kind, last.ability, last.unlisted = deed.kind, deed.ability, deed.unlisted
    if deed.counted and not (last.ability and not deed.clause.has("twice", "thrice", "times")):
        last.count, last.counted = deed.count, True
    if (
        deed.reach in ("melee", "ranged")
        and not last.clause.has("shoot")
        and (deed.firmness >= last.firmness or last.reach in ("", "melee?"))
    ):
        last.reach = deed.reach
    last.told &= deed.told or (deed.noun and not deed.ability)
    last.doubted, last.guessed = last.doubted and deed.doubted, last.guessed and deed.guessed
    last.mechanics |= deed.mechanics
    last.firmness = max(last.firmness, deed.firmness)
    last.targets, last.cell, last.heading = (
        last.targets or deed.targets,
        deed.cell or last.cell,
        last.heading or deed.heading,
    )
    last.length = last.length if deed.length is None else deed.length
    last.gap = last.gap if deed.gap is None else deed.gap
    last.amount = last.amount if deed.amount is None else deed.amount
