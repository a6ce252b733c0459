"""Dice of damage and healing, and the amounts and hits that the table calls afterwards."""

from functools import partial
from itertools import combinations

from domain.events import Cost, Doubt, Harm, HealingDone, HpClouded, Kind, TempHpGranted
from parser.dnd import writing
from parser.dnd.acts import actor_of, aim, declare, senses_in
from parser.dnd.d20 import take_act
from parser.dnd.says import Marker, Say
from parser.dnd.sheets import damage_types
from parser.dnd.story import Act, Blow, Story, Stretch
from parser.roster import Person

SPELLS = {"halves", "negates", "unerring"}


def read_dice(story: Story, window: Stretch, marker: Marker, after: Stretch) -> Person | None:
    """Any roll but a d20. `after` is the few words that follow it."""
    say, own = window.say, senses_in(window, after)
    actor, _ = actor_of(story, say, window.span)
    if not actor or (
        not story.acts and not senses_in(window, *story.lead) & {*SPELLS, "healing", "temporary", "damage"}
    ):
        return actor
    attack = next(
        (
            act
            for act in reversed(story.recent(3))
            if act.d20s and act.kind is Kind.ATTACK and (act.actor is actor or (say.by_gm and act.say.post is say.post))
        ),
        None,
    )
    waiting = [act for act in story.recent(3) if act.actor is actor and act.awaits_roll]
    fresh = attack is not None and not attack.damage
    senses = own if own & {"damage", "healing", "temporary", *SPELLS} or fresh else own | senses_in(*story.lead[-3:])
    if "temporary" in own or ("temporary" in senses and not fresh) or say.marked("temp", after.span):
        target = _patient(story, window, actor, senses)
        story.states[target].temp_granted_at = story.place
        story.tell(TempHpGranted(**story.source(say, actor), subject=target.name, amount=marker.value))
    elif "healing" in own or (
        not fresh
        and "damage" not in own
        and ("healing" in senses or [act.kind for act in waiting] == [Kind.HEAL])
        and not any(act.kind is Kind.HEAL and act.damage for act in story.recent(0))
    ):
        _heal(story, window, marker, actor, senses)
    elif attack and "boost" in own and "damage" not in own and attack.total is not None:
        attack.total += marker.value
        attack.totals = []
    elif (
        attack
        and (fresh or not (senses & SPELLS or any(act.kind is Kind.EFFECT for act in waiting)))
        and (fresh or attack.damage[-1][0].post is say.post or "extra-damage" in own)
    ):
        add_damage(story, attack, window, marker, after)
    elif (
        senses & {*SPELLS, "damage", "magic"}
        or waiting
        or damage_types(say.text, window.span)
        or any(one.say.marked("dc") for one in (window, *story.lead))
    ):
        _spell(story, window, marker, actor, senses | senses_in(*story.lead) & {*SPELLS, "magic"}, after)
    else:
        cloud(story, say, story.named(say) or list(story.fighters), marker.value)
    return actor


def add_damage(story: Story, act: Act, window: Stretch, marker: Marker, after: Stretch) -> None:
    say = window.say
    if not act.damage:
        story.tell_later(lambda: writing.damage(story, act))
    act.damage.append((say, marker))
    act.amount = (act.amount or 0) + marker.value
    act.senses |= senses_in(window, after) & {"critical", "extra-damage", "knocked-out", "style", "rage"}
    kinds = damage_types(say.text, range(window.span.start, after.span.stop))
    if kinds:
        act.damage_type = kinds[-1] if len(act.damage) == 1 or kinds[-1] == act.damage_type else "?"
    elif len(act.damage) > 1 or (marker.expression and len(marker.expression.terms) > 1):
        act.damage_type = "?"
    if say.post is not act.say.post or not marker.expression:
        act.senses.add("rolled-apart")


def _spell(story: Story, window: Stretch, marker: Marker, actor: Person, senses: set[str], after: Stretch) -> None:
    act = take_act(story, window, actor, (Kind.EFFECT, Kind.OTHER), Cost.MAIN, senses)
    act.doubts |= set() if act.labelled or act.senses & SPELLS else {Doubt.KIND}
    difficulties = [found.value for one in (window, *story.lead) for _, found in one.say.marked("dc")]
    act.against = act.against or next(iter(difficulties), None)
    if not act.blows:
        aim(story, act, window)
    add_damage(story, act, window, marker, after)


def _patient(story: Story, window: Stretch, actor: Person, senses: set[str]) -> Person:
    stretches = [window, *reversed(story.lead), *(Stretch(say, range(len(say.text.words))) for say in story.post_says)]
    for stretch in stretches if "self" not in senses else ():
        friends = [
            one
            for one in story.named(stretch.say, stretch.span)
            if one is not actor and one not in story.enemies(actor)
        ]
        if friends:
            return friends[-1]
    return actor


def _heal(story: Story, window: Stretch, marker: Marker, actor: Person, senses: set[str]) -> None:
    cost = Cost.BONUS if "bonus-deed" in senses else Cost.MAIN if "magic" in senses else Cost.FREE
    act = take_act(story, window, actor, (Kind.HEAL,), cost, senses)
    target = _patient(
        story,
        Stretch(act.say, range(len(act.say.text.words))) if act.say is not window.say else window,
        actor,
        act.senses,
    )
    act.damage.append((window.say, marker))
    act.amount, act.blows = marker.value, [Blow(target, closed=True)]
    story.fighters[target] = None
    story.states[target].touched, story.states[target].out = True, False
    story.aimed_at = target
    guessed = target is actor and not (act.senses | senses_in(*story.lead)) & {"self", "me"} and "magic" in act.senses
    if guessed:
        cloud(story, window.say, [one for one in story.fighters if not one.creature], marker.value)
    story.tell(
        HealingDone(
            **story.source(window.say, actor),
            target=target.name,
            amount=marker.value,
            action=act.id,
            doubts=(Doubt.TARGET,) if guessed else (),
        )
    )


def read_stated_healing(story: Story, say: Say, at: int, value: int) -> None:
    """Healing with no dice, such as Lay on Hands. A later total says whether it was read rightly."""
    sentence = Stretch(say, say.text.sentence(at))
    target = (
        _patient(story, sentence, say.person, senses_in(sentence))
        if say.person
        else next(iter(story.named(say, sentence.span)), None)
    )
    if target and target in story.fighters and story.acts:
        story.states[target].touched = True
        story.tell(HealingDone(**story.source(say), target=target.name, amount=value, doubts=(Doubt.LINK,)))


def cloud(story: Story, say: Say, people: list[Person], by: int) -> None:
    for person in people:
        if person in story.fighters and story.acts:
            story.tell(HpClouded(**story.source(say), subject=person.name, by=by))


def read_call(story: Story, say: Say, at: int, *, hit: bool) -> None:
    """A hit or a miss is called: of the roll just before it, or of the one recent attack that the words fit."""
    text, sentence = say.text, say.text.sentence(at)
    attacks = [act for act in story.recent(3) if act.kind is Kind.ATTACK and act.d20s]
    in_line = [
        act for act in attacks if any(marker in act.d20s and place < at for place, marker in say.markers.items())
    ]
    pool = (
        in_line
        or [act for act in attacks if act.say.post is say.post]
        or [act for act in attacks if not any(blow.closed for blow in act.blows)]
    )
    subject = [
        one
        for found in story.mentions(say, range(at - 2, at))
        if found.end == at and text.word(found.at - 1).pause
        for one in found.people
    ]
    if subject and not in_line:
        pool = [act for act in attacks if act.actor in subject]
    is_of_own_dice = bool(pool) and pool[-1].say.post is say.post
    named = story.named(say, text.clause(at)) or story.named(say, sentence)
    numbers = {text.words[place].number for place in sentence}
    fitting = (
        [act for act in pool if act.total in numbers - {None}]
        or [act for act in pool if act.actor in named]
        or [act for act in pool if set(act.targets) & set(named)]
    )
    fitting = (
        in_line[-1:]
        if in_line and not text.within(text.clause(at), "both", "everyone")
        else fitting or ([] if named and say.by_gm and pool and pool[0].say.post is not say.post else pool)
    )
    quotes_total = any(act.total in numbers - {None} for act in fitting)
    if say.by_gm and not is_of_own_dice and not quotes_total:
        tells_other_blows = numbers - {None, *(act.amount for act in fitting)} and text.within(
            range(sentence.start, at), "strike", "weapon"
        )
        fitting = (
            []
            if tells_other_blows or story.voice in named[:1]
            else [act for act in fitting if act.place > story.gm_place]
        )
    uncalled = [act for act in fitting if act.called is None]
    if text.within(text.clause(at), "both", "everyone"):
        chosen = (uncalled or fitting)[-2:] if text.within(text.clause(at), "both") else uncalled
    else:
        chosen = uncalled or fitting[-1:] * (say.by_gm and quotes_total)
        just_rolled = say.is_command or (
            say in story.post_says and chosen and all(act.say.post is say.post for act in chosen) and len(chosen) == 1
        )
        if len(chosen) > 1 and not just_rolled:
            agreeing = [act for act in chosen if writing.computed_hit(act) in (hit, None)]
            for act in chosen if not agreeing else ():
                act.doubts.add(Doubt.OUTCOME)
            return
    for act in chosen:
        act.called, act.call_say = hit, say
        act.call_doubted = (
            text.within(range(len(text.words)), "cover", "cover-2", "cover-5", "shield-spell", "boost", "reaction")
            and not act.cover
        )
        story.tell_later(partial(writing.call, story, act, say))


def open_blows(story: Story, targets: list[Person]) -> list[tuple[Act, Blow]]:
    pairs = [(act, blow) for act in story.recent() if act.kind in (Kind.ATTACK, Kind.EFFECT) for blow in act.blows]
    return [(act, blow) for act, blow in pairs if not targets or blow.target in targets or Doubt.TARGET in act.doubts]


def is_retold(story: Story, value: int, targets: list[Person], *, as_damage: bool = False) -> bool:
    """The number is one that the recent rolls already gave, alone or summed."""
    amounts = [blow.final or act.amount or 0 for act, blow in open_blows(story, targets)][-6:]
    sums = {sum(some) for size in range(1, len(amounts) + 1) for some in combinations(amounts, size)}
    rolled = {
        number
        for act in story.recent()
        for number in (
            act.total,
            act.natural,
            act.amount,
            act.against,
            *act.totals,
            *(marker.value for _, marker in act.damage),
        )
    }
    return value in sums or (value in rolled and not as_damage)


def read_amount(story: Story, say: Say, at: int, value: int, *, plain: bool) -> None:
    """Damage given in words. It prices a rolled blow, or is a blow of its own. One that is not `plain` only prices."""
    text = say.text
    sentence = text.sentence(at)
    before = [
        one
        for found in story.mentions(say, range(sentence.start, at))
        for one in found.people
        if one is not story.voice or not say.by_gm or text.means(at - 1, "takes")
    ]
    before = [] if text.within(range(at - 2, at), "deals") and text.word(at - 1).text != "for" else before
    targets = story.standing(story.named(say, range(at, text.clause(at).stop))) or before[-1:]
    pairs = [(act, blow) for act, blow in open_blows(story, targets) if not blow.closed]
    if _prices(story, say, pairs, value, plain=plain, targets=targets) or (
        is_retold(story, value, targets, as_damage=plain) and not _is_new_blow(story, say, at)
    ):
        return
    target = next(iter(targets), None) or (story.aimed_at if say.by_gm else None)
    if plain and target and (say.by_gm or target is say.person):
        story.fighters[target] = None
        story.states[target].touched = True
        unsure = not targets or story.states[target].raging or text.within(sentence, "halved", "save", "if", "modal")
        story.tell(Harm(**story.source(say), target=target.name, amount=value, span=(0, value) if unsure else None))
        cloud(story, say, [] if targets else [one for one in story.fighters if one is not target], value)
    else:
        cloud(
            story,
            say,
            targets or story.named(say) or (story.enemies(say.person) if say.person else list(story.fighters)),
            value,
        )


def _is_new_blow(story: Story, say: Say, at: int) -> bool:
    """The GM tells a creature's attack with no dice, so a like amount is chance."""
    rolled_here = any(one.marked("roll") for one in story.post_says)
    victims = story.named(say, say.text.sentence(at)) or [story.aimed_at]
    return (
        say.by_gm
        and not rolled_here
        and not any(blow.target in victims and not blow.closed for _, blow in open_blows(story, []))
    )


def _prices(
    story: Story, say: Say, pairs: list[tuple[Act, Blow]], value: int, *, plain: bool, targets: list[Person]
) -> bool:
    exact = [(act, blow) for act, blow in pairs if act.amount == value and blow.final in (None, value)]
    scaled = [
        (act, blow)
        for act, blow in pairs
        if (whole := act.amount or blow.final) and value in (whole // 2, whole * 2) and writing.hit(act) is not False
    ]
    landed = [pair for pair in exact if writing.hit(pair[0]) is not False]
    unpriced = [
        (act, blow)
        for act, blow in pairs
        if blow.final is None and (targets or act.say.post is say.post or act.actor is say.person)
    ]
    may_scale = any(
        one.text.any("halved", "save", "success", "rage", "lessens") for one in story.post_says
    ) or not is_retold(story, value, targets)
    is_own_last = bool(unpriced) and unpriced[-1][0] is story.acts[-1] and story.acts[-1].actor is say.person
    lone = (
        unpriced[-1:]
        if plain and (len(unpriced) == 1 or is_own_last) and not is_retold(story, value, targets, as_damage=True)
        else []
    )
    lone = (
        lone
        or [pair for pair in unpriced if plain and pair[0].amount is None and writing.hit(pair[0]) is not False][:1]
    )
    chosen = (
        landed
        or (scaled if may_scale else [])
        or (exact[-1:] if plain and (len(pairs) == 1 or (exact and exact[-1] == pairs[-1] and bool(targets))) else [])
        or lone
    )
    if not chosen or (not targets and say.by_gm and _is_new_blow(story, say, 0) and story.aimed_at):
        return False
    act, blow = next((pair for pair in chosen if pair[1].final is None), chosen[-1])
    if targets:
        blow.target = blow.target if blow.target in targets else targets[0]
        act.doubts.discard(Doubt.TARGET)
    told_as_taken = plain and bool(targets) and say.text.any("takes")
    if value != act.amount or told_as_taken or writing.hit(act) is not True:
        blow.was_scaled = (act, blow) in scaled
        if blow.final_say is not say:
            story.tell_later(lambda: writing.priced(story, act, blow, say))
        blow.final, blow.final_say, blow.unsure, blow.raw_was_told = value, say, False, told_as_taken
    return True


def read_unrolled_attack(story: Story, say: Say, at: int, total: int) -> None:
    """«Бандит рубит Прохора: 18, попал»: the GM gives a total with no dice."""
    window = Stretch(say, range(say.text.sentence(at).start, at))
    actor, sure = actor_of(story, say, window.span)
    if actor:
        act = declare(
            story, say, actor, Kind.ATTACK, Cost.REACTION if window.has("opportunity") else Cost.MAIN, senses_in(window)
        )
        marker = say.markers[at] = Marker("told", total)
        act.total, act.d20s = total, [marker]
        act.doubts |= set() if sure else {Doubt.ACTOR}
        aim(story, act, window)
