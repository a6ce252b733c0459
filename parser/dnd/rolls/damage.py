"""Any dice but a d20: what they are for, and which blow their damage belongs to."""

from itertools import dropwhile, takewhile

from domain.events import Cost, Doubt, Kind, TempHpGranted
from parser.dnd.acts.act import Act
from parser.dnd.acts.aiming import aim
from parser.dnd.acts.declaring import actor_of, senses_in, take_act
from parser.dnd.cast.sheets import damage_types
from parser.dnd.events import harms
from parser.dnd.lines.says import Marker, Say, Stretch
from parser.dnd.rolls.healing import patient_of, read_healing
from parser.dnd.story import Story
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
    if "lessens" in own and say.person:
        for blow in (blow for act in story.recent(2) for blow in act.blows if blow.target is actor):
            blow.unsure = True
        return actor
    attack = _attack_for(story, window, marker, actor)
    waiting = [act for act in story.recent(3) if act.actor is actor and act.awaits_roll]
    fresh = attack is not None and not attack.damage
    senses = own if own & {"damage", "healing", "temporary", *SPELLS} or fresh else own | senses_in(*story.lead[-3:])
    is_healing_due = "healing" in senses or [act.kind for act in waiting] == [Kind.HEAL]
    is_healing_due &= not any(act.kind is Kind.HEAL and act.damage for act in story.recent(0))
    has_dc = any(one.say.marked("dc") for one in (window, *story.lead))
    if "temporary" in senses or say.marked("temp", after.span):
        target = patient_of(story, window, actor, senses)
        story.enlist(target)
        story.states[target].temp_granted_at = story.place
        story.tell(TempHpGranted(**story.source(say, actor), subject=target.name, amount=marker.value))
    elif "healing" in own or (is_healing_due and not fresh and "damage" not in own):
        read_healing(story, window, marker, actor, senses)
    elif attack and "boost" in own and "damage" not in own and attack.total is not None:
        attack.total += marker.value
        attack.totals = []
    elif attack and (fresh or (_is_rider(attack, say, own) and not senses & SPELLS)):
        add_damage(story, attack, window, marker, after)
    elif senses & {*SPELLS, "damage", "magic"} or waiting or damage_types(say.text, window.span) or has_dc:
        _spell(story, window, marker, actor, senses | senses_in(*story.lead) & {*SPELLS, "magic"}, after)
    else:
        story.cloud(say, story.named(say) or list(story.present), marker.value)
    return actor


def _is_rider(attack: Act, say: Say, own: set[str]) -> bool:
    """More dice for a blow that has some, as of a smite or of poison."""
    earlier = attack.damage[-1][0]
    return earlier is say or (not say.marked("dc") and (earlier.post is say.post or "extra-damage" in own))


def _attack_for(story: Story, window: Stretch, marker: Marker, actor: Person) -> Act | None:
    """The latest attack. Where several are rolled before any damage, the dice go to each in turn, or to a hit."""
    say = window.say
    attacks = [
        act
        for act in story.recent(3)
        if act.d20s and act.kind is Kind.ATTACK and (act.actor is actor or (say.by_gm and act.say.post is say.post))
    ]
    if not attacks:
        return None
    attacks.sort(key=lambda act: act.rolled_as)
    last = attacks[-1]
    run = list(takewhile(lambda act: not act.damage and act.place == last.place, reversed(attacks)))[::-1]
    rolls = [one for line in story.post_says for _, one in line.marked("roll")]
    alike = takewhile(lambda one: _is_same_weapon(one, marker), dropwhile(lambda one: one is not marker, rolls))
    count, hits = len(list(alike)), [act for act in run if act.hit is not False and act.actor is actor]
    if window.has("critical") and (criticals := [act for act in run if act.natural == 20]):
        return criticals[0]
    has_own_line = sum(one in act.d20s for act in run for one in say.markers.values()) == 1
    if len(run) < 2 or has_own_line or window.has("offhand", "ordinal-2"):
        return last
    return run[0] if count >= len(run) else hits[-min(count, len(hits))] if hits else last


def _is_same_weapon(one: Marker, other: Marker) -> bool:
    """A critical hit changes only the count of the dice."""
    first, second = one.expression, other.expression
    if not first or not second:
        return first == second
    return (first.terms[0].sides, first.modifier) == (second.terms[0].sides, second.modifier)


def add_damage(story: Story, act: Act, window: Stretch, marker: Marker, after: Stretch) -> None:
    say = window.say
    if not act.damage:
        story.tell_later(lambda: harms.damage(story, act))
    act.damage.append((say, marker))
    act.amount = (act.amount or 0) + marker.value
    act.senses |= senses_in(window, after) & {"critical", "extra-damage", "knocked-out", "style", "rage"}
    start = window.span.start
    if act.damage[-2:-1] and start - 1 in say.markers and damage_types(say.text, range(start, start + 1)):
        start += 1  # that type is the previous roll's
    kinds = damage_types(say.text, range(start, after.span.stop))
    is_mixed = bool(marker.expression and len(marker.expression.terms) > 1)
    act.damage_types.append(kinds[-1] if kinds else "?" if is_mixed or len(act.damage) > 1 else "")
    if len(act.damage) > 1 and not kinds and not senses_in(window, after) & {"damage", "extra-damage"}:
        act.stray += marker.value
    if act.kind is Kind.ATTACK and len(act.damage) > 1 and say.marked("dc", say.text.sentence(after.span.start - 1)):
        for blow in act.blows:
            blow.unsure = True  # a save may yet lessen the rider


def _spell(story: Story, window: Stretch, marker: Marker, actor: Person, senses: set[str], after: Stretch) -> None:
    act = take_act(story, window, actor, (Kind.EFFECT, Kind.OTHER), Cost.MAIN, senses)
    act.doubts |= set() if act.labelled or act.senses & SPELLS else {Doubt.KIND}
    difficulties = [found.value for one in (window, *story.lead) for _, found in one.say.marked("dc")]
    act.against = act.against or next(iter(difficulties), None)
    if not act.blows:
        aim(story, act, window)
    add_damage(story, act, window, marker, after)
