"""Makes a run from answers that were collected elsewhere."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import batched
from pathlib import Path

import pandas as pd

from tomsim.errors import InputError
from tomsim.files.frames import TableArgument, TableSource, as_sources
from tomsim.models.interface import ModelIdentity
from tomsim.options import PathArgument, as_folder
from tomsim.options.simulations import BeliefMode, RunOptions
from tomsim.prompts import Prompts
from tomsim.report.writing import write_report
from tomsim.runs.answers import counts
from tomsim.runs.answers.collection import CollectedAnswers
from tomsim.runs.answers.options import ReadingOptions
from tomsim.runs.continuity import relabelled
from tomsim.runs.database import STORE_NAME, check_folder
from tomsim.runs.people import Participants, check_participants
from tomsim.runs.planning import plan_records, rules_of
from tomsim.runs.records import Simulation
from tomsim.runs.settings import SimulationSettings
from tomsim.runs.store import RunStore
from tomsim.seeds import fingerprint
from tomsim.stimuli.items import CONTROL, Stimulus
from tomsim.stimuli.loading import load_stimuli
from tomsim.study.folders import open_run
from tomsim.study.progress import show_warnings
from tomsim.study.simulation_study import SIMULATIONS

_RECORDS_AT_ONCE = 500


def score(
    stimuli: TableArgument | Iterable[TableArgument],
    answers: TableArgument | Iterable[TableArgument],
    *,
    out: PathArgument,
    errata: TableArgument | None = None,
    items: Sequence[str] | None = None,
    beliefs: BeliefMode = "text",
    participants: Participants | None = None,
    columns: Mapping[str, str] | Iterable[str] | None = None,
    questions: TableArgument | None = None,
    codes: Sequence[str | int] | None = None,
    fillers: Sequence[str] | None = None,
    attention: Mapping[str, str] | Iterable[str] | None = None,
    max_failed_checks: int | None = None,
    min_rt: float | None = None,
    first_attempt: bool = False,
    keep_ids: bool = False,
) -> pd.DataFrame:
    """Scores answers from people or elsewhere, writes the run `out`, and returns its results.csv.

    The rows' `attrs["participant_ids"]` says how ids were taken, and `attrs["collected"]` counts
    what was passed over and who was excluded.

    Args:
        stimuli: Files, folders or DataFrames. An empty list means the battery.
        answers: Tables, or exports of jsPsych, JATOS, Qualtrics, Google Forms or PCIbex. Each may
            be a file, a folder, an archive or a DataFrame.
        out: The run's folder.
        errata: Corrections to the stimuli.
        items: Only these ids or patterns.
        beliefs: What the respondents were shown. The baselines are computed on the same.
        participants: Whether an id that recurs in tasks, lists or files is the "same" person or
            a "different" one.
        columns: The answers' names for tomsim's columns, as in `{"choice": "answer"}`.
        questions: A table with the `item` and `task` of each `column` that is a question.
        codes: The codes of the options in the order of the stimuli, as in `[1, 2, 3, 4]`.
        fillers: Names or patterns of the items, tasks or columns to pass over.
        attention: The right answer of each attention check, by its column or item.
        max_failed_checks: Excludes those who failed more attention checks than this.
        min_rt: Excludes those whose median time for an answer is below so many milliseconds.
        first_attempt: Keeps only the first attempt of someone who took part again.
        keep_ids: Writes the platforms' ids and addresses as they are, with no pseudonyms.
    """
    options = RunOptions.checked(
        {"stimuli": stimuli, "errata": errata, "items": items, "beliefs": beliefs}
    )
    check_participants(participants)
    reading = ReadingOptions.checked(
        columns=columns,
        questions=questions,
        codes=codes,
        fillers=fillers,
        attention=attention,
        max_failed_checks=max_failed_checks,
        min_rt=min_rt,
    )
    reading = replace(
        reading, participants=participants, first_attempt=first_attempt, keep_ids=bool(keep_ids)
    )
    return _score(options, as_sources(answers, "answers"), reading, as_folder(out, "out"))


def _score(
    options: RunOptions, sources: Sequence[TableSource], reading: ReadingOptions, folder: Path
) -> pd.DataFrame:
    check_folder(folder)
    loaded = load_stimuli(options.stimuli, options.errata, rules_of(folder))
    selected = loaded.select({stimulus.task for stimulus in loaded.stimuli}, None, options.items)
    reading, stored_ids = _as_stored(folder, reading)
    collected = CollectedAnswers(sources, loaded.stimuli, reading, stored_ids)
    simulations = collected.simulations(selected, options.beliefs)
    if not simulations:
        raise InputError(f"{collected.label}: no answer is for the items of --items")
    stimuli = {name: simulation.stimulus for name, simulation in simulations.items()}
    found = [*_gaps(selected, simulations.values()), *counts.passed_over(collected.counts)]
    warnings = [*(f"{collected.label}: {text}" for text in found), *collected.warnings()]
    warnings += loaded.warnings_about(list(stimuli.values()))
    warnings += loaded.flags_on(selected, options.beliefs)
    show_warnings(warnings)
    with open_run(folder, create=True) as store:
        settings = _settings(collected.name, simulations.values(), stimuli, options.beliefs)
        stage = next(iter(simulations.values())).stage
        plan_records(store, settings, _hashes(stimuli), stage, Prompts().sources)
        store.add_warnings(warnings)
        if reading.participants:
            store.set_note("participants", reading.participants)
        if not reading.is_plain:
            store.set_note(counts.NOTE, collected.counts)
        _keep(store, simulations, stimuli)
        label, found_in_files = collected.label, collected.counts
        del collected, simulations, stimuli  # The report can use their memory.
        report = write_report(folder, SIMULATIONS.outputs(store))
    results, summary = report.results, report.summary
    results.attrs["collected"] = found_in_files
    results.attrs["participant_ids"] = ids = summary["participant_ids"]
    if ids and ids["note"] in summary["cautions"]:
        assumed = "each id is assumed to be one person; see --participants"
        show_warnings([f"{label}: {assumed}"])
    return results


def _as_stored(folder: Path, reading: ReadingOptions) -> tuple[ReadingOptions, set[str]]:
    """Gives the options with which the folder's run goes on, and the participants that it has."""
    if not (folder / STORE_NAME).exists():
        return reading, set()
    with open_run(folder) as store:
        settings, stored = store.note("settings") or {}, store.note(counts.NOTE)
        if not store.has_begun() or settings.get("model", {}).get("chooses_by") != "record":
            return reading, set()
        if stored and stored["keep_ids"] != reading.keep_ids:
            was = "with" if stored["keep_ids"] else "without"
            raise InputError(f"{folder} was scored {was} --keep-ids. Give a new --out folder")
        ids = {one.participant for one in store.records(Simulation) if one.participant}
    return replace(reading, is_plain=stored is None), ids


def _hashes(stimuli: Mapping[str, Stimulus]) -> dict[str, str]:
    distinct = {id(one): one for one in stimuli.values()}
    hashes = {key: one.hash for key, one in distinct.items()}
    return {name: hashes[id(one)] for name, one in stimuli.items()}


def _keep(
    store: RunStore, given: Mapping[str, Simulation], stimuli: Mapping[str, Stimulus]
) -> None:
    """Stores the new records. Stored ones keep their ratings, and take new labels and columns."""
    store.add_records(list(relabelled(store.records(Simulation), stimuli)))
    changed = []
    for old in (one for one in store.records(Simulation) if one.id in stimuli):
        agents = {
            role: agent.model_copy(update={"columns": given[old.id].agents[role].columns})
            for role, agent in old.agents.items()
        }
        if agents != old.agents:
            changed.append(old.model_copy(update={"agents": agents}))
    finished = store.finished()
    store.add_records(changed)
    for some in batched((given[name] for name in given if not finished[name]), _RECORDS_AT_ONCE):
        store.add_records(some)


def _settings(
    name: str,
    simulations: Iterable[Simulation],
    stimuli: Mapping[str, Stimulus],
    beliefs: BeliefMode,
) -> SimulationSettings:
    content: list[object] = [
        (one.id, role, agent.model_dump(include={"answer", "outcome"}))
        for one in simulations
        for role, agent in one.agents.items()
    ]
    # A choice is kept as its place, which says nothing of the list that it is in.
    content += [record for record, one in stimuli.items() if one.scenario.speaker_actions]
    source = ModelIdentity(
        name=f"answers/{name}", revision=fingerprint(content), chooses_by="record"
    )
    return SimulationSettings(
        model=source,
        beliefs=beliefs,
        prompts=Prompts().hash,
        personas=False,
        rules=next(iter(stimuli.values())).scenario.rules,
    )


def _gaps(selected: Sequence[Stimulus], simulations: Iterable[Simulation]) -> Iterator[str]:
    answered = {(s.stimulus.item, s.stimulus.task) for s in simulations if "listener" in s.agents}
    expected = [(s.item, s.task) for s in selected if s.task != CONTROL]
    if missing := [key for key in expected if key not in answered]:
        yield (
            f"no row for the listener in {len(missing)} of {len(expected)} stimuli, "
            f"such as {missing[0][0]} task {missing[0][1]}. They are in no figure"
        )
