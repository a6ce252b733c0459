"""Actions that a player takes back or replaces, and those that a GM voids."""

from collections.abc import Sequence

from domain.events import ExitClaimed, Kind, RoundAction, TurnTaken
from domain.openclose.fight import ACTIONS
from parser.openclose import figures
from parser.openclose.bout import Bout
from parser.openclose.deeds.choosing import chosen
from parser.openclose.deeds.deed import Deed, points
from parser.openclose.deeds.halves import Half
from parser.openclose.deeds.uses import is_named
from parser.openclose.rounds.declaring import Declarer
from parser.openclose.scene import Scene
from parser.prose.clauses import Clause, Voice
from parser.prose.passages import Passage
from parser.prose.posters import Entry
from parser.roster import Person

_MOST_VOIDS = 4  # in a sentence: no turn holds more actions
_KINDS = {"move": Kind.MOVE, "strike": Kind.ATTACK, "shield": Kind.SHIELD}


def take_back(scene: Scene, bout: Bout, entry: Entry, actor: Person, parts: list[Half]) -> bool:
    """Whether the post is spent on that. If the whole turn goes, what the post declares is a turn of its own."""
    turn, actions = bout.last_turn(actor.name)
    clauses = [clause for half in parts for clause in half.clauses if not clause.supposed]
    undoing = [clause for clause in clauses if _undoes(clause)]
    replacing = [clause for clause in clauses if clause.has("instead") and clause.voice is not Voice.TOLD]
    if not turn or not (undoing or replacing) or bout.undone_by is actor or any(one.roll_count for one in actions):
        return False
    latest = turn is next(bout.latest(TurnTaken))
    moved_on = turn.round < bout.fold.rounds and not replacing and any(half.declares() for half in parts)
    if bout.is_due(actor) and not latest and (not undoing or moved_on or any(half.closes for half in parts)):
        return False  # it is their next turn
    meant = [action for clause in undoing or replacing for action in _meant(clause, actions, actor)]
    if not (meant or replacing) and any(one.entry.by_gm and one.round >= turn.round for one in bout.figures):
        return False  # a turn that the GM has counted is not undone in passing
    allowed = actor.sheet.actions or ACTIONS
    fresh = chosen(_fresh_deeds(parts[0], undoing, replacing, meant), allowed)
    if not (undoing or fresh):
        return False
    if latest and not meant and (undoing or points(fresh) >= allowed):
        bout.remove_turn(turn)
        bout.undone_by = actor
        parts[0].listing.deeds = fresh
        return False
    kept = _kept(actions, meant, fresh, allowed)
    bout.remove([action for action in actions if action not in kept])
    if (replacing or not kept) and sum(action.points for action in kept) + points(fresh) <= allowed:
        added = list(Declarer(scene, bout, entry, actor, allowed).actions(fresh, ()))
        bout.insert_after(kept[-1] if kept else turn, added)
    return True


def void(scene: Scene, bout: Bout, entry: Entry, passages: Sequence[Passage]) -> None:
    for passage in passages:
        if passage.text.any("cover", "defence", "cooldown") and not _names_ability(bout, passage):
            continue  # what does not count is a defence, which the rules settle
        voiding = [clause for clause in passage.clauses if clause.has("takeback") and not clause.supposed]
        for clause in voiding[:_MOST_VOIDS]:
            if person := _subject(scene, bout, entry, passage):
                _void(bout, person, clause, answered=person is scene.answered(entry))


def _void(bout: Bout, person: Person, clause: Clause, answered: bool) -> None:
    text, (turn, actions) = clause.text, bout.last_turn(person.name)
    if not turn or person is bout.undone_by:
        return
    elsewhere = [action for one in clause.passage.clauses for action in _meant(one, actions, person)]
    meant = _meant(clause, actions, person) or elsewhere[:1]
    if text.any("ambush") or (not meant and text.any("turn", "post", "open")):
        bout.remove_turn(turn)
    elif text.any("exit"):
        bout.remove(list(bout.recent(ExitClaimed, person.name))[:1])
    elif meant:
        bout.remove(action for action in meant if action.kind is not Kind.DEFEND)
    elif answered and turn is next(bout.latest(TurnTaken)):
        bout.remove_turn(turn)


def _undoes(clause: Clause) -> bool:
    own = clause.has("me", "action") or not (clause.has("you") or clause.voice is Voice.TOLD)
    return own and clause.has("takeback")


def _fresh_deeds(half: Half, undoing: list[Clause], replacing: list[Clause], meant: list[RoundAction]) -> list[Deed]:
    """What the post declares, without its words for the action that goes."""
    old = [
        deed for deed in half.deeds if deed.clause in replacing and deed.noun and meant and deed.kind is meant[0].kind
    ]
    return [deed for deed in half.deeds if deed.clause not in undoing and deed not in old[:1]]


def _kept(actions: list[RoundAction], meant: list[RoundAction], fresh: list[Deed], allowed: int) -> list[RoundAction]:
    others = [action for action in actions if action not in meant]
    if points(fresh) >= allowed and not (meant and sum(action.points for action in others) >= allowed):
        return []  # the post gives the whole turn anew
    return others if meant else others[:-1] if fresh else []


def _names_ability(bout: Bout, passage: Passage) -> bool:
    abilities = [one for person in bout.people.values() for one in person.sheet.ability if one.kind != "defence"]
    return any(is_named(one, clause) for clause in passage.clauses for one in abilities)


def _subject(scene: Scene, bout: Bout, entry: Entry, passage: Passage) -> Person | None:
    for person in bout.people.values():
        if any(is_named(one, clause) for clause in passage.clauses for one in person.sheet.ability):
            return person
    last = next(bout.latest(TurnTaken), None)
    people = (scene.answered(entry), *scene.named([passage], bout), bout.people[last.actor] if last else None)
    return next((one for one in people if one and one.name in bout.people), None)


def _meant(clause: Clause, actions: list[RoundAction], actor: Person) -> list[RoundAction]:
    """The actions of a turn that the clause speaks of."""
    named = [one.name for one in actor.sheet.ability if is_named(one, clause)]
    wording = clause.passage.wording(clause.span)
    if fitting := [one for one in actions if one.ability and (one.ability in named or one.ability[:-1] in wording)]:
        return fitting
    kinds = [_KINDS[sense] for word in clause.words for sense in word.senses if sense in _KINDS]
    fitting = [action for action in actions if not action.ability and action.kind in kinds[:1]]
    if (slot := figures.slot(clause)) or clause.has("extra"):
        return actions[(slot or 3) - 1 :][:1] or fitting[-1:]
    several = clause.has("pair") or any(word.is_likely("NOUN", "plur") for word in clause.words)
    return fitting if several else fitting[-1:]
