"""The deeds that a /me names, given the state of the fight."""

from dataclasses import dataclass

from domain.events import Cost, Doubt, Kind
from domain.posts import Mode
from parser.chat import deeds, effects, labels
from parser.chat.deeds import Deed
from parser.chat.gathering import claims_a_wound
from parser.chat.lines import Line, said_after
from parser.chat.scene import Scene
from parser.chat.unrolled import unrolled_deeds
from parser.figures import Role
from parser.roster import Person


@dataclass(slots=True)
class Emote:
    scene: Scene
    line: Line
    actor: Person
    answers: bool  # tells how a blow fell on its author
    retells: bool  # tells how its author's own attempt went
    leads_in: bool  # its author's /try comes next


def deeds_in(emote: Emote) -> list[Deed]:
    text = emote.line.text
    found = unrolled_deeds(text, emote.scene.speed(emote.actor))
    if emote.leads_in:
        found += [deed for deed in [_hold(emote)] if deed and deed.kind is Kind.RELEASE]
    elif all(deed.kind is not Kind.READY for deed in found):
        if special := _effect(emote) or _hold(emote) or _on_another(emote):
            found = [special, *(one for one in found if Doubt.KIND not in one.doubts and one.kind is not special.kind)]
    for at, cost in labels.apply_labels(text, found):
        run = found[0].distance if len(found) == 1 else None
        only_runs = run and (found[0].at in text.clause(at) or run > emote.scene.speed(emote.actor))
        if only_runs and cost in (Cost.MAIN, Cost.BONUS):
            found.append(Deed(Kind.DASH, at, cost, labelled=True, doubts={Doubt.KIND}))
        elif _is_a_deed_by_its_label(emote, at, cost):
            heals = any(figure.role is Role.GAIN for figure in emote.line.figures) and not found
            found.append(Deed(Kind.HEAL if heals else Kind.OTHER, at, cost, labelled=True))
    return found


def _is_a_deed_by_its_label(emote: Emote, at: int, cost: Cost) -> bool:
    """The label belongs to no deed that the words name, nor to the /try before or after it."""
    text, last = emote.line.text, emote.scene.last
    if emote.leads_in:
        return cost is Cost.BONUS and labels.is_for_a_deed_apart(text, at)
    if emote.retells and last and last.deed.cost is cost and not text.any("more", "again"):
        return False
    # In plain talk it counts in brackets, or before what its author does.
    leads_verb = not text.asks(at) and any(text.word(at + step).may_be("VERB", "1per") for step in (1, 2))
    return emote.line.mode is Mode.ME or text.word(at - 1).text == "(" or leads_verb


def _effect(emote: Emote) -> Deed | None:
    text, last, stance = emote.line.text, emote.scene.last, emote.scene.stance(emote.actor)
    if stance.effect and "drop" in text and "cast" not in text:
        if "concentration" in text or effects.names_effect(text, stance.effect.ability):
            return Deed(Kind.DROP_EFFECT, text.places("drop")[0], Cost.FREE)
    if "still" in text and "drop" not in text and any(effects.names_effect(text, one) for one in stance.ended_effects):
        return Deed(Kind.EFFECT, 0, Cost.FREE)
    if emote.retells and last and (last.deed.ability or last.deed.kind in (Kind.EFFECT, Kind.CONCENTRATION_CHECK)):
        return None
    ability = effects.ability_named(text, emote.actor)
    goes_on = text.any("check", "keep", "still", "hurt", "lose") and not text.any("cast", "main", "bonus")
    if not goes_on and ("concentration" in text or (ability and ability.kind != "attack" and not emote.answers)):
        kind = Kind.HEAL if "heal" in text else Kind.EFFECT if "concentration" in text else Kind.OTHER
        deed = Deed(kind, len(text.words) // 2, Cost.EITHER)
        if ability:
            effects.use_ability(deed, ability)
        return deed
    return None


def _hold(emote: Emote) -> Deed | None:
    scene, actor, text = emote.scene, emote.actor, emote.line.text
    if (
        emote.line.mode is not Mode.ME
        or (emote.retells and "release" not in text)
        or "attempts" in text
        or not text.any("escape", "release", "grapple")
    ):
        return None
    holds = any(stance.held and stance.held.actor == actor.name for stance in scene.fight.stances.values())
    doubts = set() if scene.is_due(actor) and "too-late" not in text else {Doubt.OUTCOME}
    if scene.stance(actor).held:
        return Deed(Kind.ESCAPE, text.places("escape")[0], doubts=doubts) if "escape" in text else None
    if holds:
        return Deed(Kind.RELEASE, 0, Cost.FREE) if "release" in text else None
    seizes = "grapple" in text and not emote.answers and not text.any("still", "keep", "check", "escape", "hurt")
    return Deed(Kind.GRAPPLE, text.places("grapple")[0], doubts=doubts) if seizes and _touches_another(emote) else None


def _on_another(emote: Emote) -> Deed | None:
    """A blow or aid with no roll counts only where its result is declared."""
    scene, line, text = emote.scene, emote.line, emote.line.text
    if not emote.retells and line not in scene.priced and claims_a_wound(scene, line):
        return deeds.attempted(text) if deeds.strikes_in_person(text) else Deed(Kind.ATTACK, 0)
    if emote.retells or not text.any("first-aid", "heal", "strike", "throw", "help"):
        return None
    near = [line, *said_after(scene.lines, line)[:2]]
    if deeds.strikes_in_person(text) and line not in scene.priced and any(one.losses for one in near):
        return deeds.attempted(text)
    if emote.answers:
        return None
    gains = any(figure.role is Role.GAIN for one in near for figure in one.figures)
    if "first-aid" in text and (gains or any("revived" in one.text for one in near)):
        return Deed(Kind.FIRST_AID, text.places("first-aid")[0])
    if "heal" in text and "potion" not in text and (gains or "cast" in text):
        return Deed(Kind.HEAL, text.places("heal")[0], Cost.EITHER)
    if "help" in text and scene.is_due(emote.actor) and (_touches_another(emote) or text.any("advantage", "main")):
        return Deed(Kind.HELP, text.places("help")[0], doubts=set() if "advantage" in text else {Doubt.KIND})
    return None


def _touches_another(emote: Emote) -> bool:
    text = emote.line.text
    return text.any("him", "her") or any(emote.actor not in found.people for found in emote.scene.mentions(text))
