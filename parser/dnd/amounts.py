"""Damage given in words: it prices a rolled blow, retells one, or is a blow of its own."""

from itertools import combinations

from domain.events import Cost, Doubt, Harm, Kind
from parser.dnd import writing
from parser.dnd.acts import actor_of, declare, senses_in
from parser.dnd.aiming import aim
from parser.dnd.damage import cloud
from parser.dnd.says import Marker, Say
from parser.dnd.sheets import damage_types
from parser.dnd.story import Act, Blow, Story, Stretch
from parser.roster import Person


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
    strikers = [
        one
        for found in story.mentions(say, text.clause(at))
        if text.means(found.end, "hit-call", "deals")
        or (text.words[found.end - 1].text.endswith("'s") and text.within(range(found.end, at), "hit-call", "deals"))
        for one in found.people
    ]
    before = [] if strikers else before
    targets = story.standing(story.named(say, range(at, text.clause(at).stop))) or before[-1:]
    if say.person and not targets and text.within(range(at - 2, at), "receives"):
        targets = [say.person] if not text.words[at - 1].text.isascii() or text.means(at - 2, "me") else []
    pairs = [(act, blow) for act, blow in open_blows(story, targets) if not blow.closed]
    for act, _ in pairs:
        if act.damage_types == [""] and act.amount == value:
            act.damage_types = damage_types(text, range(at + 1, at + 2)) or [""]
    if _prices(story, say, pairs, value, plain=plain, targets=targets) or (
        is_retold(story, value, targets, as_damage=plain) and not _is_new_blow(story, say, at)
    ):
        return
    target = next(iter(targets), None) or (story.aimed_at if say.by_gm else None)
    if plain and target and (say.by_gm or target is say.person):
        story.fighters[target] = None
        story.states[target].touched = True
        unsure = not targets or story.states[target].raging or text.within(sentence, "halved", "save", "if", "intends")
        story.tell(Harm(**story.source(say), target=target.name, amount=value, span=(0, value) if unsure else None))
        cloud(story, say, [] if targets else [one for one in story.fighters if one is not target], value)
    else:
        cloud(
            story,
            say,
            targets or story.named(say) or (story.enemies(say.person) if say.person else list(story.fighters)),
            value,
        )


def sums_up(story: Story, say: Say, at: int) -> bool:
    """A blow of several dice, some of them halved, is totted up after them. Returns whether this was such a sum."""
    act, value = story.acts[-1] if story.acts else None, say.text.words[at].number or 0
    if not act or len(act.blows) != 1 or len(act.damage) < 2 or act.damage[-1][0] is not say:
        return False
    blow, whole = act.blows[0], act.amount or 0
    if not whole // 2 <= value < whole or say.text.word(at + 1).text == "/" or not writing.hit(act):
        return False
    if blow.final_say is not say:
        story.tell_later(lambda: writing.priced(story, act, blow, say))
    blow.final, blow.final_say, blow.was_scaled = value, say, True
    return True


def _is_new_blow(story: Story, say: Say, at: int) -> bool:
    """The GM tells a creature's attack with no dice, so a like amount is chance."""
    rolled_here = any(one.marked("roll") for one in story.post_says)
    victims = story.named(say, say.text.sentence(at)) or list(filter(None, [story.aimed_at]))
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
        blow.was_scaled, blow.priced_after = (act, blow) in scaled, story.acts[-1]
        if blow.final_say is not say:
            story.tell_later(lambda: writing.priced(story, act, blow, say))
        blow.final, blow.final_say, blow.unsure, blow.raw_was_told = value, say, False, told_as_taken
    return True


def read_unrolled_attack(story: Story, say: Say, at: int, total: int) -> None:
    """The GM gives a creature's attack total with no dice."""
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
