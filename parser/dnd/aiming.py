"""Whom an act is aimed at."""

from domain.events import Doubt, Kind
from parser import strangers
from parser.dnd import writing
from parser.dnd.story import RECENT_POSTS, Act, Blow, Story, Stretch
from parser.roster import Person

_HEDGES = ("if", "would")


def aim(story: Story, act: Act, window: Stretch) -> None:
    """The enemy named by the roll, else in the post, else the only one or the last one."""
    enemies, say = story.enemies(act.actor), window.say
    sentence = Stretch(say, say.text.sentence(window.span.start) if window.span else window.span)
    near = [window, sentence, *reversed(story.lead)]
    later = [Stretch(one, range(len(one.text.words))) for one in story.post_says if not one.by_gm]
    is_area = act.kind is Kind.EFFECT and ("halves" in act.senses or (say.by_gm and act.against is not None))
    for place, stretch in enumerate([*near, None, *later]):
        if stretch is None:
            named = [story.aimed_at] if story.aimed_at in enemies and story.aimed_at else []
        else:
            named = [
                one
                for one in story.named(stretch.say, stretch.span)
                if one is not act.actor and (one in enemies or one.creature != act.actor.creature)
            ]
        named = story.standing(named) or (named if len(named) == 1 and place < 2 else [])
        if is_area and stretch and stretch.has("everyone"):
            named = story.standing(enemies)
        if named:
            hedged = stretch is not None and stretch.has(*_HEDGES) and len(story.standing(enemies)) > 1
            _set_targets(story, act, named if is_area else named[:1], sure=not hedged and (is_area or len(named) == 1))
            return
    if not any(one.creature for one in enemies) and not act.actor.creature and not story.states[act.actor].last_target:
        beings = [(one.say.text, at) for one in near for at in one.span if strangers.is_object(one.say.text.words[at])]
        if beings and (len(enemies) != 1 or "beast" in beings[0][0].words[beings[0][1]].senses):
            enemies = [strangers.meet(story.roster, *beings[0])]
            story.forget_mentions()
    standing = story.standing(enemies) or enemies
    standing = [one for one in standing if not is_spent(story, one)] or standing
    by_ac = [one for one in standing for _, marker in say.marked("ac", sentence.span) if one.sheet.ac == marker.value]
    standing = by_ac if len(by_ac) == 1 else standing
    guesses = (story.last_player if say.by_gm else None, story.states[act.actor].last_target, *standing)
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
        if blow.target is person and not blow.closed and not act.doubts and act.kind is Kind.ATTACK and writing.hit(act)
    )
    return hp is not None and dealt >= hp


def _set_targets(story: Story, act: Act, targets: list[Person], *, sure: bool) -> None:
    act.blows = [Blow(target) for target in targets]
    story.aimed_at = story.states[act.actor].last_target = targets[0]
    if not sure:
        act.doubts.add(Doubt.TARGET)
    for target in targets:
        story.fighters[target] = None
        state = story.states[target]
        state.touched = True
        act.cover = max(act.cover, 5 * state.shielded + state.cover)
        if state.ac_unsure or (state.cover and story.place - state.cover_at > 3):
            act.doubts.add(Doubt.OUTCOME)
