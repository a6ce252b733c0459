"""An exchange to its events: the action, its rolls, and its results."""

from domain.chat.turns import Turn
from domain.events import ActionDeclared, Cost, Doubt, Kind, Mark, PostWasEdited, RollMade
from domain.posts import Mode
from parser.chat import danger, deeds, effects, leeway, results
from parser.chat.costs import dodge_of, fit_to_turn
from parser.chat.exchange import AIDING, HOSTILE, Aim, Exchange
from parser.chat.gathering import edges, edges_named, gather, is_same_attempt
from parser.chat.lines import Line
from parser.chat.scene import Scene
from parser.chat.targets import take_aim
from parser.roster import Person
from parser.text import Text

_ONCE_A_TURN = (Kind.DASH, Kind.DEFEND, Kind.DISENGAGE, Kind.READY)
_NO_EFFECT = (Kind.MOVE, Kind.DASH, Kind.CONCENTRATION_CHECK, Kind.DROP_EFFECT)


def declare_unrolled(scene: Scene, exchange: Exchange) -> None:
    deed, line = exchange.deed, exchange.line
    has_result = deed.kind in (*HOSTILE, *AIDING)
    if has_result:
        take_aim(scene, exchange)
        if line.mode is not Mode.TRY:
            gather(scene, exchange)
    if deed.kind is Kind.ATTACK:
        if not results.stated_losses(scene, exchange):
            return
        fit_to_turn(scene, exchange)
    if deed.kind is Kind.MOVE and leeway.may_be_let_go(scene, exchange.actor, line):
        deed.doubts.add(Doubt.TARGET)
    turn = scene.fight.turns.turn
    if turn and scene.owner is exchange.actor and not turn.hinted:
        if _is_retold(exchange, turn):
            return
        if deed.distance and "total" in line.text:
            deed.distance = max(0, deed.distance - sum(act.distance or 0 for act in turn.actions)) or None
    declare(scene, exchange)
    if has_result and line.mode is not Mode.TRY:
        scene.last = exchange


def _is_retold(exchange: Exchange, turn: Turn) -> bool:
    """A dash or a stance named a second time, or a run looked back on: «пробежав пять блоков, бью»."""
    deed, text = exchange.deed, exchange.line.text
    if text.any("again", "more", "ordinal-2"):
        return False
    if deed.kind is Kind.MOVE and deed.distance:
        looks_back = any(text.words[at].is_likely("GRND", "past") for at in text.places("move"))
        return looks_back and any(act.distance == deed.distance for act in turn.actions)
    said_before = any(act.kind is deed.kind and deed.cost in (act.cost, Cost.EITHER) for act in turn.actions)
    return said_before and (deed.kind in _ONCE_A_TURN or (deed.kind is Kind.ITEM and not deed.labelled))


def declare(scene: Scene, exchange: Exchange) -> None:
    deed, actor, line = exchange.deed, exchange.actor, exchange.line
    told = [one.text for one in exchange.narrations]
    _trace_effect(scene, exchange, told)
    for target in exchange.aim.targets:
        scene.join(target, line)
    losses = results.stated_losses(scene, exchange) if deed.kind in HOSTILE else []
    if exchange.rolled:
        exchange.succeeded = results.succeeded(scene, exchange, edges(scene, exchange), losses)
        deed.marks |= edges_named(exchange)
    elif deed.kind in (*HOSTILE, Kind.ESCAPE, Kind.FIRST_AID):
        exchange.succeeded = True
    repeated = _repeated(scene, exchange)
    if _sheet_covers(exchange):
        deed.marks.add(Mark.BY_ABILITY)
    if exchange.aim.doubtful:
        deed.doubts.add(Doubt.TARGET)
    harm = _harm(scene, exchange, told) if deed.kind in HOSTILE else None
    exchange.action = next(scene.action_ids)
    action = ActionDeclared(
        **scene.source(line, actor),
        id=exchange.action,
        kind=deed.kind,
        cost=deed.cost,
        targets=tuple(target.name for target in exchange.aim.targets),
        marks=tuple(sorted(deed.marks)),
        ability=deed.effect,
        distance=deed.distance,
        harm=harm,
        succeeded=exchange.succeeded,
        roll_count=len(exchange.outcomes),
        answers=repeated,
        inferred=not deed.labelled,
        doubts=tuple(sorted(deed.doubts)),
    )
    scene.emit(action)
    if exchange.rolled:
        record_rolls(scene, exchange.roll_lines, actor, action.id)
        scene.habits[actor].hits.clear()
        scene.habits[actor].unread_deed = False
    if deed.kind in HOSTILE:
        results.of_blow(scene, exchange, action, losses)
    elif deed.kind in (Kind.HEAL, Kind.FIRST_AID) and exchange.succeeded is not False:
        results.of_healing(scene, exchange, action)


def declare_dodge(scene: Scene, attack: Exchange, line: Line, actor: Person) -> None:
    deed = dodge_of(scene, attack, line, actor)
    action = ActionDeclared(
        **scene.source(line, actor),
        id=next(scene.action_ids),
        kind=Kind.DODGE,
        cost=deed.cost,
        marks=tuple(sorted(deed.marks)),
        doubts=() if attack.succeeded else (Doubt.KIND,),
        succeeded=line.outcomes[0] if line.outcomes else None,
        roll_count=len(line.outcomes),
        answers=attack.action,
    )
    scene.emit(action)
    record_rolls(scene, [line], actor, action.id)


def record_rolls(scene: Scene, lines: list[Line], actor: Person, action: int | None) -> None:
    first = lines[0]
    for line in lines:
        for roll, post in line.throws:
            source = scene.source(line, actor)
            if post is not line.post:
                source |= {"post": post.id, "quote": post.text, "asked_in": line.post.id}
            scene.place(RollMade(**source, roll=roll, action=action), line, now=first)
    if first.post.edited and first.throws:
        after_result = first.post.edited_after(first.throws[0].post)
        scene.emit(PostWasEdited(**scene.source(first, actor), after_result=after_result))


def _trace_effect(scene: Scene, exchange: Exchange, told: list[Text]) -> None:
    deed, texts = exchange.deed, exchange.texts
    text = texts[-1] if "concentration" in texts[-1] and "cast" not in texts[0] else texts[0]
    stance = scene.stance(exchange.actor)
    if deed.kind not in _NO_EFFECT and (deed.ability or stance.ended_effects or "concentration" in text):
        names = {at for mention in scene.mentions(text) for at in range(mention.at, mention.end)}
        effects.trace_effect(deed, text, told, stance, names)
        if deed.kind is Kind.EFFECT:
            exchange.aim = Aim()


def _repeated(scene: Scene, exchange: Exchange) -> int | None:
    """The failed attempt that this one rolls again, if it does."""
    last, deed = scene.last, exchange.deed
    if not (last and exchange.rolled and last.actor is exchange.actor and last.succeeded is False):
        return None
    same_deed = (
        deed.kind in (last.deed.kind, Kind.OTHER) and deed.cost is last.deed.cost and deed.cost is not Cost.LEGENDARY
    )
    same_aim = not exchange.aim.targets or exchange.aim.targets == last.aim.targets
    moved_on = deed.cost is Cost.REACTION and any(line.mode is Mode.ME for line in last.aftermath[1:])
    if not (same_deed and same_aim and is_same_attempt(last.line.text, exchange.line.text)) or moved_on:
        return None
    deed.marks.add(Mark.REPEATS)
    deed.doubts.discard(Doubt.KIND)
    return last.action


def _sheet_covers(exchange: Exchange) -> bool:
    deed, actor = exchange.deed, exchange.actor
    if deed.cost is Cost.BONUS and any(
        one.cost == "bonus" and one.kind in (None, deed.kind) for one in actor.sheet.ability
    ):
        return True
    cites_ability = deed.labelled and any("ability" in text for text in exchange.texts)
    return cites_ability and not actor.sheet_known and deed.kind is not Kind.ATTACK


def _harm(scene: Scene, exchange: Exchange, told: list[Text]) -> danger.Harm:
    deed, habits = exchange.deed, scene.habits[exchange.actor]
    for target in exchange.aim.targets:
        scene.note_blow(exchange.actor, target)
    if deed.kind is Kind.GRAPPLE:
        for target in exchange.aim.targets if exchange.succeeded else ():
            scene.habits[target].grappled_in = exchange
        return danger.UNLIKELY_TO_WOUND
    if deed.ability and deed.ability.damage is not None:
        return (deed.ability.damage,) * 3
    text, blow = exchange.texts[0], deed.at
    armed = danger.is_armed(text, blow)
    if (
        armed is None
        and not text.means(blow, "push")
        and len(exchange.texts) > 1
        and deeds.blow_at(exchange.texts[1]) is not None
    ):
        text = Text(f"{exchange.texts[1].raw} . {text.raw}", text.vocabulary)
        armed = danger.is_armed(text, deeds.blow_at(text) or 0)
    if "body" not in text:
        deed.doubts.add(Doubt.AMOUNT)
    usually_armed = True if deed.ability else habits.armed
    if armed or (armed is False and (habits.armed is None or "training" in text)):
        habits.armed = armed
    return danger.harm(text, told, armed=armed, usually_armed=usually_armed, creature=exchange.actor.creature)
