import json
import tomllib

import pytest

WOUNDED = '[[character]]\nname = "Тихон"\nhp = 5\n'


def hp_of(name, done):
    return next(one["hp"] for one in json.loads(done.out)["fights"][0]["combatants"] if one["name"] == name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_cast_file_is_read_as_windows_programs_save_it(command, duel, saved, encoding):
    cast = saved(WOUNDED.replace("\n", "\r\n"), "cast.toml", encoding)
    assert hp_of("Тихон", command("audit", duel, "--cast", cast, "--format", "json")) == 3


def test_a_cast_file_with_a_damaged_byte_is_refused_with_how_to_save_it(command, duel, saved):
    cast = saved("", "cast.toml")
    cast.write_bytes(WOUNDED.encode() + b"# \xd0 \n")
    assert "UTF-8" in command("audit", duel, "--cast", cast).refusal


def test_an_empty_cast_file_says_nothing(command, duel, saved):
    assert command("audit", duel, "--cast", saved("", "cast.toml")).out == command("audit", duel).out


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('gms = ["A"]', '"gms". Remove it, or use one of: gm.'),
        ('[[character]]\nname = "A"\n[[character]]\nname = "B"\nsped = 3', '"character #2, sped"'),
        ('[[character]]\nname = "A"\n[[character.ability]]\nname = "B"\ncost = "big"', '"main", "bonus"'),
        ('[[character]]\nname = "A"\nhp = "3"', '"character #1, hp" must be a whole number'),
        ('[[character]]\nname = "A"\nhp = -1', "whole number"),
        ('[[character]]\nname = ""', "not empty"),
        ("[[character]]\nhp = 3", "has no name"),
        ('[character]\nname = "A"', "[[character]]"),
        ('gm = "A"', "square brackets"),
        ("gm = [1]", "text in quotes"),
        ('walls = [["A1"]]', "square brackets"),
        ("house = 3", "[house]"),
        ('[house]\nmonsters_die_at_zero = "yes"', "true or false"),
        ('rules = "gurps"', '"try"'),
        ("\ngm = [«A»]", "line 2"),
        ('disabled_rules = ["extra-actoin"]', '"extra-actoin", but there is no such rule'),
        ('[[character]]\nname = "A"\n[[character]]\nname = "a"', "two characters"),
        ('[[character]]\nname = "A"\nhp = 2\nstart_hp = 3', "start_hp above hp"),
    ],
)
def test_a_mistake_in_a_cast_file_is_named(command, duel, saved, text, words):
    assert words in command("audit", duel, "--cast", saved(text, "cast.toml")).refusal


def test_a_disabled_rule_gives_no_finding(command, saved):
    cast = saved('disabled_rules = ["extra-action", "hp-mismatch"]', "cast.toml")
    assert command("audit", "--example", "--cast", cast).status == 0


def test_the_rules_option_overrides_the_cast_file(command, duel, saved):
    cast = saved('rules = "dnd5e"', "cast.toml")
    done = command("audit", duel, "--cast", cast, "--rules", "try", "--format", "json")
    assert json.loads(done.out)["fights"][0]["rules"] == "try"


def test_a_draft_passed_back_unchanged_gives_the_same_hp(command, duel, tmp_path):
    draft = tmp_path / "cast.toml"
    command("cast", duel, "-o", draft)
    assert {one["name"] for one in tomllib.loads(draft.read_text(encoding="utf-8"))["character"]} == {"Агата", "Тихон"}
    assert hp_of("Тихон", command("audit", duel, "--cast", draft, "--format", "json")) == 1


def test_a_draft_never_replaces_an_existing_file(command, duel, saved):
    corrected = saved(WOUNDED, "cast.toml")
    assert "already exists" in command("cast", duel, "-o", corrected).refusal
    assert corrected.read_text(encoding="utf-8") == WOUNDED
