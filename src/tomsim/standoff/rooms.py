"""The Standoff room, built to fit the settings, and rooms that are drawn as maps.

The paper releases agents into a curtained area. Here they commit in a booth, with no way back,
since a subject could otherwise wait and watch the opponent. Boxes stay in place, and only those
that an event touches are opened, so that a witness learns that event and no more.
"""

from dataclasses import dataclass

from tomsim.standoff import tiles
from tomsim.standoff.settings import MOST_BOXES, ScenarioSettings
from tomsim.standoff.walking import routes_to

_LEGEND = {
    "#": tiles.WALL,
    ".": tiles.FLOOR,
    "=": tiles.GLASS,
    "~": tiles.CURTAIN,
    "g": tiles.GATE,
    "G": tiles.SHUTTER,
    "B": tiles.BOX,
    "b": tiles.OPEN_BOX,
    "?": tiles.WALL,
    "S": tiles.FLOOR,
    "O": tiles.FLOOR,
}
_LARGEST_MAP = 41
_USUAL_VIEW = 15
"""That of the room with five boxes, so that one network fits both it and a small map."""


@dataclass(frozen=True)
class Room:
    """The tiles of a room, and the cells that matter in it. Cells are numbered row by row."""

    grid: bytes
    width: int
    boxes: tuple[int, ...]
    subject_starts: tuple[int, ...]
    opponent_starts: tuple[int, ...]
    view_size: int
    """The smallest view that holds all that matters. It is odd, so that it has a middle."""
    lane_gates: tuple[int, ...] = ()
    free_gates: tuple[int, ...] = ()
    """They open and close at random."""
    clutter: tuple[int, ...] = ()
    """Each is a wall in some episodes."""

    @property
    def height(self) -> int:
        return len(self.grid) // self.width


def standoff_room(settings: ScenarioSettings) -> Room:
    """Builds the usual room: cages face each other across boxes with a lane from each side."""
    width, middle = 2 * settings.boxes + 1, settings.boxes
    count = max(settings.opponents, 1)
    cages = [middle + 4 * number - 2 * (count - 1) for number in range(count)]
    reach = max(cages) - 1
    # From a cage, the window shows 45 degrees to each side.
    depth, leads = max(5, reach), settings.dominant == "subject"
    north = _side(settings, cages, depth + leads)
    south = _side(settings, [middle], depth + (not leads))
    rows = [*north, _lanes(settings.boxes, tiles.BOX), *reversed(south)]
    lanes = range(1, width, 2)
    return Room(
        grid=b"".join(rows),
        width=width,
        boxes=tuple(len(north) * width + x for x in lanes),
        subject_starts=((len(rows) - 2) * width + middle,),
        opponent_starts=tuple(width + x for x in cages[: settings.opponents]),
        view_size=max(len(rows), width, 2 * reach + 1) | 1,
        lane_gates=tuple(y * width + x for y in (5, len(rows) - 6) for x in lanes),
    )


def _side(settings: ScenarioSettings, cages: list[int], depth: int) -> list[bytes]:
    """Half of the room, from the wall in: cages, windows, a corridor, booths, gates and lanes."""
    is_private, inside = settings.decisions == "private", range(1, 2 * settings.boxes)
    windows = {x + side: tiles.GLASS if side else tiles.GATE for x in cages for side in (-1, 0, 1)}
    return [
        _walled([tiles.WALL for _ in inside]),
        _walled([tiles.FLOOR if x in cages else tiles.WALL for x in inside]),
        _walled([windows.get(x, tiles.WALL) for x in inside]),
        _walled([tiles.CURTAIN if is_private else tiles.FLOOR for _ in inside]),
        _lanes(settings.boxes, tiles.CURTAINED_BOOTH if is_private else tiles.BOOTH),
        _lanes(settings.boxes, tiles.GATE),
        *[_lanes(settings.boxes, tiles.FLOOR)] * (depth - 5),
    ]


def _lanes(boxes: int, tile: int) -> bytes:
    return _walled([tile, tiles.GLASS] * (boxes - 1) + [tile])


def _walled(row: list[int]) -> bytes:
    return bytes([tiles.WALL, *row, tiles.WALL])


def drawn_room(drawing: str) -> Room:
    """Builds a room from its map, and raises ValueError for one that cannot be played."""
    rows = drawing.split()
    _check_drawing(rows)
    signs, width = "".join(rows), len(rows[0])

    def cells(wanted: str) -> tuple[int, ...]:
        return tuple(cell for cell, sign in enumerate(signs) if sign in wanted)

    room = Room(
        grid=bytes(_LEGEND[sign] for sign in signs),
        width=width,
        boxes=cells("Bb"),
        subject_starts=cells("S"),
        opponent_starts=cells("O"),
        view_size=max(len(rows), width, _USUAL_VIEW) | 1,
        free_gates=cells("gG"),
        clutter=cells("?"),
    )
    _check_routes(room)
    return room


def _check_drawing(rows: list[str]) -> None:
    signs = "".join(rows)
    if unknown := sorted(set(signs) - set(_LEGEND)):
        raise ValueError(f"'{unknown[0]}' is no tile. Tiles: {' '.join(_LEGEND)}")
    if len({len(row) for row in rows}) != 1:
        raise ValueError("it needs rows that are all of one length, with no spaces")
    if max(len(rows), len(rows[0])) > _LARGEST_MAP:
        raise ValueError(f"it is more than {_LARGEST_MAP} cells wide or high")
    if set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)) != {"#"}:
        raise ValueError("it needs a wall (#) all round")
    if "S" not in signs or signs.count("O") > 1:
        raise ValueError("it needs a start for the subject (S), and at most one opponent (O)")
    if not 1 <= signs.lower().count("b") <= MOST_BOXES:
        raise ValueError(f"it needs 1 to {MOST_BOXES} boxes (B, or b without a lid)")


def _check_routes(room: Room) -> None:
    for box in room.boxes:
        reached = routes_to(room.grid, room.width, box)
        if not all(start in reached for start in room.subject_starts + room.opponent_starts):
            row, column = divmod(box, room.width)
            raise ValueError(
                f"the box in row {row + 1}, column {column + 1} cannot be reached from every start"
            )
