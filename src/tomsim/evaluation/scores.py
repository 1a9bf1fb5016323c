"""Accuracy and coherence, each with the counts that say how much it covers."""

from typing import Any

import pandas as pd

from tomsim.evaluation.judge import RATINGS
from tomsim.evaluation.tables import Tables


def accuracy(rows: pd.DataFrame) -> dict[str, Any]:
    """For simulations and benchmarks alike. A row without a gold is in neither accuracy."""
    keyed = rows[rows["gold"].notna()]
    right, scored = int(keyed["correct"].sum()), int(keyed["correct"].count())
    return {
        "accuracy": right / scored if scored else None,
        "n": scored,
        "attempted": len(rows),
        "worst_case_accuracy": right / len(keyed) if len(keyed) else None,
        "correct": right,
        "chance": _mean(1 / keyed["options"]),
    }


def score(rows: pd.DataFrame) -> dict[str, Any]:
    """Sums up rows of a simulation run's results.csv."""
    return accuracy(rows) | {
        "no_choice": int((rows["status"] != "ok").sum()),
        "no_gold": int(rows["gold"].isna().sum()),
        "coherence": _mean(rows["coherence"]),
        "rated": int(rows["coherence"].count()),
        "no_effect": int((rows["coherence_status"] == "no_effect").sum()),
    }


def summarise(tables: Tables) -> dict[str, Any]:
    """The top level and the breakdowns are the listener's."""
    results, effects = tables.results, tables.effects
    listener = results[results["role"] == "listener"]
    return score(listener) | {
        "items": int(results["item"].nunique()),
        "by_task": _by(listener, "task"),
        "by_belief_order": _by(listener, "belief_order"),
        "by_phenomenon": _by(listener, "phenomenon"),
        "by_phenomenon_and_task": {
            str(name): _by(rows, "task") for name, rows in listener.groupby("phenomenon")
        },
        "by_phenomenon_and_order": {
            str(name): _by(rows, "belief_order") for name, rows in listener.groupby("phenomenon")
        },
        "speaker": score(results[results["role"] == "speaker"]),
        "criteria": {
            name: {"mean": _mean(effects[name]), "n": int(effects[name].count())}
            for name in RATINGS
        },
        "effect_kinds": counts(effects["kind"]),
        "choice_statuses": counts(results["status"]),
        "coherence_statuses": counts(results["coherence_status"]),
        "effect_statuses": counts(effects["status"]),
        "unread_beliefs": int(results["unread_beliefs"].sum()),
        "failed_memories": int(results["failed_memories"].sum()),
    }


def _by(rows: pd.DataFrame, column: str) -> dict[str, dict[str, Any]]:
    return {str(value): score(group) for value, group in rows.groupby(column)}


def _mean(values: "pd.Series[Any]") -> float | None:
    return float(values.mean()) if values.count() else None


def counts(values: "pd.Series[Any]") -> dict[str, int]:
    return {str(value): int(count) for value, count in sorted(values.value_counts().items())}
