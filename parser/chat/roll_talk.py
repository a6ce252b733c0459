"""What the table says about rolls: what one showed, and who has advantage on the next."""

from domain.events import Doubt, EdgeGiven, Mark, RollCited
from domain.posts import Mode
from parser.chat.exchange import EDGES
from parser.chat.lines import Line
from parser.chat.results import cited_outcome
from parser.chat.scene import Scene

_AGAINST = ("по", "против", "against", "on")


def read_citation(scene: Scene, line: Line) -> None:
    text, person, last = line.text, line.person, scene.last
    made = scene.fight.last_rolls.get(person.name) if person and not line.by_gm and not line.throws else None
    if not made:
        return
    if last and last.actor is person and line in last.aftermath and (success := cited_outcome(line)) is not None:
        if success or line.mode is not Mode.OOC:  # a grumble about failures claims nothing
            scene.emit(RollCited(**scene.source(line), success=success))
    elif made[-1].action is None and not scene.fight.turns.turn and not text.any("you", "hp", "unit", "attempts"):
        numbers = [at for at, word in enumerate(text.words) if word.text.isdecimal() and not text.asks(at)]
        if len(numbers) != 1 or scene.mentions(text) or len(text.word(numbers[0] - 1).text) == 1:
            return
        lead, total = range(numbers[0] - 3, numbers[0]), text.words[numbers[0]].number or 0
        if text.within(lead, "cite", "initiative") or (text.within(lead, "mine") and total > 9):
            scene.emit(RollCited(**scene.source(line), total=total))


def read_edges(scene: Scene, line: Line) -> None:
    """Anyone's word on advantage makes a second roll plausible. Only a GM's on disadvantage makes one owed."""
    text, last = line.text, scene.last
    if line.mode is Mode.TRY or (last and line.place < last.roll_lines[-1].place):
        return
    for sense, edge in EDGES.items():
        if not text.states(sense):
            continue
        sentence = text.sentence(text.places(sense)[0])
        mentions = [mention for mention in scene.mentions(text) if mention.at in sentence]
        own = [mention for mention in mentions if text.word(mention.at - 1).text not in _AGAINST]
        people = [person for mention in own for person in mention.people if person in scene.present]
        if edge is Mark.ADVANTAGE:
            people = people or (list(scene.present) if line.by_gm else [])
        elif (
            line.by_gm
            and own == mentions
            and last
            and last.succeeded
            and not text.any("guard", "defend", "was", "refuse", "cite")
        ):
            people = [person for person in people or last.aim.targets if person is not last.actor][:1]
        else:
            continue
        for person in people:
            doubts = () if "new" in text else (Doubt.KIND,)
            scene.emit(EdgeGiven(**scene.source(line), subject=person.name, edge=edge, doubts=doubts))
