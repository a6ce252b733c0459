"""Reading a /try: the deed that it is rolled for, and those that come along with it."""

from domain.chat.fight import OWN_TURN_COSTS
from domain.events import Cost, Doubt, Kind, Mark, TurnHinted, Unread
from domain.posts import Mode
from parser.chat import deeds, effects, labels, leeway
from parser.chat.costs import fit_to_turn
from parser.chat.declaring import declare, declare_unrolled
from parser.chat.deeds import Deed
from parser.chat.exchange import Exchange
from parser.chat.gathering import gather
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.chat.targets import take_aim
from parser.chat.unrolled import unrolled_deeds
from parser.roster import ORDINALS, Person
from parser.text import Text

_LONGEST_HEADING = 16


def read_attempt(scene: Scene, line: Line, actor: Person) -> None:
    preface = scene.preface if scene.preface and scene.preface.person is actor else None
    scene.preface = None
    scene.join(actor, line)
    if not line.outcomes:
        scene.emit(Unread(**scene.source(line, actor)))
        scene.emit(TurnHinted(**scene.source(line, actor)))
        return
    text = line.text
    _strip_names_of_senses(scene, text)
    texts = [text, preface.text] if preface else [text]
    deed = _rolled_deed(scene, actor, texts)
    others = [one for one in unrolled_deeds(text, scene.speed(actor)) if _comes_along(one, deed)]
    if deed.kind is Kind.OTHER and (covering := [one for one in others if one.kind is not Kind.MOVE]):
        others.remove(deed := covering[-1])
    labels.apply_labels(text, [*others, deed])
    if preface and not deed.labelled:
        _inherit_from_preface(deed, preface.text)
    if not deed.labelled and scene.owner is not actor:
        _inherit_from_heading(deed, line, scene.lines[max(0, line.place - 1 - (preface is not None))])
    if line.voices:
        deed.doubts.add(Doubt.ACTOR)
    if leeway.may_have_rolled_unread(scene, actor) or leeway.may_be_called_for(scene, actor):
        deed.doubts.add(Doubt.TURN)
    exchange = Exchange(line, actor, deed, texts, rolled=True)
    take_aim(scene, exchange)
    gather(scene, exchange)
    if deed.kind is Kind.OTHER and not deed.labelled and "move" in text:
        deed.cost = Cost.FREE
    fit_to_turn(scene, exchange)
    _declare_in_order(scene, exchange, others)
    if deed.kind is Kind.OTHER and deed.cost is Cost.FREE and scene.owner not in (None, actor):
        scene.emit(TurnHinted(**scene.source(line, actor)))  # it may have been all that they did with their turn
    scene.last = exchange


def _strip_names_of_senses(scene: Scene, text: Text) -> None:
    """One who is called Ash or Fang is neither sand nor a weapon."""
    names = {found.at for found in scene.mentions(text) if text.words[found.at].written.istitle()}
    for sense in [one for one, places in text.said.items() if not names.isdisjoint(places) and one not in ORDINALS]:
        text.said[sense] = [at for at in text.said[sense] if at not in names]
        if not text.said[sense]:
            del text.said[sense]


def _comes_along(other: Deed, rolled: Deed) -> bool:
    return other.kind not in (rolled.kind, Kind.READY) and (Doubt.KIND not in other.doubts or other.kind is Kind.DASH)


def _declare_in_order(scene: Scene, exchange: Exchange, others: list[Deed]) -> None:
    line, actor, deed = exchange.line, exchange.actor, exchange.deed
    may_move = deed.kind is Kind.OTHER or (deed.cost in OWN_TURN_COSTS and Mark.MAY_BE_OFF_TURN not in deed.marks)
    held = scene.stance(actor).held
    others = [one for one in others if one.kind is not Kind.MOVE or (may_move and (one.distance or not held))]
    before = [] if deed.kind is Kind.ESCAPE else [one for one in others if one.at <= deed.at]
    for other in before:
        declare_unrolled(scene, Exchange(line, actor, other, [line.text]))
    declare(scene, exchange)
    if deed.kind is not Kind.ESCAPE or exchange.succeeded:
        for other in others:
            if other not in before:
                declare_unrolled(scene, Exchange(line, actor, other, [line.text]))


def _rolled_deed(scene: Scene, actor: Person, texts: list[Text]) -> Deed:
    text, stance = texts[0], scene.stance(actor)
    if effects.is_check(text, stance) and not any("cast" in one for one in texts):
        return Deed(Kind.CONCENTRATION_CHECK, 0, Cost.FREE)
    deed = deeds.attempted(text, held=stance.held is not None)
    if deed.kind is Kind.OTHER and len(texts) > 1 and "peaceful" not in text:
        deed = deeds.attempted(texts[1], held=stance.held is not None)
        deed.at = 0
    if actor.sheet.ability and (
        ability := next(filter(None, (effects.ability_named(one, actor) for one in texts)), None)
    ):
        effects.use_ability(deed, ability)
    return deed


def _inherit_from_preface(deed: Deed, text: Text) -> None:
    """A label may stand in the /me that leads in."""
    for at, cost in labels.apply_labels(text, unrolled_deeds(text, 0))[-1:]:
        is_apart = deed.kind is Kind.ATTACK and labels.is_for_a_deed_apart(text, at)
        if cost is not Cost.BONUS or (deeds.attempted(text).kind is deed.kind and not is_apart):
            labels.label(deed, cost, text)
            deed.doubts |= {Doubt.COST} if labels.stands_by_no_blow(text, at) else set()
    if "opportunity" in text and deed.kind is Kind.ATTACK:
        deed.marks.add(Mark.OPPORTUNITY)
        deed.cost = Cost.REACTION


def _inherit_from_heading(deed: Deed, line: Line, heading: Line) -> None:
    """A line over a roll out of turn may name it a reaction or a legendary action."""
    is_own = heading.author == line.author and (heading.post is line.post or heading.out_of_character)
    if heading.mode is Mode.TRY or not (is_own or heading.by_gm or heading.mode is Mode.NOTICE):
        return
    text = _last_sentence(heading.text) if is_own else heading.text
    if not text.states("legendary", "reaction", "opportunity") or text.any("hp", "left", "refuse", "sheet"):
        return
    if len(text.words) < _LONGEST_HEADING and ("opportunity" in text or labels.labels_in(text)):
        deed.cost = Cost.LEGENDARY if "legendary" in text else Cost.REACTION
        deed.marks |= {Mark.OPPORTUNITY} if "opportunity" in text else set()
        deed.doubts |= set() if is_own else {Doubt.COST}


def _last_sentence(text: Text) -> Text:
    start = text.sentence(max(0, len(text.words) - 2)).start if text.words else 0
    return Text(" ".join(word.written or word.text for word in text.words[start:]), text.vocabulary) if start else text
