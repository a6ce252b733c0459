"""A post often tells its deeds twice, as story and as mechanics. Which of them count."""

from itertools import pairwise

from domain.events import Kind
from parser.openclose.deeds.deed import Deed, points
from parser.openclose.deeds.thinning import thinned
from parser.prose.clauses import Voice


def chosen(deeds: list[Deed], allowed: int) -> list[Deed]:
    kept = thinned(_each_ability_once(_best_told(deeds, allowed)), allowed)
    kept = [deed for deed in kept if deed.firmness or deed.kind is Kind.MOVE or deed.mechanics] or kept
    if points(kept) > allowed and not _is_one_telling(kept, allowed):
        kept[-1].doubted = kept[0].doubted = True
    for deed in kept:
        deed.doubted |= not deed.firmness and not deed.mechanics
    _fill_from_story(kept, deeds)
    return kept


def _rank(deed: Deed) -> int:
    return 2 if deed.mechanics else 0 if deed.told else 1


def _best_told(deeds: list[Deed], allowed: int) -> list[Deed]:
    """Mechanics outrank a declaration in the first person, and that outranks story."""
    best = max((_rank(deed) for deed in deeds if _may_outrank(deed)), default=0)
    kept = [deed for deed in deeds if _rank(deed) >= best]
    if kept and (kept[0].slot or 0) > 1:
        # Only the second action is numbered, so the first stands before it.
        kept = [deed for deed in deeds[: deeds.index(kept[0])] if deed.firmness] + kept
    fragments = all(deed.clause.voice is Voice.TERSE and not deed.counted for deed in kept)
    if best == 1 and fragments and points(kept) < allowed:
        return deeds
    kinds = {deed.kind for deed in kept}
    for place, deed in enumerate(deeds):
        if deed not in kept and deed.plain and points(kept) + deed.points <= allowed:
            if deed.kind not in kinds or (deed.follows and not deed.told and place > deeds.index(kept[0])):
                deed.doubted = deed.told
                kept.append(deed)
    # What is plainly added after the mechanics is declared too.
    last = max(map(deeds.index, kept), default=0)
    kept += [deed for deed in deeds[last + 1 :] if deed.follows and deed.plain and not deed.told]
    return [deed for deed in deeds if deed in kept]


def _may_outrank(deed: Deed) -> bool:
    """A guess does not, nor does a weapon that is named in passing."""
    if not deed.firmness or (deed.guessed and deed.doubted):
        return False
    return not deed.noun or deed.plain or bool(deed.targets) or deed.mechanics


def _each_ability_once(deeds: list[Deed]) -> list[Deed]:
    """Named in two sentences, an ability is told twice, unless the second says that it is used again."""
    kept: list[Deed] = []
    for deed in deeds:
        first = next((one for one in kept if deed.ability and one.key == deed.key), None)
        if not first or first.shares_sentence(deed.clause) or deed.clause.has("again") or (first.slot and deed.slot):
            kept.append(deed)
        else:
            first.targets = first.targets or deed.targets
    return kept


def _is_one_telling(deeds: list[Deed], allowed: int) -> bool:
    """Too many actions are a slip only if each is plainly a further one, and no two turns have run together."""
    if len(deeds) >= 2 * allowed > 2 and not all(deed.slot for deed in deeds):
        return False
    return all(_is_a_further_one(before, deed) for before, deed in pairwise(deeds))


def _is_a_further_one(before: Deed, deed: Deed) -> bool:
    if deed.ability and deed.clause.voice is Voice.TERSE and not (deed.follows or deed.mechanics or deed.targets):
        return False  # the name may only be spoken of
    if before.shares_sentence(deed.clause) or deed.follows or deed.slot or (before.mechanics and deed.mechanics):
        return True
    one_moves = before.kind is not deed.kind and any(one.kind is Kind.MOVE and one.cell for one in (before, deed))
    return one_moves and not (before.told or deed.told)


def _fill_from_story(kept: list[Deed], deeds: list[Deed]) -> None:
    """Mechanics may say only "move" or "attack" where the story says whither, at whom and with what."""
    dropped = [deed for deed in deeds if deed not in kept]
    moves, told = ([deed for deed in some if deed.kind is Kind.MOVE] for some in (kept, dropped))
    if len(moves) == 1 and told and not moves[0].cell:
        moves[0].cell = told[-1].cell
    blows = [deed for deed in kept if deed.kind is Kind.ATTACK]
    aimed = {one for deed in dropped if deed.kind is Kind.ATTACK and not deed.guessed for one in deed.targets}
    if len(aimed) == 1 and blows and not any(deed.targets for deed in blows):
        blows[0].targets = list(aimed)
    # Story tells of close blows that others dealt, too.
    reaches = {one.reach for one in deeds if one.firmness and one.reach.sure and not (one.told and one.reach.close)}
    for deed in blows:
        if len(reaches) == 1 and deed.mechanics and not (deed.reach.sure or deed.ability or deed.follows):
            (deed.reach,) = reaches
