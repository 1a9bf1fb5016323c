"""Works out the shift of people and that of a model on the same items, to set them side by side."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, TypedDict

import pandas as pd

from tomsim.evaluation.contrasts import scene_shift_pairs, shift_pairs
from tomsim.evaluation.intervals import Interval
from tomsim.evaluation.paired import contrast, widened_for_people
from tomsim.evaluation.pairing import Pairs
from tomsim.evaluation.scene_scores import tasks_and_scenes

_SET = ["item", "variant", "rotation"]

type _Shift = Callable[[pd.DataFrame], Pairs]


class OwnShift(TypedDict):
    """The shift of the people or of the model, on the items that both have."""

    of: Literal["tasks", "scenes"]
    who: Literal["people", "model"]
    first: float
    second: float
    difference: float
    interval: Interval | None
    items: int


def own_shifts(people: pd.DataFrame, model: pd.DataFrame) -> Iterator[OwnShift]:
    """Gives the people's shift and then the model's, in tasks and in scenes where there are any."""
    tasks, scenes = zip(*map(tasks_and_scenes, (people, model)), strict=True)
    if {"3", "5"} <= set(tasks[0]["task"]):
        yield from _side_by_side(
            "tasks", partial(shift_pairs, first="3", second="5", towards="5"), *tasks
        )
    if len(scenes[0]):
        yield from _side_by_side("scenes", scene_shift_pairs, *scenes)


def _side_by_side(
    of: Literal["tasks", "scenes"], shift: _Shift, people: pd.DataFrame, model: pd.DataFrame
) -> Iterator[OwnShift]:
    """Gives both shifts on the same items. The people's interval counts them as a sample too."""
    ours, theirs = (shift(rows).differences().dropna().reset_index() for rows in (people, model))
    common = ours[_SET].drop_duplicates().merge(theirs[_SET].drop_duplicates())
    for who, rows in (("people", people), ("model", model)) if len(common) else ():
        pairs = shift(rows.merge(common))
        if one := contrast("", "", ("", ""), pairs, tested=False):
            yield {
                "of": of,
                "who": "people" if who == "people" else "model",
                "first": one["first"],
                "second": one["second"],
                "difference": one["difference"],
                "interval": widened_for_people(one, pairs)["interval"],
                "items": one["items"],
            }
