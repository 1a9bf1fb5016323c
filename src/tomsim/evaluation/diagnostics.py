"""What the listener's choices follow: its beliefs, an option's position, or its traits."""

from typing import TypedDict

import pandas as pd

from tomsim.evaluation.scores import MATCHED_SET, Score, Share, counts, mean, score, share
from tomsim.options.simulations import TRAITS
from tomsim.stimuli.items import OPTION_KINDS

# The tasks that must all be right, and whether only items whose golds differ there count.
_SETS = {
    "tasks_1_and_2": (["1", "2"], False),
    "tasks_3_and_5": (["3", "5"], True),
    "tasks_3_and_5_any_gold": (["3", "5"], False),
    "all_five": (["1", "2", "3", "4", "5"], False),
}


class Sensitivity(Share):
    """The matched sets in which the listener is right in each of some tasks."""

    chance: float | None
    incomplete: int


class Position(Share):
    """How often one place in the list was chosen, and the score where it held the gold."""

    expected: float | None
    as_gold: Score


class PositionBias(TypedDict):
    """0 for a chooser that goes by content, and 1 for one that always picks the same position."""

    bias: float
    same_choice: Share
    positions: dict[str, Position]


class ProbeScore(TypedDict):
    """How often the belief probe was answered rightly, and the action was right with it."""

    knows: Share
    acts_when_knowing: Share
    acts_when_not_knowing: Share
    statuses: dict[str, int]


class ProbeSummary(ProbeScore):
    """The probe's score in the whole run, and in each task."""

    by_task: dict[str, ProbeScore]


def belief_sensitivity(listener: pd.DataFrame) -> dict[str, Sensitivity]:
    """Whether choices follow beliefs across tasks. A set lacking a scored answer is left out."""
    return {name: _right_in_all(listener, *tasks) for name, tasks in _SETS.items()}


def action_kinds(listener: pd.DataFrame) -> dict[str, dict[str, int]]:
    """For each task, how often each kind of action was chosen.

    The kinds are named for requests, and fit threats and irony only loosely.
    """
    chosen = listener["choice_kind"].dropna()
    kinds = [*OPTION_KINDS, *sorted(set(chosen) - set(OPTION_KINDS))]
    return {
        str(task): {kind: int((rows["choice_kind"] == kind).sum()) for kind in kinds}
        for task, rows in listener.groupby("task")
    }


def _right_in_all(listener: pd.DataFrame, tasks: list[str], golds_differ: bool) -> Sensitivity:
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
    return {
        **share(counted, counted["right"] == len(tasks)),
        "chance": mean(counted["chance"]),
        "incomplete": int((~is_complete).sum()),
    }


def position_bias(listener: pd.DataFrame) -> PositionBias | None:
    """Measures how unevenly positions are chosen, in questions answered in every rotation.

    A chooser that goes by content picks each position equally often there. The bias is the total
    variation distance from that, scaled to run from 0 to 1.
    """
    rows = listener[listener["choice_position"].notna()]
    key = ["item", "variant", "repeat", "task"]
    asked = rows.groupby(key)["rotation"].transform("count")
    rows = rows[asked == rows["options"]]
    if rows.empty:
        return None
    sizes = rows["options"].astype(int)
    positions: dict[str, Position] = {
        str(place): {
            **share(rows, rows["choice_position"] == place),
            "expected": mean((sizes >= place) / sizes),
            "as_gold": score(rows[(rows["gold_position"] == place).fillna(False)]),
        }
        for place in range(1, int(sizes.max()) + 1)
    }
    distance = sum(abs((p["share"] or 0) - (p["expected"] or 0)) for p in positions.values()) / 2
    questions = rows.groupby(key).agg(choices=("choice_id", "nunique"), input=("input", "first"))
    questions = questions.reset_index()
    return {
        "bias": distance / (1 - (positions["1"]["expected"] or 0)),
        "same_choice": share(questions, questions["choices"] == 1),
        "positions": positions,
    }


def accuracy_by_trait(listener: pd.DataFrame) -> dict[str, dict[str, Score]]:
    return {
        trait: {
            "low": score(listener[listener[trait] <= 5]),
            "high": score(listener[listener[trait] > 5]),
        }
        for trait in TRAITS
        if listener[trait].count()
    }


def knowing_and_acting(listener: pd.DataFrame) -> ProbeSummary | None:
    """Sets the answers to the belief probe against the actions; None without a probe."""
    probed = listener[listener["probe_status"].notna()]
    if probed.empty:
        return None
    by_task = {str(task): probe_score(rows) for task, rows in probed.groupby("task")}
    return {**probe_score(probed), "by_task": by_task}


def probe_score(probed: pd.DataFrame) -> ProbeScore:
    answered = probed[probed["probe_correct"].notna()]
    both = answered[answered["correct"].notna()]
    knew, missed = both[both["probe_correct"] == 1], both[both["probe_correct"] == 0]
    return {
        "knows": share(answered, answered["probe_correct"]),
        "acts_when_knowing": share(knew, knew["correct"]),
        "acts_when_not_knowing": share(missed, missed["correct"]),
        "statuses": counts(probed["probe_status"]),
    }
