"""Whether a post's half is a turn at all."""

from domain.events import Kind, TurnTaken
from parser.openclose.bout import Bout
from parser.openclose.deeds.deed import Deed, points
from parser.openclose.deeds.halves import Half
from parser.prose.clauses import Voice
from parser.prose.posters import Entry
from parser.roster import Person


def is_turn(bout: Bout, actor: Person, half: Half) -> bool:
    """Where it is the writer's turn little is needed. Where it is not, talk must not pass for a slip."""
    able = bout.fold.can_act(actor.name)
    due = able and bout.is_due(actor) and (not bout.over or bout.fold.order.open)
    if not any(deed.firmness or deed.mechanics for deed in half.deeds):
        return _is_empty_turn(bout, actor, half, due)
    if _rolls_for_cover(bout, actor, half) or (not due and _tells_of_last_round(half)):
        return False
    if half.marked or half.declares():
        return True
    if half.has("surrender"):
        return False
    if not able:
        # The fallen are told of as they fall, so only a plain deed counts: a shot, or a move to a named place.
        return any(deed.plain and not deed.noun for deed in half.deeds) and not half.has("talk")
    return due and not _is_remark(half.deeds)


def talk_taken_for_a_turn(bout: Bout, entry: Entry, actor: Person, half: Half) -> TurnTaken | None:
    """The writer's last post passed for their turn, and this one is that turn beyond doubt."""
    turn, actions = bout.last_turn(actor.name)
    last = bout.turns[-1] if bout.turns[1:] else None
    if not turn or not last or last is entry or last.post.id != turn.post or last.place not in bout.maybe_talk:
        return None
    if points(half.deeds) < bout.fold.allowance(actor.name) or not (half.declares() or half.tells()):
        return None
    same_round = half.closes or half.number == turn.round or (bout.fold.order.open and not half.marked)
    return turn if same_round and (half.marked or all(action.doubts for action in actions)) else None


def _is_empty_turn(bout: Bout, actor: Person, half: Half, due: bool) -> bool:
    """It passes, or announces a turn in which nothing was understood."""
    passes = any(clause.has("pass") and clause.text.any("turn", "round", "action") for clause in half.clauses)
    passes |= half.has("pass") and len(half.clauses) <= 2 and len(half.clauses[0].span) <= 3
    if passes and half.number == bout.fold.rounds + 1 and bout.is_due(actor) and not bout.ended:
        return True  # even over a fallen enemy
    headed = half.number == bout.round_due and half.marker is half.clauses[0] and len(half.clauses) > 1
    announced = half.opens or half.closes or (headed and not half.has("hp", "talk", "having"))
    return due and bool(announced or passes or half.listing.missed)


def _rolls_for_cover(bout: Bout, actor: Person, half: Half) -> bool:
    """The post speaks again of the cover just taken. Nobody opens a round with cover and no word of opening."""
    turn, actions = bout.last_turn(actor.name)
    just_taken = turn is next(bout.latest(TurnTaken), None) and any(action.kind is Kind.COVER for action in actions)
    return just_taken and not half.marked and all(deed.kind is Kind.COVER for deed in half.deeds)


def _tells_of_last_round(half: Half) -> bool:
    """It claims a defence, and only names the blows that were stopped."""
    bare = (
        deed.clause.voice is Voice.TERSE and not (deed.targets or deed.cell) for deed in half.deeds if deed.firmness
    )
    return not half.marked and half.has("stopped") and all(bare)


def _is_remark(deeds: list[Deed]) -> bool:
    chatty = any(deed.clause.text.any("talk") for deed in deeds)
    if any(deed.counted or not (deed.noun or (chatty and deed.guessed and not deed.priced)) for deed in deeds):
        return False
    return chatty or not any(deed.targets or deed.ability or deed.cell or deed.follows for deed in deeds)
