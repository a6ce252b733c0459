"""Actions that are taken back or voided, and what a GM allows."""

from collections.abc import Sequence

from domain.events import (
    ExitClaimed,
    GrantMade,
    Kind,
    RoundAction,
    TurnTaken,
)
from parser.openclose import figures
from parser.openclose.bout import Bout
from parser.openclose.deeds.choosing import chosen
from parser.openclose.deeds.deed import points
from parser.openclose.deeds.halves import Half
from parser.openclose.deeds.uses import is_named
from parser.openclose.rounds.declaring import Declarer
from parser.openclose.scene import Scene
from parser.prose.clauses import Clause, Voice
from parser.prose.passages import Passage
from parser.prose.posters import Entry
from parser.roster import Person

_KINDS = {"move": Kind.MOVE, "strike": Kind.ATTACK, "shield": Kind.SHIELD}
_WAIVERS = {
    "extra": ("extra-action",),
    "cooldown": ("on-cooldown",),
    "reset": ("on-cooldown",),
    "ambush": ("invalid-ambush",),
    "wall": ("through-wall",),
    "cell": ("move-too-far", "out-of-range", "early-exit"),
    "range": ("out-of-range",),
    "damage": ("wrong-damage",),
    "open": ("out-of-turn",),
    "abilities": ("unknown-ability",),
}


def take_back(scene: Scene, bout: Bout, entry: Entry, actor: Person, parts: list[Half]) -> bool:
    """Whether the post is spent on that. If the whole turn goes, what the post declares is a turn of its own."""
    turn, actions = bout.last_turn(actor.name)
    clauses = [clause for half in parts for clause in half.clauses if not clause.supposed]
    undoing = [
        c
        for c in clauses
        if (c.has("takeback") and not c.has("you") and c.voice is not Voice.TOLD)
        or (c.has("takeback") and c.has("me", "action"))
    ]
    replacing = [c for c in clauses if c.has("instead") and c.voice is not Voice.TOLD]
    if bout.undone_by is actor:
        return False  # what it would replace is gone already
    latest = turn is not None and turn is next(bout.latest(TurnTaken))
    if turn is None or not (undoing or (replacing and (latest or not bout.is_due(actor)))):
        return False
    if any(action.roll_count for action in actions):
        return False  # what has been rolled for cannot be taken back
    moved_on = turn.round < bout.fold.rounds and not replacing and any(half.declares() for half in parts)
    if (moved_on or any(half.closes for half in parts)) and bout.is_due(actor) and not latest:
        return False
    allowed = actor.sheet.actions or 2
    meant = [action for clause in undoing or replacing for action in _meant(clause, actions, actor)]
    if not (meant or replacing) and any(one.entry.by_gm and one.round >= turn.round for one in bout.figures):
        return False  # a turn that the GM has counted is not undone in passing
    old = [
        deed
        for deed in parts[0].deeds
        if deed.clause in replacing and deed.noun and meant and deed.kind is meant[0].kind
    ]
    fresh = [deed for deed in parts[0].deeds if deed.clause not in undoing and deed not in old[:1]]
    fresh = chosen(fresh, allowed)
    if not (undoing or fresh):
        return False
    if not meant and (undoing or points(fresh) >= allowed) and latest:
        bout.remove_turn(turn)
        bout.undone_by = actor
        parts[0].listing.deeds = fresh
        return False
    kept = [action for action in actions if action not in meant]
    if points(fresh) >= allowed and not (meant and sum(action.points for action in kept) >= allowed):
        kept = []
    elif not meant:
        kept = kept[: -1 if fresh else 0]
    bout.remove([action for action in actions if action not in kept])
    if sum(action.points for action in kept) + points(fresh) <= allowed and (replacing or not kept or meant):
        added = list(Declarer(scene, bout, entry, actor, allowed).actions(fresh if replacing or not kept else [], ()))
        bout.insert_after(kept[-1] if kept else turn, added)
    return True


def void(scene: Scene, bout: Bout, entry: Entry, passages: Sequence[Passage]) -> None:
    for passage in passages:
        for clause in passage.clauses:
            if (
                not clause.has("takeback")
                or clause.supposed
                or (passage.text.any("cover", "defence", "cooldown") and not _names_ability(bout, passage))
            ):
                continue
            person = _subject(scene, bout, entry, passage)
            turn, actions = bout.last_turn(person.name) if person else (None, [])
            if not person or not turn or person is bout.undone_by:
                continue
            meant = (
                _meant(clause, actions, person) or [a for c in passage.clauses for a in _meant(c, actions, person)][:1]
            )
            if passage.text.any("ambush") or (not meant and passage.text.any("turn", "post", "open")):
                bout.remove_turn(turn)
            elif passage.text.any("exit"):
                bout.remove(list(bout.latest(ExitClaimed, person.name))[:1])
            elif meant:
                bout.remove(action for action in meant if action.kind is not Kind.DEFEND)
            elif person is scene.answered(entry) and turn is next(bout.latest(TurnTaken)):
                bout.remove_turn(turn)


def grant(scene: Scene, bout: Bout | None, entry: Entry, passages: Sequence[Passage]) -> None:
    for passage in passages:
        text = passage.text
        waives = tuple(rule for sense, rules in _WAIVERS.items() if sense in text for rule in rules)
        if text.any("action", "blow", "stride") and (text.any("again") or any(map(_is_third, passage.clauses))):
            waives += ("extra-action",)
        allows = text.states("grant", "reset") and (bool(waives) or "allow" in text)
        people = [one for one in scene.named([passage], bout) if not bout or one.name in bout.people]
        if "open" in text and people and not text.any("not", "talk"):
            allows, waives = allows or _hands_over(bout, passage, people), (*waives, "out-of-turn")
        if not allows:
            continue
        person = people[0] if people else scene.answered(entry)
        fields = {"subject": person.name if person else "", "waives": waives, "lasting": "lasting" in text}
        if bout and not bout.over:
            bout.tell(GrantMade, entry, passage.quote, **fields)
        elif person:
            made = GrantMade(fight=None, post=entry.post.id, quote="", by_gm=True, subject=person.name, waives=waives)
            scene.dossiers[person].grants.append(made)


def skip_turn(scene: Scene, bout: Bout, entry: Entry, passages: Sequence[Passage]) -> None:
    """The GM says that someone's turn goes by."""
    for passage in passages:
        if any(
            (c.has("pass") and c.has("turn", "round")) or c.has("skipped") for c in passage.clauses if not c.supposed
        ):
            for person in scene.named([passage], bout)[:1]:
                if person.name in bout.people and bout.is_due(person) and not bout.over:
                    bout.tell(TurnTaken, entry, passage.quote, actor=person.name, round=bout.round_due)
                    bout.close_if_all_have_posted()


def _is_third(clause: Clause) -> bool:
    return figures.count(clause) == 3 or any(figures.ordinal(clause.text, at) == 3 for at in clause.span)


def _hands_over(bout: Bout | None, passage: Passage, people: list[Person]) -> bool:
    return bool(bout and not bout.over and not bout.fold.order.open and len(people) == 1 and not bout.is_due(people[0]))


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
    if fitting := [
        a
        for a in actions
        if a.ability in named or (a.ability and a.ability[:-1] in clause.passage.wording(clause.span))
    ]:
        return fitting
    kinds = [_KINDS[sense] for word in clause.words for sense in word.senses if sense in _KINDS]
    fitting = [action for action in actions if not action.ability and action.kind in kinds[:1]]
    if (slot := figures.slot(clause)) or clause.has("extra"):
        return actions[(slot or 3) - 1 :][:1] or fitting[-1:]
    return (
        fitting if clause.has("pair") or any(word.is_likely("NOUN", "plur") for word in clause.words) else fitting[-1:]
    )
