"""Conditions and the lie of the land: surprise, holds, poison, water, cover and a saddle."""

from collections.abc import Iterator

from domain.events import Condition, ConditionStated, Doubt, Health, HealthDescribed
from parser.dnd.lines.says import Say
from parser.dnd.story import Story
from parser.dnd.table.subjects import subjects
from parser.roster import Person

_CONDITIONS = {
    "surprised": Condition.SURPRISED,
    "grappled": Condition.GRAPPLED,
    "prone": Condition.PRONE,
    "haste": Condition.HASTED,
    "mount": Condition.CONTROLLED_MOUNT,
    "hindered": Condition.HINDERED,
    "exposed": Condition.EXPOSED,
}
COVERS = {"cover-2": 2, "cover-5": 5}
_SENSES = (*_CONDITIONS, *COVERS, "cover", "escape", "teleport", "wears-off", "under-water", "bloodied")


def read_conditions(story: Story, say: Say, sentence: range) -> None:
    if not say.text.any(*_SENSES) and "hindered" not in say.text.denied:
        return
    for sense, condition in _CONDITIONS.items():
        for at in say.places(sentence, sense):
            _impose(story, say, at, condition)
    _release(story, say, sentence)
    _ground(story, say, sentence)
    for at in say.places(sentence, "bloodied") if say.by_gm else ():
        for person in subjects(story, say, at)[-1:]:
            if person in story.fighters:
                story.tell(HealthDescribed(**story.source(say), subject=person.name, health=Health.BLOODIED))


def _impose(story: Story, say: Say, at: int, condition: Condition) -> None:
    text, people = say.text, _sufferers(story, say, at, condition)
    is_shaky = len(story.mentions(say, range(text.clause(at).start, at + 2))) > len(people)
    is_shaky |= say.by_gm and not (story.mentions(say, range(at - 8, at)) or _is_said_of_all(say, at))
    if condition is Condition.HINDERED and text.within(text.sentence(at), "or-else", "was", "immune", "wears-off"):
        return
    if condition is Condition.SURPRISED and say.by_gm and not people and _is_said_to_all(say, at):
        story.tell_later(lambda: _surprised_party(story, say))  # they may be yet to post their sheets
    for person in people:
        state = story.states[person]
        story.enlist(person)
        state.held |= condition is Condition.GRAPPLED
        state.prone |= condition is Condition.PRONE
        state.hindered_at = story.place if condition is Condition.HINDERED else state.hindered_at
        doubts = (Doubt.KIND,) if is_shaky else ()
        story.tell(ConditionStated(**story.source(say), subject=person.name, condition=condition, doubts=doubts))


def _sufferers(story: Story, say: Say, at: int, condition: Condition) -> list[Person]:
    """A player's word binds only themselves, unless it makes someone's play lawful."""
    text, own = say.text, [say.person] if say.person else []
    if condition in (Condition.HASTED, Condition.EXPOSED):
        return story.named(say, text.sentence(at)) or own
    people = subjects(story, say, at)
    if not people and say.by_gm and text.means(text.clause(at).start, "you") and story.last_player:
        people = [story.last_player] if text.word(text.clause(at).start).text in ("ты", "you", "you're") else []
    if not people and say.by_gm and _is_said_of_all(say, at):
        people = [one for one in story.named(say, range(at)) if one.creature]
    if condition is Condition.HINDERED and not say.by_gm:
        return own if people == own or (not people and text.within(text.clause(at), "me")) else []
    return people if say.by_gm or condition is Condition.CONTROLLED_MOUNT else []


def _is_said_of_all(say: Say, at: int) -> bool:
    before = [word.text for word in say.text.words[max(0, at - 3) : at]]
    return say.text.within(range(at - 3, at), "both", "they") and not {"вы", "you"} & set(before)


def _is_said_to_all(say: Say, at: int) -> bool:
    clause = say.text.clause(at)
    return at - clause.start <= 3 and say.text.means(clause.start, "party") and not say.text.within(clause, "intends")


def _surprised_party(story: Story, say: Say) -> Iterator[ConditionStated]:
    for person in story.fighters:
        if not person.creature:
            yield ConditionStated(**story.source(say), subject=person.name, condition=Condition.SURPRISED)


def _release(story: Story, say: Say, sentence: range) -> None:
    text = say.text
    is_rolled_for = not say.by_gm and any(one.marked("roll") for one in story.post_says)
    if text.within(sentence, "escape", "teleport") and not is_rolled_for:
        for person in story.present:
            if story.states[person].held:
                lift(story, say, person, Condition.GRAPPLED)
    if text.within(sentence, "escape", "wears-off") or any(at in sentence for at in text.denied.get("hindered", ())):
        for person in story.named(say, sentence) or story.present:
            if story.states[person].hindered_at is not None:
                lift(story, say, person, Condition.HINDERED)


def lift(story: Story, say: Say, person: Person, condition: Condition) -> None:
    story.tell(ConditionStated(**story.source(say), subject=person.name, condition=condition, holds=False))


def _ground(story: Story, say: Say, sentence: range) -> None:
    text = say.text
    if say.by_gm and text.within(sentence, "under-water") and not story.acts:
        story.under_water = say
    if say.person and text.within(sentence, "mount"):
        story.states[say.person].controls_mount = say
    for sense, bonus in (COVERS | {"cover": 0}).items() if say.by_gm else ():
        for person in (one for at in say.places(sentence, sense) for one in subjects(story, say, at)):
            state = story.states[person]
            state.cover, state.cover_at, state.ac_unsure = bonus, story.place, state.ac_unsure or not bonus
