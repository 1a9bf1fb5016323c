"""The log of each simulation, and the page of each item."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

import pandas as pd

from tomsim.evaluation.scores import MATCHED_SET
from tomsim.report.pages import page_name
from tomsim.report.writing import Page
from tomsim.runs.records import Foil, Simulation
from tomsim.runs.settings import SimulationSettings
from tomsim.runs.store import RunStore
from tomsim.stimuli.items import FIRST_RULES, Role, Stimulus
from tomsim.stimuli.tasks import task_order


def logs(store: RunStore, settings: SimulationSettings, results: pd.DataFrame) -> Iterator[Page]:
    """Gives a log of each simulation, and a page that sets each item's tasks side by side."""
    foils: dict[str, list[Foil]] = defaultdict(list)
    for foil in store.foils() or ():
        foils[foil.simulation].append(foil)
    rows = results.drop_duplicates("simulation")
    items: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for item, matched, name in zip(rows["item"], set_names(rows), rows["simulation"], strict=True):
        items[item][matched].append(name)
    doubts = gold_doubts(store, settings)
    for item, beside in neighbours(list(items)).items():
        for matched, names in items[item].items():
            tasks = sorted(map(store.simulation, names), key=lambda s: task_order(s.stimulus.task))
            shared = {"tasks": tasks, "matched": matched, "settings": settings}
            shared["gold_doubts"] = {one.id: doubts(one.stimulus) for one in tasks}
            links = {
                side: (other, _counterpart(matched.removeprefix(item), other, items[other]))
                for side, other in beside.items()
            }
            yield Page(f"items/{page_name(matched)}", "item.html", {"beside": links, **shared})
            for simulation in tasks:
                yield _log(store, simulation, foils.get(simulation.id, []), shared)


def _log(
    store: RunStore, simulation: Simulation, foils: Sequence[Foil], shared: Mapping[str, object]
) -> Page:
    notes = [(note.stage, note) for note in simulation.calls]
    notes += [("foil", note) for foil in foils for note in foil.calls]
    calls = [(stage, note.role, store.find_call(note.key)) for stage, note in notes]
    values = {"simulation": simulation, "calls": calls, "foils": foils, **shared}
    return Page(f"logs/{page_name(simulation.id)}", "log.html", values)


def neighbours(items: Sequence[str]) -> dict[str, dict[str, str]]:
    """Gives each item the one before it, as "prev", and the one after it, as "next"."""
    steps = {"prev": -1, "next": 1}
    return {
        item: {side: items[n + step] for side, step in steps.items() if 0 <= n + step < len(items)}
        for n, item in enumerate(items)
    }


def _counterpart(ending: str, item: str, sets: Mapping[str, object]) -> str:
    """Finds the item's set with the same repeat, variant, rotation and person, or its first."""
    return item + ending if item + ending in sets else next(iter(sets))


def gold_doubts(
    store: RunStore, settings: SimulationSettings
) -> Callable[[Stimulus], dict[Role, str]]:
    """Gives the function that says how a gold that was written as no option is taken."""
    if settings.rules == FIRST_RULES:
        from tomsim.legacy.golds import WarnedGolds

        return WarnedGolds(store.note("warnings") or ()).doubts
    return lambda stimulus: stimulus.gold_doubts


def set_names(rows: pd.DataFrame) -> list[str]:
    """Gives for each row the name of the matched set that it belongs to."""
    keys = rows[[*MATCHED_SET, "participant"]].astype(object).fillna("").itertuples(index=False)
    names = []
    for item, variant, repeat, rotation, by in keys:
        parts = {"variant": variant, "rotation": rotation, "by-": by}
        names.append(f"{item}_repeat{repeat}" + "".join(f"_{k}{v}" for k, v in parts.items() if v))
    return names
