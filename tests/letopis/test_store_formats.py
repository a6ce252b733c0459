"""Every release opens the stores of every earlier format, whole. Never make the files of fixtures/stores/ again."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

import letopis
from letopis.store.address import address_of
from letopis.store.archive import Archive
from letopis.store.facts import FACTS
from letopis.store.rows import event_rows

STORES = Path(__file__).parents[2] / "fixtures" / "stores"
DIGEST = "9f1df4ffc60c7b53beaac7f2a248496746418172a456ce0e7f91f1fe65113a30"
POSTS = {"crypt": 12, "cargo": 22, "orangery": 44, "attic": 21, "edited": 8, "deleted": 6, "mill": 27}


@pytest.fixture
def opened(command, db):
    if db.endswith(".db"):
        shutil.copy(STORES / "format-1.db", db)
    else:
        assert command("restore", STORES / "format-1.jsonl").status == 0
    return db


def holds_all_that_it_held(command):
    threads = json.loads(command("threads", "--format", "json").out)["threads"]
    assert {thread["id"]: thread["posts"] for thread in threads} == POSTS
    assert command("verify", "--digest", DIGEST).status == 0
    reports = {thread: letopis.audit(thread) for thread in POSTS}
    assert [reports[thread].fights[0].rules for thread in ("crypt", "cargo", "orangery")] == [
        "dnd5e",
        "openclose",
        "try",
    ]
    assert [one.rule for one in reports["edited"].violations] == ["edited-after-roll"]
    assert [one.rule for one in reports["deleted"].violations] == ["deleted-roll"]
    assert [one.status for one in reports["mill"].rulings] == ["stands", "withdrawn", "stands", "stands", "stands"]
    assert "Фрол" in command("campaign", "Север").out
    assert json.loads(command("search", "перчатка", "--format", "json").out)["hits"]


def test_a_store_of_format_1_opens_and_can_be_worked_on(command, opened, duel):
    holds_all_that_it_held(command)
    assert (command("reread").status, command("rebuild").status) == (0, 0)
    holds_all_that_it_held(command)
    assert (command("import", duel).status, command("verify", "--digest", DIGEST).status) == (0, 0)


def test_every_event_of_format_1_is_understood(opened):
    with Archive(address_of(opened)) as archive, archive.transaction() as session:
        assert len([link.fact() for _, _, link in event_rows(archive, session)]) == 97


def stored_shapes():
    """Each stored structure's fields, with whether they are required, and each enumeration's values."""
    shapes = {}
    for name, shape in msgspec.json.schema_components(FACTS.values())[1].items():
        fields = shape.get("properties", {})
        tags = [fields[key]["enum"][0] for key in ("fact", "event") if "enum" in fields.get(key, {})]
        optional = shape.get("enum") or sorted(fields.keys() - set(shape["required"]))
        shapes[tags[0] if tags else name] = {"required": sorted(shape.get("required", ())), "optional": optional}
    return shapes


def test_no_stored_name_is_dropped_and_no_new_field_is_required():
    now = stored_shapes()
    for name, then in json.loads((STORES / "format-1.shapes.json").read_text(encoding="utf-8")).items():
        assert {*then["required"], *then["optional"]} <= {*now[name]["required"], *now[name]["optional"]}, name
        assert set(now[name]["required"]) <= set(then["required"]), name
