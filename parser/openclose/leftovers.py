"""What a post may hold beside the deeds that were read from it."""

from domain.events import Doubt, Kind
from domain.openclose import grid
from parser.openclose import choosing, figures
from parser.openclose.bout import Bout
from parser.openclose.deeds import Deed, ability_at
from parser.openclose.halves import Half
from parser.prose.clauses import Clause, Voice, verb_voice
from parser.prose.posters import Entry
from parser.roster import Person


def turn_doubts(
    bout: Bout, actor: Person, half: Half, deeds: list[Deed], allowed: int, loose: bool
) -> tuple[Doubt, ...]:
    """The turn may hold a blow (AMOUNT) or a move (LINK) that was not read."""
    strides = sum(deed.length - 1 for deed in deeds if deed.kind is Kind.MOVE and deed.length and not deed.ability)
    short = choosing.points(deeds) + strides < allowed and not half.waives()
    idle = _idle(half)
    used = {deed.cell for deed in deeds if deed.kind is not Kind.ATTACK or deed.ability} | {d.origin for d in deeds}
    dropped = [deed for deed in half.deeds if deed not in deeds]
    named = {name for clause in idle if not clause.has("you", "they") for _, name in clause.squares()}
    named = {name for name in named if grid.cell(name) not in bout.fold.field.cells.values()}
    named |= {deed.cell for deed in half.deeds if deed in dropped or deed.guessed}
    moved = bool(named - used - {""})
    if all(deed.kind is not Kind.MOVE for deed in deeds) or short:
        moved |= short and (any(deed.kind is Kind.MOVE for deed in dropped) or any(map(_may_move, half.listing.idle)))
        moved |= any(deed.guessed for deed in deeds) and any(map(_tells_of_ground, half.clauses))
    moved |= _tells_another_distance(bout, actor, half)
    return (Doubt.AMOUNT,) * bool(short and (idle or loose)) + (Doubt.LINK,) * moved


def note_turn(bout: Bout, entry: Entry, actor: Person, half: Half, deeds: list[Deed], allowed: int) -> None:
    """Record the ways in which another reading of the turn would change the count."""
    turn = entry.place, actor.name
    declared = all(deed.mechanics for deed in deeds) and bool(deeds)
    dropped = [d for d in half.deeds if d not in deeds and d.firmness and (d.mechanics or not declared)]
    unused = [one for one in actor.sheet.ability if all(deed.ability is not one for deed in deeds)]
    idle = _idle(half)
    if (
        dropped
        or any(deed.doubted or (deed.told and not (deed.mechanics or deed.priced)) for deed in deeds)
        or any(ability_at(clause, one) is not None for clause in half.clauses for one in unused)
        or any(figures.amount(clause) for clause in idle if all(deed.amount is None for deed in deeds))
        or (not declared and any(clause.joined for clause in idle))
        or any(_own_verbs(deed.clause) > sum(one.clause is deed.clause for one in deeds) for deed in deeds)
    ):
        bout.maybe_more.add(turn)
    blows = [deed for deed in deeds if deed.kind is Kind.ATTACK]
    vague = any(deed.told or (deed.noun and not _is_specific(deed)) for deed in blows)
    vague_noun = any(deed.noun and not (_is_specific(deed) or deed.slot) for deed in blows[1:])
    if (
        (vague and not declared)
        or vague_noun
        or (choosing.points(deeds) > allowed and any(deed.ability for deed in blows))
    ):
        bout.maybe_less.add(turn)
    plain = [deed for deed in deeds if deed.firmness and not deed.doubted]
    whole = (declared and bool(plain)) or half.waives() or choosing.points(plain) >= allowed
    if choosing.points([deed for deed in dropped if not deed.guessed]) >= allowed and not declared:
        bout.passed_over.add(entry.place)  # it may close one round and open the next
    elif not (half.marked or whole or any((deed.targets or deed.cell) and not deed.told for deed in plain)):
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
        and not clause.has("hp", "talk", "distance", "cooling", "open", "close")
        and any(word.lemmas for word in clause.words)
    ]


def _own_verbs(clause: Clause) -> int:
    return sum(verb_voice(word) is Voice.FIRST for word in clause.words)


def _is_specific(deed: Deed) -> bool:
    return bool(deed.counted or deed.targets or deed.ability or deed.follows)


def _may_move(clause: Clause) -> bool:
    return _tells_of_ground(clause) or (clause.voice is Voice.FIRST and not clause.has("open", "close", "talk"))


def _tells_of_ground(clause: Clause) -> bool:
    return clause.has("cell", "away", "toward", "distance", "contact")
