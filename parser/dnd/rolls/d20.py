"""What a d20 is rolled for: an attack, a save, a contest, a check or initiative."""

from domain import dice
from domain.events import Condition, Cost, DeathSaveRolled, Doubt, InitiativeRolled, Kind, Mark
from parser.dnd.acts.act import Act
from parser.dnd.acts.aiming import aim
from parser.dnd.acts.declaring import actor_of, label_of, senses_in, take_act
from parser.dnd.acts.deeds import ARMED, WEAPONS
from parser.dnd.lines.says import Marker, Say, Stretch
from parser.dnd.rolls.attacks import EDGES, add_die, read_attack, reading
from parser.dnd.story import Story
from parser.dnd.table.conditions import lift
from parser.dnd.table.subjects import subjects
from parser.roster import Person

PURPOSES = {*ARMED, "save", "death-save", "medicine", "contest", "grapple", "shove", "skill", "initiative", "escape"}


def read_d20(story: Story, window: Stretch, marker: Marker) -> Person | None:
    """Returns who rolls it."""
    say, own = window.say, senses_in(window)
    actor, sure = actor_of(story, say, window.span)
    senses, named = _purpose(story, window, actor), story.named(say, window.span)
    story.owe_saves -= {actor}
    story.last_d20 = (say, senses)
    is_with_sheet = not own & PURPOSES and any(one.marked("ac") for one in story.post_says)
    is_unexplained = is_with_sheet or not senses & PURPOSES
    if "initiative" in senses or (not story.acts and is_unexplained and not _damage_follows(story)):
        return _initiative(story, window, marker)
    is_passive = senses & {"save", "death-save", "contest", "skill", "unsteady"}
    if say.by_gm and named and is_passive and not own & {*ARMED, "grabs", "grapple", "shove"}:
        actor = named[-1]
    if not actor:
        return None
    last = next((act for act in reversed(story.recent(2)) if act.actor is actor and act.d20s), None)
    is_armed = bool(own & {*ARMED})
    is_bare = not senses & PURPOSES or bool(marker.expression and not marker.expression.flats and not is_armed)
    if "death-save" in senses or (story.states[actor].out and not actor.creature and is_bare):
        _death_save(story, say, marker, actor, senses)
    elif last and "save" not in senses and _is_second_die(last, window, own):
        add_die(last, marker, own)
    elif senses & {"contest", "grapple", "shove", "escape"} and not own & {"weapon", "attack-spell"}:
        _contest(story, window, marker, actor, senses)
    elif senses & {"save", "unsteady"} and not own & {*WEAPONS, "attack-spell", "to-hit"}:
        _save(story, window, marker, named or [actor])
    elif senses & {"medicine", "skill"} and not is_armed:
        _check(story, window, marker, actor, senses)
    elif is_armed or "defence-roll" not in own:
        read_attack(story, window, marker, actor, last).doubts |= set() if sure else {Doubt.ACTOR}
    return actor


def _purpose(story: Story, window: Stretch, actor: Person | None) -> set[str]:
    """What its label says it is for, or else a save beside it, the words before, or the GM's call for a save."""
    say, own = window.say, senses_in(window)
    if own & PURPOSES:
        return own
    if story.last_d20 and story.last_d20[0] is say and "save" in story.last_d20[1]:
        return own | story.last_d20[1]
    later = [one for at, one in say.marked("roll") if at > window.span.stop]
    if later and not later[0].is_d20:
        return own  # damage shows an attack, whatever led to it
    senses = own | senses_in(*story.lead[-1:])
    is_owed = actor in story.owe_saves and actor and not story.states[actor].out
    return senses | {"save"} if is_owed and not senses & PURPOSES else senses


def _initiative(story: Story, window: Stretch, marker: Marker) -> Person | None:
    say = window.say
    mentioned = [one for found in story.mentions(say, window.span) if say.by_gm for one in found.people]
    people = story.named(say, window.span) or mentioned or list(filter(None, [say.person]))
    if not people and window.has("initiative"):  # a stat line names its creature a sentence or more before
        earlier = [one for one in subjects(story, say, window.span.start, whole_line=True) if one.creature]
        people = earlier or story.only_creature()
    for person in people:
        story.enlist(person)
        story.tell(InitiativeRolled(**story.source(say, person), total=marker.value))
    return next(iter(people), None)


def _death_save(story: Story, say: Say, marker: Marker, actor: Person, senses: set[str]) -> None:
    state = story.states[actor]
    state.turn = None if state.saved_at < story.gm_place else state.turn
    again = state.turn is not None and story.place - state.saved_at <= 1
    story.begin_turn(actor, say)
    state.saved_at, state.saves, state.out = story.place, state.saves + 1, marker.value < 20
    excused = (Doubt.LINK,) if senses & {"reroll-feature", "round", "was", *EDGES} or say.by_gm else ()
    source, natural = story.source(say, actor), dice.natural(marker.roll) if marker.roll else None
    story.tell(DeathSaveRolled(**source, total=marker.value, natural=natural, again=again, doubts=excused))


def _damage_follows(story: Story) -> bool:
    return any(not marker.is_d20 for say in story.post_says for _, marker in say.marked("roll")) or bool(story.round)


def _is_second_die(last: Act, window: Stretch, own: set[str]) -> bool:
    if "reroll-feature" in own and not own & {"bonus", "opportunity"} and (not last.damage or "reroll" in own):
        return True
    if "second-die" in own and not last.damage:
        return True
    is_bare = not own & {"to-hit", "bonus", "offhand", "surge", "ordinal-2", "multi"} and len(window.span) <= 5
    has_edge = bool(own & {*EDGES} or last.marks & {*EDGES.values()})
    return len(last.totals) < 2 and len(last.d20s) == 1 and not last.damage and is_bare and has_edge


def _check(story: Story, window: Stretch, marker: Marker, actor: Person, senses: set[str]) -> None:
    is_declared = any(act.say is window.say and act.kind is Kind.HELP for act in story.recent(0))
    if "medicine" in senses or (label_of(senses) and not is_declared):
        act = take_act(
            story, window, actor, (Kind.FIRST_AID if "medicine" in senses else Kind.OTHER,), Cost.MAIN, senses
        )
        act.d20s, act.total = [marker], reading(marker)[0]


def _contest(story: Story, window: Stretch, marker: Marker, actor: Person, senses: set[str]) -> None:
    for act in reversed(story.recent(3)):
        if act.kind in (Kind.GRAPPLE, Kind.ESCAPE) and act.against is None and act.d20s and act.actor is not actor:
            act.against = reading(marker)[0]
            story.states[actor].prone |= Mark.PUSHES in act.marks and (act.total or 0) > marker.value
            return
    senses = senses | senses_in(*story.lead[-2:])
    senses |= {"grapple"} if "grabs" in senses and "escape" not in senses else set()
    escapes = "escape" in senses and story.states[actor].held
    if not escapes and not senses & {"grapple", "shove"}:
        return
    act = take_act(story, window, actor, (Kind.ESCAPE if escapes else Kind.GRAPPLE, Kind.ATTACK), Cost.MAIN, senses)
    act.d20s, act.total = [marker], reading(marker)[0]
    if not escapes:
        act.marks |= {Mark.PUSHES} if "shove" in senses and not window.has("grapple") else set()
        aim(story, act, window)
        for target in act.targets:
            story.states[target].held |= Mark.PUSHES not in act.marks


def _save(story: Story, window: Stretch, marker: Marker, people: list[Person]) -> None:
    total = reading(marker)[0]
    for person in people:
        if story.states[person].hindered_at not in (None, story.place):
            lift(story, window.say, person, Condition.HINDERED)  # it may have been shaken off
    effects = [act for act in reversed(story.recent()) if act.kind is Kind.EFFECT and "unerring" not in act.senses]
    for act, blow in [(one, blow) for one in effects for blow in one.blows]:
        if blow.saved is None and blow.target in people:
            blow.saved = None if total is None or act.against is None else total >= act.against
            return
