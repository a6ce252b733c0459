import json

import pytest

from letopis.archiving import keeping
from letopis.store.address import address_of
from letopis.store.archive import Archive
from tests.letopis.conftest import DUEL
from tests.letopis.test_campaigns import BRAWL, DEATH, stamped

# Agata strikes again on line 8, and Tikhon is down by line 9.
GREEDY = DUEL + "Агата: /try бьёт Тихона саблей по руке. Успех\nМастер: /do Тихон теряет 1 ХП.\n"
SIGNED = ("--by", "Мастер", "--reason", "так решено")


class Table:
    """A stored thread and the commands on it."""

    def __init__(self, command, saved):
        self.command, self.saved = command, saved

    def holds(self, log, *options):
        assert self.command("import", self.saved(log, "бой.txt"), "--thread", "t", *options).status == 0
        return self

    def tries(self, *words):
        return self.command("ruling", "t", *words, *SIGNED)

    def rules(self, *words):
        done = self.tries(*words)
        assert (done.status, done.err) == (0, "")

    def report(self, *options):
        return json.loads(self.command("audit", "t", "--format", "json", *options).out)

    def fight(self, *options):
        return self.report(*options)["fights"][0]

    def hp(self, *options):
        return {one["name"]: one["hp"] for one in self.fight(*options)["combatants"]}

    def finding(self, rule):
        (found,) = (one for one in self.fight()["findings"] if one["rule"] == rule)
        return found

    def statuses(self):
        return [one["status"] for one in self.report()["rulings"]]


@pytest.fixture
def table(command, saved, tmp_path, monkeypatch):
    monkeypatch.setenv("LETOPIS_DB", str(tmp_path / "rulings.db"))
    return Table(command, saved)


@pytest.fixture
def either(command, saved, db):
    return Table(command, saved)


def test_a_dismissed_violation_is_shown_and_does_not_count(table, command):
    finding = table.holds(GREEDY).finding("extra-action")
    before = command("audit", "t")
    assert (before.status, finding["ruling"]) == (1, None)
    assert finding["id"] in before.out
    table.rules("dismiss", finding["id"][:5].upper())
    ruling = table.finding("extra-action")["ruling"]
    assert ruling | {"time": ""} == {
        "number": 1,
        "verdict": "dismissed",
        "by": "Мастер",
        "reason": "так решено",
        "time": "",
    }
    after = command("audit", "t")
    assert after.status == 0
    assert "no violation found" in after.out and "Dismissed by Мастер" in after.out and "[stands]" in after.out


def test_a_confirmed_question_is_a_violation_on_the_gms_word(table, command):
    table.holds(DUEL.removesuffix("1 ХП.\n") + "2 ХП.\n")
    assert (table.finding("wrong-damage")["level"], command("audit", "t").status) == ("question", 0)
    table.rules("confirm", table.finding("wrong-damage")["id"])
    done = command("audit", "t")
    assert done.status == 1
    assert "on a GM's word" in done.out and "The log does not prove this" in done.out


def test_the_latest_ruling_wins_and_withdrawing_brings_back_the_one_before(table):
    table.holds(DUEL)
    table.rules("correct", 7, "--hp", "Тихон=3")
    table.rules("correct", 7, "--hp", "Тихон=2")
    assert (table.hp()["Тихон"], table.statuses()) == (2, ["replaced", "stands"])
    table.rules("withdraw", 2)
    assert (table.hp()["Тихон"], table.statuses()) == (3, ["stands", "withdrawn", "stands"])
    assert "withdrawn: 1" in table.tries("withdraw", 2).refusal


def test_hp_follows_from_a_ruled_figure_and_the_ledger_names_the_ruling(table):
    table.holds(DUEL).rules("correct", "#4", "--hp", "tihon = 3")
    fight = table.fight()
    assert [(one["post"], one["hp"], one["ruling"]) for one in fight["hp_changes"]] == [
        ("4", 2, None),
        ("4", 3, 1),
        ("7", 2, None),
    ]
    assert (fight["hp_changes"][1]["cause"], fight["findings"]) == ("set by ruling 1", [])
    assert table.hp("--at", 3)["Тихон"] == 3


def test_a_ruled_figure_outranks_what_its_post_says(table):
    table.holds(DUEL + "Тихон: (( у меня 3 ХП ))\n")
    assert table.finding("hp-mismatch")
    table.rules("correct", 8, "--hp", "Тихона=2")
    assert (table.hp()["Тихон"], table.fight()["findings"]) == (2, [])


def test_what_only_a_correction_makes_unlawful_is_a_question(table, command):
    table.holds(DUEL).rules("correct", 4, "--hp", "Тихон=0")
    finding = table.finding("acts-while-down")
    assert (finding["level"], command("audit", "t").status) == ("question", 0)
    assert "follows from a correction" in finding["settled_by"]


def test_a_voided_action_takes_its_damage_and_finding_with_it(table):
    table.holds(GREEDY).rules("dismiss", table.finding("extra-action")["id"])
    table.rules("correct", 8, "--action", "none")
    assert (table.hp()["Тихон"], table.fight()["findings"]) == (1, [])
    assert table.statuses() == ["finding-gone", "stands"]


@pytest.mark.parametrize(
    ("words", "agata", "tikhon"),
    [
        ((3, "--amount", 0), 3, 2),
        ((4, "--amount", 2), 3, 0),
        ((4, "--action", "none"), 3, 2),
        ((4, "--target", "агата"), 2, 2),
        ((3, "--action", "move"), 3, 2),
        ((5, "--amount", 2), 1, 1),
        ((6, "--action", "heal", "--target", "Тихон"), 3, 3),
    ],
)
def test_hp_follows_a_corrected_kind_target_or_amount(table, words, agata, tikhon):
    table.holds(DUEL).rules("correct", *words)
    assert table.hp() == {"Агата": agata, "Тихон": tikhon}


def test_a_second_correction_of_an_action_adds_to_the_first(table):
    table.holds(DUEL).rules("correct", 4, "--target", "Агата")
    table.rules("correct", 4, "--amount", 2)
    assert (table.hp(), table.statuses()) == ({"Агата": 1, "Тихон": 2}, ["replaced", "stands"])


@pytest.mark.parametrize("told", ["", "Мастер: /do Агата теряет 1 ХП.\n"])
def test_a_line_that_was_not_understood_gets_its_meaning_and_counts_once(table, told):
    table.holds(DUEL + "Тихон: /try шмургает глокую куздру. Успех\n" + told)
    table.rules("correct", 8, "--action", "attack")
    assert (table.hp()["Агата"], table.fight()["unread"]) == (2, [])


def test_a_post_that_was_passed_over_can_be_given_an_action(table):
    lines = DUEL.splitlines(keepends=True)
    table.holds("".join([*lines[:4], "Тихон: Ну, держись.\n", *lines[5:]]))
    table.rules("correct", 5, "--action", "attack", "--amount", 1)
    table.rules("correct", 5, "--amount", 2)
    assert table.hp() == {"Агата": 1, "Тихон": 1}


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (("dismiss", "beef"), "extra-action"),
        (("dismiss",), "FINDING"),
        (("dismiss", "beef", "--amount", 1), "only with"),
        (("correct", 99, "--amount", 1), "1–9"),
        (("correct", 3), "Say what to correct"),
        (("correct", 3, "--target", "Фома"), "Агата; Тихон"),
        (("correct", 3, "--actor", "Тихон", "--amount", 1), "1 = Агата attack"),
        (("correct", 3, "--action", "dance"), "attack, move"),
        (("correct", 3, "--action", "none", "--amount", 1), "voids"),
        (("correct", 3, "--action", "defend", "--amount", 1), "no amount"),
        (("correct", 1, "--amount", 1), "No action was read"),
        (("correct", 3, "--amount", "много"), "whole number"),
        (("correct", 3, "--amount", "9" * 30), "out of range"),
        (("correct", 3, "--hp", "Тихон"), "NAME=N"),
        (("correct", 3, "--amount", 1, "--hp", "Тихон=-1"), "out of range"),
        (("withdraw", 1), "no ruling"),
    ],
)
def test_a_wrong_ruling_is_refused_with_the_right_choices_and_stores_nothing(table, words, told):
    assert told in table.holds(GREEDY).tries(*words).refusal
    assert table.statuses() == []


def test_a_ruling_needs_a_name_and_a_reason(table, command):
    table.holds(DUEL)
    assert "--reason" in command("ruling", "t", "correct", 3, "--amount", 1, "--by", "Мастер", "--reason", " ").refusal


@pytest.mark.parametrize("place", range(5))
def test_options_work_wherever_they_stand(table, command, tmp_path, monkeypatch, place):
    table.holds(DUEL)
    monkeypatch.setenv("LETOPIS_DB", str(tmp_path / "another.db"))
    words = ["ruling", "t", "correct", 3]
    words[max(place, 1) : max(place, 1)] = ["--amount", 2, *SIGNED]
    words[place:place] = ["--db", tmp_path / "rulings.db", "--lang", "ru"]
    assert "Записано 1 решение" in command(*words).out


def test_the_list_is_the_reports(table, command):
    table.holds(DUEL).rules("correct", 4, "--amount", 2, "--hp", "Агата=1")
    listed = json.loads(command("ruling", "t", "list", "--format", "json").out)["rulings"]
    assert listed == table.report()["rulings"]
    assert [(one["number"], one["kind"], one["post"]) for one in listed] == [(1, "correct", "4"), (2, "correct", "4")]


def ruled(table):
    table.holds(GREEDY).rules("dismiss", table.finding("extra-action")["id"])
    table.rules("correct", 4, "--hp", "Тихон=3")
    table.rules("correct", 5, "--amount", 1)
    assert table.hp() == {"Агата": 2, "Тихон": 1}
    return table


def test_rulings_survive_importing_rereading_and_rebuilding(either, db, command):
    before = ruled(either).report()
    either.holds(GREEDY)
    with Archive(address_of(db)) as archive:
        keeping.reread(archive, "t")
        keeping.rebuild(archive, lambda done, total: None)
    assert either.report() == before
    assert command("verify").status == 0


def test_rulings_follow_their_posts_when_lines_shift(either, db):
    ruled(either).holds("Мастер: /do Вечереет.\nАгата: Здравствуй.\n" + GREEDY + "Тихон: Сдаюсь.\n")
    with Archive(address_of(db)) as archive:
        keeping.reread(archive, "t")
    rulings = either.report()["rulings"]
    assert [(one["post"], one["status"]) for one in rulings] == [("10", "stands"), ("6", "stands"), ("7", "stands")]
    assert either.hp() == {"Агата": 2, "Тихон": 1}
    assert either.finding("extra-action")["ruling"]["verdict"] == "dismissed"


def test_a_ruling_whose_post_is_gone_is_reported(either, command):
    ruled(either).holds(GREEDY.replace("Мастер: /do Тихон теряет 1 ХП.\nТихон", "Тихон"))
    assert either.statuses() == ["stands", "post-gone", "stands"]
    assert "1 ruling no longer applies" in " ".join(command("audit", "t").out.split())


def test_a_ruling_follows_a_character_whom_a_cast_file_renames(table, saved):
    cast = saved('[[character]]\nname = "Мельник"\naliases = ["Тихон"]\nplayer = "Тихон"\n', "cast.toml")
    assert ruled(table).hp("--cast", cast) == {"Агата": 2, "Мельник": 1}


def test_a_finding_about_a_deleted_roll_can_be_dismissed(table, command):
    missed = "Тихон: /try бьёт Агату топором в бок. Неудача\n"
    table.holds(DUEL).holds(DUEL.replace(missed, ""))
    table.rules("dismiss", table.finding("deleted-roll")["id"])
    assert (table.finding("deleted-roll")["ruling"]["verdict"], table.statuses()) == ("dismissed", ["stands"])
    assert command("audit", "t").status == 0


def test_a_death_that_only_a_correction_brings_is_a_question_in_another_thread(table, command, saved):
    scratch = DEATH.replace("3 ХП и падает без сознания", "1 ХП").replace("Помощь не пришла, Пётр временно мёртв. ", "")
    rounds = "Агата: /try бьёт Петра саблей. Неудача\n" + "".join(
        f"Мастер: (( Раунд {n} ))\nАгата: /try колет Петра саблей. Неудача\n" for n in range(3, 8)
    )
    lines = scratch.splitlines(keepends=True)
    table.holds(stamped("".join([*lines[:4], rounds, *lines[5:]]), 0), "--campaign", "Север")
    command("import", saved(stamped(BRAWL, 5), "драка.txt"), "--thread", "brawl", "--campaign", "Север")
    assert "fights-while-recovering" not in command("audit", "brawl").out
    table.rules("correct", 4, "--amount", 3)
    done = command("audit", "brawl")
    assert (done.status, "fights-while-recovering" in done.out) == (0, True)
