"""Run as a module, it prints the rates of docs/rolls.md."""

import random
from itertools import product
from math import comb

import pytest

from domain import chances
from domain.fairness import LEVEL, TRY, Sample, judged
from domain.plain_dice import handfuls
from domain.posts import Roll


def dice_sample(rng, count, sides, weights=None):
    return Sample(sides, count, sum(rng.choices(range(1, sides + 1), weights, k=count)))


def try_samples(rng, players):
    """`players` are pairs of a number of tries and their odds."""
    own = [(count, sum(rng.random() < odds for _ in range(count))) for count, odds in players]
    made, won = map(sum, zip(*own, strict=True))
    return [Sample(TRY, count, total, made - count, won - total) for count, total in own]


def fair_dice(rng, authors):
    return [dice_sample(rng, rng.randint(10, 100), sides) for _ in range(authors) for sides in (20, 6)]


def fair_tries(rng, odds):
    return try_samples(rng, [(rng.randint(10, 100), odds) for _ in range(5)])


def beside_four_fair(rng, count, weights):
    return [dice_sample(rng, count, 20, weights), *(dice_sample(rng, count, 20) for _ in range(4))]


BEST_OF_TWO = [2 * face - 1 for face in range(1, 21)]
FAIR = {
    "2 authors, d20 and d6": lambda rng: fair_dice(rng, 2),
    "10 authors, d20 and d6": lambda rng: fair_dice(rng, 10),
    "/try at 50%": lambda rng: fair_tries(rng, 0.5),
    "/try at 75%": lambda rng: fair_tries(rng, 0.75),
    "/try at 30%": lambda rng: fair_tries(rng, 0.3),
}
LOADED = {
    "best of two d20, 60 rolls": lambda rng: beside_four_fair(rng, 60, BEST_OF_TWO),
    "worst of two d20, 60 rolls": lambda rng: beside_four_fair(rng, 60, BEST_OF_TWO[::-1]),
    "d20 never below 8, 60 rolls": lambda rng: beside_four_fair(rng, 60, [0] * 7 + [1] * 13),
    "/try at 85% against 50%, 60 rolls": lambda rng: try_samples(rng, [(60, 0.85), *[(60, 0.5)] * 4]),
}
SUBTLE = {
    "best of two d20, 20 rolls": lambda rng: beside_four_fair(rng, 20, BEST_OF_TWO),
    "one d20 in ten turned to 20, 100 rolls": lambda rng: beside_four_fair(rng, 100, [0.045] * 19 + [0.145]),
}


def rate(table, tables, who=slice(None)):
    rng = random.Random(7)
    return sum(any(one.verdict == "unlikely" for one in judged(table(rng))[who]) for _ in range(tables)) / tables


@pytest.mark.parametrize("table", FAIR)
def test_fair_tables_are_flagged_no_more_often_than_the_level(table):
    assert rate(FAIR[table], 1000) <= LEVEL


@pytest.mark.parametrize("table", LOADED)
def test_a_loaded_die_is_caught(table):
    assert rate(LOADED[table], 200, slice(1)) >= 0.9


@pytest.mark.parametrize(("dice", "sides"), [(1, 20), (3, 6), (4, 4), (7, 2)])
def test_the_chance_of_a_sum_is_what_counting_every_throw_gives(dice, sides):
    sums = list(map(sum, product(range(1, sides + 1), repeat=dice)))
    for total in range(dice, dice * sides + 1):
        assert chances.sum_at_most(total, dice, sides) == sum(one <= total for one in sums) / len(sums)


@pytest.mark.parametrize(("sides", "total"), [(2, 2912), (6, 6700), (20, 20000)])
def test_the_curve_for_very_many_dice_is_close_and_errs_towards_fair(monkeypatch, sides, total):
    exact = chances.sum_at_most(total, 2000, sides)
    monkeypatch.setattr(chances, "MOST_EXACT_DICE", 0)
    assert exact < 1e-4 and exact <= chances.sum_at_most(total, 2000, sides) <= 1.03 * exact


def test_the_chances_of_tries_are_the_binomial_and_hypergeometric_tails():
    assert chances.heads_at_least(9, 10) == 11 / 1024
    assert chances.share_at_least(3, 4, 1, 4) == pytest.approx(17 / comb(8, 4))


def test_the_same_rolls_are_less_remarkable_at_a_larger_table():
    lucky, plain = Sample(20, 30, 405), Sample(20, 30, 315)
    alone, among_many = judged([lucky])[0], judged([lucky, *[plain] * 9])[0]
    assert (alone.verdict, among_many.verdict) == ("unlikely", "ordinary")
    assert among_many.chance == pytest.approx(10 * alone.chance)


@pytest.mark.parametrize(
    ("sample", "verdict"),
    [
        (Sample(20, 9, 180), "too-few"),
        (Sample(20, 12, 130), "too-few"),
        (Sample(20, 12, 240), "unlikely"),
        (Sample(TRY, 40, 40), "no-comparison"),
        (Sample(TRY, 100, 80, 100, 78), "ordinary"),
        (Sample(TRY, 100, 52, 100, 5), "ordinary"),
        (Sample(TRY, 100, 5, 100, 52), "ordinary"),
    ],
)
def test_a_verdict_minds_the_number_of_rolls_and_the_servers_odds(sample, verdict):
    assert judged([sample])[0].verdict == verdict


@pytest.mark.parametrize(
    ("expression", "faces", "total", "counted"),
    [
        ("1d20+5", (), 17, [(20, 1, 12)]),
        ("1d20+5", (17,), 17, [(20, 1, 12)]),
        ("3d6-1", (), 9, [(6, 3, 10)]),
        ("2d20kh1", (4, 18), 18, [(20, 2, 22)]),
        ("4d6dl1", (1, 3, 4, 5), 12, [(6, 4, 13)]),
        ("1d8+1d6", (7, 2), 9, [(8, 1, 7), (6, 1, 2)]),
        ("1d10", (0,), 10, [(10, 1, 10)]),
        ("2d20kh1", (), 18, []),
        ("2d20kh1+2", (18,), 20, []),
        ("2d20", (), 18, []),
        ("1d6!", (3,), 3, []),
        ("2d6ro<3", (4, 5), 9, []),
        ("1d20mi10", (10,), 10, []),
        ("1d4-2", (), 1, []),
        ("1d8+1d6", (), 9, []),
        ("5d10>7", (), 2, []),
        ("1d6", (9,), 9, []),
        ("", (), 14, []),
    ],
)
def test_only_dice_that_fall_evenly_and_are_known_are_counted(expression, faces, total, counted):
    roll = Roll(expression=expression, faces=faces, total=total, verified=True)
    assert [one[:3] for one in handfuls(roll)] == counted


if __name__ == "__main__":
    for name, table in FAIR.items():
        print(f"{name}: {rate(table, 20_000):.2%} flagged")
    for name, table in (LOADED | SUBTLE).items():
        print(f"{name}: {rate(table, 2000, slice(1)):.1%} caught")
