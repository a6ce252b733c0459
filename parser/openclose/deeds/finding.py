"""What a single clause does, by words that the lexicon or the writer's sheet knows."""

from collections.abc import Collection, Sequence

from domain.cast import Ability
from domain.events import Kind
from parser.openclose.deeds.attacks import attack_in
from parser.openclose.deeds.deed import Deed, Firmness, Reach
from parser.openclose.deeds.moves import move_in
from parser.openclose.deeds.uses import uses_in
from parser.openclose.deeds.wording import may_declare
from parser.prose.clauses import Clause, Voice

_BEFORE_A_THING = ("the", "a", "my", "his", "her")


def deeds_in(clause: Clause, abilities: Sequence[Ability], kit: Collection[str]) -> list[Deed]:
    if not may_declare(clause):
        return []
    shields = [at for at in clause.places("shield") if clause.text.word(at - 1).text not in _BEFORE_A_THING]
    if used := uses_in(clause, abilities):
        found = used + _move_beside(clause, used)
    elif clause.refuses() and clause.has("shield", "cover", "hide"):
        found = []
    elif shields:
        found = [Deed(Kind.SHIELD, clause, shields[0])]
    elif clause.has("cover", "hide"):
        found = _cover(clause)
    else:
        found = _move_and_attack(clause, kit)
    for deed in found:
        deed.told = clause.voice is Voice.TOLD
    return sorted(found, key=lambda deed: deed.at)


def _move_beside(clause: Clause, used: list[Deed]) -> list[Deed]:
    """Beside an ability that may carry its user, a verb of moving only tells of that ability."""
    if clause.has("use") or any(deed.kind in (Kind.MOVE, Kind.DEFEND, Kind.EFFECT) for deed in used):
        return []
    names = {at for deed in used for at in range(deed.at, deed.at + len(deed.key[1].split()))}
    move = move_in(clause)
    return [move] if move and move.at not in names else []


def _cover(clause: Clause) -> list[Deed]:
    if clause.voice is Voice.TERSE and clause.has("contested") and not (clause.squares() or clause.has("action")):
        return []  # it asks for a ruling
    if clause.voice is Voice.TOLD and clause.has("stopped", "held") and not clause.has("move", "hide"):
        return []  # it tells how the cover held
    firmness = Firmness.PLAIN if clause.has("cover") else Firmness.COLOUR
    return [Deed(Kind.COVER, clause, clause.places("cover", "hide")[0], firmness)]


def _move_and_attack(clause: Clause, kit: Collection[str]) -> list[Deed]:
    move, attack = move_in(clause), attack_in(clause, kit)
    if not (move and attack):
        return [deed for deed in (move, attack) if deed]
    # A forceful verb with a cell, and no verb of moving, tells how the writer gets there.
    forceful = attack.reach is not Reach.RANGED and not attack.noun and move.at <= attack.at and not clause.has("move")
    if move.at == attack.at or not attack.firmness or (forceful and clause.squares()):
        return [move]
    in_passing = move.noun and not clause.squares() and clause.voice is not Voice.TERSE
    return [attack] if in_passing else [move, attack]
