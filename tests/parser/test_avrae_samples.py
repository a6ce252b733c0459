"""On real logs, HP computed from Avrae's damage and healing lines against the bot's own next figure."""

from collections import Counter
from pathlib import Path

import pytest

from domain.cast import Cast
from domain.events import DamageDealt, HealingDone, HpStated
from domain.rulebooks import begin_fight
from ingest.load import from_bytes
from ingest.read import read_thread
from parser.avrae.reading import read_avrae

SAMPLES = Path(__file__).parents[3] / "shared" / "samples" / "avrae"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the real samples are not part of the project")


def comparisons(path):
    """For each figure of the bot's: what the computed HP rests on, and whether the two are equal."""
    began, *events = read_avrae(read_thread([from_bytes(path.read_bytes(), path.name)]), Cast())
    fight, seen = begin_fight(began, Cast().house), set()
    for event in events:
        if isinstance(event, HpStated) and event.by_bot:
            subject = fight.combatants[event.subject]
            changes = [one for one in subject.grounds if isinstance(one, DamageDealt | HealingDone)]
            if event.subject not in seen:
                basis = "first figure"  # where the count starts, so it proves nothing
            elif any(one.inferred for one in changes):
                basis = "the footer's own change"
            else:
                basis = "lines" if changes else "no change"
            seen.add(event.subject)
            yield basis, subject.hp == event.hp
        fight.apply(event)


@pytest.mark.parametrize(("number", "after_lines", "after_no_change"), [(1, 32, 24), (2, 11, 11)])
def test_computed_hp_equals_the_bots_next_figure(number, after_lines, after_no_change):
    counts = Counter(comparisons(SAMPLES / f"discord-paste-mission{number}.txt"))
    assert [basis for basis, equal in counts if not equal] == []
    assert (counts["lines", True], counts["no change", True]) == (after_lines, after_no_change)
