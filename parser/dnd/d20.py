"""What a d20 is rolled for: an attack, a save, a contest, a check or initiative."""

from domain import dice
from domain.events import Condition, ConditionStated, Cost, DeathSaveRolled, Doubt, InitiativeRolled, Kind, Mark
from parser.dnd.acts import actor_of, aim, declare, label_of, senses_in
from parser.dnd.deeds import ARMED
from parser.dnd.says import Marker
from parser.dnd.story import Act, Story, Stretch
from parser.roster import Person

EDGES = {"advantage": Mark.ADVANTAGE, "disadvantage": Mark.DISADVANTAGE}
PURPOSES = {*ARMED, "save", "death-save", "medicine", "contest", "grapple", "shove", "skill", "initiative", "escape"}
_COVERS = {"cover-2": 2, "cover-5": 5}


def read_d20(story: Story, window: Stretch, marker: Marker) -> tuple[Person | None, Act | None]:
    """Who rolls it, and the act that it belongs to."""
    say, own = window.say, senses_in(window)
    actor, sure = actor_of(story, say, window.span)
    senses = own if own & PURPOSES or not story.lead else own | senses_in(story.lead[-1])
    if not own & PURPOSES and story.last_d20 and story.last_d20[0] is say and "save" in story.last_d20[1]:
        senses = own | story.last_d20[1]
    story.last_d20 = (say, senses)
    last = (
        story.acts[-1]
        if story.acts and story.acts[-1].actor is actor and story.place - story.acts[-1].place <= 2
        else None
    )
    last = next((act for act in reversed(story.recent(2)) if act.actor is actor and act.d20s), last)
    named = story.named(say, window.span)
    if "initiative" in senses or (not story.acts and not senses & PURPOSES and not _damage_follows(story)):
        for person in named or [one for one in [say.person] if one]:
            story.fighters[person] = None
            story.tell(InitiativeRolled(**story.source(say, person), total=marker.value))
        return (named or [say.person])[0], None
    if say.by_gm and named and not own & {*ARMED} and senses & {"save", "death-save", "contest", "skill", "unsteady"}:
        actor = named[-1]
    if not actor:
        return None, None
    if "death-save" in senses or (story.states[actor].out and not actor.creature and not senses & PURPOSES):
        state = story.states[actor]
        state.turn = None if state.saved_at < story.gm_place else state.turn
        again = state.turn is not None and story.place - state.saved_at <= 1
        story.begin_turn(actor, say)
        state.saved_at, state.saves = story.place, state.saves + 1
        excused = (Doubt.LINK,) if senses & {"reroll-feature", "round", "was", *EDGES} or say.by_gm else ()
        natural = dice.natural(marker.roll) if marker.roll else None
        story.tell(
            DeathSaveRolled(
                **story.source(say, actor), total=marker.value, natural=natural, again=again, doubts=excused
            )
        )
        return actor, None
    if last and last.d20s and "save" not in senses and _is_second_die(last, window, own):
        _add_die(last, marker, own)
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
    act = _attack(story, window, marker, actor, last)
    act.doubts |= set() if sure else {Doubt.ACTOR}
    return actor, act


def _damage_follows(story: Story) -> bool:
    return any(not marker.is_d20 for say in story.post_says for _, marker in say.marked("roll")) or bool(story.round)


def _is_second_die(last: Act, window: Stretch, own: set[str]) -> bool:
    if "reroll-feature" in own and not own & {"bonus", "opportunity"} and (not last.damage or "reroll" in own):
        return True
    is_bare = not own & {"to-hit", "bonus", "offhand", "surge", "ordinal-2", "multi"} and len(window.span) <= 5
    return (
        len(last.totals) < 2
        and len(last.d20s) == 1
        and not last.damage
        and is_bare
        and bool(own & {*EDGES} or last.marks & {*EDGES.values()})
    )


def _add_die(act: Act, marker: Marker, senses: set[str]) -> None:
    act.marks.update(mark for sense, mark in EDGES.items() if sense in senses)
    earlier = (act.total, act.natural)
    act.d20s.append(marker)
    total, natural = _reading(marker)
    if not act.marks & {*EDGES.values()} or "reroll-feature" in senses:
        act.total, act.natural, act.totals, act.called, act.call_say = total, natural, [], None, None
        return
    act.totals += [marker.value] if act.totals else []
    better = marker.value > act.d20s[0].value
    act.total, act.natural = (total, natural) if better != (Mark.DISADVANTAGE in act.marks) else earlier


def _reading(marker: Marker) -> tuple[int | None, int | None]:
    """The total and the natural die. A bare d20 lacks its modifier, and two dice summed are no total at all."""
    expression, roll = marker.expression, marker.roll
    assert roll
    if expression and expression.terms[0].kept > 1:
        return marker.kept and marker.value, marker.kept
    is_whole = not expression or bool(expression.flats) or marker.added
    return marker.value if is_whole else None, dice.natural(roll)


def _open_act(story: Story, actor: Person, kinds: tuple[Kind, ...], cost: Cost | None) -> Act | None:
    """An act that was declared in words, and has waited for this roll."""
    waiting = [act for act in story.recent(2) if act.actor is actor and act.awaits_roll and cost in (None, act.cost)]
    act = next((one for one in waiting if one.kind in kinds), None) or next(
        (one for one in waiting if cost and one.kind is Kind.OTHER), None
    )
    if act:
        act.awaits_roll, act.kind = False, kinds[0]
    return act


def take_act(
    story: Story, window: Stretch, actor: Person, kinds: tuple[Kind, ...], cost: Cost, senses: set[str]
) -> Act:
    label = Cost.BONUS if window.has("bonus-deed") and kinds[0] is Kind.HEAL else label_of(senses_in(window))
    if act := _open_act(story, actor, kinds, label):
        act.senses |= senses
        return act
    return declare(story, window.say, actor, kinds[0], label or cost, senses)


def _check(story: Story, window: Stretch, marker: Marker, actor: Person, senses: set[str]) -> Act | None:
    if "medicine" not in senses and not label_of(senses):
        return None
    act = take_act(story, window, actor, (Kind.FIRST_AID if "medicine" in senses else Kind.OTHER,), Cost.MAIN, senses)
    act.d20s, act.total = [marker], _reading(marker)[0]
    return act


def _contest(story: Story, window: Stretch, marker: Marker, actor: Person, senses: set[str]) -> Act | None:
    for act in reversed(story.recent(3)):
        if act.kind in (Kind.GRAPPLE, Kind.ESCAPE) and act.against is None and act.d20s and act.actor is not actor:
            act.against = _reading(marker)[0]
            return None
    senses = senses | senses_in(*story.lead[-2:])
    escapes = "escape" in senses and story.states[actor].held
    if not escapes and not senses & {"grapple", "shove"}:
        return None
    act = take_act(story, window, actor, (Kind.ESCAPE if escapes else Kind.GRAPPLE, Kind.ATTACK), Cost.MAIN, senses)
    act.d20s, act.total = [marker], _reading(marker)[0]
    act.marks |= {Mark.PUSHES} if "shove" in senses and "grapple" not in senses_in(window) and not escapes else set()
    if not escapes:
        aim(story, act, window)
        for target in act.targets:
            story.states[target].held |= Mark.PUSHES not in act.marks
    return act


def _save(story: Story, window: Stretch, marker: Marker, people: list[Person]) -> None:
    total = _reading(marker)[0]
    for act in reversed(story.recent()):
        open_blows = [
            blow
            for blow in act.blows
            if blow.saved is None and act.kind is Kind.EFFECT and "unerring" not in act.senses
        ]
        for blow in [one for one in open_blows if one.target in people][:1]:
            blow.saved = None if total is None or act.against is None else total >= act.against
            return


def _attack(story: Story, window: Stretch, marker: Marker, actor: Person, last: Act | None) -> Act:
    own, state = senses_in(window), story.states[actor]
    lead = senses_in(*story.lead)
    near = own | (senses_in(story.lead[-1]) if story.lead else set())
    repeats = (
        last
        if last and "reroll" in near and last.kind is Kind.ATTACK and not near & {"surge", "multi", "bonus"}
        else None
    )
    if repeats and ("reroll-feature" in lead or lead & {*EDGES}):
        _add_die(repeats, marker, own | {"reroll-feature"})
        return repeats
    if "my-turn" in own and not state.unfinished:
        state.turn = None
    weapon = (
        own
        if own & {*ARMED} - {"to-hit", "strike"}
        else lead
        if lead & {*ARMED} - {"to-hit", "strike"}
        else last.senses
        if last
        else own
    )
    senses = own | {
        sense
        for sense in weapon
        if sense.startswith(("type-", "range-"))
        or sense
        in (
            "magic",
            "ranged",
            "unarmed",
            "light",
            "heavy-weapon",
            "long-reach",
            "shoot",
            "throw",
            "multi",
            "weapon",
            "streamlined",
        )
    }
    if story.under_water and not actor.creature:
        drags = bool(senses & {"heavy-weapon", "light"}) and not (senses | lead) & {"streamlined"}
        story.tell(
            ConditionStated(
                **story.source(story.under_water), subject=actor.name, condition=Condition.HINDERED, holds=drags
            )
        )
    act = take_act(story, window, actor, (Kind.ATTACK,), _cost(story, actor, own, near, lead, senses), senses)
    if "readied" in near | act.senses and state.has_readied:
        act.cost = Cost.READIED
    act.repeats, act.d20s = repeats, [marker]
    act.total, act.natural = _reading(marker)
    _mark(act, marker, own, near)
    if not act.blows or story.named(window.say, window.span):
        aim(story, act, window)
    _note_ground(act, [window, *story.lead[-2:]])
    return act


def _cost(story: Story, actor: Person, own: set[str], near: set[str], lead: set[str], senses: set[str]) -> Cost:
    turn = story.states[actor].turn or []
    attacks = [act for act in turn if act.kind is Kind.ATTACK and act.d20s]
    if "opportunity" in own or ("opportunity" in near and "my-turn" not in near):
        return Cost.REACTION
    if "readied" in near and story.states[actor].has_readied:
        return Cost.READIED
    bonus = [act for act in attacks if act.cost is Cost.BONUS]
    if (
        bonus
        and "multi" in bonus[-1].senses | own
        and bonus[-1] is attacks[-1]
        and "bonus-weapon" in bonus[-1].senses | own
    ):
        return Cost.FREE  # a flurry is two blows for one bonus action
    if "offhand" in own or "bonus-weapon" in own or ("bonus-weapon" in lead and attacks):
        senses |= lead & {"bonus-weapon", "multi"}
        return Cost.BONUS
    return Cost.FREE if attacks and "magic" in senses and "multi" in senses | attacks[-1].senses else Cost.MAIN


def _mark(act: Act, marker: Marker, own: set[str], near: set[str]) -> None:
    senses, expression = act.senses, marker.expression
    named = {"opportunity": Mark.OPPORTUNITY, "offhand": Mark.OFFHAND, "magic": Mark.SPELL, "unarmed": Mark.UNARMED}
    act.marks.update(mark for sense, mark in named.items() if sense in senses)
    act.marks.update(mark for sense, mark in EDGES.items() if sense in own or (sense in near and not own & {*EDGES}))
    if "opportunity" in near and act.cost is Cost.REACTION:
        act.marks.add(Mark.OPPORTUNITY)
    if senses & {"weapon", "light", "heavy-weapon"}:
        act.marks.discard(Mark.UNARMED)
    if senses & {"bonus-weapon", "style", "multi"} and ("multi" not in senses or act.cost is not Cost.MAIN):
        act.marks.add(Mark.BY_ABILITY)
    if act.repeats:
        act.marks.add(Mark.REPEATS)
    if expression and marker.roll and act.total is not None:
        term, natural = expression.terms[0], act.natural
        if term.count == 1:
            act.totals = [act.total]
        elif natural is not None and len(marker.roll.faces) >= 2:
            act.totals = [act.total - natural + face for face in marker.roll.faces[:2]]


def _note_ground(act: Act, stretches: list[Stretch]) -> None:
    """Cover and range, as the attack's own words give them."""
    for stretch in stretches:
        text = stretch.say.text
        act.cover += next((bonus for sense, bonus in _COVERS.items() if stretch.has(sense) and not act.cover), 0)
        if stretch.has("cover", "boost") or (stretch.say.marked("ac", stretch.span) and stretch.has(*_COVERS)):
            act.doubts.add(Doubt.OUTCOME)
        if stretch.has("cover-total") and not stretch.has("me", "move", "mine"):
            act.marks.add(Mark.TOTAL_COVER)
            act.doubts |= set() if stretch is stretches[0] else {Doubt.AMOUNT}
        for at, marker in stretch.say.marked("feet", stretch.span):
            is_range = text.within(range(at - 3, at), "afar") or text.word(at + 1).text == "away"
            if is_range and act.distance is None and not any(one.has("move") for one in stretches):
                act.distance = marker.value
                stays = any(place in one.span for one in stretches for place in one.say.text.denied.get("move", ()))
                act.doubts |= (
                    set()
                    if stays or stretch is stretches[0] or act.senses & {"ranged", "shoot", "range-60"}
                    else {Doubt.AMOUNT}
                )
