"""Runs a study, from stimulus files to a run folder."""

import logging
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Annotated

import pandas as pd
from pydantic import BeforeValidator, Field, PositiveInt, ValidationError

from tomsim.errors import InputError
from tomsim.evaluation.benchmarks import tabulate_trials
from tomsim.evaluation.tables import tabulate
from tomsim.models import DEFAULT_MODEL
from tomsim.models.embedding import load_embedder
from tomsim.models.interface import Frozen
from tomsim.models.loading import ChooseBy, ModelOptions, Precision, load_model
from tomsim.prompts import Prompts
from tomsim.report.outputs import write_bench_outputs, write_outputs
from tomsim.runs.records import Reasoning, Settings, Simulation, Stage, simulation_id
from tomsim.runs.store import RunStore, check_folder
from tomsim.runs.trials import BenchSettings, Trial
from tomsim.stimuli.loading import load_stimuli
from tomsim.stimuli.views import BeliefMode
from tomsim.study.progress import progress_bar

type Location = str | PathLike[str]

_LOG = logging.getLogger("tomsim")
_SHOWN_WARNINGS = 8


class _Choices(Frozen):
    """The arguments that a type or a range can check."""

    tasks: Annotated[list[Annotated[str, BeforeValidator(str)]], Field(min_length=1)] | None
    limit: PositiveInt | None
    repeats: PositiveInt
    seed: int
    beliefs: BeliefMode
    reasoning: Reasoning
    until: Stage
    concurrency: PositiveInt | None
    precision: Precision
    choose_by: ChooseBy


def run(
    stimuli: Location | Sequence[Location] = (),
    *,
    out: Location,
    model: str = DEFAULT_MODEL,
    judge: str | None = None,
    base_url: str | None = None,
    tasks: Sequence[int | str] | None = None,
    limit: int | None = None,
    repeats: int = 1,
    seed: int = 0,
    beliefs: BeliefMode = "graph",
    reasoning: Reasoning = "direct",
    until: Stage = "judge",
    concurrency: int | None = None,
    device: str = "auto",
    precision: Precision = "auto",
    choose_by: ChooseBy = "likelihood",
    prompts: Location | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Runs the stimuli, writes the run folder `out`, and returns the rows of its results.csv.

    The arguments are those of `tomsim run`. Simulations that `out` already holds are kept.
    Raises InputError for bad input, and RunStopped if the run can be resumed by the same call.
    """
    chosen = _checked(locals())
    folder = Path(out).expanduser()
    check_folder(folder)
    paths = [stimuli] if isinstance(stimuli, str | PathLike) else stimuli
    loaded = load_stimuli([Path(path).expanduser() for path in paths])
    selected = loaded.select(chosen.tasks, chosen.limit)
    jobs = [(stimulus, repeat) for repeat in range(1, chosen.repeats + 1) for stimulus in selected]
    warnings = loaded.warnings_about(selected)
    _show(warnings)
    templates = Prompts(None if prompts is None else Path(prompts).expanduser())

    options = ModelOptions(base_url, device, chosen.precision, chosen.choose_by)
    names = [model, judge or model] if chosen.until == "judge" else [model]
    models = {name: load_model(name, options, templates) for name in dict.fromkeys(names)}
    rater = models[judge or model] if chosen.until == "judge" else None
    settings = Settings(
        model=models[model].identity,
        judge=rater.identity if rater else None,
        seed=chosen.seed,
        beliefs=chosen.beliefs,
        reasoning=chosen.reasoning,
        prompts=templates.hash,
    )

    # Concordia is slow to import, so bad input is reported first.
    from tomsim.simulations.simulation import Method
    from tomsim.study.batch import Batch

    method = Method(chosen.beliefs, chosen.until != "action", load_embedder(), templates)
    at_once = chosen.concurrency or (20 if models[model].batched else 8)
    batch = Batch(models[model], rater, method, chosen.seed, chosen.until, at_once)
    with RunStore(folder, create=True) as store:
        store.plan(
            settings,
            {simulation_id(*job): job[0].hash for job in jobs},
            chosen.until,
            templates.sources,
        )
        store.add_warnings(warnings)
        finished = store.finished()
        unfinished = [job for job in jobs if not finished[simulation_id(*job)]]
        try:
            with progress_bar(
                len(unfinished), "simulations", progress and bool(unfinished)
            ) as advance:
                batch.run(unfinished, store, advance)
        finally:
            notices = [notice for used in models.values() for notice in used.notices()]
            _show(notices)
            store.add_warnings(notices)
            tables = write_outputs(store)
    return tables.results


def load_results(folder: Location) -> pd.DataFrame:
    """The rows of a run's results.csv, read from its store."""
    with RunStore(Path(folder).expanduser()) as store:
        if _is_benchmark(store):
            return tabulate_trials(store.records(Trial), store.settings(BenchSettings))
        return tabulate(store.records(Simulation), store.settings(Settings)).results


def rebuild_report(folder: Path) -> None:
    with RunStore(folder) as store:
        (write_bench_outputs if _is_benchmark(store) else write_outputs)(store)


def _is_benchmark(store: RunStore) -> bool:
    return bool((store.note("settings") or {}).get("kind") == "benchmark")


def _checked(arguments: dict[str, object]) -> _Choices:
    try:
        return _Choices.model_validate({name: arguments[name] for name in _Choices.model_fields})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{first['loc'][0]} is {first['input']!r}: {first['msg']}") from None


def _show(warnings: Sequence[str]) -> None:
    # Accepted typos go last, since the others change what is scored or shown.
    ordered = sorted(warnings, key=lambda warning: "is taken as a typo" in warning)
    for warning in ordered[:_SHOWN_WARNINGS]:
        _LOG.warning("%s", warning)
    if len(ordered) > _SHOWN_WARNINGS:
        _LOG.warning("%d more warnings are listed in the report", len(ordered) - _SHOWN_WARNINGS)
