"""The cost of a simulation apart from its model, beside that of Concordia's stock prefabs."""

import gc
import io
import re
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from concordia.environment.engines.sequential import Sequential
from concordia.language_model.no_language_model import NoLanguageModel
from concordia.prefabs.entity.basic import Entity
from concordia.prefabs.game_master.generic import GameMaster
from concordia.prefabs.simulation.generic import Simulation
from concordia.typing.prefab import Config, InstanceConfig, Role

from benchmarks.speed.instant import InstantModel, Loaded, embed, plan, warm_up
from benchmarks.speed.rows import Row
from tomsim.runs.store import RunStore
from tomsim.stimuli import minds
from tomsim.study.runner import Runner

_ROUNDS, _STOCK_SIMULATIONS = 3, 15


class _Concordian(NoLanguageModel):
    calls = 0

    def sample_text(self, prompt: str, **_: Any) -> str:
        self.calls += 1
        if "action spec" in prompt[-1500:]:
            return '{"call_to_action": "What now?", "output_type": "free", "options": []}'
        return "Something happens."

    def sample_choice(self, prompt: str, responses: Any, **_: Any) -> Any:
        self.calls += 1
        last = prompt.rstrip().rsplit("Question:", 1)[-1]
        refusal = re.search(r"\((\w)\) No\b", last)  # The game is not over, and nobody is forced.
        position = list(responses).index(refusal[1]) if refusal else 0
        return position, responses[position], {}


def measure(scratch: Path) -> Iterator[Row]:
    warm_up(scratch)
    model = _Concordian()
    _stock(model, 1)
    calls, ours, theirs = model.calls, [], []
    for seed in range(_ROUNDS):
        ours.append(_milliseconds_each(partial(_ours, scratch / str(seed), seed)))
        theirs.append(_milliseconds_each(partial(_stock, model, _STOCK_SIMULATIONS)))
    times = median(theirs) / median(ours)
    yield Row(
        "CPU for a simulation with an instant model, store and cache included",
        f"{median(ours):.1f} ms, and {median(theirs):.0f} ms for the stock prefabs ({calls} calls)",
        f"1/{times:.1f} of theirs",
        "1/20",
        times >= 20,
    )


def _milliseconds_each(work: Callable[[], int]) -> float:
    gc.collect()  # Neither side pays for the other's garbage.
    start = time.process_time()
    simulations = work()
    return (time.process_time() - start) * 1000 / simulations


def _ours(folder: Path, seed: int) -> int:
    """Every stage and the foils, from reading the stimuli to closing the store."""
    minds._first_read.cache_clear()  # No round gains from the reading in an earlier one.
    planned = plan(seed=seed, repeats=2)
    runner = Runner.loaded(planned, Loaded(InstantModel()))
    with RunStore(folder, create=True) as store:
        runner.enter(store)
        runner.finish(store)
    return len(planned.jobs)


def _stock(model: _Concordian, simulations: int) -> int:
    """Two agents act once."""
    config = Config(
        prefabs={"agent": Entity(), "rules": GameMaster()},
        instances=[
            InstanceConfig("agent", Role.ENTITY, {"name": "Ada", "goal": "Get a paper copy."}),
            InstanceConfig("agent", Role.ENTITY, {"name": "Ben", "goal": "Help Ada."}),
            InstanceConfig("rules", Role.GAME_MASTER, {"name": "rules", "acting_order": "fixed"}),
        ],
        default_premise='Ada asks: "Can you print this?"',
    )
    with redirect_stdout(io.StringIO()):
        for _ in range(simulations):
            built: Any = Simulation(config, model, embed)
            Sequential().run_loop(built.game_masters, built.entities, config.default_premise, 2)
    return simulations
