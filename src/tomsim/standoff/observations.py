"""What an agent is handed at each step."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tomsim.standoff import tiles
from tomsim.standoff.sprites import PIXELS, picture
from tomsim.standoff.views import CHANNELS, Window, channel_table
from tomsim.standoff.world import Agent, World

type Observation = NDArray[np.uint8]
type Encoding = Literal["channels", "rgb"]


@dataclass(frozen=True)
class Camera:
    window: Window
    encoding: Encoding

    @property
    def shape(self) -> tuple[int, int, int]:
        _, rows, columns = self.window
        if self.encoding == "rgb":
            return rows * PIXELS, columns * PIXELS, 3
        return rows, columns, len(CHANNELS)

    def observe(self, world: World, agent: Agent) -> Observation:
        codes = world.sight(agent, self.window)
        up = agent.facing if self.window[0] == "egocentric" else tiles.NORTH
        if self.encoding == "rgb":
            return picture(codes, up)
        return channel_table(up).take(codes, axis=0)
