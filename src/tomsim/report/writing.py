"""The one writer of a folder's results, summary, tables, charts and pages."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from tomsim.files.writing import write_bytes, write_csv, write_json, write_parts, write_text
from tomsim.report.pages import render_in_parts
from tomsim.report.tables import ReportTable

if TYPE_CHECKING:
    from tomsim.report.charts import Chart


@dataclass(frozen=True)
class Page:
    """An HTML file of a report. Its template also gets the `summary`, `tables` and `charts`."""

    file: str
    template: str | Path
    """A file, or the name of one in `report/templates`."""
    values: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Report[Summary]:
    """All that is written of a run or a study."""

    results: pd.DataFrame
    summary: Summary
    pages: Iterable[Page]
    """A generator keeps only one of many pages in memory."""
    tables: Mapping[str, ReportTable] = field(default_factory=dict)
    charts: Mapping[str, "Chart"] = field(default_factory=dict)
    more_rows: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    """Further CSV files, by name."""
    summary_file: str = "summary.json"
    more_texts: Mapping[str, str] = field(default_factory=dict)
    replaces: Sequence[str] = ()
    """The files to remove first, so that an earlier report's do not pass for its own.

    Each is a folder, a slash, and a regular expression for a whole file name. It must match only
    names that tomsim writes, since users keep their own versions beside those.
    """


def table_files(*names: str) -> str:
    """Gives for `Report.replaces` the files of the tables whose names match these expressions."""
    return rf"tables/({'|'.join(names)})\.(csv|tex)"


def write_report[Summary](folder: Path, report: Report[Summary]) -> Report[Summary]:
    for within, name in (pattern.split("/") for pattern in report.replaces):
        for path in list((folder / within).glob("*")):
            if re.fullmatch(name, path.name) and path.is_file():
                path.unlink()
    for name, rows in {"results.csv": report.results, **report.more_rows}.items():
        write_csv(folder / name, rows)
    for name, text in report.more_texts.items():
        write_text(folder / name, text)
    write_json(folder / report.summary_file, report.summary)
    for table in report.tables.values():
        write_csv(folder / "tables" / f"{table.name}.csv", table.numbers())
        write_text(folder / "tables" / f"{table.name}.tex", table.latex())
    for chart in report.charts.values():
        for name, content in chart.files().items():
            write_bytes(folder / "charts" / name, content)
    shared = {"summary": report.summary, "tables": report.tables, "charts": report.charts}
    for page in report.pages:
        write_parts(folder / page.file, render_in_parts(page.template, **shared, **page.values))
    return report
