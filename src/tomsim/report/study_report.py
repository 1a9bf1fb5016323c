"""The report of a study: several runs of simulations side by side."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from tomsim.evaluation.breakdowns import Breakdown
from tomsim.evaluation.comparisons import Comparison
from tomsim.evaluation.summary import is_of_scenes
from tomsim.report.contrast_tables import contrast_table
from tomsim.report.run_tables import accuracy_table
from tomsim.report.scene_tables import scene_accuracy_table, way_tables
from tomsim.report.tables import Column, ReportTable
from tomsim.report.writing import Page, Report, table_files

# Which of these a report has depends on its runs, so those of an earlier one are removed.
_TABLES_AND_CHARTS = (
    "(scenes_)?(shift|by_model_and_phenomenon|action_kinds_by_model)",
    "by_model_and_(task|level)",
    "by_run",
    "ways_[1-9][0-9]*",
)
_TABLES = (
    "(by_model_and_(task|level)|(scenes_)?by_model_and_phenomenon)_cells",
    "scenes_by_run",
    "(within|between)_runs",
    "ways_[1-9][0-9]*_tests",
)
_CHARTS = ("(scenes_)?shift_by_model_and_phenomenon",)


def study_report(
    results: pd.DataFrame, comparison: Comparison, breakdowns: Sequence[Breakdown]
) -> Report[Comparison]:
    """Leads with the shift by model and condition, and then breaks the runs down and tests them."""
    from tomsim.report.charts import accuracy_chart, chart_files
    from tomsim.report.model_charts import model_charts
    from tomsim.report.model_grid import model_grids
    from tomsim.report.model_tables import model_tables
    from tomsim.report.scene_charts import ways_chart

    grids = model_grids(breakdowns)
    scores = [(run["name"], run) for run in comparison["runs"]]
    within = [
        found | {"title": f"{name}: {found['title']}"}
        for name, run in scores
        for found in run["contrasts"].values()
        if found["p"] is not None
    ]
    between = [
        found | {"title": f"{pair['first']} to {pair['second']}: {found['title']}"}
        for pair in comparison["comparisons"]
        for found in pair["contrasts"].values()
        if found["p"] is not None
    ]
    of_tasks = [(name, run) for name, run in scores if not is_of_scenes(run)]
    of_scenes = [(name, run["scenes"]) for name, run in scores if run["scenes"]]
    ways = {f"ways_{n}": found for n, found in enumerate(comparison["ways_of_telling"], 1)}
    caveats = {grid.of_scenes: grid.caveat for grid in grids}
    by_run = accuracy_table("by_run", "Run", of_tasks)
    scenes_by_run = scene_accuracy_table("scenes_by_run", "Run", of_scenes)
    every = [
        *(table for grid in grids for table in model_tables(grid)),
        _run_table(comparison, breakdowns),
        *(
            replace(table, caption=f"{table.caption} {caveats.get(has_scenes, '')}".strip())
            for table, has_scenes in ((by_run, False), (scenes_by_run, True))
        ),
        *(table for name, found in ways.items() for table in way_tables(found, name)),
        contrast_table("within_runs", within),
        contrast_table("between_runs", between),
    ]
    tables = {table.name: table for table in every if table.rows}
    charts = {name: ways_chart(found, name) for name, found in ways.items()}
    charts |= {"by_run": accuracy_chart("by_run", "run", of_tasks)} if of_tasks else {}
    charts |= {chart.name: chart for grid in grids for chart in model_charts(grid)}
    values = {"comparison": comparison, "ways": ways, "grids": grids}
    page = Page("report.html", "comparison.html", values | {"cautions": _cautions(comparison)})
    earlier = [
        table_files(*_TABLES_AND_CHARTS, *_TABLES),
        chart_files(*_TABLES_AND_CHARTS, *_CHARTS),
    ]
    return Report(
        results,
        comparison,
        [page],
        tables,
        charts,
        summary_file="comparison.json",
        replaces=earlier,
    )


def _run_table(comparison: Comparison, breakdowns: Sequence[Breakdown]) -> ReportTable:
    models = {run["name"]: run["settings"]["model"]["name"] for run in comparison["runs"]}
    headings = {"run": "Run", "model": "Model", "condition": "Condition", "full_name": "Full name"}
    rows = [
        vars(label) | {"full_name": models[label.run]}
        for label in dict.fromkeys(one.label for one in breakdowns)
    ]
    columns = [Column(key, heading) for key, heading in headings.items()]
    return ReportTable("runs", "The model and condition of each run.", columns, rows)


def _cautions(comparison: Comparison) -> list[str]:
    """Gives each warning on the runs once, with the runs that it is about."""
    about: dict[str, list[str]] = {}
    for run in comparison["runs"]:
        for warning in dict.fromkeys(run["warnings"]):
            about.setdefault(warning, []).append(run["name"])
    return [f"In {', '.join(names)}: {warning}" for warning, names in about.items()]
