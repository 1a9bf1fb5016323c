"""What an agent has observed, and what that brings to mind."""

from collections.abc import Iterable

import numpy as np
from concordia.typing.entity import ActionSpec
from concordia.typing.entity_component import ContextComponent
from numpy.typing import NDArray

from tomsim.components.entity import Unsaved
from tomsim.models.embedding import Embedder

RECALLED_MEMORIES = 2
# Concordia's game master hands over several observations as one text, joined by this.
OBSERVATION_GAP = "\n\n\n"


class Observations(Unsaved, ContextComponent):
    """Everything observed, of which the part since the agent last acted goes into its prompt."""

    def __init__(self) -> None:
        self.history: list[str] = []
        self._acted_on = 0

    @property
    def recent(self) -> list[str]:
        return self.history[self._acted_on :]

    def pre_observe(self, observation: str) -> str:
        self.history += [
            part.strip() for part in observation.split(OBSERVATION_GAP) if part.strip()
        ]
        return ""

    def pre_act(self, action_spec: ActionSpec) -> str:
        return "\n".join(self.recent)

    def post_act(self, action_attempt: str) -> str:
        self._acted_on = len(self.history)
        return ""


class Recollection(Unsaved, ContextComponent):
    """An associative memory, cued by the agent's goal and recent observations.

    It ranks as Concordia's memory bank does, whose data frames take longer than a whole simulation.
    """

    def __init__(
        self, memories: Iterable[str], goal: str, observations: Observations, embedder: Embedder
    ) -> None:
        self.recalled: tuple[str, ...] = ()
        self._goal = goal
        self._observations = observations
        self._embed = embedder
        self._filed: dict[str, NDArray[np.float32]] = {}
        self._unfiled = list(memories)

    def pre_act(self, action_spec: ActionSpec) -> str:
        # What was just observed is filed after this act, or it would always be recalled first.
        self._filed |= {text: self._embed(text) for text in self._unfiled}
        self._unfiled = self._observations.recent
        if self._filed:
            cue = self._embed(" ".join([self._goal, *self._observations.recent]))
            nearest = sorted(self._filed, key=lambda text: -float(self._filed[text] @ cue))
            self.recalled = tuple(nearest[:RECALLED_MEMORIES])
        return " ".join(self.recalled)
