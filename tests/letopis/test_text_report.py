import pytest
from msgspec.structs import replace

from letopis.formats.text import render
from letopis.messages import catalogue
from letopis.report import Combatant, Fight, Finding, Gap, HpChange, NotChecked, Quote, Report

QUOTE = Quote(post="7", author="Mira", quote="strikes again " * 12)
FINDING = Finding(
    id="f", rule="extra-action", level="violation", actor="Mira", post="7", message="Twice.", settled_by=None,
    evidence=(QUOTE,),
)  # fmt: skip
FIGHT = Fight(
    rules="try",
    first_post="1",
    last_post="9",
    rounds=2,
    initiative=("Mira", "Oswin"),
    combatants=(Combatant(name="Oswin", hp=2, start_hp=3, max_hp=3, temp_hp=0, life="up"),),
    hp_changes=(HpChange(post="5", round=2, name="Oswin", change=-1, hp=2, cause="hit by Mira", evidence=()),),
    findings=(),
    unread=(),
    not_checked=(),
)


def shown(*fights, language="en", gaps=()):
    report = Report(post_ids="lines", at=None, fights=fights, findings=(), unread=(), gaps=gaps)
    return render(report, catalogue(language)).plain()


def words(text):
    return " ".join(text.split())


def test_a_fight_shows_its_order_and_hp_round_by_round():
    text = words(shown(FIGHT))
    assert "Order of turns: Mira → Oswin" in text
    assert "Round 1 no change Round 2 Oswin: 3 → 2, hit by Mira (line 5)" in text


def test_a_finding_shows_its_evidence_and_its_rule_is_explained_once():
    text = words(shown(replace(FIGHT, findings=(FINDING, FINDING))))
    assert text.startswith("Verdict: 2 violations")
    assert (text.count("line 7 Mira: “strikes again"), text.count("A turn holds one main action")) == (2, 1)


def test_a_question_says_what_would_settle_it():
    question = replace(FINDING, level="question", settled_by="Her sheet.")
    assert "What would settle it: Her sheet." in shown(replace(FIGHT, findings=(question,)))


@pytest.mark.parametrize(
    "change", [{"unread": (QUOTE,)}, {"rules": None}, {"findings": (replace(FINDING, level="question"),)}]
)
def test_a_fight_with_anything_unread_or_in_doubt_is_not_called_clean(change):
    assert shown(replace(FIGHT, **change)).startswith("Verdict: no violation is proved")


def test_a_damaged_log_is_not_said_to_hold_no_fight():
    text = shown(gaps=(Gap(after=None, reason="Letters are lost."),))
    assert "part of this log could not be read" in text
    assert "Letters are lost." in text


def test_what_no_fight_could_be_checked_for_is_said_once():
    fight = replace(FIGHT, not_checked=(NotChecked(rule="move-too-far", reason="No distances."),))
    assert shown(fight, fight).count("Moving too far") == 1


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_line_is_wider_than_the_terminal(language):
    long_winded = replace(QUOTE, post="1234567890123456789", author="Мира" * 30)
    text = shown(replace(FIGHT, findings=(FINDING,), unread=(long_winded,)), language=language)
    assert max(map(len, text.splitlines())) < 80


def test_a_players_text_stays_text():
    text = shown(replace(FIGHT, unread=(Quote(post="8", author="[red]{x}", quote="[/b]\x1b[2J\u202e\x07\nend"),)))
    assert "[red]{x}: “[/b][2J end”" in text
