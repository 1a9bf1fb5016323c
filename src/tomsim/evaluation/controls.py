"""What the controls show: the pull of a position, traits, and knowing against acting."""

from typing import Any

import pandas as pd

from tomsim.evaluation.scores import counts, mean, score, share
from tomsim.runs.records import TRAITS


def position_bias(listener: pd.DataFrame) -> dict[str, Any] | None:
    """Over questions that were answered in every rotation; None if there are none.

    A chooser that goes by content picks each position equally often there. `bias` is the distance
    from that: 0 for such a chooser, and 1 for one that always picks the same position.
    """
    rows = listener[listener["choice_position"].notna()]
    key = ["item", "variant", "repeat", "task"]
    asked = rows.groupby(key)["rotation"].transform("count")
    rows = rows[asked == rows["options"]]
    if rows.empty:
        return None
    sizes = rows["options"].astype(int)
    positions: dict[str, dict[str, Any]] = {
        str(place): share(rows, rows["choice_position"] == place)
        | {
            "expected": mean((sizes >= place) / sizes),
            "as_gold": score(rows[(rows["gold_position"] == place).fillna(False)]),
        }
        for place in range(1, int(sizes.max()) + 1)
    }
    distance = sum(abs(place["share"] - place["expected"]) for place in positions.values()) / 2
    questions = rows.groupby(key).agg(choices=("choice_id", "nunique"), input=("input", "first"))
    questions = questions.reset_index()
    return {
        "bias": distance / (1 - positions["1"]["expected"]),
        "same_choice": share(questions, questions["choices"] == 1),
        "positions": positions,
    }


def accuracy_by_trait(listener: pd.DataFrame) -> dict[str, Any]:
    return {
        trait: {
            "low": score(listener[listener[trait] <= 5]),
            "high": score(listener[listener[trait] > 5]),
        }
        for trait in TRAITS
        if listener[trait].count()
    }


def knowing_and_acting(listener: pd.DataFrame) -> dict[str, Any] | None:
    probed = listener[listener["probe_status"].notna()]
    if probed.empty:
        return None
    by_task = {str(task): _probe_table(rows) for task, rows in probed.groupby("task")}
    return _probe_table(probed) | {"by_task": by_task}


def _probe_table(probed: pd.DataFrame) -> dict[str, Any]:
    answered = probed[probed["probe_correct"].notna()]
    both = answered[answered["correct"].notna()]
    knew, missed = both[both["probe_correct"] == 1], both[both["probe_correct"] == 0]
    return {
        "knows": share(answered, answered["probe_correct"]),
        "acts_when_knowing": share(knew, knew["correct"]),
        "acts_when_not_knowing": share(missed, missed["correct"]),
        "statuses": counts(probed["probe_status"]),
    }
