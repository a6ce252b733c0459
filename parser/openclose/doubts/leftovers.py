"""What a post may hold beside the deeds that were read from it."""

from domain.events import Doubt, Kind
from domain.openclose import grid
from parser.openclose import figures
from parser.openclose.bout import Bout
from parser.openclose.deeds.deed import Deed, points
from parser.openclose.deeds.halves import Half
from parser.openclose.deeds.uses import is_named
from parser.prose.clauses import Clause, Voice, verb_voice
from parser.prose.posters import Entry
from parser.roster import Person


def turn_doubts(bout: Bout, actor: Person, half: Half, deeds: list[Deed], allowed: int) -> tuple[Doubt, ...]:
    """The turn may hold a blow (AMOUNT) or a move (LINK) that was not read."""
    strides = sum(deed.length - 1 for deed in deeds if deed.kind is Kind.MOVE and deed.length and not deed.ability)
    short = points(deeds) + strides < allowed and not half.waives()
    loose = any(not deed.mechanics or (deed.doubted and deed.kind is not Kind.ATTACK) for deed in deeds)
    moved = _names_another_cell(bout, half, deeds) or _tells_another_distance(bout, actor, half)
    if short:
        moved |= any(deed.kind is Kind.MOVE and deed not in deeds for deed in half.deeds)
        moved |= any(map(_may_move, half.listing.idle))
    if short or all(deed.kind is not Kind.MOVE for deed in deeds):
        moved |= any(deed.guessed for deed in deeds) and any(map(_tells_of_ground, half.clauses))
    return (Doubt.AMOUNT,) * (short and (loose or bool(_idle(half)))) + (Doubt.LINK,) * moved


def unread_quotes(half: Half, deeds: list[Deed], allowed: int) -> list[str]:
    """Numbered actions that were not understood, or else the gist of a turn in which nothing was."""
    if half.listing.missed and points(deeds) < allowed:
        return [clause.passage.quote for clause in half.listing.missed]
    if deeds or half.passes() or any(map(_declines, half.clauses)):
        return []
    return [max((passage.quote for passage in half.passages), key=len)]


def note_turn(bout: Bout, entry: Entry, actor: Person, half: Half, deeds: list[Deed], allowed: int) -> None:
    """Record the ways in which another reading of the turn would change the count."""
    declared = all(deed.mechanics for deed in deeds) and bool(deeds)
    dropped = [one for one in half.deeds if one not in deeds and one.firmness and (one.mechanics or not declared)]
    if dropped or _may_do_more(actor, half, deeds, declared):
        bout.maybe_more.add((entry.place, actor.name))
    if _may_do_less(deeds, declared, allowed):
        bout.maybe_less.add((entry.place, actor.name))
    firm = [deed for deed in deeds if deed.firmness and not deed.doubted]
    whole = (declared and firm) or half.waives() or points(firm) >= allowed
    if points([deed for deed in dropped if not deed.guessed]) >= allowed and not declared:
        bout.passed_over.add(entry.place)  # it may close one round and open the next
    elif not (half.marked or whole or any((deed.targets or deed.cell) and not deed.told for deed in firm)):
        bout.maybe_talk.add(entry.place)


def may_be_turn(half: Half) -> bool:
    """Of a post in which no turn was found: it tells of some doing, or holds a figure or a name."""
    people_in = half.listing.repertoire.people_in
    return bool(half.deeds or half.marked) or any(
        one.voice in (Voice.FIRST, Voice.TOLD) or one.squares() or figures.tally(one) or people_in(one)
        for one in _idle(half)
        if not one.supposed
    )


def may_hold_move(half: Half, due: bool) -> bool:
    """Of a post in which no turn was found: its writer does something, and names a new place."""
    if any(deed.kind is Kind.MOVE and deed.cell and not deed.noun for deed in half.deeds):
        return True
    does = any(one.voice is Voice.FIRST and not one.has("pass", "harmless", "not") for one in _idle(half))
    return due and does and any(one.squares() or figures.gap(one) for one in half.clauses if not one.supposed)


def _may_do_more(actor: Person, half: Half, deeds: list[Deed], declared: bool) -> bool:
    idle = _idle(half)
    unused = (one for one in actor.sheet.ability if all(deed.ability is not one for deed in deeds))
    return (
        any(deed.doubted or (deed.told and not (deed.mechanics or deed.priced)) for deed in deeds)
        or any(is_named(ability, *half.clauses) for ability in unused)
        or (any(map(figures.amount, idle)) and all(deed.amount is None for deed in deeds))
        or (not declared and any(clause.joined for clause in idle))
        or any(_own_verbs(deed.clause) > sum(one.clause is deed.clause for one in deeds) for deed in deeds)
    )


def _may_do_less(deeds: list[Deed], declared: bool, allowed: int) -> bool:
    blows = [deed for deed in deeds if deed.kind is Kind.ATTACK]
    bare = [one for one in blows if one.noun and not (one.counted or one.targets or one.ability or one.follows)]
    return (
        (not declared and (bool(bare) or any(deed.told for deed in blows)))
        or any(deed is not blows[0] and not deed.slot for deed in bare)
        or (points(deeds) > allowed and any(deed.ability for deed in blows))
    )


def _names_another_cell(bout: Bout, half: Half, deeds: list[Deed]) -> bool:
    """One that no move leads to or from, and where nobody stands."""
    idle = {name for clause in _idle(half) if not clause.has("you", "they") for _, name in clause.squares()}
    named = {name for name in idle if grid.cell(name) not in bout.fold.field.cells.values()}
    named |= {deed.cell for deed in half.deeds if deed not in deeds or deed.guessed}
    used = {deed.cell for deed in deeds if not deed.default_attack} | {deed.origin for deed in deeds}
    return bool(named - used - {""})


def _tells_another_distance(bout: Bout, actor: Person, half: Half) -> bool:
    """The post starts from a distance at which no enemy is known to stand."""
    known = [bout.fold.field.between(actor.name, foe.name) for foe in bout.foes(actor)]
    stated = half.listing.opening_gap
    return bool(stated) and all(one is not None and one.cells != stated for one in known)


def _idle(half: Half) -> list[Clause]:
    return [
        clause
        for clause in half.listing.idle
        if clause is not half.marker
        and not clause.has("hp", "talk", "distance", "cooling", "open", "close", "exit")
        and any(word.lemmas for word in clause.words)
    ]


def _declines(clause: Clause) -> bool:
    """«Не стреляю», «добивать не стану». A denial of anything else leaves the turn unexplained."""
    senses = ("strike", "move", "use", "cover", "acting")
    return clause.denies(*senses) or (clause.refuses() and clause.has(*senses))


def _own_verbs(clause: Clause) -> int:
    return sum(verb_voice(word) is Voice.FIRST for word in clause.words)


def _may_move(clause: Clause) -> bool:
    return _tells_of_ground(clause) or (clause.voice is Voice.FIRST and not clause.has("open", "close", "talk"))


def _tells_of_ground(clause: Clause) -> bool:
    return clause.has("cell", "away", "toward", "distance", "contact")
