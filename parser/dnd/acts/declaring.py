"""Declaring an act: who does it, and at what cost."""

from domain.cast import Character
from domain.dnd.fight import OWN_TURN_COSTS
from domain.dnd.standing import LONGEST_TURN
from domain.events import Condition, ConditionStated, Cost, Doubt, Kind, Mark
from parser.dnd.acts.act import Act
from parser.dnd.events import writing
from parser.dnd.lines.says import Say, Stretch
from parser.dnd.story import Story
from parser.roster import Person
from parser.vocabulary import Word

LABELS = {
    "reaction": Cost.REACTION,
    "bonus": Cost.BONUS,
    "legendary": Cost.LEGENDARY,
    "free": Cost.FREE,
    "main": Cost.MAIN,
}
_BEFORE_A_TARGET = ("по", "в", "на", "у", "vs", "at", "on")


def senses_in(*stretches: Stretch) -> set[str]:
    said = set[str]().union(*[one.senses for one in stretches])
    # The phrase for readying an action may take the word that tells of one readied before.
    if "ready" in said and any("readied" in one.say.text.words[at].senses for one in stretches for at in one.span):
        said.add("readied")
    return said


def label_of(senses: set[str]) -> Cost | None:
    return next((cost for sense, cost in LABELS.items() if sense in senses), None)


def declare(story: Story, say: Say, actor: Person, kind: Kind, cost: Cost, senses: set[str]) -> Act:
    act = Act(
        len(story.acts) + 1, say, actor, kind, cost, story.place, labelled=label_of(senses) is not None, senses=senses
    )
    story.enlist(actor)
    if cost in OWN_TURN_COSTS:
        turn = story.begin_turn(actor, say)
        if turn and turn[-1].place < story.gm_place < story.place:
            act.doubts.add(Doubt.TURN)  # the GM may have played the others' turns in words alone
        act.after = list(turn)
        turn.append(act)
        del turn[:-LONGEST_TURN]
    if any(one.has("surge") for one in story.lead) or "surge" in senses:
        act.marks.add(Mark.SURGE)
    if "magic" in senses:
        act.marks.add(Mark.SPELL)
    story.acts.append(act)
    story.tell_later(lambda: [writing.action(story, act)])
    return act


def actor_of(story: Story, say: Say, sentence: range) -> tuple[Person | None, bool]:
    """Whom the sentence is spoken for, and whether that is sure."""
    if not say.by_gm:
        return story.voice or say.person, True
    if story.voice:
        return story.voice, True
    creatures = story.standing(person for person in story.present if person.creature)
    idle = [person for person in creatures if not story.states[person].turn]
    return next(iter(idle or creatures), None), len(creatures) == 1


def note_subject(story: Story, say: Say, sentence: range) -> None:
    """A GM's sentence that opens with a creature is about it, as are those that follow."""
    text = say.text
    if not say.by_gm:
        _note_other_part(story, say, sentence)
        return
    if sentence and text.means(sentence.start, "him", "her") and not story.voice:
        story.voice = next(
            (one for one in reversed(story.standing(story.named(say, range(sentence.start)))) if one.creature), None
        )
    for found in story.mentions(say, sentence)[:1]:
        word, people = text.words[found.at], story.standing(found.people)
        opens = found.at - sentence.start <= (1 if word.text.isascii() else 3)
        acting = opens and text.word(found.at - 1).text not in _BEFORE_A_TARGET and _may_be_subject(word)
        is_botted = bool(say.marked("roll", sentence)) and any(one.creature for one in story.named(say, sentence))
        if acting and people and (people[0].creature or is_botted):
            story.voice = people[0] if len(people) == 1 else None
            story.aimed_at = None if story.aimed_at is story.voice else story.aimed_at


def _may_be_subject(word: Word) -> bool:
    return not word.grammemes or not word.known or word.may_be("nomn")


def _note_other_part(story: Story, say: Say, sentence: range) -> None:
    """A player may run a second character, or a mount."""
    text, player = say.text, say.person
    if text.within(sentence, "me"):
        story.voice = None
    if player and text.means(sentence.start, "steed") and text.words[sentence.start].may_be("nomn"):
        _meet_mount(story, say, sentence.start, player)
    for found in story.mentions(say, sentence)[:1]:
        person, after = found.people[0], text.word(found.end)
        opens = text.word(found.at - 1).pause or found.at - 1 in say.markers
        is_unclaimed = not (person.speaks or person.creature or person.sheet.player)
        is_theirs = person is player or person.sheet.player == say.author or is_unclaimed
        acting = _may_be_subject(text.words[found.at]) and after.text not in (",", "!", "?") and after.number is None
        if opens and is_theirs and acting and not story.states[person].out:
            story.voice = person


def _meet_mount(story: Story, say: Say, at: int, rider: Person) -> None:
    """A mount with no name is known by its kind."""
    if story.mentions(say, range(at, at + 1)):
        return
    name = say.text.words[at].written.capitalize()
    story.voice = story.roster.add(name, Character(name=name, player=say.author))
    story.enlist(story.voice)
    story.forget_mentions()
    if told := story.states[rider].controls_mount:
        story.tell(ConditionStated(**story.source(told), subject=name, condition=Condition.CONTROLLED_MOUNT))


def take_act(
    story: Story, window: Stretch, actor: Person, kinds: tuple[Kind, ...], cost: Cost, senses: set[str]
) -> Act:
    """The act that was declared in words and has waited for this roll, or else a new one at this `cost`."""
    label = Cost.BONUS if window.has("bonus-deed") and kinds[0] is Kind.HEAL else _label_of_roll(window)
    waiting = [act for act in story.recent(2) if act.actor is actor and act.awaits_roll and label in (None, act.cost)]
    if waiting and not label and cost is Cost.MAIN and _opens_a_run_of_attacks(story, actor):
        waiting = [act for act in waiting if act.cost is not Cost.BONUS]
    fitting = [act for act in waiting if act.kind in kinds] or [
        act for act in waiting if act.kind is Kind.OTHER and (label or (act.is_only_a_label and act.cost is cost))
    ]
    if not fitting:
        return declare(story, window.say, actor, kinds[0], label or cost, senses)
    act = fitting[0]
    act.awaits_roll, act.kind, act.senses = False, kinds[0], act.senses | senses
    return act


def _label_of_roll(window: Stretch) -> Cost | None:
    """One sentence may spend two costs. The roll is the last one's, if a blow follows that label."""
    say, text = window.say, window.say.text
    for at in sorted(say.places(window.span, *LABELS))[1:][-1:]:
        rest = Stretch(say, range(text.clause(at).start, window.span.stop))
        if text.word(at - 1).text != "(" and text.means(at + 1, "strike", "shoot", "to-hit") and not say.is_command:
            return label_of(senses_in(rest))
    return label_of(senses_in(window))


def _opens_a_run_of_attacks(story: Story, actor: Person) -> bool:
    """Then it is the action's, and a bonus attack declared along with it is rolled later."""
    d20s = sum(marker.is_d20 for say in story.post_says for _, marker in say.marked("roll"))
    has_acted = any(act.cost is Cost.MAIN for act in story.states[actor].turn or ())
    return d20s > 1 and not has_acted
