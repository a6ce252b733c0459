"""What only a process of its own can show: imports, standard input and the console's encoding."""

import json
import os
import subprocess
import sys

import pytest

MAIN = "import sys; from letopis.cli import main; sys.exit(main())"


def run(*words, stdin=b"", python=(), **environment):
    command = [sys.executable, *python, "-c", MAIN, *map(str, words)]
    return subprocess.run(command, input=stdin, capture_output=True, env={**os.environ, **environment}, check=False)


def imported_by(*words):
    lines = run(*words, python=["-X", "importtime"]).stderr.decode().splitlines()
    return {line.rpartition("|")[2].strip() for line in lines}


def test_help_loads_neither_the_store_nor_the_dictionary():
    imports = imported_by("--help")
    assert "letopis.cli" in imports
    assert not imports & {"sqlalchemy", "eventsourcing", "pymorphy3", "letopis.store", "parser", "ingest"}


def test_a_plain_audit_loads_no_database_and_no_other_format(duel):
    imports = imported_by("audit", duel)
    assert "letopis.audited" in imports
    ours = {f"letopis.{name}" for name in ("archiving", "html", "web", "sharing", "traces", "formats.document")}
    assert not imports & {"sqlalchemy", "eventsourcing", "jinja2", "fastapi", *ours}


def test_a_dash_reads_standard_input(duel):
    assert json.loads(run("audit", "-", "--format", "json", stdin=duel.read_bytes()).stdout)["fights"][0]["rounds"] == 2


@pytest.mark.parametrize(("console", "written"), [("cp866", "cp866"), ("cp1251", "cp1251"), ("cp1252", "utf-8")])
def test_russian_gets_through_a_pipe_that_is_not_utf_8(duel, console, written):
    text = run("audit", duel, "--lang", "ru", PYTHONIOENCODING=console).stdout.decode(written)
    assert text.startswith("Вердикт")
    assert "?" not in text


def test_json_is_valid_whatever_the_console(duel):
    report = json.loads(run("audit", duel, "--format", "json", PYTHONIOENCODING="cp1251").stdout)
    assert report["fights"][0]["initiative"] == ["Агата", "Тихон"]
