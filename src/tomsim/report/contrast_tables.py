"""The tables of paired contrasts, whose CSV files say which side is which."""

from collections.abc import Collection, Mapping
from typing import Any

from tomsim.evaluation.figures import interval, p_value, percent, points, whole
from tomsim.evaluation.findings import about_wide_intervals, outcome
from tomsim.evaluation.paired import Contrast, deciding_p, is_modelled, is_shown
from tomsim.report import labels
from tomsim.report.tables import Column, ReportTable

POINTS = (Column("difference", "Points", points), Column("interval", "95% interval", interval))
SIDES = tuple(
    Column(key, key) for key in ("from_condition", "from_value", "to_condition", "to_value")
)
"""These repeat `first` and `second`, which a reader would take for orders of belief."""


def with_sides(row: Mapping[str, Any]) -> dict[str, Any]:
    sides = (row["first_name"], row["first"], row["second_name"], row["second"])
    return {**row, **{column.key: one for column, one in zip(SIDES, sides, strict=True)}}


def contrast_table(name: str, contrasts: Collection[Contrast]) -> ReportTable:
    rows = list(map(_contrast_row, contrasts))
    over_people = any(row["degrees_of_freedom"] for row in rows)
    columns = [
        Column("title", "Contrast"),
        Column("first", "From", percent),
        Column("second", "To", percent),
        *POINTS,
        Column("items", "Items"),
        Column("pairs", "Pairs"),
        Column("only_first", "Pairs down", whole, is_minor=True),
        Column("only_second", "Pairs up", whole, is_minor=True),
        Column("p", "p" if over_people else "Exact p", p_value),
        Column("p_adjusted", "Holm p", p_value),
    ]
    caption = "Paired contrasts, clustered by item. Rows without a p only describe the data."
    if over_people:
        caption += " Where the people may differ between conditions, p is that of min F'."
    if any(row["mixed_p"] is not None for row in rows):
        columns.insert(-1, Column("mixed_p", "Mixed p", p_value))
        caption += " Where there is a mixed model, Holm p corrects its p, and decides the finding."
    if any(row["finding"] == "not shown" for row in rows):
        caption += " A difference that is not shown may still exist."
    if any(row["detectable"] is not None for row in rows):
        caption += " One of the detectable size, in points, would be found four times in five."
    elif any(row["finding"] == "not shown" for row in rows):
        caption += " The sample is too small for one of any size to be detected reliably."
    caption = f"{caption} {about_wide_intervals(contrasts)}".strip()
    columns.append(Column("finding", "Finding"))
    columns.append(Column("detectable", "Detectable", _whole_points, is_minor=True))
    return ReportTable(name, caption, columns, rows, (*SIDES, Column("name", "name")))


def baseline_table(name: str, tests: Mapping[str, Contrast]) -> ReportTable:
    columns = [
        Column("title", "Baseline"),
        Column("first", "Its accuracy", percent),
        Column("second", "Listener", percent),
        *POINTS,
        Column("p", "Exact p", p_value),
        Column("p_adjusted", "Holm p", p_value),
    ]
    caption = (
        "The listener against each baseline on the same answers, clustered by item. A rule whose "
        f"options always tie only guesses, and is left out. {about_wide_intervals(tests.values())}"
    ).strip()
    titles = labels.BASELINES | labels.SHORTCUTS
    rows = [with_sides(found) | {"title": titles[key]} for key, found in tests.items()]
    return ReportTable(name, caption, columns, rows, SIDES)


def _contrast_row(one: Contrast) -> dict[str, Any]:
    return with_sides(one) | {
        "mixed_p": deciding_p(one) if is_modelled(one) else None,
        "finding": outcome(one),
        "detectable": None if is_shown(one) else one["detectable"],
    }


def _whole_points(difference: float | None) -> str:
    return whole(None if difference is None else round(100 * difference))
