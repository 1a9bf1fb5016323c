"""Reads finished run folders."""

from pathlib import Path

import pandas as pd

from tomsim.errors import InputError
from tomsim.evaluation.benchmarks import tabulate_trials
from tomsim.evaluation.tables import tabulate
from tomsim.report.outputs import write_bench_outputs, write_outputs
from tomsim.runs.records import Settings, Simulation
from tomsim.runs.store import RunStore
from tomsim.runs.trials import BenchSettings, Trial
from tomsim.study.options import Location


def load_results(folder: Location) -> pd.DataFrame:
    """The rows of a run's results.csv, read from its store."""
    with RunStore(Path(folder).expanduser()) as store:
        if is_benchmark(store):
            return tabulate_trials(store.records(Trial), store.settings(BenchSettings))
        return tabulate(store.records(Simulation), store.settings(Settings)).results


def rebuild_report(folder: Path) -> None:
    with RunStore(folder) as store:
        (write_bench_outputs if is_benchmark(store) else write_outputs)(store)


def open_simulations(folder: Path) -> RunStore:
    store = RunStore(folder)
    if is_benchmark(store):
        store.close()
        raise InputError(f"{folder}: this is a benchmark run, and the command is for simulations")
    return store


def is_benchmark(store: RunStore) -> bool:
    return bool((store.note("settings") or {}).get("kind") == "benchmark")
