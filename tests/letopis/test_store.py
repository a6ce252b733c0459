"""What goes into a store comes out the same, on both databases."""

import json
import shutil
from pathlib import Path

import pytest

import ingest
import letopis
from letopis.store.address import address_of
from letopis.store.archive import Archive
from tests.letopis.conftest import DUEL
from tests.stores import KINDS, contents, new_store, sql

FIXTURES = Path(__file__).parents[2] / "fixtures"
CASES = ["try/airlock-four", "openclose/anon-tram-depot", "dnd5e/cellar-cult", "other/harvest-fair"]
LAST_BLOW = "Тихон: /try бьёт Агату топором в плечо. Успех\nМастер: /do Агата теряет 1 ХП.\n"


def arguments_of(case):
    cast = FIXTURES / case / "cast.toml"
    return [next((FIXTURES / case).glob("log.*")), *(["--cast", cast] if cast.exists() else [])]


def threads(command, *words):
    return json.loads(command("threads", "--format", "json", *words).out)["threads"]


def audits(command, *words):
    return [command("audit", thread["id"], "--format", "json", *words) for thread in threads(command, *words)]


@pytest.mark.parametrize("other_kind", KINDS)
def test_a_stored_thread_audits_as_its_file_through_rebuild_export_and_restore(command, db, other_kind, tmp_path):
    of_files = [command("audit", *arguments_of(case), "--format", "json") for case in CASES]
    assert {done.status for done in of_files} == {0, 1}
    for case in CASES:
        assert command("import", *arguments_of(case)).status == 0
    before = contents(db)
    assert audits(command) == of_files
    assert command("rebuild").status == 0
    assert (audits(command), contents(db)) == (of_files, before)
    assert command("export", "-o", tmp_path / "all.jsonl").status == 0
    with new_store(other_kind, tmp_path) as other:
        assert command("restore", tmp_path / "all.jsonl", "--db", other).status == 0
        assert audits(command, "--db", other) == of_files
        assert command("verify", "--db", other) == command("verify")
        assert command("reread", "--db", other).out.count("read the same") == len(CASES)


def test_importing_twice_changes_nothing(command, db, duel):
    command("import", duel, "--campaign", "Весна")
    before = contents(db)
    assert "nothing new" in command("import", duel, "--campaign", "Весна").out
    assert contents(db) == before


def test_threads_are_listed_with_their_sizes(command, db, duel):
    assert threads(command) == []
    command("import", duel, "--campaign", " Весна  1812 ", "--thread", "дуэль-1")
    (thread,) = threads(command)
    wanted = {"id": "дуэль-1", "title": "дуэль.txt", "campaign": "Весна 1812", "posts": 7, "fights": 1}
    assert thread.items() >= wanted.items()


def test_a_later_import_keeps_the_cast_the_campaign_and_the_id(command, db, duel, saved):
    cast = saved('[[character]]\nname = "Агата"\nhp = 5\n', "cast.toml")
    command("import", duel, "--cast", cast, "--campaign", "Весна", "--thread", "дуэль")
    assert "2 new posts" in command("import", saved(DUEL + LAST_BLOW)).out
    assert [(one["id"], one["campaign"]) for one in threads(command)] == [("дуэль", "Весна")]
    assert letopis.audit("дуэль").fights[0].combatants[0].hp == 4
    command("import", duel, "--campaign", "")
    assert threads(command)[0]["campaign"] is None


def test_auditing_with_another_cast_stores_nothing(command, db, duel, saved):
    command("import", duel, "--thread", "duel")
    before = contents(db)
    report = letopis.audit("duel", cast=saved('[[character]]\nname = "Тихон"\nhp = 9\n', "cast.toml"), db=db)
    assert (report.fights[0].combatants[1].hp, contents(db)) == (7, before)


def test_a_source_is_kept_byte_for_byte_with_its_name_and_time(command, db, saved):
    log = saved(DUEL.replace("\n", "\r\n"), encoding="cp1251")
    command("import", log, "--thread", "duel")
    with Archive(address_of(db)) as archive:
        (copy,) = archive.load("duel").copies
        assert (archive.source(copy.parts[0].digest), copy.parts[0].name) == (log.read_bytes(), str(log))
    assert copy.at.tzinfo


def test_naming_the_encoding_later_reads_the_same_bytes_again(command, db, saved):
    log = saved(DUEL, encoding="cp1251")
    command("import", log, "--thread", "duel", "--encoding", "koi8-r")
    command("import", log, "--thread", "duel", "--encoding", "cp1251")
    assert letopis.audit("duel") == letopis.audit(log)


def test_a_better_parser_supersedes_the_old_reading_which_stays(command, db, duel, monkeypatch):
    with monkeypatch.context() as worse:
        worse.setattr("parser.reading.READERS", ())
        worse.setattr("parser.reading._unclaimed_fights", lambda *_: [])
        command("import", duel, "--thread", "duel")
    earlier = contents(db)["letopis_events"]
    assert not letopis.audit("duel").fights
    assert "differently" in command("reread", "duel").out
    assert (letopis.audit("duel"), threads(command)[0]["fights"]) == (letopis.audit(duel), 1)
    assert set(earlier) < set(contents(db)["letopis_events"])


@pytest.mark.parametrize("rereads", [True, False])
def test_a_better_reader_invents_no_edit(command, db, duel, saved, monkeypatch, rereads):
    with monkeypatch.context() as worse:
        worse.setattr(ingest, "VERSION", "0")
        worse.setattr("ingest.read.decode", lambda document, _: document.data.decode().replace("саблей", "саблeй!"))
        command("import", duel, "--thread", "duel")
    if rereads:
        command("reread")
    grown = saved(DUEL + LAST_BLOW)
    assert command("import", grown, "--thread", "duel").out.endswith(": 2 new posts\n")
    assert letopis.audit("duel") == letopis.audit(grown)


@pytest.mark.parametrize("jobs", [1, 2])
def test_one_bad_source_does_not_stop_the_rest(command, db, duel, saved, jobs):
    sources = [duel, saved("<html></html>", "bad.html"), "gone.txt", saved(DUEL + LAST_BLOW), arguments_of(CASES[1])[0]]
    done = command("import", *sources, "--jobs", jobs)
    assert (done.status, [thread["posts"] for thread in threads(command)]) == (2, [9, 14])
    assert "gone.txt" in done.err
    assert command("verify").status == 0


def test_a_folder_of_different_threads_gives_one_thread_each(command, db, duel, tmp_path):
    (folder := tmp_path / "saved").mkdir()
    for log in (duel, arguments_of(CASES[1])[0]):
        shutil.copy(log, folder)
    assert (command("import", folder).status, len(threads(command))) == (0, 2)


def test_rebuild_brings_back_a_dropped_view(command, db, duel):
    command("import", duel)
    sql(db, "DROP TABLE letopis_threads")
    assert "letopis rebuild" in command("threads").refusal
    assert (command("rebuild").status, len(threads(command)), command("verify").status) == (0, 1, 0)


def test_with_no_set_up_the_store_is_one_file_in_the_data_folder(command, duel, tmp_path, monkeypatch):
    monkeypatch.delenv("LETOPIS_DB")
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / "data" / name)
    command("audit", duel)
    command("threads")
    assert not (tmp_path / "data").exists()
    command("import", duel)
    assert [file.name for file in (tmp_path / "data" / "letopis").iterdir()] == ["letopis.db"]


@pytest.mark.parametrize("name", ["архив 100% #1?.db", "it's.db"])
def test_any_file_name_will_do(command, duel, tmp_path, name):
    assert command("import", duel, "--db", tmp_path / name).status == 0
    assert len(threads(command, "--db", tmp_path / name)) == 1
    assert (tmp_path / name).is_file()
