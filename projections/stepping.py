"""One fight, event by event: everyone's state along the way, and each change of HP with its sum."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.cast import House
from domain.combatant import Combatant
from domain.dnd.fight import DndFight
from domain.events import AnyEvent, DamageDealt, DamageRolled, Event, FightBegan, Harm, HealingDone, Life
from domain.events.history import Hindsight
from domain.fight import Fight, HpChange
from domain.rulebooks import begin_fight
from projections.results import CombatantState

States = dict[str, CombatantState]


class Change(Struct, frozen=True, kw_only=True):
    name: str
    post: str  # where it takes effect
    round: int
    cause: str  # as in `HpEntry`
    source: str
    before: int | None
    change: int | None  # None where a figure is the first that is known
    hp: int | None
    life: Life
    action: int | None = None
    declared_in: str | None = None
    ruling: int | None = None
    absorbed: int = 0  # by temporary HP or another form
    rolled: int | None = None  # where that is not what was counted
    damage_type: str = ""
    notes: tuple[str, ...] = ()  # keys of the `explain.notes` catalogue


class Steps(Struct, frozen=True):
    states: list[States]  # before each event, and after the last
    changes: list[tuple[int, Change]]  # each with the place of its event


def events_by_fight(events: Iterable[AnyEvent]) -> dict[int | None, list[AnyEvent]]:
    fights: dict[int | None, list[AnyEvent]] = {}
    for event in events:
        if isinstance(event, FightBegan):
            fights[event.fight] = [event]
        elif event.fight in fights and not isinstance(event, Hindsight):
            fights[event.fight].append(event)
    return fights


def stepped(events: Sequence[Event], house: House) -> tuple[Fight, Steps]:
    """`events` are one fight's. Gives the fight as they leave it, and the way there."""
    assert isinstance(events[0], FightBegan)
    fight = begin_fight(events[0], house)
    steps = Steps([{}, {}], [])
    for place, event in enumerate(events[1:], 1):
        entries, shields = len(fight.ledger), _shields(fight)
        fight.reach(event)
        fight.apply(event)
        changes = _changes(fight, event, fight.ledger[entries:], steps.states[-1], shields)
        steps.changes.extend((place, change) for change in changes)
        steps.states.append({name: _state(one) for name, one in fight.combatants.items()})
    return fight, _restated(steps, fight)


def _state(one: Combatant) -> CombatantState:
    return CombatantState(
        name=one.name, hp=one.hp, start_hp=one.start_hp, max_hp=one.max_hp, temp_hp=one.temp_hp, life=one.life
    )


def _shields(fight: Fight) -> dict[str, int]:
    if not isinstance(fight, DndFight):
        return {}
    return {name: one.temp_hp + fight.standings[name].form_hp for name, one in fight.combatants.items()}


def _changes(
    fight: Fight, event: Event, entries: list[HpChange], before: States, shields: dict[str, int]
) -> Iterator[Change]:
    hp = {name: state.hp for name, state in before.items()}
    last = {entry.name: entry for entry in entries}
    for entry in entries:
        # A round that closes makes several entries at once, and only the last shows how it left them.
        life = fight.combatants[entry.name].life if entry is last[entry.name] else Life.UP if entry.hp else Life.DOWN
        change = Change(
            name=entry.name,
            post=event.post,
            round=entry.round,
            cause=entry.cause,
            source=entry.source,
            before=hp[entry.name],
            change=entry.change,
            hp=entry.hp,
            life=life,
            action=entry.action.id if entry.action else None,
            declared_in=entry.action.post if entry.action else None,
            ruling=max(event.ruling, entry.action.ruling if entry.action else 0) or None,
            notes=tuple(_notes(fight, entry)),
        )
        if isinstance(event, Harm) and isinstance(fight, DndFight):
            change = _with_harm(change, event, fight, shields[entry.name])
        hp[entry.name] = entry.hp
        yield change
    for name, one in fight.combatants.items():
        if hp.get(name, 0) is None and one.hp is not None:
            yield Change(
                name=name,
                post=event.post,
                round=fight.rounds,
                cause="stated",
                source=event.actor,
                before=None,
                change=None,
                hp=one.hp,
                life=one.life,
            )


def _notes(fight: Fight, entry: HpChange) -> Iterator[str]:
    event = entry.event
    if isinstance(event, DamageDealt | HealingDone) and event.amount is None:
        yield "by-rule"
    if isinstance(event, Harm):
        sheet = fight.combatants[entry.name].sheet
        facts = {
            "critical": event.critical,
            "saved": event.saved,
            "resistant": event.damage_type in sheet.resistances,
            "vulnerable": event.damage_type in sheet.vulnerabilities,
            "immune": event.damage_type in sheet.immunities,
            "nonlethal": event.nonlethal,
        }
        yield from (note for note, holds in facts.items() if holds)
    is_open = isinstance(event, Harm) and event.span is not None and event.span[0] != event.span[1]
    if is_open or event.doubts:
        yield "unsure"


def _with_harm(change: Change, harm: Harm, fight: DndFight, shield: int) -> Change:
    dice: Iterator[DamageRolled] = (one for one in reversed(fight.rolled_damage) if one.action == harm.action)
    rolled = harm.raw or next((one.amount for one in dice), None)
    return replace(
        change,
        absorbed=min(shield, harm.amount or 0),
        rolled=None if rolled == harm.amount else rolled,
        damage_type=harm.damage_type.strip("?"),
    )


def _restated(steps: Steps, fight: Fight) -> Steps:
    """A sheet that comes late replaces an assumed maximum. The count before it is restated, as the report's is."""

    def shift(state: CombatantState) -> int:
        start = fight.combatants[state.name].start_hp
        return 0 if start is None or state.start_hp is None else start - state.start_hp

    def moved(hp: int | None, by: int) -> int | None:
        return None if hp is None else max(0, hp + by)

    states: list[States] = [dict(one) for one in steps.states]
    shifts: defaultdict[tuple[int, str], int] = defaultdict(int)
    for place, at_once in enumerate(states):
        for name, state in at_once.items():
            if by := shift(state):
                final, hp = fight.combatants[name], moved(state.hp, by)
                shifts[place, name] = by
                life = Life.UP if hp else state.life
                at_once[name] = replace(state, hp=hp, start_hp=final.start_hp, max_hp=final.max_hp, life=life)
    changes = []
    for place, change in steps.changes:
        if by := shifts[place + 1, change.name]:
            hp = moved(change.hp, by)
            change = replace(change, before=moved(change.before, by), hp=hp, life=Life.UP if hp else change.life)
        changes.append((place, change))
    return Steps(states, changes)
