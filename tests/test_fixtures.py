"""Every labelled fight is audited as its labels say, apart from the misses that are written down."""

import tomllib
from pathlib import Path

import msgspec
import pytest

import letopis
from benchmarks import score

FIXTURES = Path(__file__).parents[1] / "fixtures"
CASES = sorted(path.parent for path in FIXTURES.rglob("expected.json"))
KNOWN_MISSES = tomllib.loads((FIXTURES / "known-misses.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.name}")
def test_a_labelled_fight_is_audited_as_labelled(case):
    cast = case / "cast.toml"
    report = letopis.audit(next(case.glob("log.*")), cast=cast if cast.exists() else None)
    misses = score.compare(case, msgspec.json.decode(msgspec.json.encode(report))["fights"]).misses
    assert not [miss for miss in misses if miss.startswith("FALSE ACCUSATION")]
    assert len(misses) == KNOWN_MISSES.get(case.parent.name, {}).get(case.name, {}).get("count", 0), misses
