"""The power of the logistic mixed model, for people's shift.

A fit takes up to seconds, so sizes are searched with an approximation, and the one that is found
is then simulated with the mixed model itself.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import chdtri, expit, ndtr, ndtri, stdtrit

from tomsim.evaluation.mixed_contrasts import MixedModels
from tomsim.evaluation.mixed_design import FEWEST_LEVELS
from tomsim.evaluation.paired import deciding_p, paired_up
from tomsim.evaluation.power.estimates import SimulatedPower, StudySize
from tomsim.evaluation.scores import MATCHED_SET
from tomsim.options.power import PeopleDesign
from tomsim.seeds import derive_seed

_QUANTILES = (np.arange(60) + 0.5) / 60
_NORMAL = ndtri((np.arange(1000) + 0.5) / 1000)
_FEWEST_STUDIES, _MOST_STUDIES = 20, 200
_WORK = 100_000  # About as many trials, in all studies together, as are fitted in half a minute.


@dataclass(frozen=True)
class PeopleWorld:
    """How people choose, and how a study deals its tasks out to them."""

    design: PeopleDesign
    conditions: int
    """The tasks of an item. Only two of them bear on the shift."""
    baseline: float
    shift: float
    participant_sd: tuple[float, float]
    """Of the intercept and of the slope, in log odds."""
    item_sd: tuple[float, float]

    @property
    def lists(self) -> int:
        return 1 if self.design == "within" else self.conditions

    @property
    def fewest_participants(self) -> int:
        """The fewest with which there is a mixed model, and every list has someone."""
        if self.design == "between":
            return FEWEST_LEVELS * self.lists
        return math.ceil(FEWEST_LEVELS / self.lists) * self.lists

    @cached_property
    def log_odds(self) -> tuple[float, float]:
        """Those of a typical person and item, with which people at large have the two shares."""

        def typical(share: float) -> float:
            return float(brentq(lambda centre: self._chances(centre).mean() - share, -60, 60))

        return typical(self.baseline), typical(self.baseline + self.shift)

    @cached_property
    def information(self) -> tuple[float, float]:
        """What one answer in each condition tells of the log odds."""
        first, second = (float((p * (1 - p)).mean()) for p in map(self._chances, self.log_odds))
        return first, second

    def _chances(self, centre: float) -> NDArray[np.float64]:
        variance = sum(a**2 + slope**2 / 4 for a, slope in (self.participant_sd, self.item_sd))
        return np.asarray(expit(centre + math.sqrt(variance) * _NORMAL))

    def answers(self, size: StudySize, seed: int) -> list[pd.DataFrame]:
        """Draws one study's answers in the two conditions."""
        random = np.random.default_rng(seed)
        people = random.normal(0, self.participant_sd, (size.sample, 2))
        items = random.normal(0, self.item_sd, (size.items, 2))
        person, item = np.divmod(np.arange(size.sample * size.items), size.items)
        task = (person + item * (self.design == "latin-square")) % self.lists
        sides = []
        for side, centre in enumerate(self.log_odds):
            is_read = (task == side) | (self.design == "within")
            who, what = person[is_read], item[is_read]
            chances = expit(centre + (people[who] + items[what]) @ [1, side - 0.5])
            rows = pd.DataFrame(dict.fromkeys(MATCHED_SET, 0) | {"item": what})
            chosen = random.random(len(who)) < chances
            sides.append(rows.assign(respondent=who.astype(str), same_person=False, chosen=chosen))
        return sides


def people_power(
    world: PeopleWorld,
    size: StudySize,
    level: float,
    studies: int,
    seed: int,
    advance: Callable[[float], None] = lambda _: None,
) -> SimulatedPower:
    """Counts the simulated studies whose verdict, as a report would give it, finds the shift."""
    found = 0
    for study in range(studies):
        first, second = world.answers(size, derive_seed(seed, study))
        pairs = paired_up(first, second, "chosen", MATCHED_SET)
        tested = MixedModels().contrast("", "", ("", ""), pairs)
        if tested and (p := deciding_p(tested)) is not None:
            found += p < level and tested["difference"] > 0
        advance(1)
    return SimulatedPower(found, studies)


def usual_studies(world: PeopleWorld, size: StudySize) -> int:
    """Gives as many as can be fitted in about half a minute, or 0 if those would be too few."""
    trials = 2 * size.items * size.sample / world.lists
    work = 300 + trials + 5 * size.sample
    studies = int(_WORK / work)
    return min(round(studies, -1), _MOST_STUDIES) if studies >= _FEWEST_STUDIES else 0


def approximate_power(world: PeopleWorld, size: StudySize, level: float) -> float:
    """Gives the power of Wald's t if the estimate were normal, and the variances chi-square.

    As in the fit, a variance that comes out below zero counts as zero, which costs power. The
    figure is too high where a share is near 0% or 100%.
    """
    is_between = world.design == "between"
    share_read = 1 if world.design == "within" else min(1, size.items / world.lists)
    in_condition = size.sample / world.lists if is_between else size.sample * share_read
    if (smallest := min(size.items, int(in_condition))) < FEWEST_LEVELS:
        return 0.0
    by_answers = sum(1 / one for one in world.information) * world.lists / math.prod(size)
    intercept, slope = (deviation**2 for deviation in world.participant_sd)
    by_people = (2 * intercept + slope / 2 if is_between else slope) / in_condition
    by_items = world.item_sd[1] ** 2 / size.items

    def estimated(variance: float, levels: float) -> NDArray[np.float64]:
        mean_square = (variance + by_answers) * chdtri(levels - 1, _QUANTILES) / levels
        return np.asarray(np.maximum(mean_square - by_answers, 0))

    people = estimated(by_people, 2 * in_condition - 1 if is_between else in_condition)
    errors = np.sqrt(by_answers + np.add.outer(people, estimated(by_items, size.items)))
    errors *= math.sqrt(smallest / (smallest - 1))  # The mixed model's test widens them so.
    margins = world.log_odds[1] - world.log_odds[0] - stdtrit(smallest - 1, 1 - level / 2) * errors
    return float(ndtr(margins / math.sqrt(by_answers + by_people + by_items)).mean())
