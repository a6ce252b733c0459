"""Corrections under open/close and D&D. Those under `try` are tested through the command."""

from datetime import UTC, datetime

import pytest

from domain.cast import Cast
from domain.events import Kind
from domain.rulings import ActionCorrected, HpCorrected, Status
from parser.corrections import corrected
from parser.corrections.deeds import deeds_in
from parser.reading import read
from projections.replay import replay
from tests.openclose import SHEETS, thread_of

SIGNED = {"by": "GM", "reason": "a test", "at": datetime(2020, 1, 1, tzinfo=UTC)}

OPENCLOSE = (
    *SHEETS,
    "Рысь: Открываю. Первое действие: Молот по Филину. Второе действие: бью Филина кулаком.",
    "Филин: Закрываю. Первое действие: бью Рысь кулаком. Второе действие: бью Рысь ногой.",
)
DND = (
    "Мастер: Кобольд 1, Кобольд 2: КД 12, по 14 хп\nОстап, воин 1: КД 16, 12/12\nГанна, жрица 1: КД 14, 9/9",
    "Мастер: Инициатива: Остап 17, Кобольд 1 — 12, Ганна 8, Кобольд 2 — 3. Раунд 1.",
    "Остап: Рублю первого. Меч: 1к20+5 = 16, урон 1к8+3 = 7",
    "Ганна: Ну, понеслось.",
)


def outcome(lines, post, rules=None, **said):
    """The HP of those who were hurt, with who is not up, or why the correction does not apply."""
    thread, cast = thread_of(*lines), Cast(rules=rules)
    events = read(thread, cast)
    if "hp" in said:
        correction = HpCorrected(post=post, **said, **SIGNED)
    else:
        deed = deeds_in(events, post)[said["nth"] - 1] if said["nth"] else None
        correction = ActionCorrected(
            post=post, **({"actor": deed.actor, "quote": deed.quote} if deed else {}) | said, **SIGNED
        )
    events, idle = corrected(events, thread.posts, {one.id: one.id for one in thread.posts}, {1: correction})
    (fight,) = replay(events, cast).fights
    hurt = [one for one in fight.combatants if one.hp != one.start_hp]
    return idle.get(1) or {one.name: one.hp if one.life == "up" else one.life for one in hurt}


@pytest.mark.parametrize(
    ("post", "said", "after"),
    [
        ("3", {"nth": 1, "void": True}, {"Рысь": 14, "Филин": 16}),
        ("3", {"nth": 2, "amount": 4}, {"Рысь": 14, "Филин": 9}),
        ("4", {"nth": 1, "kind": Kind.MOVE}, {"Рысь": 16, "Филин": 11}),
        ("4", {"nth": 2, "kind": Kind.HEAL, "target": "Филин", "amount": 3}, {"Рысь": 16, "Филин": 14}),
        ("4", {"name": "Филин", "hp": 0}, {"Рысь": 14, "Филин": "down"}),
    ],
)
def test_an_open_close_round_resolves_as_corrected(post, said, after):
    assert outcome(OPENCLOSE, post, "openclose", **said) == after


def test_an_open_close_post_that_was_passed_over_is_resolved():
    said = {"nth": 0, "actor": "Филин", "kind": Kind.ATTACK, "target": "Рысь"}
    assert outcome((*OPENCLOSE, "Филин: Эх."), "5", "openclose", **said) == {"Рысь": 12, "Филин": 11}


@pytest.mark.parametrize(
    ("post", "said", "after"),
    [
        ("3", {"nth": 1, "void": True}, {}),
        ("3", {"nth": 1, "target": "Кобольд 2"}, {"Кобольд 2": 7}),
        ("3", {"nth": 1, "amount": 14}, {"Кобольд 1": "dead"}),
        ("3", {"nth": 1, "kind": Kind.DEFEND}, {}),
        ("4", {"nth": 0, "actor": "Ганна", "kind": Kind.EFFECT, "target": "Кобольд 1", "amount": 3}, {"Кобольд 1": 4}),
        ("3", {"name": "Кобольд 1", "hp": 0}, {"Кобольд 1": "dead"}),
        ("3", {"name": "Ганна", "hp": 0}, {"Кобольд 1": 7, "Ганна": "down"}),
        ("3", {"name": "Фома", "hp": 1}, Status.CHARACTER_GONE),
        ("3", {"nth": 1, "target": "Фома"}, Status.CHARACTER_GONE),
        ("3", {"nth": 1, "actor": "Ганна", "quote": "other words", "amount": 1}, Status.ACTION_GONE),
        ("9", {"name": "Ганна", "hp": 1}, Status.POST_GONE),
    ],
)
def test_a_dnd_fight_follows_a_correction_whose_subject_is_there(post, said, after):
    assert outcome(DND, post, **said) == after
