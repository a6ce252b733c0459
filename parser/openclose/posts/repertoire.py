"""What a writer's words can refer to: their abilities, their kit, and the others in the fight."""

from collections.abc import Sequence
from functools import partial

from parser.openclose.bout import Bout
from parser.openclose.deeds.halves import Half, halves
from parser.openclose.deeds.sequence import Repertoire
from parser.openclose.scene import Scene
from parser.prose.clauses import Clause
from parser.prose.passages import Passage
from parser.roster import Person


def halves_of(scene: Scene, passages: Sequence[Passage], actor: Person | None, narrated: bool = False) -> list[Half]:
    return halves(passages, repertoire(scene, actor), narrated)


def repertoire(scene: Scene, actor: Person | None) -> Repertoire:
    bout = scene.running(actor)
    others = [one for one in (bout.people.values() if bout else scene.seen) if one is not actor]
    foreign = [ability for one in others for ability in one.sheet.ability]
    people_in = partial(_people_in, scene, actor, bout)
    if actor is None:
        return Repertoire(foreign, (), (), people_in)
    return Repertoire(actor.sheet.ability, foreign, scene.dossiers[actor].kit, people_in, actor.parts)


def _people_in(scene: Scene, actor: Person | None, bout: Bout | None, clause: Clause) -> list[Person]:
    """By name, or else by a word from their sheet, such as their trade."""
    text = clause.text
    people = [m.people[0] for m in scene.mentions(clause.passage, bout) if m.at in clause.span]
    # A name that is also an everyday word means a stranger to the fight only with its capital.
    capitals = {m.people[0] for m in scene.mentions(clause.passage, bout) if text.words[m.at].capital}
    people = [one for one in people if one is not actor and (not bout or one.name in bout.people or one in capitals)]
    if people or not bout:
        return people
    nouns = [text.words[at] for at in clause.span if text.words[at].may_be("NOUN", "anim")]
    return [
        one
        for one in bout.people.values()
        if one is not actor
        and any(
            not scene.dossiers[one].kit.isdisjoint(noun.lemmas)
            or noun.text.startswith(tuple(p for p in one.parts if len(p) > 2))
            for noun in nouns
        )
    ][:1]
