"""Reading a /me: which of its words are deeds, and which are colour."""

from dataclasses import dataclass

from domain.events import Cost, Doubt, Kind, Mark, TurnHinted
from domain.posts import Mode
from parser.chat import deeds, effects, labels
from parser.chat.declaring import declare_unrolled
from parser.chat.deeds import Deed
from parser.chat.exchange import Exchange
from parser.chat.gathering import claims_a_wound
from parser.chat.lines import Line, said_after
from parser.chat.scene import Scene
from parser.chat.unrolled import unrolled_deeds
from parser.figures import Role
from parser.roster import Person

_PREFACE_REACH = 4
_DOINGS = ("hurt", "strike", "move", "defend", "guard", "ready", "potion", "main", "bonus", "hp")
_GESTURE = 2  # words, as in «презрительно фыркает»
_STAGGER = 2  # one who is hit may reel this far without it being a move


@dataclass(slots=True)
class Emote:
    scene: Scene
    line: Line
    actor: Person
    answers: bool  # tells how a blow fell on its author
    retells: bool  # tells how its author's own attempt went
    leads_in: bool  # its author's /try comes next


def read_emote(scene: Scene, line: Line, actor: Person) -> None:
    text, last = line.text, scene.last
    emote = Emote(
        scene,
        line,
        actor,
        answers=last is not None and last.is_answered_by(line),
        retells=last is not None and actor is last.actor and line in last.aftermath,
        leads_in=_leads_into_roll(scene, line),
    )
    if "weapon" in text and not emote.answers and not text.any("strike", "armour"):
        scene.habits[actor].armed = "training" not in text
    found = [deed for deed in _deeds(emote) if _is_meant(emote, deed)]
    if emote.leads_in and (not emote.answers or "reaction" in text):
        scene.preface = line
        if deeds.strikes_in_person(text):
            scene.priced.add(line)  # its figure is what the blow would cost
    for deed in sorted(found, key=lambda deed: (deed.kind is Kind.MOVE, deed.at)):
        scene.join(actor, line)
        if _may_be_a_pose(emote, deed):
            deed.doubts.add(Doubt.KIND)
        declare_unrolled(scene, Exchange(line, actor, deed, [text]))
    if not found and _may_hold_a_deed(emote):
        scene.habits[actor].unread_deed = scene.is_due(actor)
        if scene.owner not in (None, actor):
            scene.emit(TurnHinted(**scene.source(line, actor)))


def _may_hold_a_deed(emote: Emote) -> bool:
    """Its words tell no deed, and do not only tell how a blow went."""
    line, text = emote.line, emote.line.text
    if line.mode is not Mode.ME or emote.actor not in emote.scene.present or emote.leads_in:
        return False
    told = text.places("hurt", "dodge", "duck", "miss", "hop", "hp", "too-late", "unharmed", "down", "collapse")
    if not told:
        is_a_gesture = len(text.words) <= _GESTURE and not any(word.is_likely("NOUN") for word in text.words)
        return not (emote.answers and is_a_gesture)
    later = text.words[text.clause(told[-1]).stop :]
    return any(word.is_likely("VERB") or word.text == "then" for word in later)


def _may_be_a_pose(emote: Emote, deed: Deed) -> bool:
    """Beside a blow or out of turn, a stance or a readying is as often colour as an action."""
    text, turn = emote.line.text, emote.scene.fight.turns.turn
    has_acted = turn is not None and emote.scene.owner is emote.actor and bool(turn.spent(Cost.MAIN))
    if deed.labelled:
        return False
    if not emote.scene.is_due(emote.actor) and deed.kind in (Kind.READY, Kind.ITEM):
        return True
    if not (has_acted or emote.leads_in):
        return False
    if deed.kind is Kind.READY:
        return not any("trigger" in word.senses or "use" in word.senses for word in text.words)
    return deed.kind is Kind.DEFEND and ("await" in text or any("posture" in word.senses for word in text.words))


def _leads_into_roll(scene: Scene, line: Line) -> bool:
    if "ready" in line.text:
        return False
    for later in scene.lines[line.place + 1 : line.place + 1 + _PREFACE_REACH]:
        if later.mode is Mode.TRY:
            casts_first = "concentration" in line.text and (
                deeds.blow_at(later.text) is not None or later.text.any("weapon", "body")
            )
            ability = effects.ability_named(later.text, line.person) if casts_first and line.person else None
            return later.person is line.person and (
                not casts_first or (ability is not None and ability.kind == "attack")
            )
        if later.mode is Mode.ME and later.person is not line.person and later.person in scene.present:
            if not deeds.strikes_in_person(line.text) or later.text.any(*_DOINGS):
                return False
        if later.mode is not Mode.SPEECH and later.losses:
            return False
    return False


def _deeds(emote: Emote) -> list[Deed]:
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
        return cost is Cost.BONUS and deeds.attempted(text).kind in (Kind.OTHER, Kind.HEAL)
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


def _is_meant(emote: Emote, deed: Deed) -> bool:
    scene, actor = emote.scene, emote.actor
    if actor not in scene.present:
        return deed.labelled or (deed.kind is not Kind.MOVE and not deed.doubts and deed.kind is not Kind.HEAL)
    if deed.kind is Kind.MOVE:
        return _is_a_move(emote, deed)
    if Doubt.KIND in deed.doubts and not deed.labelled and deed.kind is not Kind.OTHER:
        return not emote.answers and not emote.leads_in and scene.is_due(actor) and scene.is_up(actor)
    return True


def _is_a_move(emote: Emote, deed: Deed) -> bool:
    """With no distance, a move matters only on one's own turn, or where one may not move at all."""
    scene, actor, text = emote.scene, emote.actor, emote.line.text
    if emote.answers:
        forced = not scene.is_up(actor) or (scene.last is not None and Mark.PUSHES in scene.last.deed.marks)
        forced = forced or any(text.word(at - 1).text in ("от", "from") for at in text.places("strike", "weapon"))
        return not forced and (deed.distance or 0) > _STAGGER and scene.is_due(actor)
    if deed.distance:
        return not ("attempts" in text and scene.stance(actor).held)
    if emote.line.mode is not Mode.ME or "attempts" in text:
        return False
    if not scene.is_up(actor):
        deed.doubts |= set() if Mark.AWAY in deed.marks else {Doubt.KIND}
        return True
    if scene.stance(actor).held:
        return Mark.AWAY in deed.marks and not emote.leads_in
    return scene.owner is actor
