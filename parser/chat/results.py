"""What came of an exchange: whether it worked, and the damage or healing, each at the line where it takes effect."""

from collections.abc import Iterator
from typing import Any

from domain.events import (
    ActionDeclared,
    AnyEvent,
    DamageDealt,
    Doubt,
    HealingDone,
    Kind,
    Mark,
    OutcomeClaimed,
    ResultNarrated,
)
from domain.posts import Mode
from parser.chat.exchange import Exchange
from parser.chat.lines import Line
from parser.chat.scene import Hit, Scene
from parser.figures import Figure, Role, figures
from parser.roster import Person

Placed = tuple[Line, AnyEvent]
Loss = tuple[Line, Figure]


def stated_losses(exchange: Exchange, scene: Scene) -> list[Loss]:
    """The figures that put a price on this blow. One about somebody else is another matter."""
    losses = []
    people = (exchange.actor, *exchange.aim.targets)
    for line in (exchange.line, *exchange.further_rolls, *exchange.aftermath):
        if line.mode is Mode.ME and line.person not in people and exchange.aim.targets:
            continue
        text = line.text
        for figure in figures(text):
            is_loss = figure.role is Role.LOSS or (
                figure.role is Role.AMOUNT and "potion" not in text and figure.value == 1
            )
            if not is_loss or text.asks(figure.at) or (figure.bare and line.mode is Mode.SPEECH and not line.by_gm):
                continue
            sentence = text.sentence(figure.at)
            named = [
                one
                for mention in scene.mentions(text)
                if mention.at in sentence
                for one in mention.people
                if one in scene.present
            ]
            if not named or any(one in people for one in named) or not exchange.aim.targets:
                losses.append((line, figure))
    return losses


def succeeded(exchange: Exchange, edges: set[Mark], losses: list[Loss]) -> bool | None:
    """As the table played it: a false report or a third roll that nobody undid stands."""
    outcomes = exchange.outcomes
    if not outcomes:
        return None
    cited = [line for line in exchange.aftermath if line.person is exchange.actor and cited_outcome(line) is not None]
    if cited and cited_outcome(cited[0]) and (losses or not any(line.by_gm for line in exchange.aftermath)):
        return True
    if len(set(outcomes)) == 1:
        return outcomes[0]
    if len(outcomes) == 2 and len(edges) == 1:
        return Mark.ADVANTAGE in edges
    texts = [line.text for line in exchange.narrations]
    if losses or any(text.any("miss", "dodge", "hurt") for text in texts):
        return bool(losses) or not any(text.any("miss", "dodge") for text in texts)
    return Mark.ADVANTAGE in edges if len(edges) == 1 else outcomes[0]


def cited_outcome(line: Line) -> bool | None:
    text = line.text
    if line.mode is Mode.TRY or not text.states("success", "failure") or ("success" in text and "failure" in text):
        return None
    at = text.places("success", "failure")[0]
    cites = text.within(range(at - 3, at + 3), "cite", "mine") or text.word(at - 1).text == "("
    cites = cites or (line.mode is Mode.OOC and (len(text.clause(at)) == 1 or text.within(text.clause(at), "was")))
    return "success" in text if cites and not text.any("you", "initiative", "concentration") else None


def of_blow(
    exchange: Exchange, scene: Scene, action: ActionDeclared, losses: list[Loss], *, parried: bool
) -> Iterator[Placed]:
    told = exchange.narrations
    last_roll = exchange.dodge or (exchange.further_rolls or [exchange.line])[-1]
    doubts = (Doubt.TARGET,) if exchange.aim.doubtful else ()
    for line in told if action.roll_count else ():
        if line.mode is not Mode.OOC and (line.mode is not Mode.ME or line.text.any("hurt", "dodge", "hp")):
            yield line, ResultNarrated(**_voice(scene, line), action=action.id)
    for target in exchange.aim.targets:
        loss = _final_word(exchange, scene, target, losses)
        hits = scene.habits[target].hits
        if loss and not action.succeeded and _retold(hits, loss[1].value):
            continue
        if loss and action.succeeded and action.harm and _sums_up(hits, action, loss[1].value):
            loss = None
        if loss:
            line, figure = loss
            unsure = (
                (Doubt.LINK,) if figure.role is Role.AMOUNT or (not action.succeeded and line.person is target) else ()
            )
            hits.append(Hit(action, figure.value, stated=True))
            yield (
                line,
                DamageDealt(
                    **_voice(scene, line),
                    target=target.name,
                    amount=figure.value,
                    action=action.id,
                    doubts=doubts + unsure,
                ),
            )
        elif action.succeeded and action.harm and not parried and not _called_harmless(exchange, told):
            hits.append(Hit(action, action.harm[1], stated=False))
            source = scene.source(last_roll, exchange.actor)
            yield last_roll, DamageDealt(**source, target=target.name, action=action.id, inferred=True, doubts=doubts)
        if action.succeeded and not exchange.dodge and action.roll_count:
            yield from _denials(exchange, scene, target, losses)


def of_healing(exchange: Exchange, scene: Scene, action: ActionDeclared) -> Iterator[Placed]:
    if action.succeeded is False:
        return
    (target,), ability = exchange.aim.targets, exchange.deed.ability
    line, doubts = (exchange.further_rolls or [exchange.line])[-1], [Doubt.TARGET] if exchange.aim.doubtful else []
    amount = 1 if action.kind is Kind.FIRST_AID else ability.heal if ability else None
    stated = [(one, figure) for one in (exchange.line, *exchange.aftermath[:3]) for figure in figures(one.text)]
    gains = [(one, figure) for one, figure in stated if figure.role in (Role.GAIN, Role.AMOUNT)]
    totals = [figure for one, figure in stated if figure.role is Role.TOTAL and one is exchange.line]
    hp = scene.present[target].hp
    if gains:
        line, amount = gains[0][0], gains[0][1].value
    elif amount is None and totals and hp is not None and totals[0].value > hp:
        amount = totals[0].value - hp
    elif amount is None and (Mark.MAIN_BY_RULE in action.marks or "small" not in exchange.line.text):
        doubts.append(Doubt.AMOUNT)
    yield (
        line,
        HealingDone(
            **scene.source(line, exchange.actor),
            target=target.name,
            amount=amount,
            action=action.id,
            doubts=tuple(doubts),
        ),
    )


def _voice(scene: Scene, line: Line) -> dict[str, Any]:
    return scene.source(line) | ({"actor": line.author} if line.by_gm else {})


def _final_word(exchange: Exchange, scene: Scene, target: Person, losses: list[Loss]) -> Loss | None:
    """The same damage may be told by several people. A GM's figure, or an author's own correction, is the one."""
    if len(exchange.aim.targets) > 1:
        own = [
            (line, figure)
            for line, figure in losses
            if _last_named(scene, line, figure) is target or line.person is target
        ]
        losses = own or losses
    if not losses:
        return None
    first = losses[0]
    later = [
        loss for loss in losses[1:] if loss[0] is not first[0] and (loss[0].by_gm or loss[0].author == first[0].author)
    ]
    return later[-1] if later and later[-1][1].value != first[1].value else first


def _last_named(scene: Scene, line: Line, figure: Figure) -> Person | None:
    before = [mention for mention in scene.mentions(line.text) if mention.at < figure.at]
    return before[-1].people[0] if before else None


def _retold(hits: list[Hit], amount: int) -> bool:
    """The figure after a miss belongs to an earlier hit of the same turn that nobody had priced."""
    return bool(hits) and not hits[-1].stated and hits[-1].amount == amount


def _sums_up(hits: list[Hit], action: ActionDeclared, amount: int) -> bool:
    earlier = sum(hit.amount for hit in hits if not hit.stated)
    return bool(earlier and action.harm and amount == earlier + action.harm[1] and amount > action.harm[2])


def _called_harmless(exchange: Exchange, told: list[Line]) -> bool:
    """A GM may rule that a hit does nothing, and an attacker may pull a blow."""
    return any(
        ("unharmed" in line.text or (line.by_gm and "miss" in line.text and not line.text.any("hurt", "too-late")))
        and (line.by_gm or line.person is exchange.actor)
        for line in told
    )


def _denials(exchange: Exchange, scene: Scene, target: Person, losses: list[Loss]) -> Iterator[Placed]:
    own = [line for line in exchange.narrations if line.person is target and not line.by_gm]
    if not own or any(line.person is target for line, _ in losses):
        return
    line, text = own[0], own[0].text
    if text.any("dodge", "miss", "unharmed") and not any(one.text.any("too-late", "hp", "down") for one in own):
        sure = text.any("miss", "unharmed") or not any("hurt" in one.text for one in own)
        if "hurt" not in text or "unharmed" in text:
            doubts = () if sure and not text.any("reaction", "ability") else (Doubt.OUTCOME,)
            yield line, OutcomeClaimed(**scene.source(line), action=exchange.action, success=False, doubts=doubts)
