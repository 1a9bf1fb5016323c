"""Reads entries from sheets with the study's columns.

Without an id column, an item is numbered by its place among the filled rows, so deleting or
clearing a row moves the later ids.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from tomsim.errors import InputError
from tomsim.files.frames import TableSource
from tomsim.files.tables import Row, Tables, read_tables
from tomsim.stimuli import columns, declarations
from tomsim.stimuli.entries import Entry
from tomsim.stimuli.findings import Finding, OnFinding, Rule, notifying, reporting
from tomsim.stimuli.languages import english
from tomsim.stimuli.scenes.lines import looks_like_events
from tomsim.stimuli.tasks import ALL_TASKS, DESIGN, designed, task_name, usual_tasks

INSTRUCTIONS = "Instructions"
"""The title of a worksheet that is left out without a warning."""

_NO_PHENOMENON = "unspecified"
_NAMED = re.compile(r"(?P<prefix>.*?)[_ -]*task[_ -]?0*(?P<task>\d+)(?!\d).*", re.IGNORECASE)
_KEYS = {column.casefold() for column in columns.ALL if column not in columns.DECLARING}


def read_sheet(
    source: TableSource, file: str, report: OnFinding, declares: bool = True
) -> list[Entry]:
    """Reads the entries of a sheet or a frame. `file` is the name under which findings show it.

    Unless the sheet `declares`, the columns that 0.1 lacked are only the user's own.
    """
    tables = _tables(source, file, report)
    for title in tables.skipped:
        if title.casefold() != INSTRUCTIONS.casefold():
            message = f"the worksheet {title} is not read, as it lacks the columns of stimuli"
            report(Finding(Rule.NOT_READ, file, message))
    entries: list[Entry] = []
    for title, rows in tables.by_title.items():
        table = _SheetReader(rows, title, file, report, declares)
        for row in rows:
            with reporting(report):
                entries += table.entries(row)
    return entries


def _tables(source: TableSource, file: str, report: OnFinding) -> Tables:
    """Reads the tables. Scenes and rows for all tasks need no columns for memories and golds."""
    notify = notifying(report, file)

    def read(required: Sequence[str]) -> Tables:
        return read_tables(source, required, columns.ALL, notify, file, columns.LISTS)

    try:
        return read(columns.REQUIRED)
    except InputError:
        with suppress(InputError):
            return read(columns.REQUIRED_OF_SCENES)
        with suppress(InputError, ValueError):
            tables = read(columns.REQUIRED_OF_ALL_TASKS)
            tasks = {row[columns.TASK] for rows in tables.by_title.values() for row in rows}
            if set(map(task_name, tasks)) == {ALL_TASKS}:
                return tables
        raise


class _SheetReader:
    def __init__(
        self, rows: Sequence[Row], title: str, file: str, report: OnFinding, declares: bool
    ) -> None:
        first = rows[0]
        self._file = file
        self._report = report
        self._prefix, self._task = _labels(first, title)
        self._own = dict(_own_columns(rows, file, report))
        # With no speaker's gold in any row, none was meant, and blanks need no warning.
        unused = [c for c in [columns.GOLD["speaker"]] if not any(row[c] for row in rows)]
        unused += () if declares else columns.DECLARING
        self._keys = {c: c.casefold() for c in columns.FIELDS if c in first and c not in unused}
        missing = [column for column in (columns.ID, columns.TASK) if column not in first]
        if first.header.labels and missing:
            raise InputError(
                f"{file}: no column or index named {', '.join(missing)}. A frame has no file name "
                "to give them, so add them, as in frame.assign(id=frame.index + 1, task=4) for "
                "one task's rows. An item needs the same id in all its tasks"
            )
        if not self._task and columns.TASK not in first:
            raise InputError(f"{file}: no task. Name it like IR_task4.csv, or add a task column")
        if not self._task and columns.ID not in first:
            raise InputError(f"{file}: a sheet with a task column also needs an id column")

    def entries(self, row: Row) -> list[Entry]:
        cells = {column: row.cells[key] for column, key in self._keys.items()}
        if columns.PHENOMENON not in cells or (self._task and not cells[columns.PHENOMENON]):
            cells[columns.PHENOMENON] = self._prefix
        entry = Entry(
            item=self._item(row),
            task=self._task_of(row),
            cells=cells,
            own_columns={name: row.cells[key] for key, name in self._own.items()},
            file=self._file,
            place=partial(row.place, file=self._file),
            untidy={c: row.untidy[key] for c, key in self._keys.items() if key in row.untidy},
            folder=row.path.parent,
        )
        if columns.EVENTS in row and not entry[columns.EVENTS] and _is_bare(entry, row):
            cause = "the scene has no events. Write them here, one on each line"
            raise InputError(f"{entry.place(columns.EVENTS)}: {cause}")
        if entry.task == ALL_TASKS:
            return _five_tasks(entry, row[columns.IRRELEVANT], self._report)
        if row[columns.IRRELEVANT]:
            raise InputError(
                f"{entry.place(columns.IRRELEVANT)}: this is read only where the task is "
                f"“{ALL_TASKS}”. Clear the cell"
            )
        return [entry]

    def _item(self, row: Row) -> str:
        if columns.ID not in row:
            return f"{self._prefix}-{row.position}"
        if not row[columns.ID]:
            raise InputError(f"{row.place(columns.ID, self._file)}: the cell is empty")
        return row[columns.ID]

    def _task_of(self, row: Row) -> str:
        place = row.place(columns.TASK if columns.TASK in row else "", self._file)
        if not (written := row[columns.TASK] or self._task):
            raise InputError(f"{place}: the cell is empty")
        try:
            task = task_name(written)
        except ValueError as error:
            raise InputError(f"{place}: {error}") from error
        if self._task and task != self._task:
            raise InputError(f"{place}: task {task}, but the file's name says {self._task}")
        return task


def _is_bare(entry: Entry, row: Row) -> bool:
    """Says whether a row can only be meant as a scene, having no beliefs and no gold."""
    if entry.task in DESIGN:
        return any(column not in row for column in columns.REQUIRED)
    stated = (*columns.DERIVED, columns.GOLD["listener"])
    return entry.task != ALL_TASKS and not any(entry[column] for column in stated)


def _labels(row: Row, title: str) -> tuple[str, str]:
    """The prefix and the task. Where there are several tables, a worksheet's title comes first."""
    if row.header.labels:
        return _NO_PHENOMENON, ""
    of_file, of_sheet = _NAMED.fullmatch(row.path.stem), _NAMED.fullmatch(title)
    prefix = (of_file["prefix"] if of_file else "") or row.path.stem
    if of_sheet and (row.header.worksheet or not (of_file or columns.TASK in row)):
        return of_sheet["prefix"] or prefix, of_sheet["task"]
    if of_file:
        return of_file["prefix"] or "item", of_file["task"]
    return row.header.worksheet or prefix, ""


def _own_columns(rows: Sequence[Row], file: str, report: OnFinding) -> Iterator[tuple[str, str]]:
    for key, name in rows[0].header.names.items():
        filled = next((row for row in rows if row.cells[key]), None)
        if key in _KEYS or filled is None:
            continue
        if not name:
            message = "the column has no name, so it is not read"
            report(Finding(Rule.NOT_READ, filled.place(key.split()[-1], file), message))
        elif key.startswith(columns.OWN):
            yield key, name[len(columns.OWN) :].strip()
        elif key in map(str.casefold, columns.DECLARING):
            yield key, name
        elif meant := [column for column in columns.resembled(name) if column not in filled]:
            place = f"{file}, column {name}"
            question = (
                f"is this {meant[0]}? Rename it so, or as “{columns.OWN} {name}” if it is a column "
                "of your own"
            )
            if meant[0] not in columns.DECLARING:
                raise InputError(f"{place}: {question}")
            report(Finding(Rule.NOT_READ, place, question))
            yield key, name
        else:
            if columns.EVENTS not in filled and looks_like_events(filled.cells[key]):
                question = f"does this hold a scene's events? Then name it {columns.EVENTS}"
                report(Finding(Rule.NOT_READ, f"{file}, column {name}", question))
            yield key, name


def _five_tasks(entry: Entry, irrelevant: str, report: OnFinding) -> list[Entry]:
    if entry[columns.EVENTS]:
        raise InputError(
            f"{entry.place(columns.EVENTS)}: a scene has a row of its own, with its name as the "
            f"task in place of “{ALL_TASKS}”"
        )
    for column in (columns.ORDER, *columns.NESTED.values(), *columns.GOLD.values()):
        is_free = column == columns.GOLD["speaker"] and entry[columns.SPEAKER_OPTIONS]
        if entry[column] and not is_free:
            raise InputError(
                f"{entry.place(column)}: where the task is “{ALL_TASKS}”, this cell follows from "
                f"{columns.FACT} and {columns.KINDS}. Clear it, or write a row for each task"
            )
    for column in (column for column in columns.KNOWS.values() if entry[column]):
        message = f"where the task is “{ALL_TASKS}”, each task says who knows. The cell is not used"
        report(entry.finding(Rule.NOT_READ, column, message))
    cells = {**entry.cells, **dict.fromkeys(columns.KNOWS.values(), "")}
    # A fault in the language is reported with each task.
    language = declarations.language(entry[columns.LANGUAGE], entry.folder, lambda *_: None)
    write = partial(designed, cells, irrelevant=irrelevant, language=language or english())
    try:
        return [replace(entry, task=task, cells=write(task)) for task in usual_tasks(irrelevant)]
    except ValueError as error:
        needed = f"{columns.FACT}, {columns.OPTIONS} and {columns.KINDS}"
        raise InputError(f"{entry.place('')}: {error}. See {needed}") from error
