"""Damage given in words: it prices a rolled blow, retells one, or is a blow of its own."""

from itertools import combinations

from domain.events import Cost, Doubt, Harm, Kind
from parser.dnd.acts.act import Act, Blow
from parser.dnd.acts.aiming import aim
from parser.dnd.acts.declaring import actor_of, declare, senses_in
from parser.dnd.cast.sheets import damage_types
from parser.dnd.events import harms
from parser.dnd.lines.says import Marker, Say, Stretch
from parser.dnd.story import Story
from parser.roster import Person

_DEALS = ("hit-call", "deals")
_SCALES = ("halved", "save", "success", "rage", "lessens")


def open_blows(story: Story, targets: list[Person]) -> list[tuple[Act, Blow]]:
    pairs = [(act, blow) for act in story.recent() if act.kind in (Kind.ATTACK, Kind.EFFECT) for blow in act.blows]
    return [(act, blow) for act, blow in pairs if not targets or blow.target in targets or Doubt.TARGET in act.doubts]


def is_retold(story: Story, value: int, targets: list[Person], *, as_damage: bool = False) -> bool:
    """The number is one that the recent rolls already gave, alone or summed."""
    amounts = [blow.final or act.amount or 0 for act, blow in open_blows(story, targets)][-6:]
    sums = {sum(some) for size in range(1, len(amounts) + 1) for some in combinations(amounts, size)}
    rolled = {number for act in story.recent() for number in (act.total, act.natural, act.amount, act.against)}
    rolled.update(number for act in story.recent() for number in (*act.totals, *(one.value for _, one in act.damage)))
    return value in sums or (value in rolled and not as_damage)


def read_amount(story: Story, say: Say, at: int, value: int, *, plain: bool) -> None:
    """Damage given in words. It prices a rolled blow, or is a blow of its own. One that is not `plain` only prices."""
    text, targets = say.text, _victims(story, say, at)
    pairs = [(act, blow) for act, blow in open_blows(story, targets) if not blow.closed]
    for act, _ in pairs:
        if act.damage_types == [""] and act.amount == value:
            act.damage_types = damage_types(text, range(at + 1, at + 2)) or [""]
    if chosen := _priced_blow(story, say, pairs, value, targets, plain=plain):
        _price(story, say, *chosen, value, targets, as_taken=plain and bool(targets) and "takes" in text)
        return
    if is_retold(story, value, targets, as_damage=plain) and not _is_new_blow(story, say, at):
        return
    target = next(iter(targets), None) or (story.aimed_at if say.by_gm else None)
    if plain and target and (say.by_gm or target is say.person):
        story.enlist(target)
        state = story.states[target]
        state.touched = True
        unsure = not targets or state.raging or text.within(text.sentence(at), "halved", "save", "if", "intends")
        story.tell(Harm(**story.source(say), target=target.name, amount=value, span=(0, value) if unsure else None))
        story.cloud(say, [] if targets else [one for one in story.present if one is not target], value)
    else:
        anyone = story.enemies(say.person) if say.person else list(story.present)
        story.cloud(say, targets or story.named(say) or anyone, value)


def _victims(story: Story, say: Say, at: int) -> list[Person]:
    """Those named after the number, or else the last one before it, unless that is who dealt it."""
    text = say.text
    if after := story.standing(story.named(say, range(at, text.clause(at).stop))):
        return after
    before = [one for found in story.mentions(say, range(text.sentence(at).start, at)) for one in found.people]
    before = [one for one in before if one is not story.voice or not say.by_gm or text.means(at - 1, "takes")]
    names_striker = text.within(range(at - 2, at), "deals") or any(
        text.within(range(found.end, at if text.words[found.end - 1].text.endswith("'s") else found.end + 1), *_DEALS)
        for found in story.mentions(say, text.clause(at))
    )
    if before and not names_striker:
        return before[-1:]
    is_own = text.within(range(at - 2, at), "receives") and (
        not text.words[at - 1].text.isascii() or text.means(at - 2, "me")
    )
    return [say.person] if say.person and is_own else []


def sums_up(story: Story, say: Say, at: int) -> bool:
    """A blow of several dice, some of them halved, is totted up after them. Returns whether this was such a sum."""
    act, value = story.acts[-1] if story.acts else None, say.text.words[at].number or 0
    if not act or len(act.blows) != 1 or len(act.damage) < 2 or act.damage[-1][0] is not say:
        return False
    blow, whole = act.blows[0], act.amount or 0
    if not whole // 2 <= value < whole or say.text.word(at + 1).text == "/" or not act.hit:
        return False
    _settle(story, say, act, blow, value)
    blow.was_scaled = True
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


def _priced_blow(
    story: Story, say: Say, pairs: list[tuple[Act, Blow]], value: int, targets: list[Person], *, plain: bool
) -> tuple[Act, Blow] | None:
    """The blow that rolled this much, or twice or half of it, or else the one that waits for a figure."""
    possible = [(act, blow) for act, blow in pairs if act.hit is not False]
    fitting = [(act, blow) for act, blow in possible if act.amount == value and blow.final in (None, value)]
    if not fitting and (any(one.text.any(*_SCALES) for one in story.post_says) or not is_retold(story, value, targets)):
        fitting = [pair for pair in possible if _is_scaled(*pair, value)]
    if not fitting and plain:
        is_last_meant = len(pairs) == 1 or bool(targets)
        fitting = [(act, blow) for act, blow in pairs[-1:] if is_last_meant and act.amount == value]
        fitting = fitting or _unpriced_blow(story, say, pairs, value, targets)
    if not fitting or (not targets and story.aimed_at and _is_new_blow(story, say, 0)):
        return None
    return next((pair for pair in fitting if pair[1].final is None), fitting[-1])


def _is_scaled(act: Act, blow: Blow, value: int) -> bool:
    whole = act.amount or blow.final
    return bool(whole and value in (whole // 2, whole * 2))


def _unpriced_blow(
    story: Story, say: Say, pairs: list[tuple[Act, Blow]], value: int, targets: list[Person]
) -> list[tuple[Act, Blow]]:
    unpriced = [
        (act, blow)
        for act, blow in pairs
        if blow.final is None and (targets or act.say.post is say.post or act.actor is say.person)
    ]
    is_own_last = bool(unpriced) and unpriced[-1][0] is story.acts[-1] and story.acts[-1].actor is say.person
    if (len(unpriced) == 1 or is_own_last) and not is_retold(story, value, targets, as_damage=True):
        return unpriced[-1:]
    return [(act, blow) for act, blow in unpriced if act.amount is None and act.hit is not False][:1]


def _price(story: Story, say: Say, act: Act, blow: Blow, value: int, targets: list[Person], *, as_taken: bool) -> None:
    is_scaled = _is_scaled(act, blow, value) and act.hit is not False
    if targets:
        blow.target = blow.target if blow.target in targets else targets[0]
        story.enlist(blow.target)
        act.doubts.discard(Doubt.TARGET)
    if value != act.amount or as_taken or not act.hit:
        _settle(story, say, act, blow, value)
        blow.was_scaled, blow.priced_after, blow.unsure, blow.raw_was_told = is_scaled, story.acts[-1], False, as_taken


def _settle(story: Story, say: Say, act: Act, blow: Blow, value: int) -> None:
    if blow.final_say is not say:
        story.tell_later(lambda: harms.priced(story, act, blow, say))
    blow.final, blow.final_say = value, say


def read_unrolled_attack(story: Story, say: Say, at: int, total: int) -> None:
    """The GM gives a creature's attack total with no dice."""
    window = Stretch(say, range(say.text.sentence(at).start, at))
    actor, sure = actor_of(story, say, window.span)
    if actor:
        act = declare(
            story, say, actor, Kind.ATTACK, Cost.REACTION if window.has("opportunity") else Cost.MAIN, senses_in(window)
        )
        say.mark(at, marker := Marker("told", total))
        act.total, act.d20s = total, [marker]
        act.doubts |= set() if sure else {Doubt.ACTOR}
        aim(story, act, window)
