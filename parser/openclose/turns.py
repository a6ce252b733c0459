"""Fitting a post's half to the fight: which round it belongs to, and when that round closes."""

from domain.events import AmbushSprung, Doubt, GapMet, Kind, TurnTaken, Unread
from domain.openclose.plans import DEFAULT_DAMAGE
from parser import names
from parser.openclose import choosing, leftovers
from parser.openclose.bout import Bout
from parser.openclose.declaring import Declarer
from parser.openclose.deeds import Deed, Firmness, ability_at
from parser.openclose.halves import Half
from parser.openclose.scene import Scene
from parser.prose.clauses import Voice
from parser.prose.posters import Entry
from parser.roster import Person


def is_turn(bout: Bout, actor: Person, half: Half) -> bool:
    """Where it is the writer's turn little is needed. Where it is not, talk must not pass for a slip."""
    due = bout.is_due(actor) and bout.fold.can_act(actor.name) and (not bout.over or bout.fold.order.open)
    if not any(deed.firmness or deed.mechanics for deed in half.deeds):
        announced = half.opens or half.closes or (half.number is not None and _heads_a_turn(bout, half))
        passes = any(clause.has("pass") and clause.text.any("turn", "round", "action") for clause in half.clauses)
        passes |= half.has("pass") and len(half.clauses) <= 2 and len(half.clauses[0].span) <= 3
        due |= passes and half.number == bout.fold.rounds + 1 and bout.is_due(actor) and not bout.ended
        return due and bool(announced or passes or half.listing.missed)
    if _rolls_for_cover(bout, actor, half):
        return False
    if (
        not (due or half.marked)
        and half.has("stopped")
        and all(d.clause.voice is Voice.TERSE and not (d.targets or d.cell) for d in half.deeds if d.firmness)
    ):
        return False  # it tells how the last round went
    if half.marked or half.declares():
        return True
    if half.has("surrender"):
        return False
    if not bout.fold.can_act(actor.name):
        # The fallen are told of as they fall, so only a plain deed counts: a shot, or a move to a named place.
        return any(deed.firmness is Firmness.PLAIN and not deed.noun for deed in half.deeds) and not half.has("talk")
    chatty = any(deed.clause.text.any("talk") for deed in half.deeds)
    bare = all((deed.noun or (chatty and deed.guessed and not deed.priced)) and not deed.counted for deed in half.deeds)
    return due and not (bare and (chatty or not any(d.targets or d.ability or d.cell or d.follows for d in half.deeds)))


def _heads_a_turn(bout: Bout, half: Half) -> bool:
    """The post begins with the number of the round that is due, and is no status line."""
    due = half.number == bout.fold.rounds + (not bout.fold.order.open) and half.marker is half.clauses[0]
    return bool(half.listing.missed) or (due and len(half.clauses) > 1 and not half.has("hp", "talk", "having"))


def _rolls_for_cover(bout: Bout, actor: Person, half: Half) -> bool:
    """The post speaks again of the cover just taken. Nobody opens a round with cover and no word of opening."""
    turn, actions = bout.last_turn(actor.name)
    just_taken = turn is next(bout.latest(TurnTaken), None) and any(action.kind is Kind.COVER for action in actions)
    return just_taken and not half.marked and all(deed.kind is Kind.COVER for deed in half.deeds)


def take_turn(scene: Scene, bout: Bout, entry: Entry, actor: Person, half: Half) -> None:
    if talk := _talk_taken_for_a_turn(bout, entry, actor, half):
        bout.remove_turn(talk)
        bout.maybe_talk.discard(bout.turns.pop().place)
    ambush = bout.fold.order.opening is None and (half.number == 0 or (half.has("ambush") and half.number is None))
    if _adds_to_last_turn(bout, actor, half):
        _add(scene, bout, entry, actor, half)
        return
    number, doubts = (0, ()) if ambush else _round_for(bout, entry, actor, half)
    allowed = 1 if number == 0 else actor.sheet.actions or 2
    deeds = _appearing(half.deeds) if ambush else _as_the_sheet_allows(bout, actor, half, number)
    if (
        any((one.has("pass") and one.has("action", "ordinal-2")) or one.has("once") for one in half.clauses)
        and choosing.points(deeds) >= allowed
    ):
        sure = [deed for deed in deeds if deed.firmness is Firmness.PLAIN or deed.follows or deed.kind is Kind.MOVE]
        deeds = sure or deeds
    deeds, loose = choosing.chosen([deed for deed in deeds if not (ambush and deed.kind is Kind.MOVE)], allowed)
    declarer = Declarer(scene, bout, entry, actor, allowed)
    declarer.set_out(half, ambush)
    if ambush:
        dossier = scene.dossiers[actor]
        bout.tell(
            AmbushSprung, entry, _ambush_quote(half), able=_can_appear(scene, actor, half), planned=dossier.planned
        )
    unread = [clause.passage.quote for clause in half.listing.missed if choosing.points(deeds) < allowed]
    if not deeds and not unread and not half.has("pass") and not any(p.text.denied for p in half.passages):
        unread = [max((passage.quote for passage in half.passages), key=len)]
    doubts += (Doubt.ACTOR,) * entry.guessed
    if half.number is not None:
        bout.numbered.append((entry.place, half.number == number))
    leftovers.note_turn(bout, entry, actor, half, deeds, allowed)
    unsure = leftovers.turn_doubts(bout, actor, half, deeds, allowed, loose)
    bout.tell(TurnTaken, entry, half.quote, actor=actor.name, round=number, doubts=doubts + unsure)
    for quote in unread:
        bout.tell(Unread, entry, quote, actor=actor.name)
    if choosing.points(deeds) > allowed and _may_have_leave(scene, entry, actor):
        doubts += (Doubt.COST,)
    for action in declarer.actions(deeds, doubts):
        bout.add(action, entry.place)
    bout.silent.clear()
    bout.undone_by = None
    bout.ended = bout.sealed = bout.murky = False
    bout.turns.append(entry)
    if (
        number == 0
        or not bout.waiting()
        or (half.closes and bout.fold.order.opening_side == bout.side(actor) and doubts)
    ):
        bout.close_round()


def _may_have_leave(scene: Scene, entry: Entry, actor: Person) -> bool:
    """The GM has lately spoken of a third action of theirs, in words that were not read as a grant."""
    rulings = (one for one in scene.entries[max(0, entry.place - 6) : entry.place] if one.by_gm)
    about = (one for ruling in rulings for one in ruling.passages if actor in scene.named([one]))
    return any(one.text.any("action") and one.text.any("ordinal-3", "number-3", "extra") for one in about)


def _talk_taken_for_a_turn(bout: Bout, entry: Entry, actor: Person, half: Half) -> TurnTaken | None:
    """The writer's last post passed for their turn, and this one is that turn beyond doubt."""
    turn, actions = bout.last_turn(actor.name)
    last = bout.turns[-1] if bout.turns[1:] else None
    if not turn or not last or last is entry or last.post.id != turn.post or last.place not in bout.maybe_talk:
        return None
    if choosing.points(half.deeds) < bout.fold.allowance(actor.name) or not (half.declares() or half.tells()):
        return None
    same_round = half.closes or half.number == turn.round or (bout.fold.order.open and not half.marked)
    return turn if same_round and (half.marked or all(action.doubts for action in actions)) else None


def _adds_to_last_turn(bout: Bout, actor: Person, half: Half) -> bool:
    """A second post for the same round: «и вторым действием…», or one made while the other side has yet to answer."""
    order = bout.fold.order
    if actor.name not in order.posted or half.opens or half.number not in (None, order.number) or not half.deeds:
        return False
    spare = order.spent(actor.name) + choosing.points(half.deeds) <= bout.fold.allowance(actor.name)
    if order.open:
        answered = any(bout.fold.sides[name] != bout.side(actor) for name in order.posted)
        return spare or (not answered and not bout.murky and not bout.silent.keys() & set(bout.foes(actor)))
    return spare and ((half.deeds[0].slot or 0) > 1 or half.closes or not bout.is_due(actor))


def _add(scene: Scene, bout: Bout, entry: Entry, actor: Person, half: Half) -> None:
    turn, earlier = bout.last_turn(actor.name)
    allowed = bout.fold.allowance(actor.name)
    deeds, _ = choosing.chosen(half.deeds, allowed)
    repeated = {deed.key for deed in deeds} <= {(action.kind, action.ability) for action in earlier}
    bout.passed_over.add(entry.place)
    if turn is None or (repeated and not deeds[0].follows and bout.fold.order.spent(actor.name) >= allowed):
        return
    fits = bout.fold.order.spent(actor.name) + choosing.points(deeds) <= allowed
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


def _round_for(bout: Bout, entry: Entry, actor: Person, half: Half) -> tuple[int, tuple[Doubt, ...]]:
    order = bout.fold.order
    if order.opening is None:
        return half.number or 1, (Doubt.TURN,) * bout.began.midway
    if order.number == 0 and bout.side(actor) != order.opening_side and not half.opens and half.number != 1:
        if not bout.silent.keys() & set(bout.foes(actor)):
            return 0, () if half.number == 0 or half.declares() else (Doubt.TURN,)
    if not order.open and actor.name not in order.posted and _comes_late(bout, actor, half):
        bout.reopen()
    if not bout.is_due(actor):
        _read_silence_as_turn(bout, actor, half)
    order = bout.fold.order
    skipped = half.number is not None and half.number > max(order.number, bout.summed_up) + 1
    if order.open and actor.name not in order.posted and not skipped:
        if not (half.opens and half.number == order.number + 1):
            return order.number, ()
    bout.close_round()
    unseen = half.closes and not bout.is_due(actor) and not bout.over
    if (unseen or skipped) and not bout.murky:
        bout.tell(GapMet, entry, "", inferred=True)
    unsure = half.closes or skipped or bout.murky or bout.fold.combatants[actor.name].joined.post == entry.post.id
    number = half.number if skipped and half.number else max(order.number, bout.summed_up) + 1
    return number, (Doubt.TURN,) * (unsure or bout.summed_up > order.number)


def _comes_late(bout: Bout, actor: Person, half: Half) -> bool:
    """The round seemed closed, but an ally had still to post in it."""
    order = bout.fold.order
    if half.opens or half.number not in (None, order.number) or not order.number:
        return False
    if not bout.fold.can_act(actor.name):
        if half.closes and order.opening_side != bout.side(actor):
            return True
        last = next(bout.latest(TurnTaken))
        return bout.fold.sides[last.actor] == bout.side(actor) and last.post == bout.events[-1][1].post
    is_new = bout.last_turn(actor.name)[0] is None
    return half.closes or half.number is not None or (is_new and (order.number == 1 or not bout.is_due(actor)))


def _read_silence_as_turn(bout: Bout, actor: Person, half: Half) -> None:
    """The one who was due did post, though no action was found: that may have been their turn."""
    order = bout.fold.order
    if (half.opens and not order.open) or not bout.fold.can_act(actor.name):
        return
    for foe in bout.foes(actor):
        if (
            (entry := bout.silent.pop(foe, None))
            and bout.is_due(foe)
            and (half.closes or entry.place in bout.passed_over or half.number is None)
        ):
            take_unread_turn(bout, entry)


def take_unread_turn(bout: Bout, entry: Entry) -> None:
    quote = max((passage.quote for passage in entry.passages), key=len)
    number = bout.fold.rounds + (not bout.fold.order.open)
    bout.tell(TurnTaken, entry, quote, round=number, inferred=True, doubts=(Doubt.TURN,))
    bout.tell(Unread, entry, quote)
    if not bout.waiting():
        bout.close_round()


def _as_the_sheet_allows(bout: Bout, actor: Person, half: Half, number: int) -> list[Deed]:
    """The half's deeds, with the abilities that its figures show, and without those that only its story has."""
    for deed in half.deeds:
        if deed.kind is Kind.ATTACK and not deed.ability and deed.amount not in (None, DEFAULT_DAMAGE * deed.count):
            for ability in actor.sheet.ability:
                named = any(ability_at(one, ability) is not None and not one.has("cooling") for one in half.clauses)
                if named and ability.damage == deed.amount and all(one.ability is not ability for one in half.deeds):
                    deed.ability, deed.count, deed.doubted = ability, 1, False

    def is_scenery(deed: Deed) -> bool:
        uses = bout.fold.order.uses.get((actor.name, deed.key[1]))
        cooling = uses and deed.ability and number <= uses[-1].round + (deed.ability.cooldown or 0)
        return (
            bool(cooling)
            and deed.clause.voice is not Voice.FIRST
            and not deed.mechanics
            and not (deed.targets or deed.clause.text.words[deed.at].capital)
        )

    return [deed for deed in half.deeds if not is_scenery(deed)]


def _appearing(deeds: list[Deed]) -> list[Deed]:
    """In an ambush, appearing is free, whatever the ability costs at other times."""
    return [
        d
        for d in deeds
        if d.kind not in (Kind.EFFECT, Kind.DEFEND) and not (d.unlisted and not d.targets and len(deeds) > 1)
    ]


def _can_appear(scene: Scene, actor: Person, half: Half) -> bool | None:
    abilities = actor.sheet.ability
    if any(ability.kind == "ambush" for ability in abilities):
        return True
    used = any(deed.ability in abilities and deed.kind is not Kind.ATTACK for deed in half.deeds)
    named = (word for clause in half.clauses for word in clause.words[1:] if word.capital and not word.senses)
    known = {*actor.parts, *(part for one in abilities for part in names.parts(one.name))}
    unread = any(known.isdisjoint(word.lemmas) and scene.dossiers[actor].wording & {*word.lemmas} for word in named)
    if scene.dossiers[actor].sudden or unread or any(one.kind in ("other", "move") for one in abilities):
        return True if used else None
    return False if (actor.sheet_known or scene.no_abilities) and not used else None


def _ambush_quote(half: Half) -> str:
    return next((passage.quote for passage in half.passages if "ambush" in passage.text), half.quote)
