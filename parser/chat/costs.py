"""The cost of an unlabelled deed, from where it stands in the round: the lawful reading is tried first."""

from domain.chat.turns import Turn
from domain.events import Cost, Doubt, Kind, Mark
from parser.chat.deeds import Deed, blow_at
from parser.chat.exchange import Exchange
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.roster import Person

_MAY_BE_HELD_BACK = (Kind.ATTACK, Kind.GRAPPLE, Kind.OTHER, Kind.EFFECT, Kind.HEAL)


def fit_to_turn(scene: Scene, exchange: Exchange) -> None:
    deed, actor, turn = exchange.deed, exchange.actor, scene.fight.turns.turn
    if deed.kind not in _MAY_BE_HELD_BACK or not turn:
        return
    if _is_readied(scene, exchange, turn):
        deed.cost = Cost.READIED
    elif _returns_the_shot(scene, exchange):
        deed.cost = Cost.FREE
    elif not deed.labelled and deed.cost in (Cost.MAIN, Cost.EITHER) and scene.owner is not actor:
        _cover_off_turn(scene, exchange, turn)


def dodge_of(scene: Scene, attack: Exchange, line: Line, actor: Person) -> Deed:
    """A roll against a blow is a reaction where its author or their sheet makes it one."""
    texts = [line.text, *(one.text for one in attack.aftermath if one.person is actor and one.place < line.place)]
    on_sheet = any(ability.cost == "reaction" or ability.kind == "defence" for ability in actor.sheet.ability)
    claimed = any("ability" in text for text in texts) and not actor.sheet_known
    if on_sheet or claimed or scene.habits[actor].may_dodge:
        return Deed(Kind.DODGE, 0, Cost.REACTION, {Mark.BY_ABILITY})
    return Deed(Kind.DODGE, 0, Cost.REACTION if any(text.any("reaction", "ability") for text in texts) else Cost.FREE)


def _is_readied(scene: Scene, exchange: Exchange, turn: Turn) -> bool:
    deed, stance = exchange.deed, scene.stance(exchange.actor)
    if not (stance.readied or stance.lapsed):
        return False
    says_so = any("readied" in word.senses for text in exchange.texts for word in text.words)
    if scene.owner is exchange.actor:
        return (says_so and bool(turn.spent(Cost.MAIN))) or (not deed.labelled and stance.readied in turn.actions)
    return says_so or (deed.cost is Cost.REACTION and stance.readied is not None and Mark.OPPORTUNITY not in deed.marks)


def _returns_the_shot(scene: Scene, exchange: Exchange) -> bool:
    """One reaction may take several rolls: a missile is caught, and thrown back."""
    dodge = scene.last and scene.last.dodge
    caught = dodge and dodge.person is exchange.actor and dodge.outcomes[:1] == [True]
    return bool(caught) and any(text.any("throw", "reaction") for text in exchange.texts)


def _cover_off_turn(scene: Scene, exchange: Exchange, turn: Turn) -> None:
    deed, actor, stance = exchange.deed, exchange.actor, scene.stance(exchange.actor)
    moved = turn.actions[-1] if turn.actions and turn.actions[-1].kind is Kind.MOVE else None
    at_mover = deed.kind is Kind.ATTACK and Mark.RANGED not in deed.marks and scene.owner in exchange.aim.targets
    gives_chase = any("after" in text for text in exchange.texts)
    due = scene.is_due(actor)
    if stance.readied:
        cover, could_be_own_turn = Cost.READIED, due and bool(turn.spent(Cost.MAIN))
    elif at_mover and (gives_chase or (moved and not stance.reaction and (Mark.AWAY in moved.marks or not due))):
        cover, could_be_own_turn = Cost.REACTION, due and not (moved and gives_chase)
    elif len(stance.legendary) < (actor.sheet.legendary_actions or 0):
        cover, could_be_own_turn = Cost.LEGENDARY, due
    else:
        deed.doubts |= {Doubt.COST} if _may_be_off_turn(scene, exchange, turn) else set()
        return
    if could_be_own_turn:
        deed.marks.add(Mark.MAY_BE_OFF_TURN)
    else:
        deed.cost = cover
        deed.doubts.add(Doubt.COST)


def _may_be_off_turn(scene: Scene, exchange: Exchange, turn: Turn) -> bool:
    """By its place it could be a readied blow, one at a leaving enemy, or a parry, told in unknown words."""
    actor, owner, last = exchange.actor, scene.owner, scene.last
    if any("readied" in text for text in exchange.texts):
        return True
    if turn.unfinished:
        return False
    if scene.habits[actor].unread_deed and scene.present[actor] not in turn.hinted:
        return True
    if not owner or owner not in exchange.aim.targets:
        return False
    if scene.habits[owner].unread_deed or (turn.actions and turn.actions[-1].kind is Kind.MOVE):
        return True
    is_struck = last and last.succeeded and actor in last.aim.targets and not last.narrations
    return bool(is_struck) and blow_at(exchange.texts[0]) is None
