"""Reads finished run folders."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pandas as pd

from tomsim.errors import InputError, RunStopped
from tomsim.evaluation.benchmarks import tabulate_trials
from tomsim.evaluation.tables import Tables, tabulate
from tomsim.report.outputs import write_bench_outputs, write_outputs
from tomsim.runs.records import Settings, Simulation
from tomsim.runs.store import RunStore
from tomsim.runs.trials import BenchSettings, Trial
from tomsim.study.options import Location
from tomsim.study.warning import show_warnings


def load_results(folder: Location) -> pd.DataFrame:
    """The rows of a run's results.csv, read from its store."""
    with RunStore(Path(folder).expanduser()) as store:
        if is_benchmark(store):
            return tabulate_trials(store.records(Trial), store.settings(BenchSettings))
        return tabulate(store.records(Simulation), store.settings(Settings)).results


def rebuild_report(folder: Path) -> None:
    with RunStore(folder) as store:
        (write_bench_outputs if is_benchmark(store) else write_outputs)(store)


@contextmanager
def reporting(store: RunStore) -> Iterator[list[Tables]]:
    """Writes the run's files when the work ends, however it ends, and then holds its tables."""
    written: list[Tables] = []
    known = len(store.note("warnings") or [])
    try:
        yield written
    except BaseException:
        # On a full disk this fails too, and the first failure is the one to report.
        with suppress(RunStopped):
            write_outputs(store)
        raise
    show_warnings((store.note("warnings") or [])[known:])
    written.append(write_outputs(store))


def open_simulations(folder: Path) -> RunStore:
    store = RunStore(folder)
    if is_benchmark(store):
        store.close()
        raise InputError(f"{folder}: this is a benchmark run, and the command is for simulations")
    return store


def is_benchmark(store: RunStore) -> bool:
    return bool((store.note("settings") or {}).get("kind") == "benchmark")
