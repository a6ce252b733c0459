"""Which fighter wrote an unsigned post, by its reply links, whom it names and whose turn it is."""

from parser.openclose.bout import Bout
from parser.openclose.deeds.halves import Half
from parser.openclose.scene import Scene
from parser.prose.clauses import Voice
from parser.prose.posters import Entry
from parser.roster import Person


def identify(scene: Scene, entry: Entry, parts: list[Half]) -> None:
    acts = any(half.declares() or (half.marked and (half.deeds or half.has("pass"))) for half in parts)
    acts |= any(deed.counted and deed.firmness for half in parts for deed in half.deeds) and bool(entry.parents)
    bout = scene.bout_about(entry, entry.passages)
    heroes = [one for one in _subjects(scene, bout, entry) if one.speaks and one not in scene.posters.signed]
    acts |= bool(heroes) and any(half.tells() for half in parts)
    struck = [one for half in parts for deed in half.deeds for one in deed.targets]
    if bout and not (bout.over and acts and _starts_anew(bout, entry, struck)):
        _among_fighters(scene, bout, entry, parts[0] if parts else None, struck, acts)
    elif acts and heroes:
        entry.person = heroes[0]
    elif acts:
        _before_the_fight(scene, entry, struck)


def _starts_anew(bout: Bout, entry: Entry, struck: list[Person]) -> bool:
    people = [*struck, *(parent.person for parent in entry.parents if parent.person)]
    return any(one.name not in bout.people for one in people)


def _among_fighters(
    scene: Scene, bout: Bout, entry: Entry, half: Half | None, struck: list[Person], acts: bool
) -> None:
    unsigned = [one for one in bout.people.values() if one not in scene.posters.signed]
    replied = scene.answered(entry)
    if not acts:
        speaks_of_self = entry.has("me", "hp", "down", "left") or "/" in entry.post.text
        others = [one for one in unsigned if one is not replied]
        if replied and replied.name in bout.people and len(others) == 1 and speaks_of_self:
            entry.person, entry.guessed = others[0], True
        return
    subjects = _subjects(scene, bout, entry)
    candidates = [one for one in unsigned if one in subjects] or [one for one in unsigned if one not in struck]
    if not candidates and half and (half.opens or half.closes):
        # A player may forget their name or tripcode.
        candidates = [one for one in bout.people.values() if one not in struck and bout.is_due(one)]
    others = [one for one in candidates if one is not replied]
    due = [one for one in candidates if bout.is_due(one)]
    if choice := [one for one in others if one in due] or due or others:
        entry.person, entry.guessed = choice[0], len(choice) > 1 or (len(candidates) > 1 and not due)


def _subjects(scene: Scene, bout: Bout | None, entry: Entry) -> list[Person]:
    """Those whom the post tells of by name, as story does of its own hero."""
    firsts = [(p.clauses[0], scene.mentions(p, bout)) for p in entry.passages]
    return [
        found[0].people[0] for clause, found in firsts if found and found[0].at == 0 and clause.voice is Voice.TOLD
    ][:1]


def _before_the_fight(scene: Scene, entry: Entry, struck: list[Person]) -> None:
    others = [*struck, scene.answered(entry)]
    grandparents = [one.person for parent in entry.parents for one in parent.parents]
    matched = [foe for one in others if one for foe in scene.dossiers[one].foes]
    listed = [
        one for one in scene.roster.people.values() if (one.sheet_known or one.sheet_from_cast) and not one.speaks
    ]
    known = [*matched, *grandparents, *reversed(scene.seen[-6:]), *listed]
    free = [
        one for one in known if one and one not in others and one not in scene.posters.signed and not scene.running(one)
    ]
    entry.person = free[0] if free else nameless(scene, entry)
    if not any(others):
        for other in (
            *entry.parents,
            *(one for one in scene.entries[entry.place : entry.place + 8] if entry in one.parents),
        ):
            if not other.person and not other.by_gm and not free[1:]:
                other.person = nameless(scene, other)
                break


def nameless(scene: Scene, entry: Entry) -> Person:
    """A fighter who never gives a name is known by their tripcode, or by their first post."""
    return scene.roster.speaker(entry.signature or f"{entry.post.author} {entry.post.id}")
