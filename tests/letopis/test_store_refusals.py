"""A store that cannot be used gets status 2 and the cause, and stays as it was."""

import socket
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from sqlalchemy import text

from letopis.store import chain
from letopis.store.facts import CampaignNamed, Head
from tests.stores import contents, engine_of, new_store, sql

ANOTHER = Path(__file__).parents[2] / "fixtures" / "try" / "airlock-four" / "log.txt"
COMMANDS = [["import", ANOTHER], ["threads"], ["verify"], ["rebuild"], ["reread"], ["audit", "duel"]]


@pytest.fixture
def stored(command, db, duel):
    command("import", duel, "--thread", "duel")
    return contents(db)


@pytest.fixture
def export(command, duel, tmp_path):
    store, file = tmp_path / "exported.db", tmp_path / "all.jsonl"
    command("import", duel, "--db", store)
    command("export", "-o", file, "--db", store)
    return file


def test_a_locked_store(command, db, stored, monkeypatch):
    monkeypatch.setattr("letopis.store.database.PATIENCE", 1)
    with engine_of(db).connect() as other:
        other.execute(
            text("BEGIN IMMEDIATE" if db.endswith(".db") else "BEGIN; LOCK TABLE letopis_events IN SHARE MODE")
        )
        assert "locked" in command("import", ANOTHER).refusal
        assert command("audit", "duel").status == 0
    assert contents(db) == stored


def test_a_read_only_store_can_still_be_read(command, db, stored, monkeypatch):
    # File permissions would not stop root, who may be running the tests.
    read_only = "?options=-c%20default_transaction_read_only%3Don"
    monkeypatch.setenv("LETOPIS_DB", f"sqlite:///file:{db}?mode=ro&uri=true" if db.endswith(".db") else db + read_only)
    assert "read-only" in command("import", ANOTHER).refusal
    assert (command("audit", "duel").status, command("verify").status, contents(db)) == (0, 0, stored)


def test_a_full_store(command, db, stored):
    if db.endswith(".db"):
        pytest.importorskip("resource")
        limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({Path(db).stat().st_size},) * 2)"
        script = f"{limit}; import sys; from letopis.cli import main; sys.exit(main())"
        done = subprocess.run([sys.executable, "-B", "-c", script, "import", ANOTHER], capture_output=True, text=True)
        status, message = done.returncode, done.stderr
    else:
        fail = "BEGIN RAISE disk_full; END"
        sql(db, f"CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS '{fail}'")
        sql(db, "CREATE TRIGGER is_full BEFORE INSERT ON letopis_sources EXECUTE FUNCTION fail()")
        done = command("import", ANOTHER)
        status, message = done.status, done.err
    assert (status, "no room" in message, contents(db)) == (2, True, stored)


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
def test_a_newer_store_is_refused_untouched(command, db, stored, words):
    sql(db, "UPDATE letopis_store SET format = 2")
    before = contents(db)
    assert ("Update Letopis" in command(*words).refusal, contents(db)) == (True, before)


def test_an_event_of_an_unknown_kind_is_refused():
    class Later(CampaignNamed, frozen=True, kw_only=True, tag="campaign-named.v99"):
        pass

    (link,) = chain.sealed(chain.JOURNAL, Head(), [Later(campaign=None)])
    with pytest.raises(Exception, match="unknown-stored-event"):
        link.fact()


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
def test_a_file_that_is_no_store_is_left_alone(command, duel, tmp_path, words):
    with sqlite3.connect(tmp_path / "diary.db") as diary:
        diary.execute("CREATE TABLE days (weather)")
    diary.close()
    for file in (duel, tmp_path / "diary.db"):
        before = file.read_bytes()
        assert ("not a Letopis store" in command(*words, "--db", file).refusal, file.read_bytes()) == (True, before)


def test_a_store_in_a_missing_folder_and_one_that_is_not_there(command, duel, tmp_path):
    assert "folder" in command("import", duel, "--db", tmp_path / "nowhere" / "a.db").refusal
    assert "no store" in command("verify", "--db", tmp_path / "a.db").refusal
    assert "no such thread" in command("audit", "duel", "--db", tmp_path / "a.db").refusal
    assert not (tmp_path / "a.db").exists()


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("postgresql://gm:s3cret@127.0.0.1:{port}/games", "Cannot connect"),
        ("postgres://gm@127.0.0.1:{port}/games?password=s3cret", "Cannot connect"),
        ("postgresql://gm:a@s3cret@127.0.0.1:{port}/games", "not understood"),
        ("postgresql:/gm:s3cret@127.0.0.1:{port}/games", "not understood"),
        ("host=127.0.0.1 port={port} password=s3cret", "not understood"),
        ("mysql://gm:s3cret@127.0.0.1:{port}/games", "mysql"),
    ],
)
def test_a_password_is_never_printed(command, duel, address, cause):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = address.format(port=unanswered.getsockname()[1])
        message = command("import", duel, "--db", address).refusal
    assert (cause in message, "s3cret" in message) == (True, False)
    for words in (["threads", address], ["--db", address, "threads"], ["audit", address]):
        assert "s3cret" not in command(*words).refusal


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: [lines[0], *lines[2:]], "cut short"),
        (lambda lines: [*lines, lines[-1]], "out of order"),
        (lambda lines: [*lines[:-1], lines[-1][:40]], "at line"),
        (lambda lines: [line.replace("Агата", "Глаша") for line in lines], "at line"),
        (lambda lines: [lines[0].replace('"format":1', '"format":2'), *lines[1:]], "Update Letopis"),
        (lambda lines: lines[1:], "not a Letopis export"),
        (lambda lines: [], "not a Letopis export"),
    ],
)
def test_a_damaged_export_restores_nothing(command, db, export, spoil, cause):
    export.write_text("\n".join(spoil(export.read_text(encoding="utf-8").splitlines())), encoding="utf-8")
    assert cause in command("restore", export).refusal
    assert contents(db) == {}


def test_an_export_that_went_through_notepad_is_restored(command, db, export):
    export.write_bytes(b"\xef\xbb\xbf" + export.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert (command("restore", export).status, command("verify").status) == (0, 0)


def test_a_store_that_holds_threads_is_not_restored_over(command, db, stored, export):
    assert ("already holds" in command("restore", export).refusal, contents(db)) == (True, stored)


@pytest.mark.parametrize("name", ["export", "threads"])
def test_no_output_overwrites_a_store(command, duel, tmp_path, name):
    with new_store("sqlite", tmp_path) as store:
        command("import", duel, "--db", store)
        assert "overwritten" in command(name, "--db", store, "-o", store).refusal
        assert command("verify", "--db", store).status == 0
