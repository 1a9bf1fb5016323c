"""Writes the files of a run folder from its store."""

from typing import Any

from tomsim.evaluation.benchmarks import summarise_trials, tabulate_trials
from tomsim.evaluation.scores import summarise
from tomsim.evaluation.tables import Tables, tabulate
from tomsim.report.files import write_csv, write_json, write_text
from tomsim.report.pages import log_name, log_page, render, report_page
from tomsim.runs.records import Settings, Simulation
from tomsim.runs.store import RunStore
from tomsim.runs.trials import BenchSettings, Trial

_MOST_MISSES = 300


def write_outputs(store: RunStore) -> Tables:
    settings = store.settings(Settings)
    tables = tabulate(store.records(Simulation), settings)
    summary = summarise(tables) | _about(store)
    write_csv(store.folder / "results.csv", tables.results)
    write_csv(store.folder / "effects.csv", tables.effects)
    write_json(store.folder / "summary.json", summary)
    write_text(store.folder / "report.html", report_page(summary, tables.results))
    for simulation in store.records(Simulation):
        calls = [(note, store.find_call(note.key)) for note in simulation.calls]
        page = log_page(simulation, settings, calls)
        write_text(store.folder / "logs" / log_name(simulation.id), page)
    return tables


def write_bench_outputs(store: RunStore) -> None:
    trials = list(store.records(Trial))
    rows = tabulate_trials(trials, store.settings(BenchSettings))
    summary = summarise_trials(rows) | _about(store)
    misses = {
        arm: [t for t in trials if t.arm == arm and t.choice != t.item.gold]
        for arm in ("with", "without")
        if arm in summary["overall"]
    }
    write_csv(store.folder / "results.csv", rows)
    write_json(store.folder / "summary.json", summary)
    write_text(store.folder / "report.html", render("bench.html", summary=summary))
    page = render("misses.html", summary=summary, misses=misses, most=_MOST_MISSES)
    write_text(store.folder / "misses.html", page)


def _about(store: RunStore) -> dict[str, Any]:
    finished = store.finished()
    return {
        "planned": len(finished),
        "finished": sum(finished.values()),
        "settings": store.note("settings"),
        "tomsim": store.note("tomsim"),
        "warnings": store.note("warnings") or [],
    }
