"""`verify` finds what was done to a store behind Letopis's back."""

import pytest

from letopis.store import chain
from letopis.store.facts import CampaignNamed, Head
from tests.letopis.conftest import DUEL
from tests.stores import contents, sql

RECORD, READING, JOURNAL = chain.record_stream("duel"), chain.reading_stream("duel", 1), chain.JOURNAL
AT = "originator_id = :stream AND originator_version = :version"


@pytest.fixture(autouse=True)
def stored(command, db, duel):
    command("import", duel, "--thread", "duel")
    command("import", duel, "--campaign", "Весна")


def id_in(db, stream):
    return stream.bytes if db.endswith(".db") else stream


def last_version(db, stream):
    query = "SELECT max(originator_version) FROM letopis_events WHERE originator_id = :stream"
    return sql(db, query, stream=id_in(db, stream))[0][0]


def state(db, stream, version):
    return bytes(
        sql(db, f"SELECT state FROM letopis_events WHERE {AT}", stream=id_in(db, stream), version=version)[0][0]
    )


def put(db, stream, version, new):
    assert sql(
        db, f"UPDATE letopis_events SET state = :new WHERE {AT}", stream=id_in(db, stream), version=version, new=new
    )


def delete(db, stream, version):
    assert sql(db, f"DELETE FROM letopis_events WHERE {AT}", stream=id_in(db, stream), version=version)


def faults(command, *words):
    done = command("verify", *words)
    assert done.status == 1
    return " ".join(done.out.split())


def digest(command):
    return command("verify").out.split()[-1]


def test_an_altered_event_is_named_and_its_thread_is_not_audited(command, db, tmp_path):
    put(db, READING, 1, state(db, READING, 1).replace("Агата".encode(), "Глаша".encode()))
    assert "1 fault: - thread duel: event 1 was changed" in faults(command)
    before = contents(db)
    for words in (["audit", "duel"], ["rebuild"], ["export", "-o", tmp_path / "all.jsonl"]):
        assert "letopis verify" in command(*words).refusal
    assert (contents(db), list(tmp_path.glob("all.*"))) == (before, [])


def test_every_row_of_every_table_is_missed_when_it_is_gone(command, db):
    row_id = "rowid" if db.endswith(".db") else "ctid"
    for table in contents(db):
        for _ in range(min(3, len(contents(db)[table])) if table != "letopis_events" else len(contents(db)[table])):
            first = f"{row_id} = (SELECT min({row_id}) FROM {table})"
            sql(db, f"CREATE TABLE aside AS SELECT * FROM {table} WHERE {first}")
            assert sql(db, f"DELETE FROM {table} WHERE {first}") == 1
            assert command("verify").status == 1, table
            sql(db, f"INSERT INTO {table} SELECT * FROM aside")
            sql(db, "DROP TABLE aside")
    assert command("verify").status == 0


@pytest.mark.parametrize(("stream", "place"), [(RECORD, "thread duel"), (JOURNAL, "the journal")])
def test_a_missing_event_and_a_cut_tail_are_told_apart(command, db, stream, place):
    delete(db, stream, last_version(db, stream))
    assert f"1 fault: - {place}: the last 1 event is missing" in faults(command)
    delete(db, RECORD, 2)
    assert "1 event is missing before event 3" in faults(command)


def test_a_thread_with_a_cut_tail_is_not_hidden_by_a_later_import(command, db, duel):
    delete(db, RECORD, last_version(db, RECORD))
    command("import", duel, "--campaign", "Лето")
    assert "were replaced" in faults(command)


def test_reordered_events_are_found(command, db):
    second, third = state(db, RECORD, 2), state(db, RECORD, 3)
    put(db, RECORD, 2, third)
    put(db, RECORD, 3, second)
    assert faults(command).count("out of its place") == 2


@pytest.mark.parametrize("is_last", [True, False])
def test_an_event_sealed_anew_breaks_the_chain(command, db, is_last):
    version = last_version(db, RECORD) if is_last else 2
    head = Head(version - 1, chain.link_in(state(db, RECORD, version - 1)).hash)
    (forged,) = chain.sealed(RECORD, head, [CampaignNamed(campaign="Осень")])
    put(db, RECORD, version, forged.stored().state)
    sql(
        db,
        f"UPDATE letopis_events SET topic = :new WHERE {AT}",
        stream=id_in(db, RECORD),
        version=version,
        new=forged.topic,
    )
    assert f"events up to {version} were replaced" in faults(command)


def test_an_altered_source_is_found(command, db):
    sql(db, "UPDATE letopis_sources SET data = :data", data=b"x")
    assert "saved source" in faults(command)


def test_an_altered_view_is_found_and_rebuilt(command, db):
    sql(db, "UPDATE letopis_threads SET fights = 0")
    assert "letopis rebuild" in faults(command)
    assert (command("rebuild").status, command("verify").status) == (0, 0)


def test_a_published_digest_holds_as_the_store_grows(command, saved):
    published = digest(command)
    command("import", saved(DUEL + "Тихон: сдаюсь\n"))
    assert digest(command) != published
    done = command("verify", "--digest", f"{published[:30]}\n{published[30:].upper()}")
    assert (done.status, "unchanged" in done.out) == (0, True)


def test_a_store_made_again_from_scratch_is_whole_but_fails_the_published_digest(command, duel, tmp_path):
    published, forged = digest(command), tmp_path / "forged.db"
    command("import", duel, "--thread", "duel", "--db", forged)
    assert command("verify", "--db", forged).status == 0
    assert "never this store's" in faults(command, "--db", forged, "--digest", published)
