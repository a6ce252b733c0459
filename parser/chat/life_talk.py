"""What lines say about who is down, dead or up again."""

from domain.events import Life, LifeStated
from parser.chat.bounds import blows_follow
from parser.chat.health_talk import usual_subjects
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.chat.subjects import subjects_of
from parser.roster import Person

LIVES = {
    "temporarily-dead": Life.TEMPORARILY_DEAD,
    "dead": Life.DEAD,
    "dying": Life.DEAD,
    "down": Life.DOWN,
    "collapse": Life.DOWN,
    "revived": Life.UP,
}


def read_life(scene: Scene, line: Line) -> None:
    text, last = line.text, scene.last
    struck = last.aim.targets if last and line in last.aftermath else ()
    said: set[Person] = set()
    for sense, life in LIVES.items():
        for at in text.said.get(sense, ()):
            if text.asks(at) or (sense != "collapse" and text.within(text.clause(at), "was", "closing")):
                continue
            people, sure = subjects_of(line, at, 0, scene.mentions(text), list(scene.present))
            if not sure:
                people = [one for one in struck if not people or one in people][:1] or usual_subjects(scene, line)[:1]
            for person in people:
                if (
                    person in scene.present
                    and person not in said
                    and _is_credible(scene, line, person, sense, person in struck)
                ):
                    said.add(person)
                    scene.emit(LifeStated(**scene.source(line), subject=person.name, life=life))


def _is_credible(scene: Scene, line: Line, person: Person, sense: str, struck: bool) -> bool:
    fighter = scene.present[person]
    if sense == "revived":
        return fighter.life is Life.DOWN and line.by_gm
    if sense == "dying" and not person.creature:
        return False
    if fighter.life is not Life.UP:
        return sense != "collapse" or struck
    wounded = bool(scene.habits[person].hits)
    if fighter.least and blows_follow(scene.lines, line.place + 1, [person]):
        return False  # neither their HP nor their play agrees
    return sense not in ("collapse", "temporarily-dead") and wounded and (struck or (line.by_gm and person.creature))
