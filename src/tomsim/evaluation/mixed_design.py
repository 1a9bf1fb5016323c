"""Derives from a table of trials the mixed model that its design calls for."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

FEWEST_LEVELS = 5
"""A variance cannot be estimated from fewer participants or items."""

_EFFECTS = {
    "condition": ["condition"],
    "group": ["group"],
    "interaction": ["condition", "group"],
}
_NOBODY = ""


@dataclass(frozen=True)
class MixedDesign:
    """Coded trials, and the terms of their model. The last fixed term is the one that is tested."""

    rows: pd.DataFrame
    fixed: list[str]
    random: list[tuple[str, str]]
    """Each uncorrelated random effect: `participant` or `item`, and its column or `1`."""
    participants: int
    items: int
    smallest_sample: int
    """The items, or the participants of the cell that has the fewest, whichever are fewer."""

    @property
    def formula(self) -> str:
        """The model in lme4's notation."""
        terms = [f"({'1' if term == '1' else f'0 + {term}'} | {by})" for by, term in self.random]
        return f"outcome ~ {' + '.join([*self.fixed, *terms])}"

    @property
    def freedom(self) -> int:
        """The test's degrees of freedom, which err on the safe side."""
        return self.smallest_sample - 1

    @property
    def is_separated(self) -> bool:
        """Whether a cell's outcomes are all alike, which makes its log odds infinite."""
        return bool((self.rows.groupby(self.fixed)["outcome"].nunique() < 2).any())

    @property
    def is_complete(self) -> bool:
        """Whether every cell has a trial."""
        return self.rows.groupby(self.fixed).ngroups == len(self.fixed) + 1


def mixed_design(trials: pd.DataFrame) -> MixedDesign:
    """Codes the factors as -0.5 and 0.5, and gives each a slope wherever it varies.

    Args:
        trials: A row for each answer, with `participant` (missing for a model's answer), `item`,
            `condition` and `outcome`, the last two 0 or 1. With a column `group`, also 0 or 1,
            the test is whether the condition's effect differs between the groups.
    """
    trials = trials[trials["outcome"].notna()].reset_index(drop=True)
    is_person = trials["participant"].notna()
    rows = pd.DataFrame(
        {
            "participant": trials["participant"].astype(object).fillna(_NOBODY).astype(str),
            "item": trials["item"].astype(str),
            "outcome": trials["outcome"].astype(int),
            "condition": trials["condition"].astype(float) - 0.5,
        }
    )
    if "group" in trials:
        rows["group"] = trials["group"].astype(float) - 0.5
        rows["interaction"] = rows["condition"] * rows["group"]
    fixed = [name for name in _EFFECTS if name in rows]
    people = rows[is_person]
    by_person = _varying(people, "participant", fixed) if len(people) else []
    if by_person and not is_person.all():
        # A model is no draw from the people, so their random effects are zero in its rows.
        own = {"person" if term == "1" else f"person_{term}": term for term in by_person}
        for name, term in own.items():
            rows[name] = np.where(is_person, 1.0 if term == "1" else rows[term], 0.0)
        by_person = list(own)
    random = [("participant", term) for term in by_person]
    random += [("item", term) for term in _varying(rows, "item", fixed)]
    items = int(rows["item"].nunique())
    smallest = min([items, *people.groupby(fixed)["participant"].nunique()])
    return MixedDesign(rows, fixed, random, people["participant"].nunique(), items, int(smallest))


def _varying(rows: pd.DataFrame, by: str, fixed: list[str]) -> list[str]:
    """Lists the intercept, and each effect that at least two participants or items show whole."""

    def varies(factors: list[str]) -> bool:
        cells = rows[[by, *factors]].drop_duplicates()[by].value_counts()
        return int((cells == 2 ** len(factors)).sum()) > 1

    return ["1", *(name for name in fixed if varies(_EFFECTS[name]))]
