import csv
import io
import json
import random

import pytest

import letopis
from letopis.rulebook.discord import export


@pytest.fixture
def rolls(command):
    def run(*words):
        done = command("rolls", *words, "--format", "json", "--lang", "en")
        assert done.status == 0, done.err
        return json.loads(done.out)

    return run


def fields(report, *names):
    return [tuple(row[name] for name in names) for row in report["rolls"]]


def table(loaded=40):
    """Агата never rolls below 12. The others roll every face twice."""
    rng = random.Random(1)
    lines = [f"Агата: /roll d20 — {rng.randint(12, 20)}" for _ in range(loaded)]
    lines += [f"{name}: /roll d20 — {face % 20 + 1}" for name in ("Тихон", "Лукьян") for face in range(40)]
    rng.shuffle(lines)
    return "\n".join(lines) + "\n"


def unlikely(report):
    return [finding for finding in report.all_findings if finding.rule == "unlikely-rolls"]


def board(*posts, number=100):
    """Each post is a name, a poster id and the face of a d20."""
    entries = [
        {"no": number + at, "resto": number if at else 0, "time": 1_700_000_000 + 60 * at, "name": name}
        | ({"id": poster} if poster else {})
        | {"com": f"<b>Rolled {face} (1d20)<br><br></b>Climbing."}
        for at, (name, poster, face) in enumerate(posts)
    ]
    return json.dumps({"posts": entries})


def test_rolls_are_listed_in_fights_and_outside_them(rolls, duel, saved):
    log = saved(duel.read_text(encoding="utf-8") + "Мастер: (( Бой окончен ))\nЛукьян: /roll d100 — 73\n")
    assert fields(rolls(log), "post", "author", "total", "success", "fight") == [
        ("1", "Агата", 16, None, 1),
        ("2", "Тихон", 9, None, 1),
        ("3", "Агата", None, True, 1),
        ("5", "Тихон", None, False, 1),
        ("6", "Агата", None, True, 1),
        ("9", "Лукьян", 73, None, None),
    ]
    assert fields(rolls(log, "--fight", "1", "--author", "тихон"), "post") == [("2",), ("5",)]


def test_an_unknown_author_or_fight_is_refused_with_the_choices(command, duel):
    assert "Агата; Тихон" in command("rolls", duel, "--author", "Никто").refusal
    assert all("--fight" in command("rolls", duel, "--fight", bad).refusal for bad in ("2", "0", "²", "first"))


def test_a_log_without_rolls_says_so(command, saved):
    done = command("rolls", saved("Агата: Привет.\nТихон: Здравствуй.\n"), "--lang", "en")
    assert (done.status, done.out[:14]) == (0, "No rolls found")


def test_a_log_whose_actions_cannot_be_read_still_has_its_rolls(command, rolls, saved):
    log = saved("Агата: /roll d20 — 16\nТихон: /roll d20 — 9\nАгата: /try бьёт Тихона\nТихон: /try бьёт Агату\n")
    assert command("audit", log).status == 2
    assert fields(rolls(log), "total") == [(16,), (9,)]


def test_a_bots_answer_is_its_rollers_and_counts_once_when_retyped(rolls, saved):
    log = """\
Агата: /roll d20
Кубик [bot]: 1d20 (14) = 14
Агата: Лезу на стену, 1d20+3: 14+3=17
Тихон: /try ловит верёвку
Кубик [bot]: Успех
Тихон: /try ловит верёвку — Успех
Тихон: /try прыгает через ров — Успех
Агата: Прыгаю следом, 1d20 = 19
"""
    report = rolls(saved(export(log), "log.json"))
    assert fields(report, "post", "author", "origin") == [
        ("2", "Агата", "bot"),
        ("5", "Тихон", "bot"),
        ("7", "Тихон", "typed"),
        ("8", "Агата", "typed"),
    ]
    assert [[place["post"] for place in row["retyped_in"]] for row in report["rolls"]] == [["3"], ["6"], [], []]


def test_a_bots_nameless_answer_is_for_the_one_whose_command_waits(rolls, saved):
    log = "Агата: !check athletics\nКубик [bot]: 1d20 (6) + 2 = 8\nКубик [bot]: 1d20 (9) = 9\n"
    log += "Агата: !save dex\nТихон: !save dex\nКубик [bot]: 1d20 (3) + 1 = 4\n"
    exported = json.loads(export(log))
    for message in exported["messages"]:
        message.pop("reference", None)
    assert fields(rolls(saved(json.dumps(exported), "log.json")), "author") == [("Агата",), (None,), (None,)]


def test_a_spells_one_damage_roll_is_tested_once_for_all_its_targets(rolls, saved):
    log = "Агата: !cast fireball\nКубик [bot]: " + "Damage: 3d6 (6, 5, 6) = 17; " * 5
    assert [row["count"] for row in rolls(saved(export(log), "log.json"))["fairness"]] == [3]


def test_an_outcome_on_a_line_of_its_own_is_for_whoever_tried(rolls, saved):
    log = "Агата: /try открывает замок\nУспех\nТихон: /try читает руны\nНеудача\n"
    assert fields(rolls(saved(log)), "author", "success") == [("Агата", True), ("Тихон", False)]


PLAY = """\
[2025-03-01 19:00:00] Агата: /try рубит Тихона саблей по плечу. Успех
[2025-03-01 19:02:00] Тихон: (( выпало 11 ))
[2025-03-01 19:04:00] Тихон: /try бьёт Агату топором в бок. Неудача
"""
DICE = "[2025-03-01 19:01:00] Тихон: /roll d20 — 11\n[2025-03-01 19:30:00] Агата: /roll d20 — 5\n"


def test_a_dice_thread_is_joined_in_by_time(rolls, saved):
    report = rolls(saved(PLAY, "play.txt"), saved(DICE, "dice.txt"))
    assert fields(report, "source", "post", "fight") == [
        ("play.txt", "1", 1),
        ("dice.txt", "1", 1),
        ("play.txt", "3", 1),
        ("dice.txt", "2", None),
    ]


def test_a_stored_thread_may_be_either_source(command, rolls, saved, tmp_path):
    db = tmp_path / "store.db"
    for name, log in (("play", PLAY), ("dice", DICE)):
        command("import", saved(log, f"{name}.txt"), "--thread", name, "--db", db)
    assert [source for (source,) in fields(rolls("play", "dice", "--db", db), "source")] == ["play", "dice"] * 2
    assert len(rolls(saved(PLAY, "play.txt"), "dice", "--db", db)["rolls"]) == 4


def test_pages_of_one_log_stay_one_log(rolls, saved):
    report = rolls(saved(PLAY, "1.txt"), saved(DICE.replace("19:", "20:"), "2.txt"))
    assert len(report["sources"]) == 1


def test_two_threads_of_a_board_are_two_sources(rolls, saved):
    posts = [("Mira", "", 4), ("Ostap", "", 9)]
    report = rolls(saved(board(*posts), "a.json"), saved(board(*posts[::-1], number=500), "b.json"))
    assert (len(report["sources"]), fields(report, "origin")) == (2, [("server",)] * 4)


@pytest.mark.parametrize("log", [PLAY + DICE.splitlines()[1] + "\n", table()], ids=["timed", "untimed"])
def test_two_copies_of_a_log_do_not_double_its_rolls(rolls, saved, log):
    one = saved(log, "one.txt")
    assert fields(rolls(one, saved(log, "two.txt")), "post") == fields(rolls(one), "post")


def test_the_roll_of_a_vanished_post_is_listed_as_such(command, rolls, saved, tmp_path):
    log = "".join(
        f"{name}: /try {deed}\nКубик [bot]: {outcome}\n"
        for name, deed, outcome in [
            ("Тихон", "бьёт Агату топором", "Неудача"),
            ("Агата [deleted]", "рубит Тихона саблей", "Неудача"),
            ("Агата", "рубит Тихона саблей", "Успех"),
        ]
    )
    db = tmp_path / "store.db"
    for earlier in (True, False):
        command("import", saved(export(log, earlier=earlier), "log.json"), "--thread", "duel", "--db", db)
    assert fields(rolls("duel", "--db", db, "--author", "Агата"), "post", "success", "status") == [
        ("6", True, "stands"),
        ("4", False, "vanished"),
    ]


def test_a_filter_does_not_change_the_correction(rolls, saved):
    log = saved(table(loaded=12))
    whole, own = rolls(log), rolls(log, "--author", "Агата")
    assert whole["tests"] == own["tests"] == 3
    assert own["fairness"] == [row for row in whole["fairness"] if row["author"] == "Агата"]
    assert {row["author"]: row["verdict"] for row in whole["fairness"]} == {
        "Агата": "unlikely",
        "Тихон": "ordinary",
        "Лукьян": "ordinary",
    }


def test_too_few_rolls_are_said_to_be_too_few(command, duel):
    assert "Бросков слишком" in command("rolls", duel, "--lang", "ru").out


def test_anonymous_posters_are_not_tested_as_one(rolls, saved):
    report = rolls(saved(board(*[("Anonymous", "", 20), ("Anonymous", "Qx7pLm2a", 19)] * 15), "board.json"))
    assert [(row["author"], row["count"]) for row in report["fairness"]] == [("Anonymous (Qx7pLm2a)", 15)]
    assert report["untested"] == 15


@pytest.mark.parametrize(
    "log",
    [
        "Агата: Бью с преимуществом, d20: 18\n" * 30,
        "Агата: /roll d20 — 18\n" * 30 + "Агата: /roll d20 — 24\n",
        "Агата: Стреляю, 4d10: 8 9 7, 3 успеха\n" * 30,
    ],
    ids=["advantage", "unstated bonus", "pool"],
)
def test_totals_that_may_be_more_than_one_plain_die_are_not_tested(rolls, saved, log):
    report = rolls(saved(log))
    assert report["untested"] >= 30 and report["fairness"] == []


def test_audit_asks_about_unlikely_rolls_outside_any_fight(saved):
    report = letopis.audit(saved(table()), lang="en")
    (finding,) = report.findings
    assert (finding.rule, finding.level, finding.actor) == ("unlikely-rolls", "question", "Агата")
    assert "1 table in" in finding.message and finding.evidence and not report.violations


def test_the_finding_minds_disabled_rules_and_at(saved):
    log = saved(table())
    assert not unlikely(letopis.audit(log, cast=saved('disabled_rules = ["unlikely-rolls"]', "cast.toml")))
    assert not unlikely(letopis.audit(log, at=5))


def test_a_dismissal_outlasts_the_threads_growth(command, saved, tmp_path):
    db = tmp_path / "store.db"
    command("import", saved(table()), "--thread", "game", "--db", db)
    (finding,) = unlikely(letopis.audit("game", db=db))
    command("ruling", "game", "dismiss", finding.id, "--by", "Мастер", "--reason", "Видел сам", "--db", db)
    command("import", saved(table() + "Агата: /roll d20 — 20\n" * 3), "--thread", "game", "--db", db)
    (later,) = unlikely(letopis.audit("game", db=db))
    assert (later.id, later.ruling.verdict) == (finding.id, "dismissed") and later.message != finding.message


def test_the_csv_keeps_names_as_text_and_leaves_out_addresses(command, saved):
    log = saved(board(("=cmd()", "", 7), ("Anonymous", "203.0.113.9", 8)), "board.json")
    text = command("rolls", log, "--format", "csv", "--lang", "ru").out
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff")), delimiter=";"))
    assert text.startswith("\ufeff") and "203.0.113.9" not in text
    assert (rows[0]["Игрок"], rows[0]["Кубики"], rows[0]["Итог"]) == ("'=cmd()", "[7]", "7")


def test_the_csv_leaves_out_a_hidden_roll_unless_asked(command, saved):
    roll = {"formula": "1d20", "total": 13, "terms": [{"faces": 20, "results": [{"result": 13}]}]}
    message = {"speaker": {"alias": "Mira"}, "content": "13", "timestamp": 1_700_000_000_000, "rolls": [roll]}
    messages = [{"_id": "a" * 16, "whisper": [], **message}, {"_id": "b" * 16, "whisper": ["gm"], **message}]
    log = saved("\n".join(map(json.dumps, messages)), "messages.db")
    counts = [command("rolls", log, "--format", "csv", *flag).out.count("1d20") for flag in ((), ["--with-secrets"])]
    assert counts == [1, 2]
