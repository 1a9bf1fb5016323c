"""Lines up the answers of two conditions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import pandas as pd


@dataclass(frozen=True)
class Pairs:
    """Two frames with one index, which has the level `item` and maybe `task`.

    Their columns are `value`, the mean of the readable answers; `low` and `high`, the mean if the
    unreadable ones were all 0 or all 1; and the counts `missing` and `answers`.
    """

    first: pd.DataFrame
    second: pd.DataFrame
    unpaired: tuple[int, int] = (0, 0)
    between_people: bool = False
    """Whether the two conditions went to different groups of participants."""

    @classmethod
    def joined(
        cls, first: pd.DataFrame, second: pd.DataFrame, between_people: bool = False
    ) -> Self:
        common = first.index.intersection(second.index)
        left = [int(side["answers"][~side.index.isin(common)].sum()) for side in (first, second)]
        return cls(first.loc[common], second.loc[common], (left[0], left[1]), between_people)

    def differences(self) -> pd.DataFrame:
        """With the same columns, so that differences can be paired in their turn."""
        first, second = self.first, self.second
        return (first + second).assign(
            value=second["value"] - first["value"],
            low=second["low"] - first["high"],
            high=second["high"] - first["low"],
        )


def paired_up(first: pd.DataFrame, second: pd.DataFrame, value: str, key: Sequence[str]) -> Pairs:
    """Within participants, if most answers can be. Otherwise each key's are averaged."""
    ours, theirs = (set(rows.get("participant", pd.Series()).dropna()) for rows in (first, second))
    if ours & theirs:
        own = (*key, "participant")
        pairs = Pairs.joined(_side(first, value, own), _side(second, value, own))
        if 2 * sum(pairs.unpaired) < len(first) + len(second):
            return pairs
    are_groups = bool(ours and theirs) and max(len(ours), len(theirs)) > 1
    apart = are_groups and 2 * len(ours & theirs) < len(ours | theirs)
    return Pairs.joined(_side(first, value, key), _side(second, value, key), apart)


def _side(rows: pd.DataFrame, value: str, key: Sequence[str]) -> pd.DataFrame:
    values = rows[value].astype(float)
    columns = {"value": values, "low": values.fillna(0), "high": values.fillna(1)}
    keyed = rows[list(key)].fillna({"participant": ""}).assign(**columns, missing=values.isna())
    groups = keyed.groupby(list(key))
    return (
        groups[list(columns)].mean().assign(missing=groups["missing"].sum(), answers=groups.size())
    )
