"""Which cells an observation shows, and the channels that say what is in them."""

from functools import cache, lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tomsim.standoff import tiles
from tomsim.standoff.sight import AHEAD, visible

type View = Literal["egocentric", "allocentric"]
type Window = tuple[View, int, int]
"""The kind of view, its rows and its columns."""

_FACINGS = ("facing_up", "facing_right", "facing_down", "facing_left")
CHANNELS = (
    *("unseen", "wall", "glass", "gate", "shutter", "open_gate", "curtain", "booth"),
    *("box", "open_box", "big", "small", "positive", "self", "other", *_FACINGS),
    *("prefers_small", "prefers_empty", "blindfold"),
)
_PLAIN = {
    tiles.SHADOW: ["unseen"],
    tiles.FLOOR: [],
    tiles.WALL: ["wall"],
    tiles.GLASS: ["glass"],
    tiles.GATE: ["gate"],
    tiles.SHUTTER: ["shutter"],
    tiles.OPEN_GATE: ["open_gate"],
    tiles.CURTAIN: ["curtain"],
    tiles.BOOTH: ["booth"],
    tiles.CURTAINED_BOOTH: ["curtain", "booth"],
}


@lru_cache(maxsize=4096)
def cells_in_view(
    opaque: bytes, width: int, cell: int, facing: int, is_blind: bool, window: Window
) -> NDArray[np.intp]:
    """The room's cell at each place in the view, or the cell past the end where it is unseen.

    An egocentric view has the agent in the middle of the bottom row, facing up. An allocentric
    one has the room in its top left corner.
    """
    view, rows, columns = window
    y, x = np.indices((rows, columns))
    if view == "egocentric":
        ahead, right, (dx, dy) = rows - 1 - y, x - columns // 2, AHEAD[facing]
        x, y = cell % width + ahead * dx - right * dy, cell // width + ahead * dy + right * dx
    is_inside = (x >= 0) & (x < width) & (y >= 0) & (y < len(opaque) // width)
    cells = np.where(is_inside, y * width + x, 0)
    is_seen = cells == cell if is_blind else visible(opaque, width, cell, facing)[cells]
    return np.where(is_inside & is_seen, cells, len(opaque))


def turned(code: int, up: int) -> int:
    """How a cell looks in a view whose top is in this direction."""
    look = tiles.AGENT_LOOKS.get(code)
    return tiles.AGENT_CODES[look._replace(facing=(look.facing - up) % 4)] if look else code


def channels_of(code: int) -> list[str]:
    if box := tiles.BOX_LOOKS.get(code):
        names = ["open_box" if box.is_open else "box", box.treat, box.is_positive and "positive"]
    elif agent := tiles.AGENT_LOOKS.get(code):
        names = [
            "self" if agent.is_self else "other",
            _FACINGS[agent.facing],
            agent.preference != "big" and f"prefers_{agent.preference}",
            agent.is_blindfolded and "blindfold",
        ]
    else:
        return _PLAIN[code]
    return [name for name in names if isinstance(name, str)]


@cache
def channel_table(up: int) -> NDArray[np.uint8]:
    """A row of channels for each code."""
    named = (channels_of(turned(code, up)) for code in range(tiles.CODES))
    return np.array([[name in names for name in CHANNELS] for names in named], dtype=np.uint8)


def read_channels(observation: NDArray[np.uint8]) -> bytes:
    """The codes that an observation's channels stand for, row by row."""
    weights, keys, codes = _decoding()
    found = observation.reshape(-1, len(CHANNELS)) @ weights
    return codes[np.searchsorted(keys, found)].tobytes()


@cache
def _decoding() -> tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.uint8]]:
    # Single precision holds whole numbers of up to 24 bits exactly, and multiplies fastest.
    weights = (2 ** np.arange(len(CHANNELS))).astype(np.float32)
    keys = channel_table(tiles.NORTH) @ weights
    order = np.argsort(keys)
    return weights, keys[order], order.astype(np.uint8)
