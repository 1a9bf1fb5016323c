"""Lets a pandas DataFrame stand in for a table's file. It imports no pandas until it gets one.

What pandas lost in reading cannot be restored: it takes NA and None for missing and 007 for 7, and
leaves merged cells empty after the first. A workbook with those is best passed by its path.
"""

import re
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import date, time, timedelta
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tomsim.errors import InputError
from tomsim.files import limits
from tomsim.files.cells import column_key, list_cell, unescaped
from tomsim.files.workbooks import BadCell, FilledRows, Worksheet

if TYPE_CHECKING:
    from pandas import DataFrame

type TableSource = Path | DataFrame
type TableArgument = str | PathLike[str] | DataFrame
"""What a user may pass for a file or a table."""

FRAME = "DataFrame"
"""What messages call a frame."""

_UNNAMED = re.compile(r"Unnamed: \d+(?:\.\d+)?")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def as_source(given: object, argument: str) -> TableSource:
    """Checks that the user passed one path or DataFrame for the named argument."""
    if isinstance(given, str | PathLike):
        return Path(given).expanduser()
    if (pandas := sys.modules.get("pandas")) and isinstance(given, pandas.DataFrame):
        frame: DataFrame = given
        return frame
    found = type(given).__name__
    raise InputError(f"{argument}: expected a path or a pandas DataFrame, and found {found}")


def as_sources(given: object, argument: str) -> list[TableSource]:
    """The same for an argument that may also be several, in a list or any other iterable."""
    # A mapping would give only its keys, and a DataFrame, pandas' or another's, its columns.
    is_one = isinstance(given, str | bytes | Mapping) or hasattr(given, "columns")
    several = given if isinstance(given, Iterable) and not is_one else [given]
    return [as_source(one, argument) for one in several]


def read_frame(
    frame: "DataFrame", name: str, asked: Sequence[str], lists: Collection[str], widest: int
) -> Worksheet:
    """Lays a frame out as a worksheet. Of the `asked` columns, only `lists` may hold lists."""
    if frame.empty:
        raise InputError(f"{name}: the frame is empty")
    if len(frame) > limits.ROWS or len(frame.columns) > widest:
        raise InputError(f"{name}: more than {limits.ROWS:,} rows or {widest:,} columns")
    types = {column_key(c): _ColumnType(is_read=True, is_list=c in lists) for c in asked}
    names = _column_names(frame.columns, types)
    columns = [column.array for _, column in frame.items()]
    for number, level in enumerate(map(_text, frame.index.names)):
        if level and column_key(level) not in map(column_key, names):
            names.append(level)
            columns.append(frame.index.get_level_values(number).array)
    cells = (
        map(types.get(column_key(title), _ColumnType()).cell, column)
        for title, column in zip(names, columns, strict=True)
    )
    lines: FilledRows = dict(enumerate(map(list, [names, *zip(*cells, strict=True)])))
    return Worksheet("", lines, labels=["", *_labels(frame.index)])


@dataclass(frozen=True)
class _ColumnType:
    """What a column may hold. One that is not read is the user's own, and may hold anything."""

    is_read: bool = False
    is_list: bool = False

    def cell(self, value: Any) -> object:
        is_list = isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0
        if self.is_list and is_list and not any(map(_is_nested, value)):
            text = list_cell([_text(entry) for entry in value])
        elif self.is_read and _is_nested(value):
            expected = "a text or a list of texts" if self.is_list else "a text"
            found = "a nested list" if self.is_list and is_list else type(value).__name__
            return BadCell(f"expected {expected}, and found {found}")
        elif (text := _text(value)) and isinstance(value, date | time | timedelta):
            return value
        if _HALF_CHARACTER.search(text):
            return BadCell("the text holds half of a character")
        return text


def _is_nested(value: object) -> bool:
    return isinstance(value, list | tuple | Set | Mapping | bytes) or getattr(value, "ndim", 0) > 0


def _text(value: Any) -> str:
    """A value as it stood in the file, as far as pandas has kept it."""
    if isinstance(value, str):
        return unescaped(str(value))
    pandas = sys.modules["pandas"]
    if pandas.api.types.is_scalar(value) and pandas.isna(value):
        return ""
    # One blank cell turns a column of whole numbers into floats.
    is_whole = pandas.api.types.is_float(value) and value.is_integer()
    return str(int(value) if is_whole else value)


def _column_names(labels: Iterable[object], asked: Collection[str]) -> list[str]:
    """Undoes what pandas makes of a header: "Unnamed: 0" for no name, "task.1" for a second."""
    levels = (label if isinstance(label, tuple) else [label] for label in labels)
    names = [" ".join(filter(None, map(_text, parts))) for parts in levels]
    for number, name in enumerate(names):
        first = re.sub(r"\.\d+$", "", name)
        if _UNNAMED.fullmatch(name):
            names[number] = ""
        elif first in names[:number] and column_key(first) in asked:
            names[number] = first
    return names


def _labels(index: Any) -> list[str]:
    """Each row's index label, with its position where labels repeat, as they do after concat."""
    texts = [
        f"({', '.join(map(_text, label))})" if isinstance(label, tuple) else _text(label) or "NaN"
        for label in index
    ]
    return texts if index.is_unique else [f"{text} (iloc {n})" for n, text in enumerate(texts)]
