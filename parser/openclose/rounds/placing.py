"""Which round a turn belongs to, and what its place shows of the turns before it."""

from domain.events import Doubt, GapMet, TurnTaken, Unread
from parser.openclose.bout import Bout
from parser.openclose.deeds.deed import points
from parser.openclose.deeds.halves import Half
from parser.prose.posters import Entry
from parser.roster import Person


def adds_to_last_turn(bout: Bout, actor: Person, half: Half) -> bool:
    """A second post for the same round, with an action to spare or before the other side has answered."""
    order = bout.fold.order
    if actor.name not in order.posted or half.opens or half.number not in (None, order.number) or not half.deeds:
        return False
    spare = order.spent(actor.name) + points(half.deeds) <= bout.fold.allowance(actor.name)
    if order.open:
        answered = any(bout.fold.sides[name] != bout.side(actor) for name in order.posted)
        return spare or (not answered and not bout.murky and not _foe_has_posted(bout, actor))
    return spare and ((half.deeds[0].slot or 0) > 1 or half.closes or not bout.is_due(actor))


def round_for(bout: Bout, entry: Entry, actor: Person, half: Half) -> tuple[int, bool]:
    """The round's number, and whether it is sure. The round before it is closed, or opened again, as need be."""
    order = bout.fold.order
    if order.opening is None:
        return half.number or 1, not bout.began.midway
    answers_ambush = order.number == 0 and bout.side(actor) != order.opening_side
    if answers_ambush and not half.opens and half.number != 1 and not _foe_has_posted(bout, actor):
        return 0, half.number == 0 or half.declares()
    if not order.open and actor.name not in order.posted and _comes_late(bout, actor, half):
        bout.reopen()
    if not bout.is_due(actor):
        _read_silence_as_turn(bout, actor, half)
    order = bout.fold.order
    skipped = half.number is not None and half.number > max(order.number, bout.summed_up) + 1
    opens_next = half.opens and half.number == order.number + 1
    if order.open and actor.name not in order.posted and not (skipped or opens_next):
        return order.number, True
    return _next_round(bout, entry, actor, half, skipped)


def take_unread_turn(bout: Bout, entry: Entry) -> None:
    quote = max((passage.quote for passage in entry.passages), key=len)
    bout.tell(TurnTaken, entry, quote, round=bout.round_due, inferred=True, doubts=(Doubt.TURN,))
    bout.tell(Unread, entry, quote)
    bout.close_if_all_have_posted()


def _next_round(bout: Bout, entry: Entry, actor: Person, half: Half, skipped: bool) -> tuple[int, bool]:
    """`skipped`: the post's own number is beyond the next round's."""
    last = bout.fold.rounds
    bout.close_round()
    unseen = half.closes and not bout.is_due(actor) and not bout.over
    if (unseen or skipped) and not bout.murky:
        bout.tell(GapMet, entry, "", inferred=True)
    newcomer = bout.fold.combatants[actor.name].joined.post == entry.post.id
    unsure = half.closes or skipped or bout.murky or newcomer or bout.summed_up > last
    return half.number if skipped and half.number else max(last, bout.summed_up) + 1, not unsure


def _foe_has_posted(bout: Bout, actor: Person) -> bool:
    """Since the last turn, though no action was found in the post."""
    return any(foe in bout.silent for foe in bout.foes(actor))


def _comes_late(bout: Bout, actor: Person, half: Half) -> bool:
    """The round seemed closed, but an ally had still to post in it."""
    order = bout.fold.order
    if half.opens or half.number not in (None, order.number) or not order.number:
        return False
    if not bout.fold.can_act(actor.name):
        if (half.closes or bout.summed_up < order.number) and order.opening_side != bout.side(actor):
            return True
        last = next(bout.latest(TurnTaken))
        return bout.fold.sides[last.actor] == bout.side(actor) and last.post == bout.events[-1][1].post
    is_new = bout.last_turn(actor.name)[0] is None
    return half.closes or half.number is not None or (is_new and (order.number == 1 or not bout.is_due(actor)))


def _read_silence_as_turn(bout: Bout, actor: Person, half: Half) -> None:
    """The one who was due did post, though no action was found: that may have been their turn."""
    if (half.opens and not bout.fold.order.open) or not bout.fold.can_act(actor.name):
        return
    for foe in bout.foes(actor):
        entry = bout.silent.pop(foe, None)
        if entry and bout.is_due(foe) and (half.closes or half.number is None or entry.place in bout.passed_over):
            take_unread_turn(bout, entry)
