"""Fixtures that any test may use."""

from collections.abc import Callable
from pathlib import Path

import pytest
from hypothesis import settings

# The same examples on every run, and no failure because a machine is slow.
settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def same_environment(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    # So that no test can touch the real store.
    monkeypatch.setenv("LETOPIS_DB", str(tmp_path / "default.db"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "80")
    # So that a crash cannot pass for a one-line refusal.
    monkeypatch.setenv("LETOPIS_TRACEBACK", "1")


@pytest.fixture
def saved(tmp_path: Path) -> Callable[..., Path]:
    """Save text as a file, and return its path."""

    def save(text: str, name: str = "log.txt", encoding: str = "utf-8") -> Path:
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return path

    return save
