"""95% intervals for answers that come in clusters, such as the questions of one story."""

import math

import numpy as np
from numpy.typing import ArrayLike

_Z = 1.959964


def _standard_error(values: ArrayLike, clusters: ArrayLike) -> float | None:
    """The cluster-robust standard error of a mean; None with fewer than two clusters."""
    numbers = np.asarray(values, dtype=float)
    _, membership = np.unique(np.asarray(clusters), return_inverse=True)
    sums = np.bincount(membership, weights=numbers - numbers.mean())
    if len(sums) < 2:
        return None
    return math.sqrt(len(sums) / (len(sums) - 1) * float(sums @ sums)) / len(numbers)


def share_interval(outcomes: ArrayLike, clusters: ArrayLike) -> tuple[float, float]:
    """Wilson's interval, on as many independent answers as the clustered ones are worth."""
    numbers = np.asarray(outcomes, dtype=float)
    share, error = float(numbers.mean()), _standard_error(numbers, clusters)
    size = float(len(np.unique(np.asarray(clusters))))
    if error is not None and 0 < share < 1:
        size = min(len(numbers), share * (1 - share) / max(error**2, 1e-12))
    centre = (share + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    half = _Z * math.sqrt(share * (1 - share) / size + _Z**2 / (4 * size**2)) / (1 + _Z**2 / size)
    return max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half))


def difference_interval(differences: ArrayLike, clusters: ArrayLike) -> tuple[float, float] | None:
    """Student's interval for paired differences; None where they show no spread to go by."""
    from scipy.stats import t

    error = _standard_error(differences, clusters)
    if error is None or error < 1e-12:
        return None
    mean = float(np.mean(np.asarray(differences, dtype=float)))
    half = float(t.ppf(0.975, len(np.unique(np.asarray(clusters))) - 1)) * error
    return max(-1.0, mean - half), min(1.0, mean + half)
