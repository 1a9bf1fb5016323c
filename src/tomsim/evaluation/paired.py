"""Paired comparisons in which the item, and not the answer, is the unit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaincinv, stdtrit

from tomsim.evaluation.intervals import (
    Interval,
    cluster_totals,
    difference_interval,
    standard_error,
)
from tomsim.evaluation.pairing import Pairs

ALPHA = 0.05
POWER = 0.8

_FINEST = 27720  # Every whole number up to 12 divides it.
_MOST_STEPS = 2e8


@dataclass
class Contrast:
    """`second` minus `first`, on complete pairs. Without `p` it is only descriptive."""

    name: str
    title: str
    first_name: str
    second_name: str
    first: float
    second: float
    difference: float
    interval: Interval | None
    standard_error: float | None
    items: int
    questions: int
    pairs: int
    only_first: int | None
    only_second: int | None
    """Pairs in which this side is the higher: McNemar's discordant pairs."""
    no_choice: tuple[int, int]
    """Unreadable answers on each side."""
    bounds: Interval
    """The least and the most that the difference could be, had those been read."""
    unpaired: tuple[int, int]
    """Answers on each side that have no counterpart on the other."""
    between_people: bool
    p: float | None = None
    p_adjusted: float | None = None
    detectable: float | None = None
    verdict: str = ""

    @property
    def is_shown(self) -> bool:
        return self.p_adjusted is not None and self.p_adjusted < ALPHA


def contrast(
    name: str, title: str, sides: tuple[str, str], pairs: Pairs, tested: bool = True, span: int = 1
) -> Contrast | None:
    """None without a complete pair. A pair's difference is at most `span` either way."""
    gaps = pairs.differences()
    complete = gaps["value"].dropna()
    if complete.empty:
        return None
    first, second = (side["value"].loc[complete.index] for side in (pairs.first, pairs.second))
    differences, where = complete.to_numpy(float), complete.index.to_frame(index=False)
    items = where["item"].to_numpy()
    questions = len(where.filter(["item", "task"]).drop_duplicates())
    sums, sizes = cluster_totals(differences, items)
    # Swapping items says nothing of a difference between two groups of people.
    tested = tested and not pairs.between_people
    return Contrast(
        name,
        title,
        *sides,
        first=float(first.mean()),
        second=float(second.mean()),
        difference=float(differences.mean()),
        interval=None
        if pairs.between_people
        else difference_interval(differences, items, len(complete) / questions, span),
        standard_error=float(standard_error(sums, sizes)) if len(sums) > 1 else None,
        items=len(sums),
        questions=questions,
        pairs=len(complete),
        only_first=int((differences < 0).sum()) if tested else None,
        only_second=int((differences > 0).sum()) if tested else None,
        no_choice=(int(pairs.first["missing"].sum()), int(pairs.second["missing"].sum())),
        bounds=(float(gaps["low"].mean()), float(gaps["high"].mean())),
        unpaired=pairs.unpaired,
        between_people=pairs.between_people,
        p=sign_flip_p(differences, items) if tested else None,
    )


def sign_flip_p(differences: ArrayLike, items: ArrayLike) -> float:
    """The exact two-sided p, over every way of swapping the two conditions in whole items.

    With one pair to an item this is McNemar's exact test. Fractions are put on a grid, which
    changes the statistic a little and leaves the test exact.
    """
    sums, _ = cluster_totals(differences, items)
    total = float(np.abs(sums).sum())
    scale = max(1, min(_FINEST, int(_MOST_STEPS / max(total * len(sums), 1))))
    whole = np.allclose(sums, sums.round())
    steps = (sums * (1 if whole else scale)).round().astype(np.int64)
    if not steps.any():
        return 1.0
    steps //= np.gcd.reduce(steps)
    # The chance of each value of the smaller of the two signed totals, up to the one observed.
    smaller = int(min(steps[steps > 0].sum(), -steps[steps < 0].sum()))
    chances = np.zeros(smaller + 1)
    chances[0] = 1
    for step in np.abs(steps[steps != 0]):
        chances[step:] += chances[: max(len(chances) - step, 0)].copy()
        chances /= 2
    return min(1.0, 2 * float(chances.sum()))


def detectable(error: float | None, items: int, questions: int, tests: int) -> float | None:
    """About the smallest true difference that survives the correction 80% of the time."""
    if error is None:
        return None
    level = ALPHA / tests
    quantiles = float(stdtrit(items - 1, 1 - level / 2) + stdtrit(items - 1, POWER))
    # Even with no noise this many items must differ, and each may differ in all its tasks at once.
    fewest = math.floor(math.log2(2 / level)) + 1
    smallest = max(quantiles * error + 1 / questions, float(gammaincinv(fewest, POWER)) / items)
    return smallest if smallest <= 1 else None


def adjust(family: Sequence[Contrast]) -> None:
    """Holm's correction over those contrasts that are tested, and their power under it."""
    tested = sorted((c for c in family if c.p is not None), key=lambda c: c.p or 0)
    highest = 0.0
    for rank, one in enumerate(tested):
        highest = max(highest, min(1.0, (len(tested) - rank) * (one.p or 0)))
        one.p_adjusted = highest
        one.detectable = detectable(one.standard_error, one.items, one.questions, len(tested))
