"""An attack roll: its cost, its weapon and its second die."""

from domain import dice
from domain.events import Condition, ConditionStated, Cost, Doubt, Kind, Mark
from parser.dnd.acts.act import Act
from parser.dnd.acts.aiming import aim
from parser.dnd.acts.declaring import senses_in, take_act
from parser.dnd.acts.deeds import ARMED, WEAPONS
from parser.dnd.events.doubts import unknown_words
from parser.dnd.lines.says import Marker, Stretch
from parser.dnd.rolls.ground import cannot_see, note_ground, note_water
from parser.dnd.story import Story
from parser.dnd.table.conditions import lift
from parser.roster import Person

EDGES = {"advantage": Mark.ADVANTAGE, "disadvantage": Mark.DISADVANTAGE}
_OF_A_WEAPON = frozenset(
    {"magic", "ranged", "unarmed", "light", "heavy-weapon", "long-reach", "shoot", "throw", "multi", "weapon"}
    | {"streamlined"}
)


def read_attack(story: Story, window: Stretch, marker: Marker, actor: Person, last: Act | None) -> Act:
    own, state = senses_in(window), story.states[actor]
    lead = senses_in(*story.lead)
    near = own | (senses_in(story.lead[-1]) if story.lead else set())
    repeats = last if last and _is_rolled_again(story, last, window, marker, near) else None
    if repeats and lead & {"reroll-feature", *EDGES}:
        add_die(repeats, marker, own | {"reroll-feature"})
        return repeats
    if "my-turn" in own and not state.unfinished:
        state.turn = None
    senses = own | _weapon(own, lead, last)
    note_water(story, actor, senses, lead)
    is_blind = not actor.creature and cannot_see(story, window)
    if is_blind:
        story.tell(ConditionStated(**story.source(window.say), subject=actor.name, condition=Condition.HINDERED))
    act = take_act(story, window, actor, (Kind.ATTACK,), _cost(story, actor, own, near, lead, senses), senses)
    if is_blind:
        lift(story, window.say, actor, Condition.HINDERED)
    if "readied" in near | act.senses and state.has_readied:
        act.cost = Cost.READIED
    if actor in story.invited and "opportunity" not in near:
        act.doubts.add(Doubt.COST)
    story.invited.discard(actor)
    act.repeats, act.d20s, act.words = repeats, [marker], window
    act.senses |= {"to-hit"} if lead & {*ARMED, "shoot"} or act.cost is not Cost.MAIN else set()
    act.rolled_as = 1 + max(one.rolled_as for one in story.recent())
    _mark(story, act, own, near)
    _read_totals(act, marker)
    if not act.blows or story.named(window.say, window.span):
        aim(story, act, window)
    note_ground(act, [window, *story.lead[-2:]])
    return act


def _weapon(own: set[str], lead: set[str], last: Act | None) -> set[str]:
    """What the roll's label says of it, or else the words before, or else the attacker's last attack."""
    named = next((one for one in (own, lead) if one & {*ARMED} - {"to-hit", "strike"}), last.senses if last else own)
    return {sense for sense in named if sense in _OF_A_WEAPON or sense.startswith(("type-", "range-"))}


def _is_rolled_again(story: Story, last: Act, window: Stretch, marker: Marker, near: set[str]) -> bool:
    """It is said to be, or the very same roll follows a miss in a post of its own that declares nothing new."""
    if last.kind is not Kind.ATTACK or not last.d20s or near & {"surge", "multi", "bonus"}:
        return False
    if "reroll" in near:
        return "reroll-feature" in near or not (last.damage and last.hit)
    is_next = last.say.post is not window.say.post and last.place >= max(story.place - 1, story.gm_place)
    is_same = marker.expression == last.d20s[0].expression and window.say.quote == last.say.quote
    declares = senses_in(*story.lead) & {*ARMED, "shoot", "ordinal-2", *EDGES}
    is_only_attack = last.actor.sheet.attacks == 1 or story.states[last.actor].build.attacks(None) == 1
    is_retried = "again" in near and marker.expression == last.d20s[0].expression and not window.has(*ARMED)
    missed = not last.damage and last.hit is False
    return ((is_next and is_same) or is_retried) and is_only_attack and missed and not declares


def _cost(story: Story, actor: Person, own: set[str], near: set[str], lead: set[str], senses: set[str]) -> Cost:
    turn = story.states[actor].turn or []
    attacks = [act for act in turn if act.kind is Kind.ATTACK and act.d20s]
    if "opportunity" in own or ("opportunity" in near and "my-turn" not in near):
        return Cost.REACTION
    if actor in story.invited and not lead & {"move", "my-turn", "main", "round"}:
        return Cost.REACTION
    if "readied" in near and story.states[actor].has_readied:
        return Cost.READIED
    if attacks and attacks[-1].cost is Cost.BONUS and {"multi", "bonus-weapon"} <= attacks[-1].senses | own:
        return Cost.FREE  # a flurry is two blows for one bonus action
    if "offhand" in own or "bonus-weapon" in own or ("bonus-weapon" in lead and attacks):
        senses |= lead & {"bonus-weapon", "multi"}
        return Cost.BONUS
    return Cost.FREE if attacks and "magic" in senses and "multi" in senses | attacks[-1].senses else Cost.MAIN


def _mark(story: Story, act: Act, own: set[str], near: set[str]) -> None:
    senses = act.senses
    named = {"opportunity": Mark.OPPORTUNITY, "offhand": Mark.OFFHAND, "magic": Mark.SPELL, "unarmed": Mark.UNARMED}
    act.marks.update(mark for sense, mark in named.items() if sense in senses)
    act.marks.update(mark for sense, mark in EDGES.items() if sense in own or (sense in near and not own & {*EDGES}))
    if "opportunity" in near and act.cost is Cost.REACTION:
        act.marks.add(Mark.OPPORTUNITY)
    is_armed = senses & {*WEAPONS, "magic", "shoot", "ranged"}
    if is_armed or not ("unarmed" in own or (_strikes_unarmed(story.lead) and not unknown_words(story, act.words))):
        act.marks.discard(Mark.UNARMED)
    by_feature = senses & {"bonus-weapon", "style", "multi"} and ("multi" not in senses or act.cost is not Cost.MAIN)
    if by_feature or story.states[act.actor].in_form:
        act.marks.add(Mark.BY_ABILITY)
    if act.repeats:
        act.marks.add(Mark.REPEATS)


def _read_totals(act: Act, marker: Marker) -> None:
    act.total, act.natural = reading(marker)
    expression, faces = marker.expression, marker.roll.faces if marker.roll else ()
    if act.total is None and expression and expression.flats and len(faces) == 2 and act.marks & {*EDGES.values()}:
        act.natural = min(faces) if Mark.DISADVANTAGE in act.marks else max(faces)
        act.total = act.natural + expression.modifier
    if expression and act.total is not None:
        if expression.terms[0].count == 1:
            act.totals = [act.total]
        elif act.natural is not None and len(faces) >= 2:
            act.totals = [act.total - act.natural + face for face in faces[:2]]


def _strikes_unarmed(lead: list[Stretch]) -> bool:
    """A fist in the story may only be clenched or shaken."""
    return any(
        one.say.text.within(one.say.text.clause(at), "strike") or one.say.text.words[at].may_be("ablt")
        for one in lead
        for at in one.say.places(one.span, "unarmed")
    )


def add_die(act: Act, marker: Marker, senses: set[str]) -> None:
    act.marks.update(mark for sense, mark in EDGES.items() if sense in senses)
    earlier = (act.total, act.natural)
    act.d20s.append(marker)
    total, natural = reading(marker)
    if not act.marks & {*EDGES.values()} or "reroll-feature" in senses:
        act.total, act.natural, act.totals, act.called, act.call_say = total, natural, [], None, None
        return
    act.totals += [marker.value] if act.totals else []
    better = marker.value > act.d20s[0].value
    act.total, act.natural = (total, natural) if better != (Mark.DISADVANTAGE in act.marks) else earlier


def reading(marker: Marker) -> tuple[int | None, int | None]:
    """The total and the natural die. A bare d20 lacks its modifier, and two dice summed are no total at all."""
    expression, roll = marker.expression, marker.roll
    assert roll
    if expression and expression.terms[0].kept > 1:
        return marker.kept and marker.value, marker.kept
    is_whole = not expression or bool(expression.flats) or marker.added
    return marker.value if is_whole else None, dice.natural(roll)
