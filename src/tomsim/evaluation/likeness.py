"""Measures how alike a model and people are: correlation, its noise ceiling, and distance."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import rel_entr, stdtrit

from tomsim.evaluation.intervals import Interval, cluster_totals, standard_error

type Numbers = NDArray[np.float64]

_SPLITS = 200
_NO_SPREAD = 1e-9


def correlation(first: Numbers, second: Numbers) -> float | None:
    """Pearson's r over the places that both have. None if there are under 3, or one is constant."""
    both = ~np.isnan(first + second)
    if both.sum() < 3 or min(np.ptp(first[both]), np.ptp(second[both])) < _NO_SPREAD:
        return None
    return float(np.corrcoef(first[both], second[both])[0, 1])


def correlation_interval(first: Numbers, second: Numbers, items: ArrayLike) -> Interval | None:
    """The 95% interval by a jackknife over items, on Fisher's z."""
    names, places = np.unique(np.asarray(items), return_inverse=True)
    count = len(names)
    parts = [correlation(first[places != n], second[places != n]) for n in range(count)]
    found = [r for r in (correlation(first, second), *parts) if r is not None]
    if len(found) <= count or max(map(abs, found)) > 1 - _NO_SPREAD:
        return None
    whole, *without = np.arctanh(found)
    margin = float(stdtrit(count - 1, 0.975)) * math.sqrt((count - 1) * np.var(without))
    return math.tanh(whole - margin), math.tanh(whole + margin)


def noise_ceiling(answers: Numbers, combine: Callable[[Numbers], Numbers]) -> float | None:
    """The correlation that people's true shares would have with those of this sample.

    That is the root of the split-half reliability, with the Spearman-Brown correction. It is None
    where the halves do not agree. It is itself an estimate, which a model can pass by chance.

    Args:
        answers: A row for each person and a column for each question, NaN where there is none.
        combine: Turns the columns' means into the values that are correlated.
    """
    is_given, random = ~np.isnan(answers), np.random.default_rng(0)
    lists = np.unique(is_given, axis=0, return_inverse=True)[1].ravel()
    values, found = np.nan_to_num(answers), []
    for _ in range(_SPLITS):
        # People who had the same questions are dealt in turn, so that each list is halved.
        order = np.lexsort((random.random(len(lists)), random.permutation(len(lists))[lists]))
        halves = [
            combine(values[half].sum(0) / np.where(count := is_given[half].sum(0), count, np.nan))
            for half in (order[::2], order[1::2])
        ]
        found.append(correlation(*halves) or 0)
    mean = float(np.mean(found))
    return math.sqrt(2 * mean / (1 + mean)) if mean > 0 else None


def total_variation(first: Numbers, second: Numbers) -> float:
    """The share of the choices that would have to move, to make two distributions the same."""
    return float(np.abs(first - second).sum()) / 2


def jensen_shannon(first: Numbers, second: Numbers) -> float:
    """The Jensen-Shannon divergence in bits, from 0 to 1."""
    middle = (first + second) / 2
    nats = rel_entr(first, middle).sum() + rel_entr(second, middle).sum()
    return max(0.0, float(nats) / 2 / math.log(2))


def sampling_distance(counts: NDArray[np.int64]) -> float:
    """The total variation to be expected between a distribution and so few draws from it.

    The sample's own shares stand in for the true ones, so with few people it errs on the low side.
    """
    from scipy.stats import binom

    people, shares = int(counts.sum()), counts / counts.sum()
    draws = np.arange(people + 1)[:, None]
    return float((binom.pmf(draws, people, shares) * np.abs(draws / people - shares)).sum()) / 2


def mean_interval(distances: ArrayLike, items: ArrayLike) -> Interval | None:
    """Student's 95% interval for a mean distance, clustered by item."""
    sums, sizes = cluster_totals(distances, items)
    if len(sums) < 2:
        return None
    mean = float(sums.sum() / sizes.sum())
    margin = float(stdtrit(len(sums) - 1, 0.975) * standard_error(sums, sizes))
    return max(0.0, mean - margin), min(1.0, mean + margin)
