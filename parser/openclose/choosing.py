"""A post often tells its deeds twice, as story and as mechanics. Which of them count."""

from itertools import groupby, pairwise

from domain.events import Kind
from parser.openclose.deeds import Deed, Firmness
from parser.prose.clauses import Voice


def points(deeds: list[Deed]) -> int:
    return sum(deed.points for deed in deeds)


def chosen(deeds: list[Deed], allowed: int) -> tuple[list[Deed], bool]:
    """The deeds that count, and whether the post may hold an attack beside them."""
    kept = _best_told(deeds, allowed)
    kept = _each_ability_once(kept)
    for thin_out in (
        _without_guesses,
        _without_colour,
        _without_glosses,
        _without_echoes,
        _without_retellings,
        _without_likely,
    ):
        if points(kept) > allowed:
            kept = thin_out(kept, allowed)
    vague = [d for d in kept if d.firmness is Firmness.COLOUR and d.kind is not Kind.MOVE and not d.mechanics]
    if len(vague) < len(kept):
        kept = [deed for deed in kept if deed not in vague]
    if points(kept) > allowed and not _is_one_telling(kept, allowed):
        kept[-1].doubted = kept[0].doubted = True
    _fill_from_story(kept, [deed for deed in deeds if deed not in kept])
    for deed in kept:
        deed.doubted |= deed.firmness is Firmness.COLOUR and not deed.mechanics
        if deed.kind is Kind.ATTACK and deed.reach in ("", "melee?") and not deed.ability:
            own = [other for other in deeds if other.firmness and (not other.told or other.reach == "ranged")]
            reaches = {other.reach for other in own if other.reach in ("melee", "ranged")}
            deed.reach = reaches.pop() if len(reaches) == 1 and not deed.follows and deed.mechanics else deed.reach
    loose = points(kept) < allowed and not all(deed.mechanics for deed in kept)
    return kept, loose or any(deed.doubted and deed.kind is not Kind.ATTACK for deed in kept)


def _fill_from_story(kept: list[Deed], dropped: list[Deed]) -> None:
    """Mechanics may say only "move" where the story says whither, or at whom a blow is aimed."""
    moves, told = ([deed for deed in some if deed.kind is Kind.MOVE] for some in (kept, dropped))
    if len(moves) == 1 and told and not moves[0].cell:
        moves[0].cell = told[-1].cell
    aimed = {one for deed in dropped if deed.kind is Kind.ATTACK and not deed.guessed for one in deed.targets}
    blows = [deed for deed in kept if deed.kind is Kind.ATTACK]
    if len(aimed) == 1 and blows and not any(deed.targets for deed in blows):
        blows[0].targets = list(aimed)


def _is_one_telling(deeds: list[Deed], allowed: int) -> bool:
    """Too many actions are a slip only if each is plainly a further one, and no two turns have run together."""
    if len(deeds) >= 2 * allowed > 2 and not all(deed.slot for deed in deeds):
        return False
    if any(
        deed.noun and not deed.counted and deed.clause.text.words[deed.at].is_likely("plur", "nomn")
        for deed in deeds
        if not deed.ability
    ):
        return False  # «вторые удары» speaks of both fighters'
    for before, deed in pairwise(deeds):
        apart = before.clause.passage is not deed.clause.passage
        if apart and not (deed.follows or deed.slot or (before.mechanics and deed.mechanics) or _differ(before, deed)):
            return False
        if deed.ability and deed.clause.voice is Voice.TERSE and not (deed.follows or deed.mechanics or deed.targets):
            return False  # the name may only be spoken of
    return True


def _differ(one: Deed, other: Deed) -> bool:
    """Neither can be a retelling of the other."""
    moves = one.kind is not other.kind and any(deed.kind is Kind.MOVE and deed.cell for deed in (one, other))
    return moves and not (one.told or other.told)


def _rank(deed: Deed) -> int:
    return 2 if deed.mechanics else 0 if deed.told else 1


def _best_told(deeds: list[Deed], allowed: int) -> list[Deed]:
    """Mechanics outrank a declaration in the first person, and that outranks story."""
    sure = [deed for deed in deeds if deed.firmness and not (deed.guessed and deed.doubted)]
    # A weapon named in passing does not outrank the story round it.
    sure = [one for one in sure if not one.noun or one.firmness is Firmness.PLAIN or one.targets or one.mechanics]
    best = max(map(_rank, sure), default=0)
    kept = [deed for deed in deeds if _rank(deed) >= best]
    if kept and (kept[0].slot or 0) > 1:
        # Only the second action is numbered, so the first stands before it.
        kept = [deed for deed in deeds[: deeds.index(kept[0])] if deed.firmness] + kept
    if (
        best == 1
        and all(deed.clause.voice is Voice.TERSE and not deed.counted for deed in kept)
        and points(kept) < allowed
    ):
        return deeds
    kinds = {deed.kind for deed in kept}
    for deed in deeds:
        if deed not in kept and deed.firmness is Firmness.PLAIN and points(kept) + deed.points <= allowed:
            if deed.kind not in kinds or (deed.follows and not deed.told and deeds.index(deed) > deeds.index(kept[0])):
                deed.doubted = deed.told
                kept.append(deed)
    # What is plainly added after the mechanics is declared too.
    last = max(map(deeds.index, kept), default=0)
    added = [d for d in deeds[last + 1 :] if d.follows and not d.told and d.firmness is Firmness.PLAIN]
    return [deed for deed in deeds if deed in kept or deed in added]


def _each_ability_once(deeds: list[Deed]) -> list[Deed]:
    """Named in two sentences, an ability is told twice, unless the second says that it is used again."""
    kept: list[Deed] = []
    for deed in deeds:
        earlier = (one for one in kept if deed.ability and one.key == deed.key)
        if (first := next(earlier, None)) and first.clause.passage is not deed.clause.passage:
            if not (deed.clause.has("again") or (first.slot and deed.slot)):
                first.targets = first.targets or deed.targets
                continue
        kept.append(deed)
    return kept


def _without_guesses(deeds: list[Deed], allowed: int) -> list[Deed]:
    kept = list(deeds)
    for deed in reversed(deeds):
        if deed.guessed and deed.doubted and not deed.slot and points(kept) > allowed:
            if points([one for one in kept if one is not deed and one.firmness]) >= allowed:
                kept.remove(deed)
    return kept


def _without_colour(deeds: list[Deed], allowed: int) -> list[Deed]:
    return _dropping(deeds, allowed, Firmness.COLOUR)


def _without_glosses(deeds: list[Deed], allowed: int) -> list[Deed]:
    """«Роняю на неё плиту, Обвал»: the verb beside an ability's name may only tell how it looks."""
    kept = list(deeds)
    for before, after in pairwise(deeds):
        named, told = (before, after) if before.ability else (after, before)
        switched_on = named is before and before.clause.has("use") and not (before.targets or after.clause.has("again"))
        beside = before.clause.passage is after.clause.passage and before.kind is after.kind
        beside &= switched_on or not after.follows
        if beside and named.ability and not (told.ability or told.noun or told.counted or told.clause.has("shoot")):
            if points(kept) > allowed and told in kept:
                named.targets, named.cell = named.targets or told.targets, named.cell or told.cell
                kept.remove(told)
    return kept


def _without_echoes(deeds: list[Deed], allowed: int) -> list[Deed]:
    """«Два выстрела: первый в ногу, второй в руку», «жму на спуск, стреляю». The later words spell the earlier out."""
    for deed, after in pairwise(deeds):
        if deed.key != after.key or deed.kind is not Kind.ATTACK or after.follows or deed.slot or deed.priced:
            continue
        spelt_out = deed.count > 1 and not after.counted
        verbs = [one.clause.text.words[one.at].text for one in (deed, after) if not (one.noun or one.counted)]
        reworded = len(set(verbs)) == 2 and deed.clause.passage is after.clause.passage and deed.reach == after.reach
        if spelt_out or (reworded and not (deed.targets and after.targets)):
            rest = [one for one in deeds if one is not deed]
            after.targets = after.targets or deed.targets
            return rest if points(rest) >= deed.count else [one for one in deeds if one is not after]
    return deeds


def _without_likely(deeds: list[Deed], allowed: int) -> list[Deed]:
    """A plain third action is a slip. One that is only likely is left out, unless it is a move with a heading."""
    if all(
        (deed.priced or not deed.told) and (deed.firmness is Firmness.PLAIN or deed.kind is Kind.MOVE) for deed in deeds
    ):
        for deed in deeds:
            deed.doubted |= deed.firmness < Firmness.PLAIN and not (deed.mechanics and deed.follows)
        return deeds
    kept = _dropping(deeds, allowed, Firmness.LIKELY)
    for deed in kept:
        deed.doubted |= (
            deed.told and points(kept) > allowed and not (deed.counted or deed.cell or deed.ability or deed.targets)
        )
    return kept


def _dropping(deeds: list[Deed], allowed: int, firmness: Firmness) -> list[Deed]:
    kept = list(deeds)
    moves_last = sorted(deeds, key=lambda deed: deed.kind is Kind.MOVE)
    for deed in reversed(moves_last):
        if deed.firmness <= firmness and points(kept) > allowed and len(kept) > 1:
            if deed.kind is Kind.COVER and deed.cell:
                deed.kind, deed.firmness = Kind.MOVE, Firmness.PLAIN
            else:
                kept.remove(deed)
    return kept


def _without_retellings(deeds: list[Deed], allowed: int) -> list[Deed]:
    listed = [deed for deed in deeds if deed.clause.passage.item is not None or deed.clause.passage.boxed]
    if points(listed) >= allowed and not any(deed.follows for deed in deeds[deeds.index(listed[-1]) + 1 :]):
        return listed
    last_line = [deed for deed in deeds if deed.clause.passage.line == deeds[-1].clause.passage.line]
    if points(last_line) >= allowed and not last_line[0].follows and last_line[0].slot in (None, 1):
        deeds = last_line
    kept: list[Deed] = []
    for _, group in groupby(deeds, key=lambda deed: deed.clause.passage):
        sentence = list(group)
        said, saying = {deed.key for deed in kept}, {deed.key for deed in sentence}
        adds = (
            sentence[0].follows
            or sentence[0].slot
            or (len(sentence) == 1 and sentence[0].cell not in {"", *(d.cell for d in kept)})
        )
        if adds or not kept or not (saying <= said or said <= saying):
            kept += sentence
        elif points(sentence) >= points(kept):
            for deed in sentence:
                deed.targets = deed.targets or next((old.targets for old in kept if old.key == deed.key), [])
            kept = sentence
    return kept
