"""Fits a logistic mixed model with crossed participants and items to a table of trials."""

import math
import warnings
from collections.abc import Callable
from itertools import combinations
from typing import Literal, TypedDict, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from tomsim.evaluation.intervals import Interval
from tomsim.evaluation.mixed_design import FEWEST_LEVELS, MixedDesign

type FitStatus = Literal["ok", "singular", "too_few", "separated", "failed"]
type _Vector = NDArray[np.float64]

_ATTEMPTS = (("L-BFGS-B", False), ("L-BFGS-B", True), ("COBYQA", True))
"""The optimizer and whether to damp the steps. Each is slower and surer than the last."""
_LEAST_DEVIATION = 0.01
_MOST_DEVIATION = 8  # Beyond it, answers are all or nothing and Laplace's approximation breaks.
_STEP = 0.01
_MOST_GAIN = 0.01  # In deviance, from one more Newton step.
_TERMS = {"1": "intercept", "person": "intercept"}


class MixedFit(TypedDict):
    """The tested effect in log odds. Its figures are None unless the fit is ok or singular."""

    status: FitStatus
    note: str
    """What is wrong with the fit, in words; empty if it is ok."""
    formula: str
    term: str
    trials: int
    participants: int
    items: int
    share: float | None
    """Of all trials, those whose outcome is 1."""
    estimate: float | None
    standard_error: float | None
    degrees_of_freedom: int | None
    interval: Interval | None
    p: float | None
    intercept: float | None
    """The log odds midway between the conditions."""
    variances: dict[str, dict[str, float]]
    """By `participant` and by `item`: of the `intercept`, and of each slope in the model."""
    log_likelihood: float | None


def fit_design(design: MixedDesign) -> MixedFit:
    """Fits the model by Laplace's approximation, and tests its last fixed term by Wald's t."""
    if design.smallest_sample < FEWEST_LEVELS or not design.is_complete:
        note = f"it needs {FEWEST_LEVELS} items, and {FEWEST_LEVELS} participants in a condition"
        return _unfitted(design, "too_few", note)
    if design.is_separated:
        note = "the outcome never varies in one condition, so its log odds are infinite"
        return _unfitted(design, "separated", note)
    for optimizer, damped in _ATTEMPTS:
        if found := _fit(design, optimizer, damped):
            return found
    return _unfitted(design, "failed", "the fit did not converge")


def _unfitted(design: MixedDesign, status: FitStatus, note: str) -> MixedFit:
    return {
        "status": status,
        "note": note,
        "formula": design.formula,
        "term": design.fixed[-1],
        "trials": len(design.rows),
        "participants": design.participants,
        "items": design.items,
        "share": float(design.rows["outcome"].mean()) if len(design.rows) else None,
        "estimate": None,
        "standard_error": None,
        "degrees_of_freedom": None,
        "interval": None,
        "p": None,
        "intercept": None,
        "variances": {},
        "log_likelihood": None,
    }


def _fit(design: MixedDesign, optimizer: str, damped: bool) -> MixedFit | None:
    """Gives None if this optimizer does not reach a maximum of the likelihood."""
    import mixedlm

    class DampedBinomial(mixedlm.families.Binomial):
        """A family of one's own gets the library's Python solver, which halves a step that fails.

        Its compiled solver does not, and can diverge where a condition is near 0% or 100%.
        """

    # Numbered in sorted order, so that no name of the user's reaches the library.
    codes = {by: pd.factorize(design.rows[by], sort=True)[0] for by in ("participant", "item")}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            model = mixedlm.glmer(
                design.formula,
                design.rows.assign(**codes),
                family=DampedBinomial() if damped else mixedlm.families.Binomial(),
                control=mixedlm.glmerControl(optimizer=optimizer),
            )
        except (ValueError, ArithmeticError, RuntimeError):
            return None
        if model.theta.max() > _MOST_DEVIATION:
            note = "participants or items give all-or-nothing answers, so a variance has no bound"
            return _unfitted(design, "failed", note)
        deviations = np.where(model.theta < _LEAST_DEVIATION, 0, model.theta)
        deviance = cast(Callable[[_Vector], float], model.as_function("deviance"))
        error = _standard_error(deviance, deviations, np.asarray(model.beta, float))
    if error is None:
        return None
    variances: dict[str, dict[str, float]] = {}
    for (by, term), deviation in zip(design.random, deviations, strict=True):
        name = _TERMS.get(term, term.removeprefix("person_"))
        variances.setdefault(by, {})[name] = float(deviation**2)
    estimate, freedom = float(model.beta[-1]), design.freedom
    # Maximum likelihood divides a variance by n, where Student's t expects n - 1.
    widened = error * math.sqrt((freedom + 1) / freedom)
    margin, note = float(stdtrit(freedom, 0.975)) * widened, _singularity(variances)
    return _unfitted(design, "singular" if note else "ok", note) | {
        "estimate": estimate,
        "standard_error": error,
        "degrees_of_freedom": freedom,
        "interval": (estimate - margin, estimate + margin),
        "p": 2 * float(stdtr(freedom, -abs(estimate) / widened)),
        "intercept": float(model.beta[0]),
        "variances": variances,
        "log_likelihood": float(model.logLik().value),
    }


def _singularity(variances: dict[str, dict[str, float]]) -> str:
    zeros = [
        f"the {name if name == 'intercept' else f'{name} slope'} by {by}"
        for by, terms in variances.items()
        for name, variance in terms.items()
        if not variance
    ]
    return f"no variance was found in {' or '.join(zeros)}" if zeros else ""


def _standard_error(
    deviance: Callable[[_Vector], float], deviations: _Vector, coefficients: _Vector
) -> float | None:
    """Gives the last coefficient's error, or None if the parameters are not at a maximum.

    It comes from the curvature in all parameters, as lme4's does. The library's own takes the
    variances as known, and is a few percent smaller.
    """
    best = np.concatenate([deviations, coefficients])
    is_free = np.concatenate([deviations > 0, np.ones(len(coefficients), bool)])
    steps = np.eye(len(best))[is_free] * _STEP
    least = deviance(best)

    def rise(step: _Vector) -> float:
        return deviance(best + step) - least

    up, down = (np.array([rise(sign * step) for step in steps]) for sign in (1, -1))
    bend = np.diag(up + down)
    for i, j in combinations(range(len(steps)), 2):
        both = rise(steps[i] + steps[j]) + rise(-steps[i] - steps[j])
        bend[i, j] = bend[j, i] = (both - bend[i, i] - bend[j, j]) / 2
    if not np.isfinite(bend).all() or np.linalg.eigvalsh(bend).min() <= 0:
        return None
    inverse, slope = np.linalg.inv(bend), (up - down) / 2
    if slope @ inverse @ slope / 2 > _MOST_GAIN:
        return None
    return math.sqrt(2 * inverse[-1, -1]) * _STEP
