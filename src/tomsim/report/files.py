"""Writes tables and pages safely."""

import json
from pathlib import Path

import pandas as pd

from tomsim.errors import RunStopped
from tomsim.stimuli.tables import FORMULA


def write_csv(path: Path, table: pd.DataFrame, encoding: str = "utf-8") -> None:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""

    def as_text(cell: object) -> object:
        could_run = isinstance(cell, str) and (FORMULA.match(cell) or cell[:1] in ("\t", "\r"))
        return f"'{cell}" if could_run else cell

    safe = table.copy()
    for column in table.select_dtypes(exclude="number"):
        safe[column] = table[column].map(as_text)
    write_bytes(path, safe.to_csv(index=False, lineterminator="\n").encode(encoding))


def write_json(path: Path, content: object) -> None:
    write_text(path, json.dumps(content, indent=2, ensure_ascii=False) + "\n")


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, content: bytes) -> None:
    """Never leaves half a file under the real name."""
    draft = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise RunStopped(f"{path}: cannot be written: {error.strerror}") from error
