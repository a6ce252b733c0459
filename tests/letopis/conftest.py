from dataclasses import dataclass

import pytest

from letopis.cli import main
from tests.stores import KINDS, new_store

DUEL = """\
Агата: /roll d20 — 16
Тихон: /roll d20 — 9
Агата: /try рубит Тихона саблей по плечу. Успех
Мастер: /do Тихон теряет 1 ХП.
Тихон: /try бьёт Агату топором в бок. Неудача
Агата: /try колет Тихона саблей в бедро. Успех
Мастер: /do Тихон теряет 1 ХП.
"""


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def refusal(self) -> str:
        """The one message of a command that could not do its job."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1)
        return self.err


@pytest.fixture
def command(capsys):
    def run(*words) -> Done:
        try:
            status = main([str(word) for word in words])
        except SystemExit as leaving:
            status = leaving.code
        return Done(status, *capsys.readouterr())

    return run


@pytest.fixture
def duel(saved):
    """A lawful fight in which Тихон loses 1 HP on line 4 and another on line 7."""
    return saved(DUEL, "дуэль.txt")


@pytest.fixture(params=KINDS)
def db(request, tmp_path, monkeypatch):
    """An empty place for a store on each database. Commands use it unless they are given `--db`."""
    with new_store(request.param, tmp_path) as address:
        monkeypatch.setenv("LETOPIS_DB", address)
        yield address
