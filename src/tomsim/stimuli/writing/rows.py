"""An item's tasks as plain rows, from which either form is written."""

from collections.abc import Mapping
from dataclasses import dataclass

from tomsim.stimuli import columns
from tomsim.stimuli.items import PHENOMENA
from tomsim.stimuli.lists import parse_list
from tomsim.stimuli.matched_sets import Task
from tomsim.stimuli.tasks import DESIGN, NO_GOLD

type Cell = str | tuple[str, ...]


@dataclass(frozen=True)
class WrittenRow:
    item: str
    task: str
    cells: dict[str, Cell]
    own_columns: dict[str, str]


def written_row(task: Task) -> WrittenRow:
    """Typos, inexact golds and the order of options stay as they are written."""
    entry, stimulus = task
    order = "" if entry.task in DESIGN else str(stimulus.belief_order)
    cells = plain_cells(entry.cells) | {columns.ORDER: order}
    return WrittenRow(entry.item, entry.task, cells, stimulus.columns)


def plain_cells(written: Mapping[str, str]) -> dict[str, Cell]:
    texts = dict.fromkeys(columns.FIELDS, "") | {columns.GOLD["speaker"]: NO_GOLD} | dict(written)
    texts[columns.PHENOMENON] = PHENOMENA.get(name := texts[columns.PHENOMENON], name)
    return {c: parse_list(text) if c in columns.LISTS else text for c, text in texts.items()}
