"""What an agent has observed, and what that brings to mind."""

from collections.abc import Iterable

import numpy as np
from concordia.typing.entity import ActionSpec
from concordia.typing.entity_component import ContextComponent
from numpy.typing import NDArray

from tomsim.components.entity import Unsaved
from tomsim.components.observing import EARLIER, OBSERVATION_GAP
from tomsim.models.embedding import BatchEmbedder, Embedder

RECALLED_MEMORIES = 2
_LATEST_LINES = 12
"""The most lines in a prompt, so that its cost does not grow with the conversation."""


class Observations(Unsaved, ContextComponent):
    """Everything observed, of which the latest part goes into the agent's prompt."""

    def __init__(self) -> None:
        self.history: list[str] = []

    def pre_observe(self, observation: str) -> str:
        parts = map(str.strip, observation.split(OBSERVATION_GAP))
        self.history += [part for part in parts if part and not part.startswith(EARLIER)]
        return ""

    def pre_act(self, action_spec: ActionSpec) -> str:
        return "\n".join(self.history[-_LATEST_LINES:])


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
        self._memories = list(memories)

    def prepare(self) -> None:
        """Has the embedder begin on all that the next recollection needs."""
        if isinstance(self._embed, BatchEmbedder) and (unfiled := self._unfiled()):
            self._embed.order([*unfiled, self._cue()])

    def pre_act(self, action_spec: ActionSpec) -> str:
        self._filed |= {text: self._embed(text) for text in self._unfiled()}
        if self._filed:
            cue = self._embed(self._cue())
            nearest = sorted(self._filed, key=lambda text: -float(self._filed[text] @ cue))
            self.recalled = tuple(nearest[:RECALLED_MEMORIES])
        return " ".join(self.recalled)

    def _unfiled(self) -> list[str]:
        # Recent observations are in the prompt anyway.
        texts = (*self._memories, *self._observations.history[:-_LATEST_LINES])
        return [text for text in dict.fromkeys(texts) if text not in self._filed]

    def _cue(self) -> str:
        return " ".join([self._goal, *self._observations.history[-_LATEST_LINES:]])
