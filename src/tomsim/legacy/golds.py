"""Finds the golds that 0.1 guessed. It noted them in a run's warnings, and not in its stimuli."""

from collections.abc import Iterable

from tomsim.stimuli import columns
from tomsim.stimuli.items import ROLES, Role, Stimulus


class WarnedGolds:
    """A run's warnings about golds, by their place in a sheet."""

    def __init__(self, warnings: Iterable[str]) -> None:
        parts = (warning.partition(": the gold ") for warning in warnings)
        self._at = {place.casefold(): f"the gold {doubt}" for place, _, doubt in parts if doubt}

    def doubts(self, stimulus: Stimulus) -> dict[Role, str]:
        """Gives the stimulus's own doubts, or else the warnings on the cells of its golds."""
        places = {r: f"{stimulus.source}, column {columns.GOLD[r]}".casefold() for r in ROLES}
        warned = {role: self._at[place] for role, place in places.items() if place in self._at}
        return stimulus.gold_doubts or warned
