"""The fragments that the `try` rulebook itself gives are read as it explains them."""

from pathlib import Path

import msgspec
import pytest

import letopis
from benchmarks import score
from tests.chat import DUEL, HIT, REPLY, fight_of, hp

EXAMPLES = Path(__file__).parents[3] / "shared" / "samples" / "rulebook-examples"


@pytest.mark.skipif(not EXAMPLES.is_dir(), reason="the real samples are not beside the checkout")
def test_the_rulebooks_own_examples_have_no_miss():
    for log in sorted(EXAMPLES.glob("*/log.txt")):
        fights = msgspec.json.decode(msgspec.json.encode(letopis.audit(log)))["fights"]
        assert not score.compare(log.parent, fights).misses, log.parent.name


def test_a_shove_by_unknown_means_costs_nothing_unless_it_is_priced():
    fight = fight_of(*DUEL, HIT, REPLY, "Остап: /try отталкиваю Ганну коромыслом Успех")
    assert hp(fight)["Ганна"] == 2
