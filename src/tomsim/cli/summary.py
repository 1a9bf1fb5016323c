"""The table printed at the end of a run."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from tomsim.report.pages import ORDER_NAMES, interval, percent, rating


def print_summary(folder: Path) -> None:
    summary = json.loads((folder / "summary.json").read_text(encoding="utf-8"))
    is_benchmark = summary["settings"]["kind"] == "benchmark"
    (_print_benchmark if is_benchmark else _print_simulations)(summary)
    if summary["finished"] < summary["planned"]:
        print(f"Partial run: {summary['finished']} of {summary['planned']} finished.")
    print(f"Report: {(folder / 'report.html').resolve()}")


def _print_benchmark(summary: Mapping[str, Any]) -> None:
    arms = [arm for arm in ("with", "without") if arm in summary["overall"]]
    column, groups = next(iter(summary["by"].items()), ("", {}))
    table = Table(column.replace("_", " ").capitalize(), box=box.SIMPLE_HEAD, pad_edge=False)
    for arm in arms:
        table.add_column(f"{arm.capitalize()} graphs", justify="right", no_wrap=True)
    for name, scores in [*groups.items(), ("All", summary["overall"])]:
        table.add_row(name, *(_bench_cell(scores.get(arm)) for arm in arms))
    Console(markup=False, highlight=False).print(table)
    for arm in arms:
        score = summary["overall"][arm]
        print(f"{arm.capitalize()} graphs: {score['correct']} of {score['n']} right.")
        if missing := [
            f"{n} {status}" for status, n in score["statuses"].items() if status != "ok"
        ]:
            worst = percent(score["worst_case_accuracy"])
            print(f"  No answer: {', '.join(missing)}. With those counted as wrong: {worst}.")
    print(f"Brackets are 95% intervals. Chance is {percent(summary['chance'])}.")


def _bench_cell(score: Mapping[str, Any] | None) -> str:
    if score is None:
        return "–"
    coverage = (
        f"\n{score['n']} of {score['attempted']} answered"
        if score["n"] < score["attempted"]
        else ""
    )
    return f"{percent(score['accuracy'])} {interval(score['interval'])}{coverage}"


def _print_simulations(summary: Mapping[str, Any]) -> None:
    table = Table("Listener", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in ("Accuracy", "Right", "No choice", "No gold", "Coherence", "Rated"):
        table.add_column(heading, justify="right")
    for task, score in summary["by_task"].items():
        table.add_row(f"Task {task}", *_cells(score))
    table.add_section()
    for order, score in summary["by_belief_order"].items():
        table.add_row(ORDER_NAMES[order], *_cells(score))
    table.add_row("All", *_cells(summary), style="bold")
    Console(markup=False, highlight=False).print(table)
    print(f"Chance is {percent(summary['chance'])}. Coherence runs from 1 to 5.")
    failures = {k: n for k, n in summary["choice_statuses"].items() if k != "ok"}
    if failures:
        print("Agents without a choice:", ", ".join(f"{n} {k}" for k, n in failures.items()))
    if summary["unread_beliefs"]:
        print(f"Belief sentences not understood, and used as written: {summary['unread_beliefs']}")


def _cells(score: Mapping[str, Any]) -> list[str]:
    return [
        percent(score["accuracy"]),
        f"{score['correct']} of {score['n']}",
        str(score["no_choice"]),
        str(score["no_gold"]),
        rating(score["coherence"]),
        str(score["rated"]),
    ]
