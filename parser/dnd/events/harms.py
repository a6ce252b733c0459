"""Damage to events: the dice, and what reached each target."""

from collections.abc import Iterator
from typing import Any

from domain.dnd.health import after_defences
from domain.events import AnyEvent, DamageRolled, Doubt, Harm, HitCalled, HpClouded, Kind, Mark
from parser.dnd.acts.act import Act, Blow
from parser.dnd.lines.says import Say
from parser.dnd.story import Story
from parser.roster import Person

_USUAL_AC = 13
_GREATEST_MODIFIER = 5


def damage(story: Story, act: Act) -> Iterator[AnyEvent]:
    say, marker = act.damage[0]
    expression = marker.expression
    dice = sum(
        term.count
        for _, one in act.damage
        if one.expression and expression
        for term in one.expression.terms
        if term.sides == expression.terms[0].sides
    )
    plain = bool(expression) and not any(one.expression and one.expression.scaled for _, one in act.damage)
    recounted = any(blow.final not in (None, act.amount) for blow in act.blows)
    yield DamageRolled(
        **story.source(say, None if say.by_gm else act.actor),
        action=act.id,
        amount=act.amount or 0,
        dice=dice if plain and not recounted and act.kind is Kind.ATTACK else 0,
        modifier=marker.value - (marker.roll.total or 0) + expression.modifier if expression and marker.roll else 0,
        usual=_usual(story, act),
        critical="critical" in act.senses and act.kind is Kind.ATTACK,
    )
    for blow in act.blows:
        if blow.final is None:
            yield from _unpriced(story, act, blow, say)


def priced(story: Story, act: Act, blow: Blow, say: Say) -> Iterator[AnyEvent]:
    if blow.final_say is not say or blow.final is None:
        return
    implies_hit = act.hit is False and act.called is None and blow.final == act.amount
    if implies_hit:
        yield HitCalled(**story.source(say), action=act.id, hit=True, doubts=() if blow.raw_was_told else (Doubt.LINK,))
    doubts = act.doubts & {Doubt.TARGET, Doubt.OUTCOME}
    is_late = act is not blow.priced_after or (act.amount is not None and say.post is not act.say.post)
    if act.hit is False and act.amount != blow.final and is_late:
        doubts.add(Doubt.LINK)  # a figure that its dice did not give may belong to another blow
    may_be_halved = story.states[blow.target].raging and not blow.was_scaled
    saved = bool(blow.saved) and "halves" in act.senses
    # Whatever the save, a resistant target cannot have taken all of it.
    is_whole = not blow.saved and blow.final == act.amount and not blow.target.sheet.vulnerabilities
    is_checkable = blow.raw_was_told and (act.kind is Kind.ATTACK or saved or is_whole) and act.damage_type != "?"
    is_checkable &= saved or "magic" in act.senses or not story.states[act.actor].has_magic_weapon
    yield Harm(
        **story.source(say),
        **_nature(act),
        target=blow.target.name,
        amount=blow.final,
        action=act.id,
        saved=saved,
        raw=act.amount if is_checkable else None,
        span=(0 if Doubt.TARGET in doubts or blow.unsure else blow.final // (1 + may_be_halved), blow.final),
        inferred=implies_hit,
        doubts=tuple(sorted(doubts)),
    )
    if Doubt.TARGET in doubts:
        yield from _clouds(story, act, say, blow.final)


def _nature(act: Act) -> dict[str, Any]:
    by_weapon = [sense[5:] for sense in sorted(act.senses) if sense.startswith("type-")]
    damage_type = act.damage_type or (by_weapon[0] if len(by_weapon) == 1 else "")
    return {"damage_type": damage_type, "critical": act.natural == 20, "nonlethal": "knocked-out" in act.senses}


def _unpriced(story: Story, act: Act, blow: Blow, say: Say) -> Iterator[AnyEvent]:
    """Nobody named a figure, so the roll, the hit, the save and the target's defences give it."""
    landed, nature = act.hit, _nature(act)
    if landed is False and not act.doubts & {Doubt.OUTCOME, Doubt.TARGET}:
        return
    least, likely, most = _after_defences(story, act, blow.target)
    if act.kind is Kind.EFFECT and "unerring" not in act.senses and blow.saved is None:
        least = 0
    elif act.kind is Kind.EFFECT and blow.saved:
        likely = 0 if "negates" in act.senses else likely // 2
        least, most = least // 2 if "halves" in act.senses else 0, max(likely, most // 2) if likely else 0
    if landed is False or (landed is None and (act.total or act.natural or 0) < _USUAL_AC):
        likely = 0
    may_have_missed = not landed or (Doubt.OUTCOME in act.doubts and act.called is None)
    if may_have_missed or blow.unsure or act.doubts & {Doubt.TARGET, Doubt.ACTOR}:
        least = 0
    if act.natural == 20:
        most *= 1 if "critical" in act.senses else 2
    elif _may_lack_modifier(act):
        most += _GREATEST_MODIFIER
    source, name = story.source(say, act.actor), blow.target.name
    yield Harm(**source, **nature, target=name, amount=likely, action=act.id, span=(least, most), inferred=True)
    if Doubt.TARGET in act.doubts or "halves" in act.senses:
        yield from _clouds(story, act, say, most)


def _after_defences(story: Story, act: Act, target: Person) -> tuple[int, int, int]:
    """The least, the likeliest and the most that gets through."""
    amount, sheet, damage_type = act.amount or 0, target.sheet, _nature(act)["damage_type"]
    likely = least = most = after_defences(sheet, damage_type, amount)
    kinds = (*sheet.resistances, *sheet.vulnerabilities, *sheet.immunities)
    dealt = set(act.damage_types if len(act.damage_types) > 1 else [damage_type])
    if kinds and ("?" in kinds or dealt & {"", "?", *kinds}):
        least, most = 0 if sheet.immunities else amount // 2, amount * 2 if sheet.vulnerabilities else amount
    least = max(0, least - act.stray)
    if story.states[target].raging:
        likely, least = amount // 2 if act.kind is Kind.ATTACK and "magic" not in act.senses else likely, least // 2
    return least, likely, most


def _may_lack_modifier(act: Act) -> bool:
    first = act.damage[0][1]
    is_bare = bool(first.expression and not first.expression.flats and not first.added)
    return is_bare and act.kind is Kind.ATTACK and "magic" not in act.senses and Mark.OFFHAND not in act.marks


def _clouds(story: Story, act: Act, say: Say, by: int) -> Iterator[AnyEvent]:
    """The blow may have fallen on another."""
    return (
        HpClouded(**story.source(say), subject=other.name, by=by)
        for other in story.enemies(act.actor)
        if other not in act.targets
    )


def _usual(story: Story, act: Act) -> tuple[int, int] | None:
    """The dice and modifier of the same attacker's ordinary hits with the same die."""
    own = act.damage[0][1].expression
    if story.usual_hits is None:
        story.usual_hits = _ordinary_hits(story.acts)
    for other in story.usual_hits.get((act.actor, own.terms[0].sides), ()) if own else ():
        if other is not act and (expression := other.damage[0][1].expression):
            return expression.terms[0].count, expression.modifier
    # With no hit to compare, the modifier is the attack bonus less proficiency.
    bonus = act.total - act.natural if act.total and act.natural else 0
    if own and own.modifier > bonus and own.modifier in (2 * (bonus - 2), 2 * (bonus - 3)):
        return 0, own.modifier // 2
    return None


def _ordinary_hits(acts: list[Act]) -> dict[tuple[Person, int], list[Act]]:
    hits: dict[tuple[Person, int], list[Act]] = {}
    for act in acts:
        expression = act.damage[0][1].expression if act.damage and act.kind is Kind.ATTACK else None
        if expression and act.natural != 20 and "critical" not in act.senses and Mark.OFFHAND not in act.marks:
            hits.setdefault((act.actor, expression.terms[0].sides), []).append(act)
    return hits
