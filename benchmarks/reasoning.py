"""Runs strategies and belief modes on the held-out items, for the tables in docs/results.md.

The same command resumes. The study's stimuli are left out if ../shared lacks them.
"""

import json
import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import tomsim
from tomsim.evaluation.figures import interval, percent, points
from tomsim.options.models import DEFAULT_MODEL
from tomsim.options.simulations import RunOptions
from tomsim.runs.records import Simulation
from tomsim.runs.store import RunStore
from tomsim.study.model_pool import ModelPool
from tomsim.study.runner import carry_out, prepare
from tomsim.study.simulation_study import SIMULATIONS

STUDY = Path(__file__).parents[2] / "shared/data/study/stimuli"
SETS: dict[str, list[Path]] = {"study": [STUDY]} if STUDY.is_dir() else {}
SETS["battery"] = []
SCENES = [Path("scenes")]
DECISIONS = ("telling", "telling_when_believed", "reading")


def figures(folder: Path, direct: Path) -> list[str]:
    """Accuracy, its paired gain over `direct` with the same beliefs, and belief sensitivity."""
    compared = tomsim.compare(list(dict.fromkeys([direct, folder])))
    run: dict[str, Any] = compared["runs"][-1]
    gain = ""
    for pair in compared["comparisons"]:
        found = pair["contrasts"]["accuracy"]
        gain = f"{points(found['difference'])} {interval(found['interval'])}"
    both = run["belief_sensitivity"]["tasks_3_and_5"]
    missing = f" ({run['attempted'] - run['n']} missing)" if run["attempted"] > run["n"] else ""
    return [percent(run["accuracy"]) + missing, gain, f"{both['count']} of {both['n']}"]


def cost(folders: list[Path]) -> str:
    """Calls and tokens for one listener's choice, as if none were shared or reused."""
    calls = tokens = simulations = 0
    for folder in folders:
        with RunStore(folder) as store:
            for simulation in store.records(Simulation):
                simulations += 1
                for note in simulation.calls:
                    is_own = note.role == "listener" and note.stage in ("reasoning", "action")
                    if is_own and (call := store.find_call(note.key)):
                        calls += 1
                        said = call.reply.exchanges
                        tokens += sum((e.prompt_tokens or 0) + (e.reply_tokens or 0) for e in said)
    return f"{calls / simulations:.1f}; {tokens / simulations:,.0f}"


def by_level(folder: Path) -> Iterator[list[str]]:
    """Gives each level's accuracy, and the balanced accuracy of each decision behind a choice."""
    scenes = json.loads((folder / "summary.json").read_text())["scenes"]
    for level, found in (scenes["by_level"] | {"all": scenes}).items():
        shares = [(found[name]["balanced"], found[name]["interval"]) for name in DECISIONS]
        shares.append((found["accuracy"], found["interval"]))
        yield [level, *(f"{percent(share)} {interval(bounds)}" for share, bounds in shares)]


def rows(given: Namespace, pool: ModelPool) -> Iterator[list[str]]:
    short = given.model.rpartition("/")[2]
    fixed = {"items": given.items, "until": "action", "listener_only": True, "progress": False}
    fixed |= {"model": given.model, "personas": given.personas}

    def run(name: str, stimuli: list[Path], strategy: str, beliefs: str) -> Path:
        options = fixed | {"stimuli": stimuli, "reasoning": strategy, "beliefs": beliefs}
        folder: Path = given.out / short / name / f"{strategy}-{beliefs}"
        carry_out(prepare(SIMULATIONS, RunOptions.checked(options)), folder, pool)
        return folder

    if given.scenes:
        for strategy, beliefs in product(given.reasoning, given.beliefs):
            for figures_of_level in by_level(run("scenes", SCENES, strategy, beliefs)):
                yield [short, f"`{strategy}`", beliefs, *figures_of_level]
        return
    for strategy, beliefs in product(["direct", *given.reasoning], given.beliefs):
        folders = [run(name, stimuli, strategy, beliefs) for name, stimuli in SETS.items()]
        found = [f for one in folders for f in figures(one, one.with_name(f"direct-{beliefs}"))]
        yield [short, f"`{strategy}`", beliefs, *found, cost(folders)]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--reasoning", nargs="+", default=["grounded", "cot", "perspective"])
    parser.add_argument("--beliefs", nargs="+", default=["graph", "first-order"])
    parser.add_argument("--no-personas", dest="personas", action="store_false")
    parser.add_argument("--scenes", action="store_true", help="run the bundled scenes instead")
    parser.add_argument("--items", default="*-[5-8]", help="'*-[1-4]' is the tuning half")
    logging.getLogger("tomsim").setLevel(logging.ERROR)
    with ModelPool() as pool:
        for row in rows(parser.parse_args(), pool):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
