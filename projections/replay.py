"""Replay a reading: each fight's order, HP and life, and what the validator finds in it."""

from collections.abc import Mapping, Sequence

from domain.cast import Cast
from domain.events import Event, FightBegan, FightEnded, GrantMade, Unread
from domain.events.history import Hindsight
from domain.fight import Fight, HpChange, Step
from domain.findings import Fall
from domain.rulebooks import begin_fight
from projections.results import CombatantState, FightResult, HpEntry, NotChecked, Quote, Replay, ResolvedStep
from projections.tallies import tallies
from projections.validator import Validator

Falls = dict[int | None, dict[str, Fall]]  # by the fight's number in the reading, and the fighter's name there


class _Playing:
    def __init__(self, fight: Fight, validator: Validator) -> None:
        self.fight = fight
        self.validator = validator
        self.last_post = fight.began.post
        self.unread: list[Quote] = []

    def play(self, event: Event) -> None:
        if isinstance(event, Hindsight):
            self.validator.look_at(event)
            return
        self.fight.reach(event)
        self.validator.look_at(event)
        self.fight.apply(event)
        self.last_post = event.post
        if isinstance(event, Unread):
            self.unread.append(Quote(event.post, event.quote))

    def result(self, cast: Cast, post_keys: Mapping[str, str]) -> FightResult:
        fight = self.fight
        return FightResult(
            rules=fight.began.rules,
            first_post=fight.began.post,
            last_post=self.last_post,
            rounds=fight.rounds,
            initiative=fight.initiative,
            combatants=tuple(
                CombatantState(
                    name=one.name,
                    hp=one.hp,
                    start_hp=one.start_hp,
                    max_hp=one.max_hp,
                    temp_hp=one.temp_hp,
                    life=one.life,
                )
                for one in fight.combatants.values()
            ),
            hp_changes=tuple(map(_entry, fight.ledger)),
            number=fight.began.fight,
            tallies=tallies(fight),
            resolution=tuple(map(_step, fight.steps)),
            findings=tuple(self.validator.findings(cast.disabled_rules, post_keys)),
            unread=tuple(self.unread),
            not_checked=tuple(NotChecked(*pair) for pair in fight.not_checked() if pair[0] not in cast.disabled_rules),
        )


def replay(
    events: Sequence[Event], cast: Cast, *, post_keys: Mapping[str, str] | None = None, falls: Falls | None = None
) -> Replay:
    """`post_keys` gives posts the keys that outlive a re-import; a finding's id is made from them."""
    places = {id(event): place for place, event in enumerate(events)}
    post_keys = post_keys or {}
    running: dict[int | None, _Playing] = {}
    results: dict[int | None, FightResult | None] = {}
    grants: list[GrantMade] = []  # made between fights, for the next one
    unread: list[Quote] = []
    latest: Fight | None = None
    # An edit or a deletion may leave nothing of its fight.
    outside = Validator(begin_fight(FightBegan(fight=None, post="", quote="", rules=None), cast.house), places, ())
    for event in events:
        if isinstance(event, FightBegan):
            fight = begin_fight(event, cast.house)
            fight.fell_elsewhere = (falls or {}).get(event.fight, {})
            if latest:
                fight.follow(latest)
            running[event.fight] = _Playing(fight, Validator(fight, places, grants))
            results[event.fight], latest = None, fight
            grants = list({(grant.subject, grant.waives): grant for grant in grants if grant.lasting}.values())
        elif event.fight in running:
            running[event.fight].play(event)
            if isinstance(event, FightEnded):
                results[event.fight] = running.pop(event.fight).result(cast, post_keys)
        elif isinstance(event, Hindsight):
            outside.look_at(event)
        elif isinstance(event, GrantMade):
            grants.append(event)
        elif isinstance(event, Unread):
            unread.append(Quote(event.post, event.quote))
    results.update((number, playing.result(cast, post_keys)) for number, playing in running.items())
    findings = tuple(outside.findings(cast.disabled_rules, post_keys))
    return Replay(fights=tuple(filter(None, results.values())), findings=findings, unread=tuple(unread))


def _entry(change: HpChange) -> HpEntry:
    evidence = (change.action, change.event) if change.action else (change.event,)
    return HpEntry(
        post=change.event.post,
        round=change.round,
        name=change.name,
        change=change.change,
        hp=change.hp,
        cause=change.cause,
        source=change.source,
        evidence=tuple(dict.fromkeys(Quote(event.post, event.quote) for event in evidence)),
        ruling=max(event.ruling for event in evidence) or None,
    )


def _step(step: Step) -> ResolvedStep:
    action = step.action
    return ResolvedStep(
        post=action.post,
        round=step.round,
        rank=step.rank,
        actor=action.actor,
        kind=action.kind.value,
        ability=action.ability,
        target="" if step.target == action.actor else step.target,
        reason=step.reason,
        outcome=step.outcome,
    )
