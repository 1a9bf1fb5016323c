"""What a report shows of people's answers: how they were read, and a page for each item."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from tomsim.evaluation.figures import whole
from tomsim.report.log_pages import gold_doubts, neighbours
from tomsim.report.pages import page_name
from tomsim.report.tables import Column, ReportTable
from tomsim.report.writing import Page
from tomsim.runs.answers.counts import CollectionCounts
from tomsim.runs.records import Simulation
from tomsim.runs.settings import SimulationSettings
from tomsim.runs.store import RunStore
from tomsim.stimuli.items import ROLES, Role


@dataclass(frozen=True)
class ChoiceCounts:
    """How one question was answered, with one of its records for the text."""

    simulation: Simulation
    role: Role
    chosen: dict[str, int]
    no_answer: int


def needs_logs(settings: SimulationSettings, answers: pd.DataFrame, has_effects: bool) -> bool:
    """Says whether each answer gets a page. Those of several people would differ in one line."""
    respondents = len(answers[["participant", "repeat"]].drop_duplicates())
    return settings.model.chooses_by != "record" or has_effects or respondents == 1


def item_pages(
    store: RunStore, settings: SimulationSettings, answers: pd.DataFrame
) -> Iterator[Page]:
    """Gives a page for each item, with what people read and chose in each task."""
    items, doubts = neighbours(list(answers["item"].unique())), gold_doubts(store, settings)
    for item, of_item in answers.groupby("item", sort=False):
        # Speakers who had different lists of options have different hashes.
        asked = of_item.groupby(["role", "task", "stimulus_hash"], sort=False)
        questions = [
            ChoiceCounts(
                store.simulation(rows["simulation"].iloc[0]),
                role,
                {str(choice): int(n) for choice, n in rows["choice"].value_counts().items()},
                int(rows["choice"].isna().sum()),
            )
            for role in sorted(ROLES)
            for _, rows in asked
            if rows["role"].iloc[0] == role
        ]
        values = {
            "questions": questions,
            "settings": settings,
            "beside": {side: (other, other) for side, other in items[str(item)].items()},
            "gold_doubts": {q.simulation.id: doubts(q.simulation.stimulus) for q in questions},
        }
        yield Page(f"items/{page_name(str(item))}", "choices.html", values)


def collection_tables(found: CollectionCounts | None) -> dict[str, ReportTable]:
    if found is None:
        return {}
    tables = [_counts_table(found), _excluded_table(found)]
    return {table.name: table for table in tables if table.rows}


def _counts_table(found: CollectionCounts) -> ReportTable:
    reasons = [one["reason"] for one in found["excluded"]]
    always = {
        "Files": found["files"],
        "Participants": found["participants"],
        "Excluded by attention checks": reasons.count("attention"),
        "Excluded by speed": reasons.count("speed"),
        "Participants kept": found["participants"] - len(reasons),
        "Their answers": found["answers"],
        "Of those, blank, NA or null": found["no_answer"],
        "Filler rows, passed over": found["filler_rows"],
    }
    if_any = {
        "Participants with an attention check": found["checked"],
        "Participants who failed one or more": found["failed_a_check"],
        "Empty cells, taken as questions not shown": found["blank_cells"],
        "Previews, tests and spam, passed over": found["previews"],
        "Exact copies of a submission, passed over": found["copies"],
        "Answers in later attempts, left out": found["later_answers"],
    }
    counts = always | {name: count for name, count in if_any.items() if count}
    return ReportTable(
        "collected",
        "What the files of answers held.",
        [Column("what", "In the files"), Column("count", "Count", whole)],
        [{"what": name, "count": count} for name, count in counts.items()],
    )


def _excluded_table(found: CollectionCounts) -> ReportTable:
    columns = [
        Column("participant", "Participant"),
        Column("reason", "Reason"),
        Column("answers", "Answers", whole),
        Column("checks", "Checks", whole),
        Column("failed_checks", "Failed", whole),
        Column("rt", "Median ms", lambda rt: whole(None if rt is None else round(rt))),
    ]
    caption = "The participants who were excluded. Their answers are in no figure."
    return ReportTable("excluded", caption, columns, found["excluded"])
