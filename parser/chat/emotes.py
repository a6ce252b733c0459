"""Reading a /me: which of its words are deeds, and which are colour."""

from domain.events import Cost, Doubt, Kind, Mark, TurnHinted
from domain.posts import Mode
from parser.chat import deeds, effects, leeway
from parser.chat.declaring import declare_unrolled
from parser.chat.deeds import Deed
from parser.chat.emote_deeds import Emote, deeds_in
from parser.chat.exchange import Exchange
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.roster import Person

_PREFACE_REACH = 4
_DOINGS = ("hurt", "strike", "move", "defend", "guard", "ready", "potion", "main", "bonus", "hp")
_GESTURE = 2  # words, as in «презрительно фыркает»
_STAGGER = 2  # one who is hit may reel this far without it being a move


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
    found = [deed for deed in deeds_in(emote) if _is_meant(emote, deed)]
    if emote.leads_in and (not emote.answers or "reaction" in text):
        scene.preface = line
        if deeds.strikes_in_person(text):
            scene.priced.add(line)  # its figure is what the blow would cost
    for deed in sorted(found, key=lambda deed: (deed.kind is Kind.MOVE, deed.at)):
        scene.join(actor, line)
        if _may_be_a_pose(emote, deed):
            deed.doubts.add(Doubt.KIND)
        declare_unrolled(scene, Exchange(line, actor, deed, [text]))
    if any(deed.kind is Kind.OTHER and deed.cost is Cost.MAIN for deed in found):
        scene.habits[actor].unread_deed = True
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
    if not told or (leeway.foretells_a_deed(text) and not emote.answers):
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
        return Mark.AWAY in deed.marks or not text.any("down", "collapse")
    if scene.stance(actor).held:
        return Mark.AWAY in deed.marks and not emote.leads_in
    return scene.owner is actor
