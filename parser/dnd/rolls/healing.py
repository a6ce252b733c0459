"""Healing, rolled or stated."""

from domain.events import Cost, Doubt, HealingDone, Kind
from parser.dnd.acts.act import Blow
from parser.dnd.acts.declaring import senses_in, take_act
from parser.dnd.lines.says import Marker, Say, Stretch
from parser.dnd.story import Story
from parser.roster import Person

_ONESELF = (("на", "себя"), ("on", "myself"), ("on", "himself"), ("on", "herself"))


def patient_of(story: Story, window: Stretch, actor: Person, senses: set[str]) -> Person:
    stretches = [window, *reversed(story.lead), *map(Stretch.whole, story.post_says)]
    for stretch in stretches if "self" not in senses else ():
        friends = [one for one in story.named(stretch.say, stretch.span) if one not in (actor, *story.enemies(actor))]
        if friends:
            return friends[-1]
        if stretch is window and _is_on_oneself(window):
            break
    return actor


def _is_on_oneself(window: Stretch) -> bool:
    text = window.say.text
    return any((text.word(at - 1).text, text.word(at).text) in _ONESELF for at in window.say.places(window.span, "me"))


def read_healing(story: Story, window: Stretch, marker: Marker, actor: Person, senses: set[str]) -> None:
    cost = Cost.BONUS if "bonus-deed" in senses else Cost.MAIN if "magic" in senses else Cost.FREE
    act = take_act(story, window, actor, (Kind.HEAL,), cost, senses)
    target = patient_of(story, window if act.say is window.say else Stretch.whole(act.say), actor, act.senses)
    act.damage.append((window.say, marker))
    act.amount, act.blows = marker.value, [Blow(target, closed=True)]
    story.enlist(target)
    story.states[target].touched, story.states[target].out = True, False
    story.aimed_at = target
    guessed = target is actor and not (act.senses | senses_in(*story.lead)) & {"self", "me"} and "magic" in act.senses
    if guessed:
        story.cloud(window.say, [one for one in story.present if not one.creature], marker.value)
    source, doubts = story.source(window.say, actor), (Doubt.TARGET,) if guessed else ()
    story.tell(HealingDone(**source, target=target.name, amount=marker.value, action=act.id, doubts=doubts))


def read_stated_healing(story: Story, say: Say, at: int, value: int) -> None:
    """Healing with no dice, such as Lay on Hands. A later total says whether it was read rightly."""
    sentence = Stretch(say, say.text.sentence(at))
    target = (
        patient_of(story, sentence, say.person, senses_in(sentence))
        if say.person
        else next(iter(story.named(say, sentence.span)), None)
    )
    if target and target in story.fighters and story.acts:
        story.states[target].touched, story.states[target].out = True, False
        story.tell(HealingDone(**story.source(say), target=target.name, amount=value, doubts=(Doubt.LINK,)))
