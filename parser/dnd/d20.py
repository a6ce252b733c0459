"""What a d20 is rolled for: an attack, a save, a contest, a check or initiative."""

from domain import dice
from domain.events import Condition, Cost, DeathSaveRolled, Doubt, InitiativeRolled, Kind, Mark
from parser.dnd.acts import actor_of, label_of, senses_in, take_act
from parser.dnd.aiming import aim
from parser.dnd.attacks import EDGES, add_die, read_attack, reading
from parser.dnd.conditions import lift
from parser.dnd.deeds import ARMED
from parser.dnd.says import Marker
from parser.dnd.story import Act, Story, Stretch
from parser.roster import Person

PURPOSES = {*ARMED, "save", "death-save", "medicine", "contest", "grapple", "shove", "skill", "initiative", "escape"}


def read_d20(story: Story, window: Stretch, marker: Marker) -> tuple[Person | None, Act | None]:
    """Who rolls it, and the act that it belongs to."""
    say, own = window.say, senses_in(window)
    actor, sure = actor_of(story, say, window.span)
    later = [one for at, one in say.marked("roll") if at > window.span.stop]
    has_damage = bool(later) and not later[0].is_d20 and not say.is_command  # which shows an attack, whatever led to it
    senses = own if own & PURPOSES or has_damage or not story.lead else own | senses_in(story.lead[-1])
    if not own & PURPOSES and story.last_d20 and story.last_d20[0] is say and "save" in story.last_d20[1]:
        senses = own | story.last_d20[1]
    if actor and actor in story.owe_saves and not senses & PURPOSES and not has_damage and not story.states[actor].out:
        senses = senses | {"save"}
    story.owe_saves -= {actor}
    story.last_d20 = (say, senses)
    last = (
        story.acts[-1]
        if story.acts and story.acts[-1].actor is actor and story.place - story.acts[-1].place <= 2
        else None
    )
    last = next((act for act in reversed(story.recent(2)) if act.actor is actor and act.d20s), last)
    named = story.named(say, window.span)
    is_with_sheet = not own & PURPOSES and any(one.marked("ac") for one in story.post_says)
    is_unexplained = is_with_sheet or not senses & PURPOSES
    if "initiative" in senses or (not story.acts and is_unexplained and not _damage_follows(story)):
        named = named or [one for found in story.mentions(say, window.span) if say.by_gm for one in found.people]
        for person in named or list(filter(None, [say.person])):
            story.fighters[person] = None
            story.tell(InitiativeRolled(**story.source(say, person), total=marker.value))
        return named[0] if named else say.person, None
    if (
        say.by_gm
        and named
        and not own & {*ARMED, "grabs", "grapple", "shove"}
        and senses & {"save", "death-save", "contest", "skill", "unsteady"}
    ):
        actor = named[-1]
    if not actor:
        return None, None
    is_bare = bool(marker.expression and not marker.expression.flats) and not own & {*ARMED}
    if "death-save" in senses or (
        story.states[actor].out and not actor.creature and (is_bare or not senses & PURPOSES)
    ):
        state = story.states[actor]
        state.turn = None if state.saved_at < story.gm_place else state.turn
        again = state.turn is not None and story.place - state.saved_at <= 1
        story.begin_turn(actor, say)
        state.saved_at, state.saves, state.out = story.place, state.saves + 1, marker.value < 20
        excused = (Doubt.LINK,) if senses & {"reroll-feature", "round", "was", *EDGES} or say.by_gm else ()
        natural = dice.natural(marker.roll) if marker.roll else None
        story.tell(
            DeathSaveRolled(
                **story.source(say, actor), total=marker.value, natural=natural, again=again, doubts=excused
            )
        )
        return actor, None
    if last and last.d20s and "save" not in senses and _is_second_die(last, window, own):
        add_die(last, marker, own)
        return actor, last
    if senses & {"contest", "grapple", "shove", "escape"} and not (own & {"weapon", "attack-spell"}):
        return actor, _contest(story, window, marker, actor, senses)
    if senses & {"save", "unsteady"} and not own & {"weapon", "attack-spell", "to-hit", "light", "heavy-weapon"}:
        _save(story, window, marker, named or [actor])
        return actor, None
    if senses & {"medicine", "skill"} and not own & {*ARMED}:
        return actor, _check(story, window, marker, actor, senses)
    if "defence-roll" in own and not own & {*ARMED}:
        return actor, None
    act = read_attack(story, window, marker, actor, last)
    act.doubts |= set() if sure else {Doubt.ACTOR}
    return actor, act


def _damage_follows(story: Story) -> bool:
    return any(not marker.is_d20 for say in story.post_says for _, marker in say.marked("roll")) or bool(story.round)


def _is_second_die(last: Act, window: Stretch, own: set[str]) -> bool:
    if "reroll-feature" in own and not own & {"bonus", "opportunity"} and (not last.damage or "reroll" in own):
        return True
    if "second-die" in own and not last.damage:
        return True
    is_bare = not own & {"to-hit", "bonus", "offhand", "surge", "ordinal-2", "multi"} and len(window.span) <= 5
    return (
        len(last.totals) < 2
        and len(last.d20s) == 1
        and not last.damage
        and is_bare
        and bool(own & {*EDGES} or last.marks & {*EDGES.values()})
    )


def _check(story: Story, window: Stretch, marker: Marker, actor: Person, senses: set[str]) -> Act | None:
    is_declared = any(act.say is window.say and act.kind is Kind.HELP for act in story.recent(0))
    if "medicine" not in senses and (is_declared or not label_of(senses)):
        return None
    act = take_act(story, window, actor, (Kind.FIRST_AID if "medicine" in senses else Kind.OTHER,), Cost.MAIN, senses)
    act.d20s, act.total = [marker], reading(marker)[0]
    return act


def _contest(story: Story, window: Stretch, marker: Marker, actor: Person, senses: set[str]) -> Act | None:
    for act in reversed(story.recent(3)):
        if act.kind in (Kind.GRAPPLE, Kind.ESCAPE) and act.against is None and act.d20s and act.actor is not actor:
            act.against = reading(marker)[0]
            story.states[actor].prone |= Mark.PUSHES in act.marks and (act.total or 0) > marker.value
            return None
    senses = senses | senses_in(*story.lead[-2:])
    senses |= {"grapple"} if "grabs" in senses and "escape" not in senses else set()
    escapes = "escape" in senses and story.states[actor].held
    if not escapes and not senses & {"grapple", "shove"}:
        return None
    act = take_act(story, window, actor, (Kind.ESCAPE if escapes else Kind.GRAPPLE, Kind.ATTACK), Cost.MAIN, senses)
    act.d20s, act.total = [marker], reading(marker)[0]
    act.marks |= {Mark.PUSHES} if "shove" in senses and "grapple" not in senses_in(window) and not escapes else set()
    if not escapes:
        aim(story, act, window)
        for target in act.targets:
            story.states[target].held |= Mark.PUSHES not in act.marks
    return act


def _save(story: Story, window: Stretch, marker: Marker, people: list[Person]) -> None:
    total = reading(marker)[0]
    for person in people:
        if story.states[person].hindered_at not in (None, story.place):
            lift(story, window.say, person, Condition.HINDERED)  # it may have been shaken off
    for act in reversed(story.recent()):
        open_blows = [
            blow
            for blow in act.blows
            if blow.saved is None and act.kind is Kind.EFFECT and "unerring" not in act.senses
        ]
        for blow in [one for one in open_blows if one.target in people][:1]:
            blow.saved = None if total is None or act.against is None else total >= act.against
            return
