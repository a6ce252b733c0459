"""A post's half to a turn of the fight."""

from domain.events import Doubt, Kind, TurnTaken, Unread
from domain.openclose.fight import ACTIONS
from domain.openclose.plans import DEFAULT_DAMAGE
from parser.openclose.bout import Bout
from parser.openclose.deeds.choosing import chosen
from parser.openclose.deeds.deed import Deed, points
from parser.openclose.deeds.halves import Half
from parser.openclose.deeds.uses import is_named
from parser.openclose.doubts import leftovers
from parser.openclose.rounds import outset, placing
from parser.openclose.rounds.declaring import Declarer
from parser.openclose.rounds.recognising import talk_taken_for_a_turn
from parser.openclose.scene import Scene
from parser.prose.clauses import Voice
from parser.prose.posters import Entry
from parser.roster import Person

_LATELY = 6  # posts


def take_turn(scene: Scene, bout: Bout, entry: Entry, actor: Person, half: Half) -> None:
    if talk := talk_taken_for_a_turn(bout, entry, actor, half):
        bout.remove_turn(talk)
        bout.maybe_talk.discard(bout.turns.pop().place)
    if placing.adds_to_last_turn(bout, actor, half):
        _add_to_last_turn(scene, bout, entry, actor, half)
        return
    if outset.is_ambush(bout, half):
        number, sure, deeds = 0, True, outset.without_appearing(half.deeds)
        outset.spring_ambush(scene, bout, entry, actor, half)
    else:
        number, sure = placing.round_for(bout, entry, actor, half)
        _find_abilities_by_damage(actor, half)
        deeds = [deed for deed in half.deeds if not _is_scenery(bout, actor, deed, number)]
        outset.set_out(scene, bout, entry, actor, half)
    doubts = (Doubt.TURN,) * (not sure) + (Doubt.ACTOR,) * entry.guessed
    allowed = 1 if number == 0 else actor.sheet.actions or ACTIONS
    _tell_turn(Declarer(scene, bout, entry, actor, allowed), half, deeds, number, doubts)
    bout.end_turn(entry)
    if number == 0 or not bout.waiting():
        bout.close_round()


def _tell_turn(declarer: Declarer, half: Half, deeds: list[Deed], number: int, doubts: tuple[Doubt, ...]) -> None:
    bout, entry, actor, allowed = declarer.bout, declarer.entry, declarer.actor, declarer.allowed
    deeds = chosen(_without_waived(half, deeds, allowed), allowed)
    if half.number is not None:
        bout.numbered.append((entry.place, half.number == number))
    leftovers.note_turn(bout, entry, actor, half, deeds, allowed)
    unsure = leftovers.turn_doubts(bout, actor, half, deeds, allowed)
    bout.tell(TurnTaken, entry, half.quote, actor=actor.name, round=number, doubts=doubts + unsure)
    for quote in leftovers.unread_quotes(half, deeds, allowed):
        bout.tell(Unread, entry, quote, actor=actor.name)
    if points(deeds) > allowed and _may_have_leave(declarer.scene, entry, actor):
        doubts += (Doubt.COST,)
    for action in declarer.actions(deeds, doubts):
        bout.add(action, entry.place)


def _add_to_last_turn(scene: Scene, bout: Bout, entry: Entry, actor: Person, half: Half) -> None:
    turn, earlier = bout.last_turn(actor.name)
    allowed = bout.fold.allowance(actor.name)
    deeds = chosen(half.deeds, allowed)
    repeated = {deed.key for deed in deeds} <= {(action.kind, action.ability) for action in earlier}
    bout.passed_over.add(entry.place)
    if turn is None or (repeated and not deeds[0].follows and bout.fold.order.spent(actor.name) >= allowed):
        return
    fits = bout.fold.order.spent(actor.name) + points(deeds) <= allowed
    adds = (deeds[0].follows or half.closes) and not half.has("instead", "takeback")
    doubts = () if adds or fits else (Doubt.TURN,)
    if fits and turn.doubts:
        bout.amend(turn, doubts=tuple(doubt for doubt in turn.doubts if doubt is not Doubt.AMOUNT))
        turn, earlier = bout.last_turn(actor.name)
    actions = Declarer(scene, bout, entry, actor, allowed).actions(deeds, doubts)
    if bout.fold.order.open:
        for action in actions:
            bout.add(action, entry.place)
    elif turn:
        bout.insert_after(earlier[-1] if earlier else turn, list(actions))


def _find_abilities_by_damage(actor: Person, half: Half) -> None:
    """A blow that deals what an ability does, in a post that names that ability, is its use."""
    clauses = [clause for clause in half.clauses if not clause.has("cooling")]
    for deed in half.deeds:
        for ability in actor.sheet.ability:
            fits = deed.default_attack and deed.amount == ability.damage not in (None, DEFAULT_DAMAGE * deed.count)
            if fits and is_named(ability, *clauses) and all(one.ability is not ability for one in half.deeds):
                deed.ability, deed.count, deed.doubted = ability, 1, False


def _is_scenery(bout: Bout, actor: Person, deed: Deed, number: int) -> bool:
    """The story names an ability that is not ready, in passing."""
    if not deed.ability or not bout.fold.order.unready(actor.name, deed.ability, number):
        return False
    # Any word has a capital at the head of a sentence, and a lone adjective after it tells how the thing is.
    described = deed.at == 0 and deed.clause.words[-1].is_likely("ADJF") and len(deed.clause.span) > 1
    named = deed.word.capital and not described
    return not (deed.clause.voice is Voice.FIRST or deed.mechanics or deed.targets or named)


def _without_waived(half: Half, deeds: list[Deed], allowed: int) -> list[Deed]:
    """Where the post says that it spends one action, what is only likely is no second one."""
    waiving = (one for one in half.clauses if one.has("pass") or one.denies("use"))
    single = any(one.has("action", "ordinal-2") for one in waiving) or any(one.has("once") for one in half.clauses)
    sure = [deed for deed in deeds if deed.plain or deed.follows or deed.kind is Kind.MOVE]
    return sure if single and sure and points(deeds) >= allowed else deeds


def _may_have_leave(scene: Scene, entry: Entry, actor: Person) -> bool:
    """The GM has lately spoken of a third action of theirs, in words that were not read as a grant."""
    rulings = (one for one in scene.entries[max(0, entry.place - _LATELY) : entry.place] if one.by_gm)
    about = (one for ruling in rulings for one in ruling.passages if actor in scene.named([one]))
    return any(one.text.any("action") and one.text.any("ordinal-3", "number-3", "extra") for one in about)
