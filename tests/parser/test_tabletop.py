from pathlib import Path
from typing import Any

import pytest

import letopis
from domain.cast import Cast
from parser.reading import read
from projections.replay import replay
from projections.results import FightResult
from tests.ingest.logs import thread_of
from tests.tabletops import card, export, inline, message, roll, rolled, said, store

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"


def fights(log: str, cast: Cast | None = None) -> tuple[FightResult, ...]:
    cast = cast or Cast()
    return replay(read(thread_of(log), cast), cast).fights


def findings(log: str) -> list[tuple[str, str]]:
    return [(finding.rule, finding.level.value) for fight in fights(log) for finding in fight.findings]


def initiative(minute: float, name: str, total: float, **fields: Any) -> dict[str, Any]:
    return roll(minute, name, f"{name} rolls for Initiative!", "1d20", total, int(total), **fields)


def attack(minute: float, name: str, face: int = 12, **fields: Any) -> dict[str, Any]:
    return roll(minute, name, "Pike - Attack Roll", "1d20 + 5", face + 5, face, **fields)


def opening(minute: float = 0) -> list[dict[str, Any]]:
    return [initiative(minute, "Ирма", 12.12), initiative(minute + 1, "Брам", 12.16), attack(minute + 2, "Брам")]


def test_a_fight_has_its_order_with_tie_breakers_and_says_what_was_not_checked() -> None:
    (fight,) = fights(store(*opening()))
    assert (fight.rules, fight.initiative) == ("dnd5e", ("Брам", "Ирма"))
    assert {"out-of-turn", "extra-attack", "hp-mismatch", "wrong-hit"} <= {one.rule for one in fight.not_checked}
    assert "forged-roll" not in {one.rule for one in fight.not_checked}


def test_any_number_of_attacks_in_any_order_accuses_nobody() -> None:
    assert (
        findings(store(*opening(), *(attack(3 + n, name) for n, name in enumerate(["Брам"] * 5 + ["Ирма", "Брам"]))))
        == []
    )


def test_new_initiative_starts_a_new_fight_but_a_newcomer_does_not() -> None:
    first, second = fights(store(*opening(), initiative(4, "Волк", 20), attack(5, "Волк"), *opening(8)))
    assert (first.initiative, second.first_post) == (("Волк", "Брам", "Ирма"), "m8")


def test_an_attack_long_after_the_fight_is_no_part_of_it() -> None:
    (fight,) = fights(store(*opening(), attack(200, "Ирма")))
    assert fight.last_post == "m2"


def test_whoever_attacks_after_a_death_save_was_healed() -> None:
    save = roll(3, "Ирма", "Death Saving Throw", "1d20", 4, 4)
    assert fights(store(*opening(), save))[0].combatants[0].life == "down"
    (fight,) = fights(store(*opening(), save, attack(4, "Ирма")))
    assert (fight.combatants[0].life, fight.findings) == ("up", ())


@pytest.mark.parametrize(
    ("face", "secret", "expected"), [(9, False, [("wrong-critical", "question")]), (20, False, []), (9, True, [])]
)
def test_critical_damage_without_a_twenty_is_asked_about(
    face: int, secret: bool, expected: list[tuple[str, str]]
) -> None:
    damage = roll(5, "Ирма", "Pike - Damage Roll (Critical)", "2d10 + 3", 12, 4, 5)
    assert (
        findings(store(*opening(), attack(3, "Ирма", face, blind=secret), attack(4, "Ирма", 2, blind=secret), damage))
        == expected
    )


def test_no_event_quotes_a_secret_roll() -> None:
    events = read(thread_of(store(*opening(), attack(3, "Тень", whisper=["gm"]))), Cast())
    assert {event.quote for event in events if event.post == "m3"} == {""}


def test_a_roll_that_cannot_be_read_is_listed_and_the_fight_goes_on() -> None:
    (fight,) = fights(store(*opening(), said(3, "Ирма", "14", type=5, rolls=["{"]), attack(4, "Ирма")))
    assert ([one.post for one in fight.unread], fight.last_post) == (["m3"], "m4")


def test_pathfinder_is_not_judged_as_5e() -> None:
    (flagged,) = fights(store(*opening(), attack(3, "Ирма", flags={"pf2e": {}})))
    (labelled,) = fights(
        export(
            ("Ирма", "Initiative: Perception\n1d20 + 7 = 5 + 7 = 12"),
            ("Брам", "Melee Strike: Pick\n1d20 + 9 = 5 + 9 = 14"),
            ("Ирма", "Reflex Saving Throw\n1d20 + 4 = 5 + 4 = 9"),
        )
    )
    assert (flagged.rules, labelled.rules, flagged.initiative) == (None, None, ("Брам", "Ирма"))
    assert {"system-not-5e", "text-has-no-marks"} <= {one.reason for one in labelled.not_checked}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("rolling 1d20+5<br>(19)+5<br>= 24", [("forged-roll", "violation")]),
        ("1d20+5 = 24", [("forged-roll", "question")]),
        ("roll 1d20", []),
        ("last week I had 1d20+5 = 24 and still missed him", []),
    ],
)
def test_only_a_copy_of_the_look_of_a_roll_is_a_forgery(typed: str, expected: list[tuple[str, str]]) -> None:
    blow = card("atk", inline("1d20+5", 11, 6), "Pike (+5)")
    assert findings(message(1, blow, "Ирма") + message(2, typed, "Брам") + message(3, blow, "Тая")) == expected


def test_bare_rolls_make_a_fight_under_no_rulebook_unless_one_is_named() -> None:
    dice = [("1d20+4", 15, 11), ("1d8+2", 5, 3)] * 4
    page = "".join(message(n, rolled(*one), ("Ирма", "Брам")[n // 2 % 2], "rollresult") for n, one in enumerate(dice))
    assert [fight.rules for fight in (*fights(page), *fights(page, Cast(rules="dnd5e")))] == [None, "dnd5e"]


def test_a_wrong_sum_in_exported_text_is_only_a_question() -> None:
    blows = [(name, f"Pike - Attack Roll\n1d20 + 5 = 12 + 5 = {total}") for name, total in (("Ирма", 17), ("Брам", 21))]
    assert findings(export(*blows)) == [("roll-arithmetic", "question")]


@pytest.mark.parametrize(
    "path", sorted([*SAMPLES.glob("roll20/*-*"), *SAMPLES.glob("foundry/*-*")]), ids=lambda path: path.name
)
def test_a_real_log_has_no_violation(path: Path) -> None:
    assert not letopis.audit(path).violations
