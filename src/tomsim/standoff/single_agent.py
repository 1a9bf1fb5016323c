"""The Gymnasium environment: the subject's side of the PettingZoo one."""

from typing import Any

import gymnasium

from tomsim.standoff.environment import METADATA, SUBJECT, StandoffEnv
from tomsim.standoff.observations import Observation


class SubjectEnv(gymnasium.Env[Observation, int]):
    channels = StandoffEnv.channels

    def __init__(self, parallel: StandoffEnv) -> None:
        self._parallel = parallel
        self.metadata = dict(METADATA)
        self.render_mode = parallel.render_mode
        self.observation_space = parallel.observation_space(SUBJECT)
        self.action_space = parallel.action_space(SUBJECT)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        observations, infos = self._parallel.reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        return observations[SUBJECT], infos[SUBJECT]

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        seen, rewards, ended, timed_out, infos = self._parallel.step({SUBJECT: action})
        return seen[SUBJECT], rewards[SUBJECT], ended[SUBJECT], timed_out[SUBJECT], infos[SUBJECT]

    def render(self) -> Any:
        return self._parallel.render()
