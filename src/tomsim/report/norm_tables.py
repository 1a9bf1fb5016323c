"""The tables of people's norms, and those that set a model beside people."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from tomsim.evaluation.against_people import AgainstPeople
from tomsim.evaluation.contrasts import SCENE_SIDES
from tomsim.evaluation.figures import interval, p_value, percent, rating, unit_interval
from tomsim.evaluation.norms import FEWEST_PEOPLE, Norms, QuestionNorm, rival
from tomsim.report.contrast_tables import POINTS, SIDES, with_sides
from tomsim.report.tables import Column, ReportTable

_QUESTION = (Column("item", "Item"), Column("task", "Task"))
_INTERVAL = Column("interval", "95% interval", interval)
_SHIFTS = {"tasks": "to the task-5 action", "scenes": "to the literal option in scenes"}
_CONDITIONS = {
    "tasks": {"first_name": "task 3", "second_name": "task 5"},
    "scenes": {"first_name": SCENE_SIDES[0], "second_name": SCENE_SIDES[1]},
}


def _words(text: str | None) -> str:
    return "–" if text is None else text.replace("_", " ")


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def norm_tables(norms: Norms | None) -> Iterator[ReportTable]:
    """Gives a row for each question, for each whose gold is rejected, and for each option."""
    questions = norms["questions"] if norms else []
    rows = [_with_rival(one) for one in questions]
    columns = [*_QUESTION, Column("people", "People"), Column("agreement", "Chose gold", percent)]
    columns += [_INTERVAL, Column("rival_kind", "Main rival", _words)]
    columns += [Column("rival_share", "Chose rival", percent), Column("p", "p", p_value)]
    yield ReportTable(
        "rejected",
        "Questions whose gold people reject: clearly fewer than half choose it (one-sided exact "
        "p below 0.05, not corrected), and more choose one other option.",
        columns,
        [row for row in rows if row["acceptance"] == "rejected"],
    )
    yield ReportTable(
        "norms",
        "People's agreement with the gold in each item and task. A gold is accepted if more than "
        f"half of at least {FEWEST_PEOPLE} people choose it. The entropy is in bits.",
        [
            *columns,
            Column("entropy", "Entropy", rating),
            Column("no_choice", "No choice", is_minor=True),
            Column("acceptance", "Gold is", _words),
        ],
        rows,
    )
    columns = [*_QUESTION, Column("option", "Option"), Column("kind", "Kind", _words)]
    columns += [Column("is_gold", "Gold"), Column("count", "People")]
    yield ReportTable(
        "norms_by_option",
        "How people's choices are distributed in each item and task.",
        [*columns, Column("share", "Share", percent)],
        [
            {**question, **one, "is_gold": int(one["is_gold"])}
            for question in questions
            for one in question["options"]
        ],
    )


def _with_rival(question: QuestionNorm) -> Mapping[str, Any]:
    other = rival(question)
    kind, share = (other["kind"] or "other", other["share"]) if other else (None, None)
    return {**question, "rival_kind": kind, "rival_share": share}


def against_people_tables(found: AgainstPeople, name: str) -> dict[str, ReportTable]:
    """Gives the tables `shifts`, `correlations`, `distances` and `questions` that have rows."""
    over = Column("over", "Over", _sentence)
    shift = [Column("first", "From", percent), Column("second", "To", percent)]
    shift += [*POINTS, Column("items", "Items")]
    distances = [Column("guessing", "Guessing", percent), Column("sampling", "Sampling", percent)]
    distances.append(Column("jensen_shannon", "JS bits", rating))
    tables = {
        "shifts": ReportTable(
            f"{name}_shifts",
            "Each one's shift in choices, on the same items. The people's interval counts both "
            "people and items.",
            [Column("title", "Shift"), *shift],
            [
                with_sides({**one, **_CONDITIONS[one["of"]]})
                | {"title": f"{one['who'].capitalize()}, {_SHIFTS[one['of']]}"}
                for one in found["shifts"]
            ],
            SIDES,
        ),
        "correlations": ReportTable(
            f"{name}_correlations",
            "Pearson's r between people's and the model's shares for the gold, or their shifts in "
            "each item. The noise ceiling is the root of people's split-half reliability: the r "
            "to expect of a model that knew their true shares.",
            [
                *(over, Column("n", "n"), Column("r", "r", rating)),
                Column("interval", "95% interval", unit_interval),
                Column("noise_ceiling", "Noise ceiling", rating),
            ],
            found["correlations"],
        ),
        "distances": ReportTable(
            f"{name}_distances",
            "Mean total variation distance from people's choices: of the model, of even guessing, "
            "and what sampling so few people would give by itself. The last column is the "
            "model's Jensen–Shannon divergence.",
            [
                over,
                Column("n", "n"),
                Column("distance", "Distance", percent),
                _INTERVAL,
                *distances,
            ],
            found["distances"],
        ),
        "questions": ReportTable(
            f"{name}_questions",
            "People and the model in each item and task, with the total variation distance.",
            [
                *(*_QUESTION, Column("people", "People")),
                Column("people_gold", "People's gold", percent),
                Column("model_gold", "Model's gold", percent),
                *(Column("distance", "Distance", percent), *distances),
            ],
            found["questions"],
        ),
    }
    whose = f"The model's run is {found['model']}, and the people's is {found['people']}."
    return {p: replace(t, caption=f"{t.caption} {whose}") for p, t in tables.items() if t.rows}
