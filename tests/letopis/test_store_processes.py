"""Importers that are killed, and importers that race."""

import json
import subprocess
import sys

import pytest

import letopis
from tests.letopis.conftest import DUEL
from tests.stores import contents

RUN = "import sys; from letopis.cli import main; sys.exit(main())"
# Stops for good in the second source's transaction, once its events are written and its views are not.
STALL = """
import itertools, time
from letopis.store import views
write, calls = views.write, itertools.count()
def stalling(*arguments):
    if next(calls):
        print("stalled", flush=True)
        time.sleep(600)
    write(*arguments)
views.write = stalling
"""


def importer(*words, first=""):
    command = [sys.executable, "-c", f"{first}\n{RUN}", "import", *map(str, words)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")


def listed(command):
    return json.loads(command("threads", "--format", "json").out)["threads"]


@pytest.fixture
def logs(saved):
    names = [("Глаша", "Фома"), ("Дарья", "Лука"), ("Марфа", "Савва"), ("Зоя", "Кузьма")]
    return [saved(DUEL.replace("Агата", she).replace("Тихон", he), f"{she}.txt") for she, he in names]


def test_a_killed_import_leaves_a_whole_store_and_is_completed_by_the_next(command, db, logs):
    with importer(*logs, first=STALL) as process:
        assert process.stdout.readline() == "stalled\n"
        process.kill()
    assert (command("verify").status, len(listed(command))) == (0, 1)
    assert (command("import", *logs).status, command("verify").status) == (0, 0)
    assert [letopis.audit(thread["id"]) for thread in listed(command)] == list(map(letopis.audit, logs))


def test_two_importers_at_once_lose_and_double_nothing(command, db, logs):
    processes = [importer(*logs[:3]), importer(*logs[1:], "--jobs", 2), importer(*logs)]
    assert [(process.communicate()[1], process.returncode) for process in processes] == [("", 0)] * 3
    assert sorted((one["title"], one["posts"]) for one in listed(command)) == sorted((log.name, 7) for log in logs)
    assert sum("committed.v1" in row for row in contents(db)["letopis_events"]) == len(logs)
    assert command("verify").status == 0


def test_an_importer_that_is_overtaken_starts_again_from_what_the_other_stored(command, db, duel, saved, monkeypatch):
    from letopis.archiving import importing

    prepare, rivals = importing.prepare, [saved(DUEL + "Тихон: сдаюсь\n", "rival.txt")]

    def overtaken(*arguments):
        prepared = prepare(*arguments)
        if rivals:
            assert importer(rivals.pop()).communicate()[1] == ""
        return prepared

    monkeypatch.setattr(importing, "prepare", overtaken)
    command("import", saved(DUEL + "Тихон: сдаюсь\nАгата: то-то же\n"))
    assert ([thread["posts"] for thread in listed(command)], command("verify").status) == ([9], 0)
