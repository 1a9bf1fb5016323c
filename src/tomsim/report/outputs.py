"""Writes the files of a run folder from its store."""

import json
from pathlib import Path

import pandas as pd

from tomsim.errors import RunStopped
from tomsim.evaluation.scores import summarise
from tomsim.evaluation.tables import Tables, tabulate
from tomsim.report.pages import log_name, log_page, report_page
from tomsim.runs.records import Settings, Simulation
from tomsim.runs.store import RunStore

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_outputs(store: RunStore) -> Tables:
    settings, finished = store.settings(Settings), store.finished()
    tables = tabulate(store.records(Simulation), settings)
    summary = summarise(tables) | {
        "planned": len(finished),
        "finished": sum(finished.values()),
        "settings": settings.model_dump(),
        "tomsim": store.note("tomsim"),
        "warnings": store.note("warnings") or [],
    }
    _write(store.folder / "results.csv", _as_csv(tables.results))
    _write(store.folder / "effects.csv", _as_csv(tables.effects))
    _write(store.folder / "summary.json", json.dumps(summary, indent=2, ensure_ascii=False) + "\n")
    _write(store.folder / "report.html", report_page(summary, tables.results))
    for simulation in store.records(Simulation):
        calls = [(note, store.find_call(note.key)) for note in simulation.calls]
        _write(
            store.folder / "logs" / log_name(simulation.id), log_page(simulation, settings, calls)
        )
    return tables


def _as_csv(table: pd.DataFrame) -> str:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""

    def as_text(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell

    safe = table.copy()
    for column in table.select_dtypes(exclude="number"):
        safe[column] = table[column].map(as_text)
    return safe.to_csv(index=False, lineterminator="\n")


def _write(path: Path, text: str) -> None:
    """Never leaves half a file under the real name."""
    draft = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(exist_ok=True)
        draft.write_text(text, encoding="utf-8", newline="")
        draft.replace(path)
    except OSError as error:
        raise RunStopped(f"{path}: cannot be written: {error.strerror}") from error
