"""Lines up the answers of two conditions, and compares them with the item as the unit."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TypedDict

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import gammaincinv, stdtr, stdtrit

from tomsim.evaluation.intervals import (
    Interval,
    cluster_totals,
    difference_interval,
    standard_error,
)
from tomsim.evaluation.mixed_model import MixedFit
from tomsim.evaluation.pairing import Pairs, answers_by, influence, is_lopsided, trials_of

ALPHA = 0.05
POWER = 0.8

_FINEST = 27720  # Every whole number up to 12 divides it.
_MOST_STEPS = 2e8
_NO_VARIANCE = 1e-20  # Less than this is rounding error.
_LEAST_P = 1e-100  # An exact p can be too small for a float, or for the t that matches it.


def paired_up(first: pd.DataFrame, second: pd.DataFrame, value: str, key: Sequence[str]) -> Pairs:
    """Pairs answers on `key`, and within respondents if most can be. Else a key's are averaged."""

    def on(*names: str) -> Pairs:
        pairs = Pairs.joined(answers_by(first, value, names), answers_by(second, value, names))
        complete = pairs.first.index[(pairs.first["value"] + pairs.second["value"]).notna()]
        sides = ((-1, first, ours), (1, second, theirs))
        moved = (sign * influence(rows, value, complete) for sign, rows, ids in sides if ids)
        return replace(pairs, influences=tuple(moved), trials=trials)

    ours, theirs = (set(rows.get("respondent", pd.Series()).dropna()) for rows in (first, second))
    # A model's repeats share their personas and option order. A respondent's share nothing.
    loose = [name for name in key if name != "repeat"]
    trials = partial(trials_of, first, second, value, loose)
    if not (ours or theirs):
        pairs = Pairs.joined(answers_by(first, value, key), answers_by(second, value, key))
        return replace(pairs, trials=trials)
    for names in (key, loose) if ours & theirs else ():
        pairs = on(*names, "respondent")
        if 2 * sum(pairs.unpaired) < len(first) + len(second):
            is_certain = len(ours & theirs) == 1 or bool(first["same_person"].all())
            return replace(pairs, ids_assumed=not is_certain)
    apart = bool(ours and theirs) and (ours != theirs or is_lopsided(first, second))
    return replace(on(*loose), between_people=apart)


class Contrast(TypedDict):
    """Two conditions compared: `second` minus `first`. Without `p` it is only descriptive."""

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
    ids_assumed: bool
    participants: int | None
    """How many there are, where they count as a sample beside the items."""
    degrees_of_freedom: float | None
    """Of min F', which then takes the place of the exact test."""
    p: float | None
    mixed_model: MixedFit | None
    """Where several people answered."""
    p_adjusted: float | None
    """Holm's correction of the mixed model's p if there is one, and otherwise of `p`."""
    detectable: float | None
    verdict: str


def is_modelled(one: Contrast) -> bool:
    """Says whether a contrast's verdict rests on its mixed model."""
    return one["mixed_model"] is not None and one["mixed_model"]["p"] is not None


def deciding_p(one: Contrast) -> float | None:
    """Gives the p on which the verdict rests: the mixed model's, where one was fitted."""
    fit = one["mixed_model"]
    return one["p"] if fit is None or fit["p"] is None else fit["p"]


def direction(one: Contrast) -> float:
    """Gives the effect that the deciding test is about: in log odds, or else as a share."""
    fit = one["mixed_model"]
    return one["difference"] if fit is None or fit["estimate"] is None else fit["estimate"]


def is_shown(one: Contrast) -> bool:
    """Whether the difference is significant after the correction."""
    return one["p_adjusted"] is not None and one["p_adjusted"] < ALPHA


def by_name(contrasts: Sequence[Contrast]) -> dict[str, Contrast]:
    return {one["name"]: one for one in contrasts}


def contrast(
    name: str, title: str, sides: tuple[str, str], pairs: Pairs, tested: bool = True, span: int = 1
) -> Contrast | None:
    """Tests the complete pairs, if there are any. A pair differs by at most `span` either way."""
    gaps = pairs.differences()
    complete = gaps["value"].dropna()
    if complete.empty:
        return None
    is_complete = gaps["value"].notna().to_numpy()
    first, second = (side["value"].to_numpy()[is_complete] for side in (pairs.first, pairs.second))
    differences, where = complete.to_numpy(float), complete.index.to_frame(index=False)
    items = where["item"].to_numpy()
    questions = len(where.filter(["item", "task"]).drop_duplicates())
    sums, sizes = cluster_totals(differences, items)
    by_item = Contrast(
        name=name,
        title=title,
        first_name=sides[0],
        second_name=sides[1],
        first=float(first.mean()),
        second=float(second.mean()),
        difference=float(differences.mean()),
        interval=difference_interval(differences, items, len(complete) / questions, span),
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
        ids_assumed=pairs.ids_assumed,
        participants=None,
        degrees_of_freedom=None,
        p=sign_flip_p(differences, items) if tested else None,
        mixed_model=None,
        p_adjusted=None,
        detectable=None,
        verdict="",
    )
    if pairs.between_people or pairs.ids_assumed:
        return over_people(by_item, pairs.influences, span)
    return by_item


def widened_for_people(shift: Contrast, pairs: Pairs) -> Contrast:
    """Makes people's interval count them as a sample, as wherever they stand beside a model."""
    if shift["participants"] or not pairs.influences:
        return shift
    wider = over_people(shift, pairs.influences, 1)
    return shift | {"interval": wider["interval"], "participants": wider["participants"]}


def over_people(by_item: Contrast, influences: Sequence["pd.Series[float]"], span: int) -> Contrast:
    """Adds the variation among people to that among items, by Clark's min F'.

    Swapping items says nothing of a difference between two groups of people. This test holds
    whether an id on both sides is one person or two, since ids are then its independent units.
    """
    if min(map(len, influences)) < 2:
        return by_item | {"interval": None, "only_first": None, "only_second": None, "p": None}
    people = pd.concat(influences, axis=1, ignore_index=True)
    by_item = by_item | {"participants": len(people)}
    if by_item["interval"] is None or (error := by_item["standard_error"]) is None:
        return by_item
    # People who are on the same sides form a group, with a variance of its own as in Welch's test.
    groups = people.sum(axis=1).groupby([people[side].notna() for side in people])
    parts = [(float(g @ g) * len(g) / max(len(g) - 1, 1), max(len(g) - 1, 1)) for _, g in groups]
    variance, item_freedom = sum(part for part, _ in parts), by_item["items"] - 1
    freedom = _satterthwaite([*parts, (error**2, item_freedom)])
    margin = float(stdtrit(_satterthwaite(parts), 1 - ALPHA / 2)) * math.sqrt(variance)
    mean, (low, high), p = by_item["difference"], by_item["interval"], by_item["p"]
    if p is not None and p < 1 and mean:
        # The F by items is the one that has the exact p, so that min F' is never the bolder.
        t = (variance / mean**2 + float(stdtrit(item_freedom, max(p, _LEAST_P) / 2)) ** -2) ** -0.5
        p = max(p, 2 * float(stdtr(freedom, -t)))
    return by_item | {
        "interval": (
            max(-span, mean - math.hypot(mean - low, margin)),
            min(span, mean + math.hypot(high - mean, margin)),
        ),
        "standard_error": math.sqrt(error**2 + variance),
        "degrees_of_freedom": freedom,
        "p": p,
    }


def _satterthwaite(parts: Sequence[tuple[float, int]]) -> float:
    """The degrees of freedom of a sum of variances, each given with its own."""
    total = sum(variance for variance, _ in parts)
    if total < _NO_VARIANCE:
        return parts[-1][1]
    return 1 / sum((variance / total) ** 2 / freedom for variance, freedom in parts)


def sign_flip_p(differences: ArrayLike, items: ArrayLike) -> float:
    """The exact two-sided p, over every way of swapping the two conditions in whole items.

    With one pair to an item this is McNemar's exact test. Fractions are put on a grid, which
    changes the statistic a little and leaves the test exact.
    """
    sums, _ = cluster_totals(differences, items)
    total = float(np.abs(sums).sum())
    scale = max(1, min(_FINEST, int(_MOST_STEPS / max(total * len(sums), 1))))
    # Halves, thirds and the like need only their common denominator, and lose nothing on it.
    finest = (sums * _FINEST).round().astype(np.int64)
    if np.allclose(sums * _FINEST, finest, rtol=0, atol=1e-6):
        scale = min(scale, _FINEST // int(np.gcd.reduce(finest, initial=_FINEST)))
    steps = (sums * scale).round().astype(np.int64)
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


def detectable(
    error: float | None, items: int, questions: int, tests: int, freedom: float | None = None
) -> float | None:
    """About the smallest true difference that survives the correction 80% of the time."""
    if error is None:
        return None
    level = ALPHA / tests
    quantiles = _quantiles(freedom or items - 1, level)
    # Even with no noise this many items must differ, and each may differ in all its tasks at once.
    fewest = math.floor(math.log2(2 / level)) + 1
    smallest = max(quantiles * error + 1 / questions, float(gammaincinv(fewest, POWER)) / items)
    return smallest if smallest <= 1 else None


def _detectable_by(one: Contrast, tests: int) -> float | None:
    """Gives the detectable difference of the test that decides this contrast."""
    fit = one["mixed_model"]
    if not (fit and fit["standard_error"] and fit["share"] and fit["degrees_of_freedom"]):
        error, freedom = one["standard_error"], one["degrees_of_freedom"]
        return detectable(error, one["items"], one["questions"], tests, freedom)
    # The slope of the logistic curve turns log odds into a share, and so only roughly.
    error = fit["standard_error"] * fit["share"] * (1 - fit["share"])
    smallest = error * _quantiles(fit["degrees_of_freedom"], ALPHA / tests)
    return smallest if smallest <= 1 else None


def _quantiles(freedom: float, level: float) -> float:
    return float(stdtrit(freedom, 1 - level / 2) + stdtrit(freedom, POWER))


def adjust(family: Sequence[Contrast]) -> None:
    """Holm's correction over those contrasts that are tested, and their power under it."""
    tested = sorted((c for c in family if c["p"] is not None), key=lambda c: deciding_p(c) or 0)
    highest = 0.0
    for rank, one in enumerate(tested):
        highest = max(highest, min(1.0, (len(tested) - rank) * (deciding_p(one) or 0)))
        one["p_adjusted"] = highest
        one["detectable"] = _detectable_by(one, len(tested))
