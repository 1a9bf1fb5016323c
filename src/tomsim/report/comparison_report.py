"""The report of several runs: those of a study, or those that `compare` was given."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from tomsim.evaluation.against_people import AgainstPeople
from tomsim.evaluation.breakdowns import Breakdown
from tomsim.evaluation.comparisons import Comparison
from tomsim.evaluation.mixed_contrasts import MixedModels
from tomsim.evaluation.ways import way_contrasts
from tomsim.report.chart_layout import add_key_above
from tomsim.report.charts import Chart, chart_files, drawn
from tomsim.report.mixed_files import mixed_tables, with_r_script
from tomsim.report.norm_tables import against_people_tables
from tomsim.report.study_report import study_report
from tomsim.report.writing import Report, table_files

_NOT_ALWAYS_WRITTEN = (
    r"mixed/(models\.R|models\.csv|trials\.csv)",
    table_files("mixed_models(_variances)?"),
    table_files("people_[1-9][0-9]*_(shifts|correlations|distances|questions)"),
    chart_files("people_[1-9][0-9]*_correlations"),
)
_MARKERS = "os^DvP*X"
_COLOURS = ("#0072B2", "#E69F00", "#00563F", "#CC79A7", "#D55E00", "#56B4E9", "#1c2430", "#6b7280")


def comparison_report(
    results: pd.DataFrame,
    comparison: Comparison,
    breakdowns: Sequence[Breakdown],
    models: MixedModels,
    links: Mapping[str, str],
) -> Report[Comparison]:
    """Adds to a study's report what runs of people need. `links` leads to each run's report."""
    report = study_report(results, comparison, breakdowns)
    pairs = comparison["comparisons"]
    people = {
        f"people_{n}": found
        for n, found in enumerate(filter(None, (pair["against_people"] for pair in pairs)), 1)
    }
    named = [(run["name"], run["contrasts"].values()) for run in comparison["runs"]]
    named += [(f"{one['first']} to {one['second']}", one["contrasts"].values()) for one in pairs]
    contrasts = [one | {"title": f"{name}: {one['title']}"} for name, own in named for one in own]
    contrasts += [one for ways in comparison["ways_of_telling"] for one in way_contrasts(ways)]
    tables = mixed_tables(contrasts)
    tables += [t for name, one in people.items() for t in against_people_tables(one, name).values()]
    charts = [_gold_chart(one, f"{name}_correlations") for name, one in people.items()]
    more = {"people": people, "links": links}
    report = replace(
        report,
        pages=[replace(page, values={**page.values, **more}) for page in report.pages],
        tables={**report.tables, **{table.name: table for table in tables if table.rows}},
        charts={**report.charts, **{chart.name: chart for chart in charts if chart}},
        replaces=[*report.replaces, *_NOT_ALWAYS_WRITTEN],
    )
    return with_r_script(report, models.fitted)


def _gold_chart(found: AgainstPeople, name: str) -> Chart | None:
    if not found["correlations"]:
        return None
    questions = pd.DataFrame(found["questions"]).dropna(subset="people_gold")
    text = "The share for the gold in each item and task: the model's against people's"
    return drawn(name, text, 6, partial(_scatter, questions))


def _scatter(questions: pd.DataFrame, axes: Axes) -> None:
    names = ("Task " + questions["task"]).where(~questions["is_scene"], "Scenes")
    groups = list(questions.groupby(names if names.nunique() <= len(_MARKERS) else names.str[:0]))
    axes.plot((0, 1), (0, 1), color="#c4cad3", linewidth=1, zorder=0)
    key = {}
    for (name, rows), marker, colour in zip(groups, _MARKERS, _COLOURS, strict=False):
        shares = rows["people_gold"], rows["model_gold"]
        (key[str(name)],) = axes.plot(*shares, marker, color=colour, fillstyle="none")
    axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), aspect="equal")
    axes.set(xlabel="People who chose the gold", ylabel="The model's share for the gold")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(color="#eceff3")
    if len(groups) > 1:
        add_key_above(axes, key)
