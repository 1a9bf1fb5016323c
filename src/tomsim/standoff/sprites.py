"""RGB views: a small picture for each cell."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from tomsim.standoff import tiles
from tomsim.standoff.sight import AHEAD
from tomsim.standoff.views import turned

type _Colour = tuple[int, int, int]
type _Layer = tuple[NDArray[np.bool_], _Colour]

PIXELS = 8
_FLOOR, _GATE, _CURTAIN, _BOX = (0, 0, 0), (90, 200, 220), (150, 30, 50), (190, 120, 40)
_WHITE = (255, 255, 255)
_AGENTS = {"big": (240, 60, 60), "small": (70, 110, 255), "empty": (230, 90, 230)}


def picture(codes: NDArray[np.uint8], up: int, pixels: int = PIXELS) -> NDArray[np.uint8]:
    rows, columns = codes.shape
    cells = _sprites(up, pixels).take(codes, axis=0)
    return cells.swapaxes(1, 2).reshape(rows * pixels, columns * pixels, 3)


@cache
def _sprites(up: int, pixels: int) -> NDArray[np.uint8]:
    y, x = (np.indices((pixels, pixels)) + 0.5) / pixels * 2 - 1
    sprites = np.zeros((tiles.CODES, pixels, pixels, 3), dtype=np.uint8)
    for code in range(tiles.CODES):
        for shape, colour in _layers(turned(code, up), x, y):
            sprites[code][shape] = colour
    return sprites


def _layers(code: int, x: NDArray[np.float64], y: NDArray[np.float64]) -> list[_Layer]:
    """x and y run from -1 to 1 across the cell."""
    whole, rim = abs(x) < 1, np.maximum(abs(x), abs(y)) > 0.75
    if box := tiles.BOX_LOOKS.get(code):
        radius = {"big": 0.75, "small": 0.4, None: 0.0}[box.treat]
        treat = np.hypot(x, y) < radius, (255, 230, 50) if box.is_positive else (60, 220, 80)
        return [(rim if box.is_open else whole, _BOX), treat]
    if agent := tiles.AGENT_LOOKS.get(code):
        dx, dy = AHEAD[agent.facing]
        ahead, aside = x * dx + y * dy, abs(x * dy + y * dx)
        body = (aside < (1.2 - ahead) / 2.2) & (ahead > -0.75)
        return [
            (whole, (70, 70, 40) if agent.is_self else _FLOOR),
            (body, _AGENTS[agent.preference]),
            ((abs(ahead) < 0.25) & agent.is_blindfolded, _WHITE),
        ]
    plain: dict[int, list[_Layer]] = {
        tiles.SHADOW: [(whole, (35, 25, 60))],
        tiles.FLOOR: [],
        tiles.WALL: [(whole, (130, 130, 130))],
        tiles.GLASS: [(whole, (40, 70, 90))],
        tiles.GATE: [(rim | (abs(x) < 0.25), _GATE)],
        tiles.SHUTTER: [(whole, _GATE)],
        tiles.OPEN_GATE: [(abs(x) > 0.75, _GATE)],
        tiles.CURTAIN: [(whole, _CURTAIN)],
        tiles.BOOTH: [(rim, _WHITE)],
        tiles.CURTAINED_BOOTH: [(whole, _CURTAIN), (rim, _WHITE)],
    }
    return plain[code]
