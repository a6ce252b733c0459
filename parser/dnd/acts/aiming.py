"""Whom an act is aimed at."""

from domain.events import Doubt, Kind
from parser import strangers
from parser.dnd.acts.act import Act, Blow
from parser.dnd.lines.says import Stretch
from parser.dnd.story import RECENT_POSTS, Story
from parser.roster import Person

_HEDGES = ("if", "would")


def aim(story: Story, act: Act, window: Stretch) -> None:
    """The enemy named by the roll, else in the post, else the only one or the last one."""
    say = window.say
    sentence = Stretch(say, say.text.sentence(window.span.start) if window.span else window.span)
    near = [window, sentence, *reversed(story.lead)]
    later = [Stretch.whole(one) for one in story.post_says if not one.by_gm]
    if any(_aim_by_name(story, act, one, even_fallen=one in (window, sentence)) for one in near):
        return
    if story.aimed_at in story.standing(story.enemies(act.actor)) and story.aimed_at:
        _set_targets(story, act, [story.aimed_at], sure=True)
    elif not any(_aim_by_name(story, act, stretch) for stretch in later):
        _guess(story, act, sentence, _strangers(story, act.actor, near) or story.enemies(act.actor))


def _aim_by_name(story: Story, act: Act, stretch: Stretch, *, even_fallen: bool = False) -> bool:
    enemies, is_area = story.enemies(act.actor), act.kind is Kind.EFFECT and "halves" in act.senses
    is_area |= act.kind is Kind.EFFECT and act.say.by_gm and act.against is not None
    named = [one for one in story.named(stretch.say, stretch.span) if one is not act.actor]
    named = [one for one in named if one in enemies or one.creature != act.actor.creature]
    is_finishing_blow = even_fallen and len(named) == 1
    named = story.standing(enemies if is_area and stretch.has("everyone") else named) or named * is_finishing_blow
    if named:
        hedged = stretch.has(*_HEDGES) and len(story.standing(enemies)) > 1
        _set_targets(story, act, named if is_area else named[:1], sure=not hedged and (is_area or len(named) == 1))
    return bool(named)


def _strangers(story: Story, actor: Person, near: list[Stretch]) -> list[Person]:
    """A player's first target may be a creature that has had no stat line."""
    enemies = story.enemies(actor)
    if actor.creature or story.states[actor].last_target or any(one.creature for one in enemies):
        return []
    beings = [(one.say.text, at) for one in near for at in one.span if strangers.is_object(one.say.text.words[at])]
    if not beings or (len(enemies) == 1 and "beast" not in beings[0][0].words[beings[0][1]].senses):
        return []
    story.forget_mentions()
    return [strangers.meet(story.roster, *beings[0])]


def _guess(story: Story, act: Act, sentence: Stretch, enemies: list[Person]) -> None:
    standing = story.standing(enemies) or enemies
    standing = [one for one in standing if not is_spent(story, one)] or standing
    armours = [marker.value for _, marker in sentence.say.marked("ac", sentence.span)]
    by_ac = [one for one in standing if one.sheet.ac in armours]
    standing = by_ac if len(by_ac) == 1 else standing
    guesses = (story.last_player if sentence.say.by_gm else None, story.states[act.actor].last_target, *standing)
    if guess := next((one for one in guesses if one in standing), None):
        may_be_unnamed = story.has_unnamed_fighter and not act.actor.creature
        _set_targets(story, act, [guess], sure=len(standing) == 1 and not may_be_unnamed)


def is_spent(story: Story, person: Person) -> bool:
    """The sure blows since their last stated HP have used it up, though nobody has said that they fell."""
    hp = story.states[person].hp
    dealt = sum(
        blow.final or act.amount or 0
        for act in story.recent(2 * RECENT_POSTS)
        for blow in act.blows
        if blow.target is person and not blow.closed and not act.doubts and act.kind is Kind.ATTACK and act.hit
    )
    return hp is not None and dealt >= hp


def _set_targets(story: Story, act: Act, targets: list[Person], *, sure: bool) -> None:
    act.blows = [Blow(target) for target in targets]
    story.aimed_at = story.states[act.actor].last_target = targets[0]
    if not sure:
        act.doubts.add(Doubt.TARGET)
    for target in targets:
        story.enlist(target)
        state = story.states[target]
        state.touched = True
        act.cover = max(act.cover, 5 * state.shielded + state.cover)
        if state.ac_unsure or (state.cover and story.place - state.cover_at > 3):
            act.doubts.add(Doubt.OUTCOME)
