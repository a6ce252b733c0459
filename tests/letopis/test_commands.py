import json

import msgspec
import pytest

import letopis
from domain.events import Unread


def test_a_lawful_fight_is_status_0_with_the_verdict_first(command, duel):
    done = command("audit", duel)
    assert (done.status, done.out.splitlines()[0]) == (0, "Verdict: no violation found.")


def test_the_example_is_status_1_and_shows_its_two_slips(command):
    done = command("audit", "--example", "--format", "json")
    found = [(f["rule"], f["post"]) for f in json.loads(done.out)["fights"][0]["findings"] if f["level"] != "note"]
    assert (done.status, found) == (1, [("extra-action", "16"), ("hp-mismatch", "22")])


def test_the_library_returns_what_the_json_shows(command, duel):
    shown = msgspec.json.decode(command("audit", duel, "--format", "json").out, type=letopis.Report)
    assert letopis.audit(duel) == letopis.audit(duel.read_bytes()) == shown


def test_the_library_raises_one_error_in_the_language_asked_for(tmp_path):
    with pytest.raises(letopis.LetopisError, match="правила «gurps»"):
        letopis.audit(tmp_path, rules="gurps", lang="ru")


@pytest.mark.parametrize(("at", "hp"), [(2, 3), (4, 2), (5, 2), (7, 1)])
def test_at_gives_the_state_after_that_post(duel, at, hp):
    assert {one.name: one.hp for one in letopis.audit(duel, at=at).fights[0].combatants}["Тихон"] == hp


def test_a_finding_keeps_its_id_when_lines_are_added_above(duel):
    log = duel.read_bytes() + "Агата: /try бьёт Тихона кинжалом в бок. Неудача\n".encode()
    (before,), (after,) = (letopis.audit(top + log).violations for top in (b"", "Агата: Привет.\n".encode()))
    assert (before.id, before.post, after.post) == (after.id, "8", "9")


def test_a_log_with_no_fight_says_so(command, saved):
    done = command("audit", saved("Агата: Добрый вечер.\nТихон: /me кивает.\n"))
    assert (done.status, done.out.splitlines()[0]) == (0, "No fight was found in this log.")


def test_a_log_in_which_no_action_could_be_read_is_refused(command, duel, monkeypatch):
    monkeypatch.setattr("parser.history.read_record", lambda *_: [Unread(fight=None, post="3", quote="рубит")])
    assert "no action could be read" in command("audit", duel).refusal


def test_posts_shows_each_post_with_its_rolls(command, duel):
    first = json.loads(command("posts", duel, "--format", "json").out)["posts"][0]
    assert (first["id"], first["author"], first["time"]) == ("1", "Агата", None)
    assert first["rolls"][0].items() >= {"expression": "1d20", "total": 16, "verified": None}.items()
    assert "[/try: failure]" in command("posts", duel).out


def test_events_shows_what_each_post_meant(command, duel):
    events = json.loads(command("events", duel, "--format", "json").out)["events"]
    assert [event["post"] for event in events if event["event"] == "action-declared.v1"] == ["3", "5", "6"]
    assert "Агата: инициатива" in command("events", duel, "--lang", "ru").out


def test_a_report_is_saved_as_utf_8(command, duel, tmp_path):
    assert command("audit", duel, "-o", tmp_path / "отчёт.txt").out == ""
    assert (tmp_path / "отчёт.txt").read_text(encoding="utf-8") == command("audit", duel).out


def test_a_named_encoding_is_used(command, duel, saved):
    old = saved(duel.read_text(encoding="utf-8").replace("—", "-"), "old.txt", "koi8-r")
    assert command("audit", old, "--encoding", "koi8-r").out == command("audit", duel).out


@pytest.mark.parametrize("content", [b"", b"\x89PNG\r\n", b"\x1f\x8b\x08broken", b'{"guild": {}, "messages": [{"id"'])
@pytest.mark.parametrize("name", ["audit", "posts", "events", "cast"])
def test_a_file_that_is_no_log_is_refused_by_name(command, tmp_path, name, content):
    (tmp_path / "bad.txt").write_bytes(content)
    assert "bad.txt" in command(name, tmp_path / "bad.txt").refusal


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("audit", "No log was named"),
        ("audit absent.txt", "absent.txt"),
        ("audit дуэль.txt --at 99", 'no post "99"'),
        ("audit дуэль.txt --at", "--at needs a value"),
        ("audit дуэль.txt --format pdf", "cannot be 'pdf'"),
        ("audit дуэль.txt --rules gurps", "Choose from: auto, try"),
        ("audit дуэль.txt --encoding klingon", "klingon"),
        ("audit дуэль.txt --cast absent.toml", "no cast file absent.toml"),
        ("audit дуэль.txt --colour", "Not understood: --colour"),
        ("audit дуэль.txt -o absent/report.txt", "Cannot write"),
        ("audit дуэль.txt -o дуэль.txt", "would be overwritten"),
        ("rules fair-play", 'no rule "fair-play"'),
        ("judge --lang=ru", "не подходит"),
    ],
)
def test_a_command_that_cannot_be_done_says_why(command, duel, monkeypatch, words, cause):
    monkeypatch.chdir(duel.parent)
    assert cause in command(*words.split()).refusal


def test_help_is_in_the_language_asked_for(command):
    assert "Проверить бои" in command("audit", "--help", "--lang", "ru").out
    assert "Check the fights" in command().out


def test_a_crash_is_not_taken_for_a_violation(command, duel, monkeypatch):
    monkeypatch.delenv("LETOPIS_TRACEBACK")
    monkeypatch.setattr("parser.history.read_record", lambda *_: 1 / 0)
    assert "fault of its own (ZeroDivisionError" in command("audit", duel).refusal


def test_a_quoted_try_is_shown_with_its_outcome(command):
    assert "по руке.” — success" in command("audit", "--example").out
