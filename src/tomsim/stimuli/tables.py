"""Reads CSV and XLSX files into rows of text that know where they came from."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tomsim.errors import InputError

_SPREADSHEET_ERROR = re.compile(r"#(?:REF!|NAME\?|VALUE!|N/A|DIV/0!|NULL!|NUM!)")
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad]")


@dataclass(frozen=True)
class Row:
    path: Path
    number: int
    """As a spreadsheet shows it."""
    position: int
    """Counted from 1 after the header. Blank rows count, so that clearing one moves no id."""
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column.casefold(), "")

    def place(self, column: str = "") -> str:
        return f"{self.path}, row {self.number}" + (f", column {column}" if column else "")


def read_table(path: Path, required: Sequence[str]) -> list[Row]:
    """Column names are matched whatever their case, and cells lose surrounding space."""
    lines = _workbook_lines(path) if path.suffix.lower() == ".xlsx" else _text_lines(path)
    filled = [(n, cells) for n, line in enumerate(lines, 1) if any(cells := _cleaned(line))]
    if not filled:
        raise InputError(f"{path}: the file is empty")
    header_number, header = filled[0][0], [name.casefold() for name in filled[0][1]]
    if missing := [name for name in required if name.casefold() not in header]:
        raise InputError(f"{path}, row {header_number}: no column named {', '.join(missing)}")
    if twice := [name for name in filled[0][1] if name and header.count(name.casefold()) > 1]:
        raise InputError(f"{path}, row {header_number}: two columns are named {twice[0]}")
    if len(filled) == 1:
        raise InputError(f"{path}: there are no rows below the header")
    rows = []
    for number, cells in filled[1:]:
        for column, cell in zip(filled[0][1], cells, strict=False):
            if _SPREADSHEET_ERROR.fullmatch(cell):
                raise InputError(f"{path}, row {number}, column {column}: the cell holds {cell}")
        if any(cells[len(header) :]):
            raise InputError(f"{path}, row {number}: more cells than the header has columns")
        if len(cells) < len(header) and any(header[len(cells) :]):
            raise InputError(f"{path}, row {number}: fewer cells than the header has columns")
        rows.append(
            Row(path, number, number - header_number, dict(zip(header, cells, strict=False)))
        )
    return rows


def read_text(path: Path) -> str:
    """UTF-8, or UTF-16 with its byte order mark."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        # Any bytes can be read in some older encoding, but the wrong one would garble names.
        line = content[: error.start].count(b"\n") + 1
        raise InputError(
            f"{path}, line {line}: not UTF-8 text. Save the file as UTF-8 (in Excel: CSV UTF-8)"
        ) from error
    if "\0" in text:
        raise InputError(f"{path}: not a text file, or UTF-16 without its mark. Save it as UTF-8")
    return text


def clean(text: str) -> str:
    return _INVISIBLE.sub("", text).replace("\u00a0", " ").replace("\r\n", "\n").strip()


def _cleaned(line: Iterable[object]) -> list[str]:
    return ["" if cell is None else clean(str(cell)) for cell in line]


def _text_lines(path: Path) -> list[Sequence[object]]:
    text = re.sub(r"\Asep=.\r?\n", "", read_text(path))
    header = text.lstrip().partition("\n")[0]
    delimiter = max(",;\t", key=header.count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        return list(reader)
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: not valid CSV: {error}") from error


def _workbook_lines(path: Path) -> list[Sequence[object]]:
    import openpyxl

    try:
        workbook = openpyxl.load_workbook(path, data_only=True)
        formulas = openpyxl.load_workbook(path)
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise InputError(f"{path}: not a readable XLSX workbook: {error}") from error
    sheets = [sheet for sheet in workbook.worksheets if any(any(row) for row in sheet.values)]
    if len(sheets) > 1:
        names = ", ".join(sheet.title for sheet in sheets)
        raise InputError(f"{path}: several sheets hold data ({names}). Keep one sheet to a file")
    if not sheets:
        return []
    sheet = sheets[0]
    for cell in (cell for row in formulas[sheet.title].iter_rows() for cell in row):
        if cell.data_type == "f" and sheet[cell.coordinate].value is None:
            raise InputError(
                f"{path}, cell {cell.coordinate}: the formula has no stored value. Open the file "
                "in a spreadsheet and save it, or paste the cell as text"
            )
    lines = [list(line) for line in sheet.values]
    for merged in sheet.merged_cells.ranges:
        for row, column in merged.cells:
            lines[row - 1][column - 1] = lines[merged.min_row - 1][merged.min_col - 1]
    return list(lines)
