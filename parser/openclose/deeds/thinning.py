"""More deeds than a round allows: the lawful reading leaves out what may be colour or a retelling."""

from itertools import groupby, pairwise

from domain.events import Kind
from parser.openclose.deeds.deed import Deed, Firmness, points


def thinned(deeds: list[Deed], allowed: int) -> list[Deed]:
    """What still exceeds the allowance after this is a slip."""
    for thin_out in (_guesses, _colour, _glosses, _echoes, _retellings, _likely_ones):
        if points(deeds) > allowed:
            deeds = thin_out(deeds, allowed)
    return deeds


def _guesses(deeds: list[Deed], allowed: int) -> list[Deed]:
    kept = list(deeds)
    for deed in reversed(deeds):
        if deed.guessed and deed.doubted and not deed.slot and points(kept) > allowed:
            if points([one for one in kept if one is not deed and one.firmness]) >= allowed:
                kept.remove(deed)
    return kept


def _colour(deeds: list[Deed], allowed: int) -> list[Deed]:
    return _dropping(deeds, allowed, Firmness.COLOUR)


def _glosses(deeds: list[Deed], allowed: int) -> list[Deed]:
    """The verb beside an ability's name may only tell how it looks."""
    kept = list(deeds)
    for before, after in pairwise(deeds):
        named, told = (before, after) if before.ability else (after, before)
        if _tells_how_it_looks(named, told) and points(kept) > allowed and told in kept:
            switched_on = named is before and before.clause.has("use") and not before.targets
            if not after.follows or (switched_on and not after.clause.has("again")):
                named.targets, named.cell = named.targets or told.targets, named.cell or told.cell
                kept.remove(told)
    return kept


def _tells_how_it_looks(named: Deed, told: Deed) -> bool:
    if not named.ability or named.kind is not told.kind or not named.shares_sentence(told.clause):
        return False
    return not (told.ability or told.noun or told.counted or told.clause.has("shoot"))


def _echoes(deeds: list[Deed], allowed: int) -> list[Deed]:
    """The later words spell a counted attack out, or say one blow with another verb."""
    for deed, after in pairwise(deeds):
        if deed.key != after.key or deed.kind is not Kind.ATTACK or after.follows or deed.slot or deed.priced:
            continue
        spelt_out = deed.count > 1 and not after.counted
        verbs = {one.word.text for one in (deed, after) if not (one.noun or one.counted)}
        reworded = len(verbs) == 2 and deed.shares_sentence(after.clause) and deed.reach is after.reach
        if spelt_out or (reworded and not (deed.targets and after.targets)):
            rest = [one for one in deeds if one is not deed]
            after.targets = after.targets or deed.targets
            return rest if points(rest) >= deed.count else [one for one in deeds if one is not after]
    return deeds


def _retellings(deeds: list[Deed], allowed: int) -> list[Deed]:
    """A list, a last line or a later sentence may tell the whole turn again."""
    listed = [deed for deed in deeds if deed.clause.passage.item is not None or deed.clause.passage.boxed]
    if points(listed) >= allowed and not any(deed.follows for deed in deeds[deeds.index(listed[-1]) + 1 :]):
        return listed
    last_line = [deed for deed in deeds if deed.clause.passage.line == deeds[-1].clause.passage.line]
    if points(last_line) >= allowed and not last_line[0].follows and last_line[0].slot in (None, 1):
        deeds = last_line
    kept: list[Deed] = []
    for _, group in groupby(deeds, key=lambda deed: deed.clause.passage):
        sentence = list(group)
        if not kept or not _retells(sentence, kept):
            kept += sentence
        elif points(sentence) >= points(kept):
            for deed in sentence:
                deed.targets = deed.targets or next((old.targets for old in kept if old.key == deed.key), [])
            kept = sentence
    return kept


def _retells(sentence: list[Deed], earlier: list[Deed]) -> bool:
    first = sentence[0]
    if first.follows or first.slot or (len(sentence) == 1 and first.cell not in {"", *(one.cell for one in earlier)}):
        return False
    said, saying = {deed.key for deed in earlier}, {deed.key for deed in sentence}
    return saying <= said or said <= saying


def _likely_ones(deeds: list[Deed], allowed: int) -> list[Deed]:
    """A third action that is only likely is left out. A move stays, in doubt."""
    if all((deed.priced or not deed.told) and (deed.plain or deed.kind is Kind.MOVE) for deed in deeds):
        for deed in deeds:
            deed.doubted |= not deed.plain and not (deed.mechanics and deed.follows)
        return deeds
    kept = _dropping(deeds, allowed, Firmness.LIKELY)
    for deed in kept if points(kept) > allowed else ():
        deed.doubted |= deed.told and not (deed.counted or deed.cell or deed.ability or deed.targets)
    return kept


def _dropping(deeds: list[Deed], allowed: int, firmness: Firmness) -> list[Deed]:
    kept = list(deeds)
    moves_last = sorted(deeds, key=lambda deed: deed.kind is Kind.MOVE)
    for deed in reversed(moves_last):
        if deed.firmness <= firmness and points(kept) > allowed and len(kept) > 1:
            kept.remove(deed)
    return kept
