"""Runs every model of a study file in every condition, and compares the runs."""

import re
import sys
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

import pandas as pd

from tomsim.errors import InputError
from tomsim.evaluation.comparisons import Comparison
from tomsim.files.texts import read_text
from tomsim.files.writing import write_text
from tomsim.options import PathArgument, as_folder, cached, check_work
from tomsim.report.methods.simulations import with_comparison_methods
from tomsim.report.study_report import study_report
from tomsim.report.writing import Report, write_report
from tomsim.runs.database import STORE_NAME
from tomsim.runs.planning import rules_of
from tomsim.runs.store import RunStore
from tomsim.stimuli.items import FIRST_RULES
from tomsim.stimuli.loading import load_stimuli
from tomsim.study.comparing import compare_study
from tomsim.study.model_pool import ModelPool, check_keys, key_warnings
from tomsim.study.progress import show_warnings
from tomsim.study.rounds import Rounds, in_rounds
from tomsim.study.run_options import as_run, size
from tomsim.study.runner import carry_out, prepare
from tomsim.study.simulation_study import SIMULATIONS, SimulationPlan
from tomsim.study.study_files import COPY, StudyRun, read_study, runs_in

_SECRETS_IN_ADDRESS = re.compile(r"""(https?://)(?:[^\s/"']*@)?([^\s?"']*)(?:\?[^\s"']*)?""")


def run_study(file: PathArgument, *, out: PathArgument) -> pd.DataFrame:
    """Runs every model of a study file in every condition, as `tomsim study` does.

    Returns the rows of all the runs, with the columns `run` and `condition`. The same call
    resumes a study that stopped, and `tomsim.compare(out)` gives its paired tests.

    Args:
        file: A TOML or YAML file of models and conditions.
        out: The study's folder.
    """
    return run_grid(as_folder(file, "file"), as_folder(out, "out")).results


def plan_study(path: Path, out: Path | None) -> list[tuple[StudyRun, SimulationPlan]]:
    """Plans every run, so that all input is checked before the first one begins."""
    runs = read_study(path)
    _check_size(runs, path)
    folders = _ruling_folders(runs, out) if out else {}
    plans = [(run, prepare(SIMULATIONS, run.options, folders.get(run.name))) for run in runs]
    keys = key_warnings(plan for _, plan in plans)
    show_warnings([*dict.fromkeys([*keys, *(note for _, plan in plans for note in plan.warnings)])])
    return plans


def _ruling_folders(runs: Sequence[StudyRun], out: Path) -> dict[str, Path]:
    """Gives for each run the folder by whose rules it is planned, which is its own once begun.

    In a study that 0.1 began, the other runs take that version's rules too. Otherwise their
    prompts would differ from those of the first runs in more than the condition.
    """
    folders = {run.name: out / run.name for run in runs}
    stored = (out / run.name for run in runs_in(out))
    old = next((folder for folder in stored if rules_of(folder) == FIRST_RULES), None)
    return {name: old if old and not _has_begun(own) else own for name, own in folders.items()}


def _has_begun(folder: Path) -> bool:
    if not (folder / STORE_NAME).exists():
        return False
    with RunStore(folder) as store:
        return store.has_begun()


def run_grid(path: Path, out: Path) -> Report[Comparison]:
    """Does what the study's folder lacks, and writes its report."""
    _check_folder(out)
    plans = plan_study(path, out)
    for _, plan in plans:
        check_keys(plan)
    text = _SECRETS_IN_ADDRESS.sub(r"\1\2", read_text(path))
    if not (out / COPY).exists():
        write_text(out / COPY, text)
    results = in_rounds(out, partial(_run_each, plans, out))
    # Only now, since a changed file may have been refused.
    write_text(out / COPY, text)
    comparison, breakdowns = compare_study(out, [run for run, _ in plans])
    report = study_report(pd.concat(results, ignore_index=True), comparison, breakdowns)
    folders = {run.name: out / run.name for run, _ in plans}
    return write_report(out, with_comparison_methods(report, folders))


def _run_each(
    plans: Sequence[tuple[StudyRun, SimulationPlan]], out: Path, rounds: Rounds
) -> list[pd.DataFrame]:
    results: list[pd.DataFrame] = []
    for _, of_one_model in groupby(plans, key=lambda planned: planned[0].model):
        with ModelPool() as pool:  # A new one, so that the last model's memory is freed.
            for run, plan in of_one_model:
                if plan.options.progress:
                    print(f"Run {len(results) + 1} of {len(plans)}: {run.name}", file=sys.stderr)
                rows = carry_out(plan, out / run.name, pool, rounds, run.name)
                results.append(rows.assign(run=run.name, condition=run.condition))
    return results


def _check_size(runs: Sequence[StudyRun], path: Path) -> None:
    """Counts without making the plans, which for too large a study would fill the memory."""
    load, count = cached(partial(load_stimuli, runs[0].options.stimuli)), 0
    for options in (as_run(run.options) for run in runs):
        selected = load(options.errata).select(options.tasks, options.limit, options.items)
        count += size(options, selected)
    remedy = f"Split {path}, or give it fewer repeats, variants or turns"
    check_work(count, "simulations, counting each turn", remedy)


def _check_folder(out: Path) -> None:
    if out.is_file():
        raise InputError(f"{out}: this is a file, and --out needs a folder")
    holds_others = out.is_dir() and any(not p.name.startswith(".") for p in out.iterdir())
    if holds_others and not (out / COPY).exists():
        raise InputError(f"{out}: the folder is not empty and is not a study. Give another --out")
