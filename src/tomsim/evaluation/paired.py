"""Paired comparisons in which the item, and not the answer, is the unit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from tomsim.evaluation.intervals import (
    Interval,
    cluster_totals,
    difference_interval,
    standard_error,
)

ALPHA = 0.05
FEWEST_ITEMS = 6
"""With fewer, even a difference in every item has a two-sided p above ALPHA."""

_SIX_OR_MORE = 7.9  # The mean count at which six or more occur 80% of the time.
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
    items: int
    pairs: int
    only_first: int | None
    only_second: int | None
    """Pairs in which this side is the higher: McNemar's discordant pairs."""
    detectable: float | None
    no_choice: tuple[int, int]
    """Pairs left out because this side has no readable answer."""
    worst_case_difference: float
    """With those answers counted as misses."""
    p: float | None = None
    p_adjusted: float | None = None
    verdict: str = ""

    @property
    def is_shown(self) -> bool:
        return self.p_adjusted is not None and self.p_adjusted < ALPHA


def contrast(
    name: str,
    title: str,
    sides: tuple[str, str],
    pairs: pd.DataFrame,
    tested: bool = True,
    span: int = 1,
) -> Contrast | None:
    """`pairs` has `first` and `second`, missing without an answer, by `item` and maybe `task`.

    Their difference is at most `span` either way.
    """
    complete = pairs.dropna()
    if complete.empty:
        return None
    differences = (complete["second"] - complete["first"]).to_numpy(float)
    where = complete.index.to_frame(index=False)
    items = where["item"].to_numpy()
    questions = len(where.filter(["item", "task"]).drop_duplicates())
    as_misses = pairs.fillna(0).mean()
    return Contrast(
        name,
        title,
        *sides,
        first=float(complete["first"].mean()),
        second=float(complete["second"].mean()),
        difference=float(differences.mean()),
        interval=difference_interval(differences, items, len(complete) / questions, span),
        items=len(set(items)),
        pairs=len(complete),
        only_first=int((differences < 0).sum()) if tested else None,
        only_second=int((differences > 0).sum()) if tested else None,
        detectable=detectable(differences, items, questions),
        no_choice=(int(pairs["first"].isna().sum()), int(pairs["second"].isna().sum())),
        worst_case_difference=float(as_misses["second"] - as_misses["first"]),
        p=sign_flip_p(differences, items) if tested else None,
    )


def paired_up(
    first: pd.DataFrame, second: pd.DataFrame, value: str, key: Sequence[str]
) -> pd.DataFrame:
    """Rows that share a key, such as several participants' answers, are averaged."""

    def means(rows: pd.DataFrame) -> "pd.Series[Any]":
        return rows.astype({value: float}).groupby(list(key))[value].mean()

    return side_by_side(means(first), means(second))


def side_by_side(first: "pd.Series[Any]", second: "pd.Series[Any]") -> pd.DataFrame:
    return first.to_frame("first").join(second.to_frame("second"), how="inner")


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


def detectable(differences: ArrayLike, items: ArrayLike, questions: int) -> float | None:
    """About the smallest true difference that the test finds 80% of the time; None if none is."""
    sums, sizes = cluster_totals(differences, items)
    if len(sums) < FEWEST_ITEMS:
        return None
    quantiles = float(stdtrit(len(sums) - 1, 1 - ALPHA / 2) + stdtrit(len(sums) - 1, 0.8))
    from_noise = quantiles * standard_error(sums, sizes) + 1 / questions
    # Even with no noise six items must differ, and they may differ in all their tasks at once.
    smallest = max(from_noise, _SIX_OR_MORE / len(sums))
    return smallest if smallest <= 1 else None


def adjust(family: Sequence[Contrast]) -> None:
    """Holm's correction, over those contrasts that are tested."""
    tested = sorted((c for c in family if c.p is not None), key=lambda c: c.p or 0)
    highest = 0.0
    for rank, one in enumerate(tested):
        highest = max(highest, min(1.0, (len(tested) - rank) * (one.p or 0)))
        one.p_adjusted = highest
