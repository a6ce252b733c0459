"""Whether anybody's rolls are too unusual for fair dice, given how many tests the whole table gets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from domain import chances

RULE = "unlikely-rolls"
LEVEL = 0.01  # the share of fair tables at which anybody is flagged
FEWEST = 10  # fewer are not tested
ENOUGH = 30  # with fewer, finding nothing says nothing
RAREST = 1_000_000
TRY = 0  # stands for a die's sides

Verdict = Literal["too-few", "no-comparison", "ordinary", "unlikely"]


@dataclass(frozen=True, slots=True)
class Sample:
    """One author's dice of one size, or their /try results."""

    sides: int
    count: int
    total: int  # of the faces, or the number of successes
    others_count: int = 0  # everybody else's /try results
    others_total: int = 0

    @property
    def expected(self) -> float:
        """For a /try it is only what the others' luck would give."""
        if self.sides != TRY:
            return self.count * (self.sides + 1) / 2
        return self.count * (self.others_total / self.others_count if self.others_count else 0.5)

    @property
    def is_testable(self) -> bool:
        return self.count >= FEWEST and (self.sides != TRY or self.others_count >= FEWEST)


@dataclass(frozen=True, slots=True)
class Judgement:
    sample: Sample
    verdict: Verdict
    chance: float | None = None  # that a fair table has a result as unusual, in any of its tests

    @property
    def one_in(self) -> int | None:
        """Rounded to two figures, and at most `RAREST`."""
        return None if self.chance is None else round(float(f"{1 / max(self.chance, 1 / RAREST):.2g}"))


def judged(samples: Sequence[Sample]) -> list[Judgement]:
    """The samples must be those of the whole table: Bonferroni's correction multiplies by the number tested."""
    tests = sum(sample.is_testable for sample in samples)
    return [_judgement(sample, tests) for sample in samples]


def _judgement(sample: Sample, tests: int) -> Judgement:
    if not sample.is_testable:
        return Judgement(sample, "too-few" if sample.count < FEWEST else "no-comparison")
    chance = min(1.0, tests * _chance_alone(sample))
    if chance <= LEVEL:
        return Judgement(sample, "unlikely", chance)
    return Judgement(sample, "ordinary" if sample.count >= ENOUGH else "too-few", chance)


def _chance_alone(sample: Sample) -> float:
    if sample.sides != TRY:
        return chances.sum_as_far_out(sample.total, sample.count, sample.sides)  # low is good in some games
    # A server's odds are unknown, so the others are the measure. The coin clears one whose rivals were only unlucky.
    return max(
        chances.share_at_least(sample.total, sample.count, sample.others_total, sample.others_count),
        chances.heads_at_least(sample.total, sample.count),
    )
