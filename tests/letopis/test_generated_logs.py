"""The benchmark's logs must be what they claim, or its figures mean nothing."""

import letopis
from benchmarks.logs import busy_log, log


def test_a_seed_always_gives_the_same_log():
    assert log(200, seed=1) == log(200, seed=1) != log(200, seed=2)
    assert log(200, seed=1).count("\n") == 200


def test_a_combat_log_is_read_as_fights_in_which_hp_is_lost():
    fights = letopis.audit(log(1000, seed=1).encode()).fights
    assert len(fights) > 10
    assert all(fight.hp_changes for fight in fights[:-1])


def test_a_log_that_is_mostly_chatter_still_holds_fights():
    assert 1 <= len(letopis.audit(log(4000, seed=1, chatter=0.95).encode()).fights) <= 15


def test_a_busy_log_holds_its_fights_whole():
    *fights, _ = letopis.audit(busy_log(3000).encode()).fights
    assert len(fights) > 1
    assert all(fight.hp_changes and "no-initiative" not in [one.rule for one in fight.findings] for fight in fights)
