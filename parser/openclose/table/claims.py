"""What a player claims beside their actions: to have stopped a blow, to have dealt one, to have got away."""

from collections.abc import Sequence

from domain.events import CombatantLeft, DamageDealt, DefenceClaimed, ExitClaimed, Kind
from parser.openclose import figures
from parser.openclose.bout import Bout
from parser.openclose.deeds.uses import is_named
from parser.openclose.scene import Scene
from parser.openclose.setting.enrolling import refresh_perks
from parser.openclose.setting.sheets import PERKS
from parser.prose.clauses import Clause, Voice
from parser.prose.passages import Passage
from parser.prose.posters import Entry
from parser.prose.status import Total
from parser.roster import Person


def tell_defence(bout: Bout, entry: Entry, actor: Person, clauses: Sequence[Clause], totals: Sequence[Total]) -> None:
    fighter = bout.fold.combatants[actor.name]
    said = [clause for clause in clauses if not clause.supposed and clause.voice is not Voice.OFF]
    caught = [clause for clause in said if _meets_a_defence(clause, actor)]
    stops = [one for one in said if (one.has("stopped") or one in caught) and not one.has("contested", "future")]
    said = [clause for clause in said if clause not in caught]
    # One who gives the right total, or owns up to a hit, is only adding colour.
    honest = any(total.subject is actor and total.hp == fighter.hp for total in totals) and not bout.fold.order.open
    if not stops or honest or any(clause.has("conceded") or clause.denies("stopped") for clause in said):
        return
    whole = any(clause.has("unhurt", "pair", "all") for clause in stops)
    guarded = any(
        plan.action.kind in (Kind.DEFEND, Kind.COVER, Kind.SHIELD) for plan in bout.fold.order.plans_of(actor.name)
    )
    if guarded or whole or any(clause.text.any("move", "ammo", "blow") for clause in stops):
        if whole or not any(blow.plan.reach.too_far for blow in bout.fold.blows):
            bout.tell(DefenceClaimed, entry, stops[-1].passage.quote, actor=actor.name, whole=whole)


def _meets_a_defence(clause: Clause, actor: Person) -> bool:
    """Whatever the verb, it says that all the blows end at the defence."""
    if clause.voice is not Voice.TOLD or not clause.has("ammo", "blow"):
        return False
    if clause.denies("stopped") or clause.has("not", "talk", "failed"):
        return False
    defences = (ability for ability in actor.sheet.ability if ability.kind == "defence")
    return clause.has("pair", "all") and any(is_named(one, clause) for one in defences)


def tell_damage(bout: Bout, entry: Entry, actor: Person, passages: Sequence[Passage]) -> None:
    """Damage that the attacker claims after the round that stopped the attack."""
    blows = [blow for blow in bout.fold.blows if blow.plan.action.actor == actor.name]
    if not blows or any(blow.landed for blow in blows):
        return
    for clause in (clause for passage in passages for clause in passage.clauses):
        amount = figures.amount(clause)
        if amount and not clause.supposed and not clause.has("not", "me", "expected", "bygone"):
            if clause.has("you", "they") or (clause.has("strike", "conceded") and clause.voice is not Voice.FIRST):
                bout.tell(DamageDealt, entry, clause.passage.quote, target=blows[0].victim, amount=amount)
                return


def note_perks(scene: Scene, actor: Person, passages: Sequence[Passage]) -> None:
    """With no sheet to gainsay it, a passive that a player claims is taken on trust."""
    for clause in (clause for passage in passages for clause in passage.clauses if not actor.sheet_known):
        if clause.has("me") and not clause.supposed and not clause.has("not", "you"):
            scene.dossiers[actor].perks.update(perk for sense, perk in PERKS.items() if clause.has(sense))
            refresh_perks(scene, actor)


def _tells_where(entry: Entry) -> bool:
    return entry.has("distance", "cell") or any(passage.squares for passage in entry.passages)


def tell_ending(bout: Bout, entry: Entry, passages: Sequence[Passage]) -> None:
    said = [c for passage in passages for c in passage.clauses if not c.supposed and c.voice is not Voice.OFF]
    said = [clause for clause in said if not clause.has("not", "expected", "future", "while") or clause.has("end")]
    fights = entry.person is not None and entry.person.name in bout.people
    leaving = [c for c in said if c.has("exit") and not c.has("you", "talk")]
    leaving = [c for c in leaving if entry in bout.turns[-1:] or not c.has("they")]
    ends = [clause for clause in said if clause.has("end")]
    if fights and entry.person and not bout.over and not (entry.guessed and entry not in bout.turns[-1:]):
        moved = any(plan.action.kind is Kind.MOVE for plan in bout.fold.order.plans_of(entry.person.name))
        if leaving or (ends and moved and entry in bout.turns[-1:] and _tells_where(entry)):
            bout.tell(ExitClaimed, entry, (leaving or ends)[0].passage.quote)
            if len(bout.fold.active(bout.side(entry.person))) > 1:
                bout.tell(CombatantLeft, entry, "")
        elif yields := [clause for clause in said if clause.has("surrender")]:
            bout.tell(CombatantLeft, entry, yields[0].passage.quote)
            bout.close_if_all_have_posted()
    if ends and (entry.by_gm or fights):
        bout.ended, bout.sealed = True, entry.by_gm
