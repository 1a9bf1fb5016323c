"""Benchmark runs set against each other, with the story or conversation as the unit."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any

import pandas as pd

from tomsim.errors import InputError
from tomsim.evaluation.figures import counted
from tomsim.evaluation.findings import cautions, conclude
from tomsim.evaluation.paired import Contrast, contrast
from tomsim.evaluation.pairing import paired_up


@dataclass(frozen=True)
class BenchRun:
    name: str
    settings: Mapping[str, Any]
    rows: pd.DataFrame
    """The paired statistics call the independent unit `item`, and a question within it `task`."""
    unfinished: int
    aid: str
    measure: str

    def arm(self, name: str) -> pd.DataFrame:
        return self.rows[self.rows["arm"] == name]


def compare_benchmarks(runs: Sequence[BenchRun]) -> dict[str, Any]:
    pairs = list(combinations(runs, 2))
    within = [
        _accuracy(
            r.aid,
            r.measure,
            ("the control", f"the arm with {r.aid}"),
            r.arm("without"),
            r.arm("with"),
        )
        for r in runs
    ]
    between = [_between(*pair) for pair in pairs]
    for family in (within, between):
        conclude([one for found in family for one in found])
    return {
        "runs": [
            {"name": run.name, "settings": run.settings}
            | _findings(
                found, [f"the run lacks {counted(n, 'answer')}" for n in [run.unfinished] if n]
            )
            for run, found in zip(runs, within, strict=True)
        ],
        "comparisons": [
            {"first": first.name, "second": second.name, "differences": _differences(first, second)}
            | _findings(found, _confounds(first, second))
            for (first, second), found in zip(pairs, between, strict=True)
        ],
    }


def _accuracy(
    name: str, title: str, sides: tuple[str, str], first: pd.DataFrame, second: pd.DataFrame
) -> list[Contrast]:
    found = contrast(name, title, sides, paired_up(first, second, "correct", ("item", "task")))
    return [] if found is None else [found]


def _between(first: BenchRun, second: BenchRun) -> list[Contrast]:
    sides = (first.name, second.name)
    # The end of `data` is a hash of every question.
    data = {
        (r.settings["benchmark"], r.settings["data"].rpartition(" ")[2]) for r in (first, second)
    }
    if len(data) > 1:
        raise InputError(f"{' and '.join(sides)} cannot be compared: they were run on other data")
    found = [
        one
        for arm in ("with", "without")
        for one in _accuracy(
            arm, f"{first.measure} {arm} {first.aid}", sides, first.arm(arm), second.arm(arm)
        )
    ]
    if not found:
        raise InputError(f"{' and '.join(sides)} have no question that both answered in one arm")
    return found


def _differences(first: BenchRun, second: BenchRun) -> list[str]:
    return [k for k, value in first.settings.items() if k != "data" and value != second.settings[k]]


def _confounds(first: BenchRun, second: BenchRun) -> list[str]:
    differences = _differences(first, second)
    return [f"the runs differ in {' and '.join(differences)}"] if len(differences) > 1 else []


def _findings(found: Sequence[Contrast], warnings: Sequence[str]) -> dict[str, Any]:
    contrasts = {one.name: asdict(one) for one in found}
    return {"contrasts": contrasts, "warnings": [*warnings, *cautions(found)]}
