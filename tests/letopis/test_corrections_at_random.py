"""Seeded corrections over labelled fights: none breaks a fold, and none accuses anybody."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from domain.errors import Refusal
from domain.events import CombatantJoined, Kind, Unread
from domain.rulings import ActionCorrected, HpCorrected, RulingWithdrawn
from letopis import pipeline, wording
from letopis.formats import text
from letopis.messages import catalogue
from letopis.pipeline import Reading
from letopis.rulings.applying import keys_by_id
from letopis.rulings.correcting import Wish, corrections
from letopis.rulings.making import signed

FIXTURES = Path(__file__).parents[2] / "fixtures"
CASES = sorted(path.parent for path in FIXTURES.rglob("expected.json"))[::12]
SIGNATURE = signed("GM", "a test")
KINDS = [*Kind, *[Kind.ATTACK, Kind.HEAL, Kind.MOVE, None] * 5]


def report_of(stored, at=None):
    reading = Reading.of(stored)
    return wording.report(pipeline.replayed(reading, at), reading, at, catalogue("en"))


def drawn(chance, stored):
    """Corrections as the command would store them, or unchecked, as a later parser may meet them."""
    events = stored.events
    names = [event.actor for event in events if isinstance(event, CombatantJoined)]
    pool = chance.choice([events, events, [event for event in events if isinstance(event, Unread)] or events])
    event = chance.choice(pool)
    post = event.post if chance.random() < 0.8 else chance.choice(stored.record.kept).post.id
    key, kind = keys_by_id(stored)[post], chance.choice(KINDS)
    actor, target = chance.choice([None, chance.choice(names)]), chance.choice([None, chance.choice(names)])
    amount, nth, way = chance.choice([None, None, 0, 1, 3, 40]), chance.choice([None, 1, 2]), chance.random()
    if way < 0.15:
        return [HpCorrected(post=key, name=chance.choice(names), hp=chance.choice([0, 1, 2, 90]), **SIGNATURE)]
    if way < 0.4:
        said = {"kind": kind, "target": target, "amount": amount, "void": chance.random() < 0.2}
        return [
            ActionCorrected(post=key, actor=actor or event.actor, nth=nth or 0, quote=event.quote, **said, **SIGNATURE)
        ]
    said = {"action": "none"} if way < 0.5 else {"action": kind, "target": target, "amount": amount}
    with suppress(Refusal):
        return corrections(Reading.of(stored), Wish(post=post, actor=actor, nth=nth, **said), SIGNATURE)
    return []


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.name}")
def test_corrections_break_nothing_accuse_nobody_and_can_be_withdrawn(case):
    cast = case / "cast.toml"
    stored = pipeline.read([next(case.glob("log.*"))], cast_file=cast if cast.exists() else None).stored
    before, chance = report_of(stored), random.Random(case.name)
    if not any(fight.combatants for fight in before.fights):
        pytest.skip("no fight to correct")
    open_to_it = {
        finding.id
        for fight in pipeline.replayed(Reading.of(stored)).fights
        for finding in fight.findings
        if finding.level == "violation" or finding.settled_by == "unread"
    }
    for _ in range(4):
        stored.rulings.clear()
        for _ in range(8):
            stored.note(*drawn(chance, stored))
            after = report_of(stored)
            assert {finding.id for finding in after.violations} <= open_to_it
            report_of(stored, at=chance.choice(stored.events).post)
        text.render(after, catalogue("ru"))
    stored.note(*(RulingWithdrawn(number=number + 1, **SIGNATURE) for number in range(len(stored.rulings))))
    assert report_of(stored).fights == before.fights


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.name}")
def test_a_ruled_figure_is_the_hp_after_its_post(case):
    cast = case / "cast.toml"
    stored = pipeline.read([next(case.glob("log.*"))], cast_file=cast if cast.exists() else None).stored
    chance = random.Random(case.name)
    joins = [event for event in stored.events if isinstance(event, CombatantJoined)]
    for joined in joins[:4]:
        post = chance.choice([event.post for event in stored.events if event.fight == joined.fight])
        hp = chance.choice([0, 1, 2, 7])
        stored.rulings[:] = [HpCorrected(post=keys_by_id(stored)[post], name=joined.actor, hp=hp, **SIGNATURE)]
        (fight,) = (one for one in report_of(stored, at=post).fights if any(c.ruling for c in one.hp_changes))
        (fighter,) = (one for one in fight.combatants if one.name == joined.actor)
        assert (fighter.hp, fighter.life == "up") == (hp, hp > 0)
