"""What came of an exchange: whether it worked, and the damage or healing, each at the line where it takes effect."""

from domain.events import (
    ActionDeclared,
    Cost,
    DamageDealt,
    Doubt,
    HealingDone,
    Kind,
    Mark,
    ResultNarrated,
    TurnHinted,
)
from domain.posts import Mode
from parser.chat.costs import dodge_of
from parser.chat.danger import Harm
from parser.chat.denials import read_denial
from parser.chat.exchange import Exchange
from parser.chat.lines import LONGEST_AFTERMATH, Line
from parser.chat.scene import Hit, Scene
from parser.figures import Figure, Role
from parser.roster import Person

Loss = tuple[Line, Figure]
_HEALING_REACH = 3
_BARE_PRICE = 4  # words


def stated_losses(scene: Scene, exchange: Exchange) -> list[Loss]:
    """The figures that put a price on this blow. One about somebody else is another matter."""
    losses = []
    people, aimed = (exchange.actor, *exchange.aim.targets), bool(exchange.aim.targets)
    for line in (*exchange.roll_lines, *exchange.aftermath):
        if line.mode is Mode.ME and aimed and line.person not in people:
            continue
        for figure in line.figures:
            is_bare_point = figure.role is Role.AMOUNT and figure.value == 1 and "potion" not in line.text
            if figure.role is Role.LOSS or is_bare_point:
                named = scene.fighters_named(line.text, line.text.sentence(figure.at))
                if not named or not aimed or any(person in people for person in named):
                    losses.append((line, figure))
    return losses


def succeeded(scene: Scene, exchange: Exchange, edges: set[Mark], losses: list[Loss]) -> bool:
    """As the table played it: a false report or a third roll that nobody undid stands."""
    outcomes = exchange.outcomes
    claims_success = any(line.person is exchange.actor and cited_outcome(line) for line in exchange.aftermath)
    if claims_success and (losses or not _needs_a_gms_word(scene, exchange)):
        return True
    if len(set(outcomes)) == 1:
        return outcomes[0]
    if len(outcomes) == 2 and len(edges) == 1:
        return Mark.ADVANTAGE in edges
    texts = [line.text for line in exchange.narrations]
    if losses or any(text.any("miss", "dodge", "hurt") for text in texts):
        return bool(losses) or not any(text.any("miss", "dodge") for text in texts)
    return Mark.ADVANTAGE in edges if len(edges) == 1 else outcomes[0]


def _needs_a_gms_word(scene: Scene, exchange: Exchange) -> bool:
    """A GM answers the claim, or has been giving the figures and gives none for this."""
    if any(line.by_gm for line in exchange.aftermath):
        return True
    earlier = scene.lines[max(scene.first_place, exchange.line.place - LONGEST_AFTERMATH) : exchange.line.place]
    is_told = any("hurt" in line.text for line in exchange.narrations)
    return not is_told and any(line.by_gm and line.figures for line in earlier)


def cited_outcome(line: Line) -> bool | None:
    """What a line says that its author's /try gave."""
    text = line.text
    if not text.states("success", "failure") or line.mode is Mode.TRY or ("success" in text and "failure" in text):
        return None
    at = text.places("success", "failure")[0]
    cites = text.within(range(at - 3, at + 3), "cite", "mine") or text.word(at - 1).text == "("
    cites = cites or (line.mode is Mode.OOC and (len(text.clause(at)) == 1 or text.within(text.clause(at), "was")))
    return "success" in text if cites and not text.any("you", "initiative", "concentration", "elsewhere") else None


def of_blow(scene: Scene, exchange: Exchange, action: ActionDeclared, losses: list[Loss]) -> None:
    told = exchange.narrations
    for line in told if exchange.rolled and len(told) > 1 else ():
        if line.mode is not Mode.OOC and (line.mode is not Mode.ME or line.text.any("hurt", "dodge", "hp")):
            scene.place(ResultNarrated(**scene.source(line), action=action.id), line, now=exchange.line)
    scene.priced.update(line for line, _ in losses)
    for target in exchange.aim.targets:
        _damage(scene, exchange, action, target, _final_word(scene, exchange, target, losses))
        if (
            action.succeeded
            and exchange.rolled
            and not exchange.dodge
            and all(one.person is not target for one, _ in losses)
        ):
            read_denial(scene, exchange, target)


def of_healing(scene: Scene, exchange: Exchange, action: ActionDeclared) -> None:
    (target,), ability, line = exchange.aim.targets, exchange.deed.ability, exchange.roll_lines[-1]
    near = [exchange.line, *exchange.aftermath[:_HEALING_REACH]]
    scene.priced.update(one for one in near if not one.losses)
    doubts = [Doubt.TARGET] if exchange.aim.doubtful else []
    amount = 1 if action.kind is Kind.FIRST_AID else ability.heal if ability else None
    gains = [(one, figure) for one in near for figure in one.figures if figure.role in (Role.GAIN, Role.AMOUNT)]
    totals = [figure.value for figure in exchange.line.figures if figure.role is Role.TOTAL]
    hp = scene.present[target].hp
    if gains:
        line, amount = gains[0][0], gains[0][1].value
    elif amount is None and totals and hp is not None and totals[0] > hp:
        amount = totals[0] - hp
    elif amount is None and "small" not in exchange.line.text:
        doubts.append(Doubt.AMOUNT)
    source = scene.source(line, exchange.actor)
    healing = HealingDone(**source, target=target.name, amount=amount, action=action.id, doubts=tuple(doubts))
    scene.place(healing, line, now=exchange.line)


def _damage(scene: Scene, exchange: Exchange, action: ActionDeclared, target: Person, loss: Loss | None) -> None:
    assert action.harm
    hits, doubts = scene.habits[target].hits, (Doubt.TARGET,) if exchange.aim.doubtful else ()
    if loss and _is_its_price(exchange, action.harm, loss, hits):
        line, figure = loss
        is_self_inflicted = not action.succeeded and line.person is target
        is_odd = not action.succeeded or figure.value > action.harm[2]
        is_unsure = figure.role is Role.AMOUNT or is_self_inflicted or (is_odd and _is_a_remark(scene, line))
        if is_self_inflicted:
            scene.place(TurnHinted(**scene.source(line)), line, now=exchange.line)  # it may be a blow of their own
        hits.append(Hit(figure.value, stated=True))
        fields = scene.source(line)
        fields.update(amount=figure.value, doubts=(*doubts, Doubt.LINK) if is_unsure else doubts)
    elif action.succeeded and not _parried(scene, exchange) and not _called_harmless(exchange):
        line = exchange.dodge or exchange.roll_lines[-1]
        hits.append(Hit(action.harm[1], stated=False))
        fields = scene.source(line, exchange.actor) | {"inferred": True, "doubts": doubts}
        if line.throws and (answer := line.throws[-1].post) is not line.post:
            fields |= {"post": answer.id, "quote": answer.text}
    else:
        return
    scene.place(DamageDealt(**fields, target=target.name, action=action.id), line, now=exchange.line)


def _is_its_price(exchange: Exchange, harm: Harm, loss: Loss, hits: list[Hit]) -> bool:
    """It is not a stake written before the result was known, nor the total of several blows at their rule's price."""
    line, figure = loss
    unpriced = sum(hit.amount for hit in hits if not hit.stated)
    if exchange.succeeded:
        return not (unpriced and figure.value == unpriced + harm[1] > harm[2])
    return not (unpriced and figure.value == unpriced) and not (exchange.rolled and line in exchange.roll_lines)


def _is_a_remark(scene: Scene, line: Line) -> bool:
    """A player's aside that names a price and nobody to pay it."""
    text = line.text
    is_aimed = text.any("you", "him", "her", "more", "too-late") or scene.mentions(text)
    return line.mode is Mode.OOC and not line.by_gm and not is_aimed and len(text.words) > _BARE_PRICE


def _final_word(scene: Scene, exchange: Exchange, target: Person, losses: list[Loss]) -> Loss | None:
    """The same damage may be told by several people. A GM's figure, or an author's own correction, is the one."""
    if len(exchange.aim.targets) > 1:
        losses = [
            (line, figure)
            for line, figure in losses
            if line.person is target or scene.fighters_named(line.text, range(figure.at))[-1:] == [target]
        ] or losses
    if not losses:
        return None
    line, figure = losses[0]
    later = [loss for loss in losses if loss[0] is not line and (loss[0].by_gm or loss[0].author == line.author)]
    return later[-1] if later and later[-1][1].value != figure.value else losses[0]


def _parried(scene: Scene, exchange: Exchange) -> bool:
    line = exchange.dodge
    if not line or not line.person or line.outcomes[:1] != [True]:
        return False
    dodge = dodge_of(scene, exchange, line, line.person)
    return dodge.cost is Cost.REACTION and (Mark.BY_ABILITY in dodge.marks or not line.person.sheet_known)


def _called_harmless(exchange: Exchange) -> bool:
    """A GM may rule that a hit does nothing, and an attacker may pull a blow."""
    for line in exchange.narrations:
        if "unharmed" in line.text and (line.by_gm or line.person is exchange.actor):
            return True
        if line.by_gm and "miss" in line.text and not line.text.any("hurt", "too-late"):
            return True
    return False
