import json
from pathlib import Path

import pytest

import letopis
from domain.checks import RULES
from letopis import rulebook
from letopis.cli import main
from letopis.messages import LANGUAGES
from letopis.rulebook.discord import export
from letopis.rulebook.manual import markdown

each_rule = pytest.mark.parametrize("rule", rulebook.rules().values(), ids=rulebook.rules())


def audited(rule, ending, saved):
    source = rule.example(ending).encode()
    if "[deleted]" in ending:
        source = "example"
        for earlier in (True, False):
            main(["import", str(saved(export(rule.opening + ending, earlier=earlier))), "--thread", source])
    return letopis.audit(source, cast=saved(rule.cast, "cast.toml"))


@each_rule
def test_the_unlawful_example_breaks_its_rule_and_no_other(rule, saved):
    report = audited(rule, rule.unlawful, saved)
    assert rule.id in [finding.rule for finding in report.all_findings]
    assert {finding.rule for finding in report.violations} <= {rule.id}


@each_rule
def test_the_lawful_example_is_a_fight_that_breaks_no_rule(rule, saved):
    report = audited(rule, rule.lawful, saved)
    assert report.fights
    assert [f.rule for f in report.all_findings if f.rule == rule.id or f.level == "violation"] == []


def test_every_checked_rule_has_a_page_in_every_language():
    assert set(rulebook.rules()) == set(RULES)
    for rule in rulebook.rules().values():
        assert set(rule.title) == set(rule.explanation) == set(LANGUAGES)


def test_the_manual_is_what_the_pages_generate():
    manual = Path(__file__).parents[2] / "docs" / "rules.md"
    assert manual.read_text(encoding="utf-8") == markdown(), "run: uv run python -m letopis.rulebook.manual"


def test_rules_lists_every_rule(command):
    listed = json.loads(command("rules", "--format", "json").out)["rules"]
    assert [rule["id"] for rule in listed] == list(rulebook.rules())
    assert all(rule in command("rules").out for rule in RULES)


def test_one_rule_is_shown_with_both_examples(command):
    shown = command("rules", "double-dash", "--lang", "ru").out
    assert all(words in shown for words in ("Два рывка за ход", "ещё один рывок", "перезаряжает арбалет"))
