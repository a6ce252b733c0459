"""How often fair dice do a thing. Each function gives one tail, the observed result included."""

from math import comb, erfc, exp, lgamma, perm, sqrt

# Exact whole numbers grow slow beyond this. The normal curve is then within a few percent, and errs towards "fair".
MOST_EXACT_DICE = 2000


def sum_at_most(total: int, dice: int, sides: int) -> float:
    """That `dice` fair dice add up to `total` or less."""
    if dice > MOST_EXACT_DICE:
        spread = sqrt(dice * (sides * sides - 1) / 12)
        return erfc((dice * (sides + 1) / 2 - total - 0.5) / spread / sqrt(2)) / 2
    # Inclusion and exclusion over the dice that exceed their sides: the sum of (-1)^k C(n, k) C(total - k*sides, n).
    ways, term = 0, comb(total, dice)
    for over, rest in enumerate(range(total, dice - 1, -sides)):
        ways += term
        if rest - sides >= dice:
            term = -term * (dice - over) * perm(rest - dice, sides) // ((over + 1) * perm(rest, sides))
    throws: int = sides**dice
    return ways / throws


def sum_as_far_out(total: int, dice: int, sides: int) -> float:
    """That their sum lies as far from the middle as `total` does, on either side."""
    mirrored = dice * (sides + 1) - total
    return min(1.0, 2 * sum_at_most(min(total, mirrored), dice, sides))


def heads_at_least(heads: int, tosses: int) -> float:
    """The binomial tail of a fair coin, which is a die of two sides."""
    return sum_at_most(2 * tosses - heads, tosses, 2)


def share_at_least(successes: int, tries: int, others_successes: int, others_tries: int) -> float:
    """Fisher's exact test: that so many of all the successes fall to one player, whatever odds they all share."""
    won, made = successes + others_successes, tries + others_tries
    every_deal = _log_comb(made, won)
    shares = range(successes, min(tries, won) + 1)
    return min(1.0, sum(exp(_log_comb(tries, own) + _log_comb(others_tries, won - own) - every_deal) for own in shares))


def _log_comb(items: int, chosen: int) -> float:
    return lgamma(items + 1) - lgamma(chosen + 1) - lgamma(items - chosen + 1)
