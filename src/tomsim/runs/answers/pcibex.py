"""Reads the results of PCIbex and Ibex, whose columns are named in comments and change midway."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from tomsim.errors import InputError
from tomsim.files import limits
from tomsim.files.texts import clean
from tomsim.files.workbooks import too_many_rows
from tomsim.files.worksheets import cell_fault
from tomsim.runs.answers.exports import Export, Line

RECEIVED = "Results reception time"
TRIAL, ELEMENT = "Order number of item", "PennElementName"

_OPENING = re.compile(r"#\s*(?:Col\. )?2[.:] MD5 hash")
_COLUMN = re.compile(r"#\s*(?:Col\. )?(?P<number>\d{1,4})[.:] (?P<name>.*?)\.?,*")
_LINE_OF_GROUP = re.compile(r"#\s*Line (\d+):,*")
# Older servers have other names for these columns.
_TODAY = {
    "Time results were received": RECEIVED,
    "Item number": TRIAL,
    "Group": "Latin Square Group",
    "Time taken to answer": "rt",
    "Answer": "Value",
}
_RESPONSES = ("Choice", "Selection", "Selected", "PressedKey")


def is_pcibex(text: str) -> bool:
    return bool(_OPENING.search(text, 0, 10_000))


def is_response(line: Line) -> bool:
    """Tells what a participant chose from the other events of a trial."""
    return line.cells.get("Parameter", _RESPONSES[0]) in _RESPONSES


def read_pcibex(path: Path, text: str) -> Export:
    names: dict[str, str] = {}
    parts: dict[tuple[str, ...], int] = {}
    lines: list[Line] = []
    for number, headings, values in _rows(path, text):
        if len(lines) == limits.ROWS:
            raise too_many_rows(path)
        # A column that the experiment logs wins over a standard one of the same name.
        cells = {
            names.setdefault(heading.casefold(), heading): clean(unquote(value))
            for heading, value in zip(headings, values, strict=True)
        }
        faults = {name: fault for name, c in cells.items() if (fault := cell_fault(c, c))}
        part = parts.setdefault(tuple(map(clean, values[:2])), len(parts))
        filled = {name: cell for name, cell in cells.items() if cell}
        lines.append(Line(str(path), f"line {number}", filled, part, faults))
    _time_responses(lines, names.setdefault("rt", "rt"))
    return Export.of_lines(path, "PCIbex", lines, names.values())


def _rows(path: Path, text: str) -> Iterator[tuple[int, Sequence[str], Sequence[str]]]:
    """Gives each line of data with its columns. A comment may rename only the last of them."""
    layouts: list[list[str]] = [[]]
    since = 0
    for number, written in enumerate(re.split(r"\r*\n|\r", text), 1):
        line = written.strip("\ufeff \t")
        if group := _LINE_OF_GROUP.fullmatch(line):
            layouts = [*layouts[: int(group[1]) - 1], []]
        elif line.startswith("# Columns below"):
            layouts = layouts[-1:]
        elif column := _COLUMN.fullmatch(line):
            name = clean(column["name"])
            layouts[-1] = [*layouts[-1][: int(column["number"]) - 1], _TODAY.get(name, name)]
            since = 0
        elif line.strip(",") and not line.startswith("#"):
            headings = layouts[since % len(layouts)]
            since += 1
            yield number, headings, _values(f"{path}, line {number}", line, headings)


def _values(place: str, line: str, headings: Sequence[str]) -> list[str]:
    """Splits a line. PCIbex quotes nothing, and writes a value's own comma as %2C."""
    values = line.split(",", len(headings) - 1 if headings[-1:] == ["Comments"] else -1)
    if len(values) < len(headings) or any(values[len(headings) :]):
        raise InputError(
            f"{place}: {len(values)} values, and the comments above name {len(headings)} columns. "
            "Give the results as PCIbex saved them"
        )
    return values[: len(headings)]


def _time_responses(lines: Sequence[Line], column: str) -> None:
    """Gives each event the milliseconds since its trial began, unless the experiment logs that."""
    starts: dict[tuple[int, str], int] = {}
    for line in lines:
        trial, now = (line.part, line[TRIAL]), line.cells.get("EventTime", "")
        if re.fullmatch("[0-9]{1,18}", now):
            if (line.cells.get("Parameter"), line.cells.get("Value")) == ("_Trial_", "Start"):
                starts[trial] = int(now)
            elif trial in starts:
                line.cells.setdefault(column, str(int(now) - starts[trial]))
