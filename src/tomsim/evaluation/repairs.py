"""Whether, when and how false beliefs were repaired, in a run of several turns."""

from typing import Any

import pandas as pd

from tomsim.evaluation.scores import counts, mean, share
from tomsim.runs.records import Simulation
from tomsim.stimuli.items import Role

COLUMNS = ("false_belief", "false_belief_kind", "repaired", "repair_turn", "repaired_by")


def repair_columns(simulation: Simulation, role: Role) -> dict[str, object]:
    """An agent is set right when the last of its false beliefs is.

    Its open questions count only if it has no other false belief.
    """
    own = [belief for belief in simulation.false_beliefs if belief.role == role]
    own = [belief for belief in own if belief.kind != "wonders"] or own
    if not own:
        return {}
    columns: dict[str, object] = {
        "false_belief": "; ".join(belief.fact for belief in own),
        "false_belief_kind": own[-1].kind,
    }
    if left := [belief for belief in own if belief.repair_turn is None]:
        return columns | {"repaired": 0 if any(one.is_decided for one in left) else None}
    last = max(own, key=lambda belief: belief.repair_turn or 0)
    return columns | {
        "repaired": 1,
        "repair_turn": last.repair_turn,
        "repaired_by": last.repaired_by,
    }


def summarise_repairs(first: pd.DataFrame, later: pd.DataFrame) -> dict[str, Any]:
    """`first` has both agents' rows of the first turn. Open questions are counted apart."""
    is_question = first["false_belief_kind"] == "wonders"
    beliefs = first[first["false_belief"].notna() & ~is_question]
    return _repairs(beliefs) | {
        "by_task": {str(task): _repairs(rows) for task, rows in beliefs.groupby("task")},
        "open_questions": _repairs(first[is_question]),
        "move_statuses": counts(later["status"]),
        "later_coherence": mean(later["coherence"]),
    }


def _repairs(rows: pd.DataFrame) -> dict[str, Any]:
    """Only the unrepaired can be undecided, so leaving those out would inflate the share."""
    repaired = rows["repaired"]
    return share(rows, repaired.fillna(0)) | {
        "undecided": int(repaired.isna().sum()),
        "at_most": mean(repaired.fillna(1)),
        "by_turn": counts(rows["repair_turn"]),
        "by_source": counts(rows["repaired_by"]),
    }
