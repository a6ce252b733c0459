"""The cost of an unlabelled attack, from where it stands in the round: the lawful reading is tried first."""

from collections.abc import Sequence

from domain.events import Cost, Doubt, Kind, Mark
from parser.chat.deeds import Deed
from parser.chat.exchange import Exchange
from parser.chat.scene import Scene
from parser.roster import Person
from parser.text import Text


def fit_to_turn(deed: Deed, actor: Person, scene: Scene, texts: Sequence[Text], last: Exchange | None) -> None:
    if deed.kind not in (Kind.ATTACK, Kind.GRAPPLE, Kind.OTHER, Kind.EFFECT, Kind.HEAL):
        return
    stance, turn = scene.stance(actor), scene.fight.turns.turn
    says_readied = any(text.any("readied") for text in texts)
    if stance.readied and scene.owner is actor and not deed.labelled and turn and stance.readied in turn.actions:
        deed.cost = Cost.READIED
        return
    if (says_readied and (stance.readied or stance.lapsed)) or (
        deed.cost is Cost.REACTION and stance.readied and not deed.marks & {Mark.OPPORTUNITY}
    ):
        deed.cost = Cost.READIED
        if scene.owner is actor:
            deed.cost = Cost.READIED if turn and turn.spent(Cost.MAIN) else Cost.MAIN
        return
    if _returns_the_shot(actor, texts, last):
        deed.cost = Cost.FREE
        return
    if deed.labelled or deed.cost not in (Cost.MAIN, Cost.EITHER) or not turn:
        return
    if scene.owner is actor:
        has_bonus_attack = any(ability.cost == "bonus" and ability.kind == "attack" for ability in actor.sheet.ability)
        if has_bonus_attack and turn.spent(Cost.MAIN) and not turn.spent(Cost.BONUS) and Doubt.COST in deed.doubts:
            deed.cost = Cost.BONUS
        return
    leaves = bool(turn.actions) and turn.actions[-1].kind is Kind.MOVE and Mark.AWAY in turn.actions[-1].marks
    if stance.readied:
        cover = Cost.READIED
    elif (
        deed.kind is Kind.ATTACK
        and Mark.RANGED not in deed.marks
        and (any("after" in text for text in texts) or (leaves and not stance.reaction))
    ):
        cover = Cost.REACTION
    elif len(stance.legendary) < (actor.sheet.legendary_actions or 0):
        cover = Cost.LEGENDARY
    else:
        return
    if (
        scene.is_due(actor)
        and (turn.spent(Cost.MAIN) or cover is not Cost.READIED)
        and not (cover is Cost.REACTION and leaves and any("after" in text for text in texts))
    ):
        deed.marks.add(Mark.MAY_BE_OFF_TURN)
    else:
        deed.cost = cover
        deed.doubts.add(Doubt.COST)


def _returns_the_shot(actor: Person, texts: Sequence[Text], last: Exchange | None) -> bool:
    """One reaction may take several rolls: a missile is caught, and thrown back."""
    caught = last and last.dodge and last.dodge.person is actor and last.dodge.outcomes[:1] == [True]
    return bool(caught) and any(text.any("throw", "reaction") for text in texts)
