"""The report page and the log of each simulation. Pages need no network and no scripts."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from tomsim.evaluation.judge import RATINGS
from tomsim.models.calls import Call, CallNote
from tomsim.runs.records import Settings, Simulation
from tomsim.seeds import fingerprint
from tomsim.stimuli.minds import Reading
from tomsim.stimuli.views import AgentView, BeliefMode

ORDER_NAMES = {"1": "First order", "2": "Second order"}
TASK_NAMES = {
    "1": "only the listener knows",
    "2": "only the speaker knows",
    "3": "both know",
    "4": "the listener knows that the speaker doesn't",
    "5": "each knows that the other knows",
}


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def rating(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}"


def points(difference: float | None) -> str:
    return "–" if difference is None else f"{100 * difference:+.1f}"


def interval(bounds: Sequence[float] | None) -> str:
    return "" if bounds is None else f"[{100 * bounds[0]:.1f}, {100 * bounds[1]:.1f}]"


def render(template: str, **values: object) -> str:
    return _PAGES.get_template(template).render(values)


def log_name(simulation: str) -> str:
    """An id may hold anything, so one that is no safe file name is told apart by a hash."""
    safe = re.sub(r"[^A-Za-z0-9_-]+", "-", simulation).lstrip("-")[:100]
    return f"{safe}.html" if safe == simulation else f"{safe}-{fingerprint(simulation)[:8]}.html"


def report_page(summary: Mapping[str, Any], results: pd.DataFrame) -> str:
    listener = results[results["role"] == "listener"].astype(object)
    items: dict[tuple[str, int], dict[str, Any]] = {}
    for row in listener.where(listener.notna(), None).to_dict("records"):
        items.setdefault((row["item"], row["repeat"]), {})[row["task"]] = row
    return render("report.html", summary=summary, items=items)


def log_page(
    simulation: Simulation, settings: Settings, calls: Sequence[tuple[CallNote, Call | None]]
) -> str:
    return render("log.html", simulation=simulation, settings=settings, calls=calls)


def _told(reading: Reading, view: AgentView, mode: BeliefMode) -> list[str]:
    """What the agent's prompt holds of a written sentence."""
    if mode == "text" or (mode == "none" and reading.source == "shared"):
        return [reading.written]
    shown = (*view.shared_memories, *view.own_beliefs, *view.nested_beliefs)
    return list(dict.fromkeys(e.sentence for _, e in reading.edges if e.sentence in shown))


_PAGES = Environment(
    loader=PackageLoader("tomsim.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_PAGES.filters.update(
    percent=percent, rating=rating, points=points, interval=interval, log_name=log_name, told=_told
)
_PAGES.globals.update(ORDER_NAMES=ORDER_NAMES, TASK_NAMES=TASK_NAMES, RATINGS=RATINGS)
