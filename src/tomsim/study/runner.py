"""The one runner. It takes the plan of any kind of run through its models, store and report."""

import gc
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import batched
from pathlib import Path
from typing import Any, Self

import pandas as pd

from tomsim.errors import RunStopped
from tomsim.models.cache import CallCache
from tomsim.models.client import Gaps, ModelClient
from tomsim.models.dispatcher import CallDispatcher, run_in_threads
from tomsim.models.interface import NO_SETTINGS, Model, ModelIdentity, Unanswered, generation_of
from tomsim.models.log import CallNote
from tomsim.models.usage import Budget
from tomsim.options import identifying
from tomsim.options.models import ModelOptions
from tomsim.registry import PROVIDERS
from tomsim.report.writing import write_report
from tomsim.runs.database import check_folder
from tomsim.runs.planning import note_versions
from tomsim.runs.records import Called
from tomsim.runs.settings import Settings
from tomsim.runs.store import RunStore
from tomsim.study.batch_calls import BatchCalls
from tomsim.study.characters import character_warnings
from tomsim.study.folders import open_run
from tomsim.study.model_pool import ModelPool, check_keys, key_warnings, prices_of
from tomsim.study.progress import progress_bar, show_warnings
from tomsim.study.rounds import Rounds, in_rounds
from tomsim.suites.run_types import JobContext, Plan, RunType

_RULE_RECORDS_AT_ONCE = 500
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def run_to_folder[O: ModelOptions](
    run_type: RunType[O, Any, Any, Any], options: O, folder: Path
) -> pd.DataFrame:
    """Does the jobs that the folder lacks, writes its files, and gives the rows of results.csv."""
    check_folder(folder)
    plan = prepare(run_type, options, folder)
    check_keys(plan)
    show_warnings(plan.warnings)
    with ModelPool() as pool:
        return in_rounds(folder, partial(carry_out, plan, folder, pool))


def prepare[O: ModelOptions, Job](
    run_type: RunType[O, Job, Any, Any], options: O, out: Path | None = None
) -> Plan[O, Job]:
    """Plans a run, and finds what is wrong with it before any model is loaded."""
    plan = run_type.plan(options, out)
    keys = key_warnings([plan])  # This also finds a name that no provider has.
    prices_of(plan)
    lacking = character_warnings([one.model for one in plan.models.values()], plan.shown)
    return replace(plan, warnings=[*keys, *lacking, *plan.warnings])


def carry_out(
    plan: Plan[Any, Any],
    folder: Path,
    pool: ModelPool,
    rounds: Rounds | None = None,
    name: str = "",
) -> pd.DataFrame:
    """Runs a plan as far as batch replies allow, and writes its files however the work ends."""
    runner = Runner.loaded(plan, pool)
    with open_run(folder, create=True) as store:
        runner.enter(store)
        known = len(store.note("warnings") or [])
        try:
            batches = BatchCalls.of(rounds, name, plan, runner.models.values()) if rounds else None
            with suppress(Unanswered):
                replace(runner, batches=batches).finish(store)
        except BaseException:
            # On a full disk this fails too, and the first failure is the one to report.
            with suppress(RunStopped):
                write_report(folder, plan.run_type.outputs(store))
            raise
        show_warnings((store.note("warnings") or [])[known:])
        return write_report(folder, plan.run_type.outputs(store)).results


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Keeps Python's collector, which stops all jobs, off the libraries and off most jobs.

    One pass over the objects of torch and transformers would leave a server idle for half a second.
    """
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and max(usual[0], _OBJECTS_BETWEEN_COLLECTIONS))
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
        gc.set_threshold(*usual)


@dataclass(frozen=True)
class Runner:
    """A plan with its models."""

    plan: Plan[Any, Any]
    pool: ModelPool
    models: Mapping[str, Model]
    batches: BatchCalls | None = None

    @classmethod
    def loaded(cls, plan: Plan[Any, Any], pool: ModelPool) -> Self:
        models = {role: pool.model(role, plan) for role in plan.models}
        if "model" in models:
            plan.run_type.check_model(models["model"], plan.options)
        if plan.run_type.embeds(plan.options):
            pool.embedder(None)
        return cls(plan, pool, models)

    def enter(self, store: RunStore) -> None:
        """Enters the plan in the store, or raises InputError if that holds another run."""
        self.plan.run_type.enter(self.plan, self._settings(), store)
        packages = dict(self.plan.packages)
        for one in self.plan.models.values():
            packages |= PROVIDERS.package(one.model.partition("/")[0])
        note_versions(store, packages)
        store.add_warnings(self.plan.warnings)
        store.add_prices(prices_of(self.plan))
        for name, content in self.plan.notes.items():
            store.set_note(name, content)

    @_collecting_seldom()
    def finish(self, store: RunStore, with_follow_up: bool = True) -> None:
        """Does the unfinished jobs. What one had asked before is answered from the store."""
        plan, finished, model = self.plan, store.finished(), next(iter(self.models.values()), None)
        jobs = {name: job for name, job in plan.jobs.items() if not finished[name]}
        self.pool.raise_caps(store.models_with_raised_cap())
        if plan.follow_up and jobs:
            store.set_note(plan.follow_up.name, None)  # Its sample is drawn again from all records.
        with closing(self._perform(store, plan.run_type.work, jobs, model)) as records:
            for some in batched(records, 1 if model else _RULE_RECORDS_AT_ONCE):
                store.add_records(some)
        if plan.follow_up and with_follow_up:
            perform = partial(self._perform, store, model=self.models["judge"], is_own=False)
            plan.follow_up.run(store, plan.prompts, perform)

    def _settings(self) -> Settings:
        plan, rule = self.plan, ModelIdentity(name=self.plan.options.model, chooses_by="rule")
        values: dict[str, Any] = {"kind": plan.run_type.kind, "prompts": plan.prompts.hash}
        models = {"model": rule} | {role: one.identity for role, one in self.models.items()}
        own = {role: generation_of(one) for role, one in plan.models.items() if role != "model"}
        values |= {"role_settings": {role: one for role, one in own.items() if one != NO_SETTINGS}}
        given: dict[str, Any] = {**values, **models, **identifying(plan.options), **plan.settings}
        return plan.run_type.stored_settings()(**given)

    def _perform[Job, Result: Called](
        self,
        store: RunStore,
        work: Callable[[Job, JobContext[Any]], Result],
        jobs: Mapping[str, Job],
        model: Model | None,
        is_own: bool = True,
    ) -> Generator[Result]:
        """Yields the results of the plan's own jobs, or of its follow-up's, with their calls.

        Raises Unanswered at the end if some of the jobs wait for batch replies.
        """
        batches, awaited = self.batches, dict[str, list[str]]()
        plan, run_type, options = self.plan, self.plan.run_type, self.plan.options
        at_once, threads = self._concurrency(model, run_type.jobs_per_call if is_own else 1)
        paid = [(use.account, use.paid) for use in store.uses()] if options.budget else []
        paid[:0] = batches.outstanding() if batches and options.budget else []
        budget = options.budget and Budget(options.budget, store.prices(), paid)
        cache = CallCache(plan.prompts) if options.reuse else None
        dispatcher = CallDispatcher(
            store, cache, budget, at_once, batches.collect if batches else None
        )
        settings = store.settings(run_type.stored_settings())
        generations = {role: generation_of(one) for role, one in plan.models.items()}
        unit = f"{run_type.unit}s" if is_own or not plan.follow_up else plan.follow_up.name
        with progress_bar(len(jobs), unit, options.progress and not batches) as advance:

            def do(name: str) -> Result | None:
                calls: list[CallNote] = []
                gaps = Gaps(run_type.depends)
                left = 1.0

                def note(call: CallNote) -> None:
                    nonlocal left
                    calls.append(call)
                    step = min(run_type.effort(call.stage, jobs[name], plan) * is_own, left / 2)
                    left -= step
                    advance(step)

                def client(role: str, seed: int) -> ModelClient:
                    paid_as = "" if role in ("model", "judge") else role
                    plain = ModelClient(self.models[role], dispatcher, seed, note, gaps=gaps)
                    return replace(plain, generation=generations[role], paid_as=paid_as)

                clients = {role: partial(client, role) for role in self.models}
                embedder = partial(self.pool.embedder, name)
                context = JobContext(
                    options, plan.prompts, plan.until, settings, store, clients, embedder
                )
                result = work(jobs[name], context)
                advance(left)
                if gaps.awaited:
                    awaited[name] = gaps.awaited
                    return None
                return result.model_copy(update={"calls": (*result.calls, *calls)})

            done = run_in_threads(do, jobs, threads, dispatcher) if model else (do(n) for n in jobs)
            with closing(done):
                yield from (result for result in done if result is not None)
        if batches and awaited:
            batches.hand_in(jobs, awaited, store)
            raise Unanswered

    def _concurrency(self, model: Model | None, jobs_per_call: int) -> tuple[int, int]:
        """Gives how many calls, and how many jobs, are under way at once."""
        options = self.plan.options
        if model is None:
            return 1, 1
        fewest = self.plan.run_type.local_jobs if model.batched else 1
        calls = options.concurrency or max(model.usual_concurrency, fewest)
        # A budget is better spent on finishing a few jobs than on beginning many.
        return calls, calls if model.batched or options.budget else calls * jobs_per_call
