"""Blind rating sheets for people: writes them, and reads them back into a run."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from tomsim.errors import InputError, raise_all
from tomsim.evaluation.agreement import Ratable, ratables
from tomsim.evaluation.foils import spread_over_items
from tomsim.prompts import Prompts
from tomsim.report.outputs import write_outputs
from tomsim.report.rating_sheets import write_rating_sheet
from tomsim.runs.records import Simulation
from tomsim.seeds import fingerprint
from tomsim.stimuli.golds import words
from tomsim.stimuli.tables import Row, read_table
from tomsim.study.folders import open_simulations
from tomsim.study.warning import show_warnings


def export_ratings(folder: Path, sheet: Path, sample: int) -> int:
    """Writes a sample of the effects in random order, and returns how many it holds."""
    if sheet.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(f"{sheet}: expected a name ending in .xlsx or .csv")
    if sheet.exists():
        raise InputError(f"{sheet}: the file exists, and may hold ratings. Give another name")
    with open_simulations(folder) as store:
        effects = {one.code: one for one in ratables(store.records(Simulation))}
        prompts = Prompts()
        prompts.adopt(store.note("prompts"), folder)
    if not effects:
        raise InputError(f"{folder}: the run has no effects to rate")
    shuffled = [effects[code] for code in sorted(effects, key=fingerprint)]
    chosen = spread_over_items(shuffled, lambda one: one.item)[:sample]
    write_rating_sheet(sheet, chosen, prompts)
    return len(chosen)


def import_ratings(folder: Path, sheets: Sequence[Path], replace: bool) -> None:
    """Nothing is stored unless every sheet is sound."""
    with open_simulations(folder) as store:
        effects = {one.code: one for one in ratables(store.records(Simulation))}
        given = _read_sheets(sheets, effects)
        ratings: dict[str, dict[str, int]] = store.note("ratings") or {}
        changed = [
            f"{row.place('rating')}: {rater} gave this effect {ratings[rater][code]} in an earlier "
            "sheet. Name another rater in the rater column, or pass --replace"
            for (rater, code), (row, rating) in given.items()
            if ratings.get(rater, {}).get(code, rating) != rating
        ]
        raise_all([] if replace else changed)
        for (rater, code), (_, rating) in given.items():
            ratings.setdefault(rater, {})[code] = rating
        store.set_note("ratings", ratings)
        write_outputs(store)


def _read_sheets(
    sheets: Sequence[Path], effects: Mapping[str, Ratable]
) -> dict[tuple[str, str], tuple[Row, int]]:
    given: dict[tuple[str, str], tuple[Row, int]] = {}
    problems = []
    for sheet in sheets:
        rows = read_table(sheet, ("code", "rating"), ("rater", "effect"))
        rated = [row for row in rows if row["rating"]]
        if not rated:
            raise InputError(f"{sheet}: the rating column is empty")
        if len(rated) < len(rows):
            show_warnings([f"{sheet}: {len(rows) - len(rated)} of {len(rows)} rows have no rating"])
        # People write their name once, and not on every row.
        named = {row["rater"] for row in rows} - {""}
        usual = sheet.stem if not named else min(named) if len(named) == 1 else ""
        for row in rated:
            try:
                key = (_rater(row, usual), _code(row, effects))
                if key in given:
                    raise InputError(
                        f"{row.place()}: {key[0]} also rates this effect in {given[key][0].place()}"
                    )
                given[key] = row, _rating(row)
            except InputError as error:
                problems.append(str(error))
    raise_all(problems)
    return given


def _rater(row: Row, usual: str) -> str:
    if not (row["rater"] or usual):
        raise InputError(f"{row.place('rater')}: the sheet has several raters, and none is named")
    return row["rater"] or usual


def _code(row: Row, effects: Mapping[str, Ratable]) -> str:
    code = row["code"].capitalize()
    if code not in effects:
        raise InputError(f"{row.place('code')}: “{row['code']}” is no effect of this run")
    if row["effect"] and words(row["effect"]) != words(effects[code].effect):
        raise InputError(
            f"{row.place('effect')}: this is not the effect of {code}. Was the text edited, or "
            "one column sorted without the others?"
        )
    return code


def _rating(row: Row) -> int:
    if not re.fullmatch(r"[1-5]([.,]0+)?", row["rating"]):
        raise InputError(
            f"{row.place('rating')}: expected a whole number from 1 to 5, or a blank cell, "
            f"not “{row['rating']}”"
        )
    return int(row["rating"][0])
