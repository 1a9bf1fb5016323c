"""Compares ways of telling the same scenes: what inferring costs, and what graphs recover."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypedDict

import numpy as np
import pandas as pd

from tomsim.evaluation.figures import percent, points
from tomsim.evaluation.findings import cautions, conclude
from tomsim.evaluation.intervals import Interval
from tomsim.evaluation.mixed_contrasts import MixedModels, about_fit
from tomsim.evaluation.paired import Contrast, is_shown, paired_up
from tomsim.evaluation.pairing import Pairs
from tomsim.evaluation.respondents import across_runs
from tomsim.evaluation.scene_scores import by_level, scene_score
from tomsim.evaluation.scores import MATCHED_SET, Score
from tomsim.runs.people import Participants

WAYS = ("history", "text", "graph", "first-order", "none")
"""The values of --beliefs. The cost and the gain rest on the first three."""

_SCENE = ["item", "variant", "task", "stimulus_hash"]
_RESAMPLES = 4000
_MEASURES = {
    "text": ("cost", "The cost of having to infer"),
    "graph": ("gain", "What the graphs gain"),
}


class ToldRun(NamedTuple):
    """A run's name, its value of --beliefs, and its listener's answers to scenes."""

    name: str
    way: str
    scenes: pd.DataFrame


class Recovered(TypedDict):
    """The gain as a share of the cost, or the reason why that is undefined."""

    share: float | None
    interval: Interval | None
    undefined: str | None


class WayFigures(TypedDict):
    """Each way's score on some scenes. `cost` is text less history, and `gain` graph less it."""

    scores: dict[str, Score]
    cost: Contrast | None
    gain: Contrast | None
    recovered: Recovered | None


class ComparedWays(WayFigures):
    """Runs that differ only in --beliefs, on the scenes that they have in common."""

    runs: dict[str, str]
    answer: str
    by_level: dict[str, WayFigures]
    warnings: list[str]


def compare_ways(
    runs: Sequence[ToldRun],
    are_alike: Callable[[str, str], bool],
    stated: Participants | None,
    models: MixedModels,
) -> list[ComparedWays]:
    """Compares each group of runs that are alike but for --beliefs. All tests are one family."""
    left = sorted((run for run in runs if len(run.scenes)), key=lambda run: WAYS.index(run.way))
    found: list[ComparedWays] = []
    while left:
        first = left.pop(0)
        group, common = _group(first, [run for run in left if are_alike(first.name, run.name)])
        left = [run for run in left if run.name not in {one.name for one in group}]
        if len(group) > 1:
            about = models.of(", ".join(run.name for run in group))
            found.append(_compared(group, common, stated, about))
    conclude([one for ways in found for one in way_contrasts(ways)])
    for ways in found:
        ways["answer"] = _answer(ways)
        ways["warnings"] += cautions([one for one in (ways["cost"], ways["gain"]) if one])
    return found


def way_contrasts(ways: ComparedWays) -> list[Contrast]:
    """Lists the costs and then the gains, each overall and at each level."""
    parts = [ways, *ways["by_level"].values()]
    return [one for one in (*(p["cost"] for p in parts), *(p["gain"] for p in parts)) if one]


def _group(first: ToldRun, alike: Sequence[ToldRun]) -> tuple[list[ToldRun], pd.DataFrame]:
    """Takes the run of each other way that shares most scenes, and gives those that all share."""
    group, common = [first], first.scenes[_SCENE].drop_duplicates()
    for way in (way for way in WAYS if way != first.way):
        offers = [
            (run, common.merge(run.scenes[_SCENE].drop_duplicates()))
            for run in alike
            if run.way == way
        ]
        run, shared = max(offers, key=lambda offer: len(offer[1]), default=(first, common[:0]))
        # A control that covers fewer scenes must not take any from the cost and the gain.
        may_narrow = way in _MEASURES or len(group) == 1
        if len(shared) == len(common) or (len(shared) and may_narrow):
            group, common = [*group, run], shared
    return group, common


def _compared(
    group: Sequence[ToldRun], common: pd.DataFrame, stated: Participants | None, models: MixedModels
) -> ComparedWays:
    # A level is a label, which the runs may have had differently.
    levels = group[0].scenes[[*_SCENE, "level_of_scene"]].drop_duplicates(_SCENE).merge(common)
    kept = {run.way: run.scenes.drop(columns="level_of_scene").merge(levels) for run in group}
    rows = pd.concat(
        [scenes.assign(beliefs=way) for way, scenes in kept.items()], ignore_index=True
    )
    return {
        "runs": {run.way: run.name for run in group},
        "answer": "",
        **_figures(rows, stated, models, is_level=False),
        "by_level": by_level(rows, partial(_figures, stated=stated, models=models, is_level=True)),
        "warnings": [
            f"{len(run.scenes) - len(kept[run.way]):,} of {len(run.scenes):,} answers in "
            f"{run.name} are to scenes that another of the runs lacks, and are left out"
            for run in group
            if len(kept[run.way]) < len(run.scenes)
        ],
    }


def _figures(
    rows: pd.DataFrame, stated: Participants | None, models: MixedModels, is_level: bool
) -> WayFigures:
    ways = {str(way): scenes for way, scenes in rows.groupby("beliefs", sort=False)}
    where = f", level {rows['level_of_scene'].iloc[0] or 'not given'}" if is_level else ""
    pairs = {
        way: _paired(ways["history"], ways[way], stated)
        for way in _MEASURES
        if {"history", way} <= ways.keys()
    }
    cost, gain = (
        models.contrast(name, title + where, ("history", way), pairs[way]) if way in pairs else None
        for way, (name, title) in _MEASURES.items()
    )
    return {
        "scores": {way: scene_score(scenes) for way, scenes in ways.items()},
        "cost": cost,
        "gain": gain,
        "recovered": _recovered(cost, gain, pairs) if cost and gain else None,
    }


def _paired(first: pd.DataFrame, second: pd.DataFrame, stated: Participants | None) -> Pairs:
    ours, theirs, _ = across_runs(first, second, stated)
    ours, theirs = (rows[rows["gold"].notna()] for rows in (ours, theirs))
    return paired_up(ours, theirs, "correct", (*MATCHED_SET, "task"))


def _recovered(cost: Contrast, gain: Contrast, pairs: Mapping[str, Pairs]) -> Recovered:
    """Divides the gain by the cost, with a percentile interval over resampled items.

    People are not resampled, so for them the interval holds only for these participants.
    """
    undefined: Recovered = {"share": None, "interval": None, "undefined": None}
    if cost["interval"] is None:
        return undefined | {"undefined": "the cost has no interval"}
    if cost["interval"][1] < 0:
        return undefined | {"undefined": "history alone does better than stated beliefs"}
    if cost["interval"][0] <= 0:
        return undefined | {"undefined": "the cost's interval holds 0"}
    gaps = (pairs[way].differences()["value"].groupby("item") for way in _MEASURES)
    totals = (
        pd.concat([gap.agg(["sum", "count"]) for gap in gaps], axis=1).fillna(0).to_numpy(float)
    )
    # As for any difference, one question that differs each way keeps the interval from closing.
    asked = gain["pairs"] / gain["questions"]
    totals = np.vstack([totals, [0, 0, asked, 0], [0, 0, -asked, 0]])
    count = len(totals)
    draws = np.random.default_rng(0).multinomial(count, [1 / count] * count, _RESAMPLES)
    cost_sum, cost_count, gain_sum, gain_count = (draws @ totals).T
    has_cost = (cost_sum > 0) & (gain_count > 0)
    if has_cost.mean() <= 0.975:
        return undefined | {"undefined": "the cost is not above 0 in enough resamples of the items"}
    shares = (gain_sum * cost_count)[has_cost] / (cost_sum * gain_count)[has_cost]
    # A resample with no cost could have any share, so it counts against both ends.
    tail = (0.025 - (1 - has_cost.mean())) / has_cost.mean()
    low, high = map(float, np.quantile(shares, [tail, 1 - tail]))
    share = gain["difference"] / cost["difference"]
    return {"share": share, "interval": (min(low, share), max(high, share)), "undefined": None}


def _answer(ways: ComparedWays) -> str:
    parts = []
    for way, found, claim in (
        ("text", ways["cost"], "Having to infer the beliefs costs"),
        ("graph", ways["gain"], "The graphs gain"),
    ):
        if found is None:
            needs = f"answers to the same scenes with --beliefs history and {way}"
            parts.append(f"{_MEASURES[way][1]} is not measured: that takes {needs}.")
        else:
            bounds = " to ".join(map(points, found["interval"] or ()))
            spread = f" (95% interval {bounds})" if bounds else ""
            doubt = "" if is_shown(found) else ", which the test does not show to differ from 0"
            parts.append(f"{claim} {points(found['difference'])} points{spread}{doubt}.")
            parts += filter(None, [about_fit(found)])
    if (recovered := ways["recovered"]) and recovered["interval"]:
        bounds = " to ".join(map(percent, recovered["interval"]))
        parts.append(f"They recover {percent(recovered['share'])} of the cost ({bounds}).")
    elif recovered:
        parts.append(f"The share that they recover is undefined, since {recovered['undefined']}.")
    return " ".join(parts)
