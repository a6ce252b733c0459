"""How strongly a slip may be told."""

from tests.chat import DUEL, HIT, MISS, REPLY, fight_of

WRONG_TOTAL = (HIT, "Мастер: /do Ганна теряет 1 ХП.", "Мастер: (( у Ганны 3 хп ))", REPLY)
TWO_BLOWS = (MISS, "Остап: /try колю Ганну кинжалом в бок Провал", REPLY)


def levels(*lines):
    return [(one.rule, one.level, one.settled_by) for one in fight_of(*DUEL, *lines).findings if one.level != "note"]


def test_a_count_that_fails_once_is_a_violation_and_twice_is_asked_about():
    for lines, rule in ((WRONG_TOTAL, "hp-mismatch"), (TWO_BLOWS, "extra-action")):
        assert levels(*lines) == [(rule, "violation", None)]
        assert levels(*lines, *lines) == [(rule, "question", "recount")] * 2
