"""Breaks a run's figures down by task and phenomenon, to set them beside those of other runs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import pandas as pd

from tomsim.evaluation.contrasts import SCENE_SHIFT, SHIFT, scene_shift_pairs, shift_pairs
from tomsim.evaluation.diagnostics import action_kinds
from tomsim.evaluation.paired import Contrast, contrast, widened_for_people
from tomsim.evaluation.pairing import Pairs
from tomsim.evaluation.scene_scores import tasks_and_scenes
from tomsim.evaluation.scores import Score, scores_by
from tomsim.stimuli.items import OTHER_KIND

type Questions = frozenset[tuple[str, str, str]]
"""The item, the task and the hash of the text of each."""


@dataclass(frozen=True)
class RunLabel:
    """A run's name, and the model and condition under which a report lists it."""

    run: str
    model: str
    condition: str
    people: int = 0
    is_control: bool = False
    """Whether second-order beliefs were withheld from it."""


@dataclass(frozen=True)
class Breakdown:
    """One run's figures in its tasks, or in its scenes."""

    label: RunLabel
    of_scenes: bool
    shift: Contrast | None
    by_task: Mapping[str, Score]
    """For scenes, by level."""
    by_phenomenon: Mapping[str, Score]
    shift_by_phenomenon: Mapping[str, Contrast]
    action_kinds: Mapping[str, Mapping[str, int]]
    """The choices in each task. For scenes, under each kind of gold."""
    gold_kinds: frozenset[tuple[str, str, str]]
    """The task, the item and the kind of each gold."""
    scored: Questions
    in_shift: Questions


def break_down(
    label: RunLabel, listener: pd.DataFrame, contrasts: Mapping[str, Contrast]
) -> list[Breakdown]:
    """Gives the figures of a run's tasks and then of its scenes, as far as it has them."""
    tasks, scenes = tasks_and_scenes(listener)
    found = [_breakdown(label, tasks, False, contrasts.get(SHIFT))] if len(tasks) else []
    if len(scenes):
        found.append(_breakdown(label, scenes, True, contrasts.get(SCENE_SHIFT)))
    return found


def _breakdown(
    label: RunLabel, rows: pd.DataFrame, of_scenes: bool, shift: Contrast | None
) -> Breakdown:
    pair: Callable[[pd.DataFrame], Pairs] = partial(shift_pairs, first="3", second="5", towards="5")
    paired, grouped = rows[rows["task"].isin(["3", "5"])], rows
    if of_scenes:
        pair, paired = scene_shift_pairs, rows[rows["kind_of_gold"].isin(["inform", "literal"])]
        grouped = rows.assign(task=rows["kind_of_gold"])
    items, shifts = pd.Index([]), {}
    if shift:
        pairs = pair(rows)
        items, shift = (
            pairs.differences()["value"].dropna().index.unique("item"),
            _wider(shift, pairs),
        )
        # By item, since one item's tasks need not name the same phenomenon.
        phenomena = paired.drop_duplicates("item").set_index("item")["phenomenon"]
        for name, own in rows.groupby(rows["item"].map(phenomena.loc[items]), sort=False):
            if one := contrast("shift", str(name), ("", ""), pairs := pair(own), tested=False):
                shifts[str(name)] = _wider(one, pairs)
    return Breakdown(
        label=label,
        of_scenes=of_scenes,
        shift=shift,
        by_task=scores_by(rows, "level_of_scene" if of_scenes else "task"),
        by_phenomenon=scores_by(rows, "phenomenon"),
        shift_by_phenomenon=shifts,
        action_kinds=action_kinds(grouped),
        gold_kinds=frozenset() if of_scenes else _gold_kinds(rows),
        scored=_questions(rows[rows["correct"].notna()]),
        in_shift=_questions(paired[paired["item"].isin(items)]),
    )


def _wider(shift: Contrast, pairs: Pairs) -> Contrast:
    """Leaves a single person the interval over items, which is all that there is to draw."""
    has_several = min(map(len, pairs.influences), default=0) > 1
    return widened_for_people(shift, pairs) if has_several else shift


def _gold_kinds(rows: pd.DataFrame) -> frozenset[tuple[str, str, str]]:
    asked = rows[rows["gold"].notna()].drop_duplicates(["task", "item"])
    return frozenset(
        (task, item, option.kind or OTHER_KIND)
        for task, item, gold, options in asked[["task", "item", "gold", "listed_options"]].values
        for option in options
        if option.text == gold
    )


def _questions(rows: pd.DataFrame) -> Questions:
    written = rows[rows["variant"] == 0]
    return frozenset(zip(written["item"], written["task"], written["stimulus_hash"], strict=True))
