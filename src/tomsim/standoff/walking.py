"""The two sets of actions, and how an agent finds its way from what it has seen.

Staying is added to the paper's four moves, since a caged agent must be able to wait and watch.
"""

from functools import lru_cache
from typing import Literal

import numpy as np

from tomsim.standoff import tiles

type Moves = Literal["directed", "cardinal"]

# With cardinal moves, 1 to 4 are north, east, south and west.
STAY, FORWARD, BACKWARD, TURN_LEFT, TURN_RIGHT = ACTIONS = range(5)
# A gate may open and an agent may move on, and stepping on a box opens it.
_IS_OBSTACLE = tiles.marking((tiles.WALL, tiles.GLASS, *tiles.BOX_LOOKS))


class Walker:
    """Takes the shortest way that it knows of, and supposes that what it has not seen is clear."""

    def __init__(self, first_sight: bytes, width: int, moves: Moves) -> None:
        self._known = first_sight
        self._width = width
        self._strides = tiles.strides(width)
        self._is_cardinal = moves == "cardinal"
        self._way: list[int] = []
        """From the target back to the walker."""

    def is_shut_in(self, sight: bytes, cell: int) -> bool:
        width = self._width
        around = sight[cell - width], sight[cell + width], sight[cell - 1], sight[cell + 1]
        return tiles.WALKABLE.isdisjoint(around)

    def step(self, sight: bytes, cell: int, target: int) -> int:
        way = self._way
        if len(way) > 1 and way[-2] == cell:
            way.pop()
        is_on_it = way and way[-1] == cell and way[0] == target
        if not is_on_it or 1 in bytes(map(sight.__getitem__, way[1:])).translate(_IS_OBSTACLE):
            self._known = overlaid(self._known, sight)
            way = self._way = list(_way(self._known, self._width, cell, target))
        if len(way) < 2:
            return STAY
        direction = self._strides.index(way[-2] - cell)
        if self._is_cardinal:
            return 1 + direction
        turn = (direction - tiles.AGENT_LOOKS[sight[cell]].facing) % 4
        return (FORWARD, TURN_RIGHT, TURN_RIGHT, TURN_LEFT)[turn]


@lru_cache(maxsize=4096)
def overlaid(memory: bytes, sight: bytes) -> bytes:
    """What is in view, and elsewhere what was last seen there."""
    old, new = np.frombuffer(memory, np.uint8), np.frombuffer(sight, np.uint8)
    return np.where(new == tiles.SHADOW, old, new).tobytes()


def routes_to(grid: bytes, width: int, target: int) -> dict[int, int]:
    """For each cell from which the target can be reached, the next cell on a shortest way."""
    onward, frontier = {target: target}, [target]
    for cell in frontier:
        for stride in tiles.strides(width):
            near = cell + stride
            is_inside = width < near < len(grid) - width and 0 < near % width < width - 1
            if is_inside and near not in onward and not _IS_OBSTACLE[grid[near]]:
                onward[near] = cell
                frontier.append(near)
    return onward


@lru_cache(maxsize=4096)
def _way(known: bytes, width: int, cell: int, target: int) -> tuple[int, ...]:
    onward = routes_to(known, width, target)
    if cell not in onward:
        return ()
    way = [cell]
    while way[-1] != target:
        way.append(onward[way[-1]])
    return tuple(reversed(way))
