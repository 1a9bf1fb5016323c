"""Runs a story benchmark, from its files to a run folder."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from typing import Literal

from tomsim.beliefs.readers import SYMBOLIC, ReaderChoice, check_reader
from tomsim.errors import InputError
from tomsim.models.cache import CallCache
from tomsim.models.calls import Caller, CallNote, Switchboard
from tomsim.models.interface import Choice, Model, ModelIdentity, Request, Status
from tomsim.models.loading import ModelOptions, load_model
from tomsim.prompts import Prompts
from tomsim.report.outputs import write_bench_outputs
from tomsim.runs.database import check_folder
from tomsim.runs.planning import plan_records
from tomsim.runs.store import RunStore
from tomsim.runs.trials import Arm, BenchItem, BenchSettings, Language, Trial, trial_id
from tomsim.seeds import derive_seed, fingerprint
from tomsim.simulations.threads import run_in_threads
from tomsim.study.progress import progress_bar
from tomsim.suites.answering import attempt
from tomsim.suites.catalogue import ABOUT_PLACES, Benchmark, load_items

type Job = tuple[BenchItem, Arm]


@dataclass(frozen=True)
class BenchOptions:
    model: str
    graphs: Literal["both", "with", "without"] = "both"
    reader: ReaderChoice = "auto"
    filter: bool = True
    language: Language = "en"
    votes: int = 1
    limit: int | None = None
    seed: int = 0
    concurrency: int | None = None
    prompts: Path | None = None
    reuse: bool = True
    loading: ModelOptions = ModelOptions()  # noqa: RUF009


def run_benchmark(name: Benchmark, path: Path | None, out: Path, options: BenchOptions) -> None:
    check_folder(out)
    arms = _arms(name, options)
    every_item = load_items(name, path, options.language, options.seed)
    hashes = {item.id: item.hash for item in every_item}
    items = _sample(every_item, options)
    prompts = Prompts(options.prompts)
    model = (
        None if options.model == SYMBOLIC else load_model(options.model, options.loading, prompts)
    )
    if model is not None and options.language == "zh":
        _check_chinese(model)
    settings = BenchSettings(
        benchmark=name,
        data=f"{path.resolve().name if path else 'generated'} ({fingerprint(hashes)[:8]})",
        model=model.identity if model else ModelIdentity(name=SYMBOLIC),
        reader=options.reader if model else "rules",
        filter=options.filter,
        language=options.language,
        votes=options.votes,
        seed=options.seed,
        prompts=prompts.hash,
    )
    cache = CallCache(prompts) if options.reuse else None
    jobs = {trial_id(item, arm): (item, arm) for item in items for arm in arms}
    with RunStore(out, create=True) as store:
        planned = {key: hashes[item.id] for key, (item, _) in jobs.items()}
        plan_records(store, settings, planned, "action", prompts.sources)
        finished = store.finished()
        unfinished = [job for key, job in jobs.items() if not finished[key]]
        try:
            with progress_bar(len(unfinished), "answers", shown=True) as advance:
                answerer = _Answerer(model, settings, Switchboard(store, cache), prompts, advance)
                with closing(answerer.trials(unfinished, options.concurrency)) as trials:
                    for some in batched(trials, 1 if model else 500):
                        store.add_records(some)
        finally:
            write_bench_outputs(store)


@dataclass(frozen=True)
class _Answerer:
    model: Model | None
    settings: BenchSettings
    switchboard: Switchboard
    prompts: Prompts
    advance: Callable[[float], None]

    def trials(self, jobs: Sequence[Job], concurrency: int | None) -> Generator[Trial]:
        if self.model is None:
            yield from map(self._trial, jobs)
        else:
            at_once = concurrency or (64 if self.model.batched else 8)
            yield from run_in_threads(self._trial, jobs, at_once, self.switchboard)

    def _trial(self, job: Job) -> Trial:
        item, arm = job
        calls: list[CallNote] = []
        left = 1.0

        def note(call: CallNote) -> None:
            # The number of calls is not known beforehand, so each counts for a tenth of the rest.
            nonlocal left
            calls.append(call)
            self.advance(left / 10)
            left *= 0.9

        caller = (
            Caller(self.model, self.switchboard, self.settings.seed, note) if self.model else None
        )
        answer = attempt(item.problem, arm, self.settings, caller, self.prompts)
        self.advance(left)
        return Trial(id=trial_id(item, arm), item=item, arm=arm, calls=tuple(calls), **vars(answer))


def _arms(name: Benchmark, options: BenchOptions) -> tuple[Arm, ...]:
    check_reader(options.reader, options.model)
    if options.model == SYMBOLIC:
        if name not in ABOUT_PLACES:
            raise InputError(
                f"--model symbolic only says where things are, and {name} asks for more"
            )
        if options.graphs == "without":
            raise InputError(
                "--model symbolic answers from the graphs, so it cannot do without them"
            )
        return ("with",)
    if options.language != "en":
        if options.graphs == "with":
            raise InputError("--graphs with: belief graphs are read from English only")
        return ("without",)
    return ("with", "without") if options.graphs == "both" else (options.graphs,)


def _sample(items: Sequence[BenchItem], options: BenchOptions) -> list[BenchItem]:
    """A seeded sample in the file's order. A larger one holds every smaller one."""
    if options.limit is None:
        return list(items)
    drawn = sorted(items, key=lambda item: derive_seed(options.seed, item.id))[: options.limit]
    chosen = {item.id for item in drawn}
    return [item for item in items if item.id in chosen]


def _check_chinese(model: Model) -> None:
    """Only a local model's tokenizer can be examined."""
    question = Choice(key="probe", ask="这是什么", options=("故事", "问题"))
    if model.batched:
        (reply,) = model.answer([Request(context="", questions=(question,), seed=0)])
        if reply.answers["probe"].status is Status.UNREPRESENTABLE:
            raise InputError(
                f"{model.identity.name} cannot represent Chinese: its tokenizer lacks the "
                "characters. Use another model, or --language en"
            )
