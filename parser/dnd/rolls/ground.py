"""What hampers an attack: water, darkness, cover and range."""

from domain.events import Condition, ConditionStated, Doubt, Mark
from parser.dnd.acts.act import Act
from parser.dnd.lines.says import Stretch
from parser.dnd.story import Story
from parser.dnd.table.conditions import COVERS
from parser.roster import Person


def note_water(story: Story, actor: Person, senses: set[str], lead: set[str]) -> None:
    if story.under_water and not actor.creature:
        drags = bool(senses & {"heavy-weapon", "light"}) and "streamlined" not in senses | lead
        source = story.source(story.under_water)
        story.tell(ConditionStated(**source, subject=actor.name, condition=Condition.HINDERED, holds=drags))


def cannot_see(story: Story, window: Stretch) -> bool:
    """The attacker says that they strike blindly, or cannot see the only one whom they name."""
    say = window.say
    named = story.named(say)
    return window.has("blindly") or any(
        len(named) == 1 and story.named(say, say.text.clause(at)) for at in say.text.places("unseen")
    )


def note_ground(act: Act, stretches: list[Stretch]) -> None:
    """Cover and range, as the attack's own words give them."""
    for stretch in stretches:
        text = stretch.say.text
        act.cover += next((bonus for sense, bonus in COVERS.items() if stretch.has(sense) and not act.cover), 0)
        if stretch.has("cover", "boost") or (stretch.say.marked("ac", stretch.span) and stretch.has(*COVERS)):
            act.doubts.add(Doubt.OUTCOME)
        if stretch.has("cover-total") and not stretch.has("me", "move", "mine"):
            act.marks.add(Mark.TOTAL_COVER)
            act.doubts |= set() if stretch is stretches[0] else {Doubt.AMOUNT}
        for at, marker in stretch.say.marked("feet", stretch.span):
            is_range = text.within(range(at - 3, at), "afar") or text.word(at + 1).text == "away"
            if is_range and act.distance is None and not any(one.has("move") for one in stretches):
                act.distance = marker.value
                stays = any(place in one.span for one in stretches for place in one.say.text.denied.get("move", ()))
                if not (stays or stretch is stretches[0] or act.senses & {"ranged", "shoot", "range-60"}):
                    act.doubts.add(Doubt.AMOUNT)
