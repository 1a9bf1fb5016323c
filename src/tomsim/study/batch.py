"""Takes the simulations that a store still lacks through their stages."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass

from tomsim.evaluation.judge import judge
from tomsim.models.calls import Caller, CallNote, Switchboard
from tomsim.models.interface import Model
from tomsim.runs.records import Simulation, Stage
from tomsim.runs.store import RunStore
from tomsim.seeds import derive_seed
from tomsim.simulations.simulation import Method, simulate
from tomsim.simulations.threads import run_in_threads
from tomsim.stimuli.items import Stimulus

type Job = tuple[Stimulus, int]

# Rough shares of a simulation's time for each agent, so that progress moves between results.
_EFFORT = {"formative memories": 1, "action": 1, "event": 2, "effects": 6, "judge": 10}
_TOTAL_EFFORT: dict[Stage, int] = {"action": 4, "effects": 20, "judge": 40}


@dataclass(frozen=True)
class Batch:
    model: Model
    judge: Model | None
    method: Method
    seed: int
    until: Stage
    concurrency: int

    def run(self, jobs: Sequence[Job], store: RunStore, advance: Callable[[float], None]) -> None:
        """Earlier stages of a job that was begun before are replayed from the stored calls."""
        switchboard = Switchboard(store)

        def work(job: Job) -> Simulation:
            return self._run_one(*job, switchboard, advance)

        with closing(run_in_threads(work, jobs, self.concurrency, switchboard)) as simulations:
            for simulation in simulations:
                store.add_records([simulation])

    def _run_one(
        self,
        stimulus: Stimulus,
        repeat: int,
        switchboard: Switchboard,
        advance: Callable[[float], None],
    ) -> Simulation:
        calls: list[CallNote] = []

        def share(call: CallNote) -> float:
            return _EFFORT[call.stage] / _TOTAL_EFFORT[self.until]

        def note(call: CallNote) -> None:
            calls.append(call)
            advance(share(call))

        # The task is left out, so that an item's tasks share personas and option order.
        seed = derive_seed(self.seed, stimulus.item, repeat)
        simulation = simulate(
            stimulus, repeat, Caller(self.model, switchboard, seed, note), self.method
        )
        if self.judge is not None:
            simulation = judge(
                simulation, Caller(self.judge, switchboard, seed, note), self.method.prompts
            )
        advance(1 - sum(map(share, calls)))
        return simulation.model_copy(update={"calls": tuple(calls)})
