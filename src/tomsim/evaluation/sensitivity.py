"""Whether choices follow beliefs from one task of an item to another."""

from typing import Any

import pandas as pd

from tomsim.evaluation.scores import MATCHED_SET, mean, share
from tomsim.stimuli.items import OPTION_KINDS

# The tasks that must all be right, and whether only items whose golds differ there count.
_SETS = {
    "tasks_1_and_2": (["1", "2"], False),
    "tasks_3_and_5": (["3", "5"], True),
    "tasks_3_and_5_any_gold": (["3", "5"], False),
    "all_five": (["1", "2", "3", "4", "5"], False),
}


def belief_sensitivity(listener: pd.DataFrame) -> dict[str, Any]:
    """Shares of matched sets. One that lacks a scored answer in any of the tasks is left out."""
    return {name: _right_in_all(listener, *tasks) for name, tasks in _SETS.items()}


def action_kinds(listener: pd.DataFrame) -> dict[str, dict[str, int]]:
    """For each task, how often each kind of action was chosen."""
    chosen = listener["choice_kind"].dropna()
    kinds = [*OPTION_KINDS, *sorted(set(chosen) - set(OPTION_KINDS))]
    return {
        str(task): {kind: int((rows["choice_kind"] == kind).sum()) for kind in kinds}
        for task, rows in listener.groupby("task")
    }


def _right_in_all(listener: pd.DataFrame, tasks: list[str], golds_differ: bool) -> dict[str, Any]:
    rows = listener[listener["task"].isin(tasks)]
    rows = rows.assign(guess=1 / rows["options"].astype(float))
    sets = rows.groupby([*MATCHED_SET, "participant"], dropna=False).agg(
        scored=("correct", "count"),
        right=("correct", "sum"),
        golds=("gold_id", "nunique"),
        chance=("guess", "prod"),
    )
    is_complete = sets["scored"] == len(tasks)
    counted = sets[is_complete & (sets["golds"] > golds_differ)].reset_index()
    return share(counted, counted["right"] == len(tasks)) | {
        "chance": mean(counted["chance"]),
        "incomplete": int((~is_complete).sum()),
    }
