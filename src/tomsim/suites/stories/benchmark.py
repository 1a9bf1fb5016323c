"""A story benchmark as a kind of run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from tomsim.beliefs.readers import SYMBOLIC, check_reader, choosing_for
from tomsim.errors import InputError
from tomsim.models.client import Purpose
from tomsim.models.interface import Choice, Model, ModelIdentity, Request, Status
from tomsim.models.providers import gives_likelihoods
from tomsim.options import check_work
from tomsim.prompts import Prompts
from tomsim.report.overview import Overview
from tomsim.report.writing import Report
from tomsim.runs import soundness
from tomsim.runs.planning import rules_of
from tomsim.runs.store import RunStore
from tomsim.seeds import fingerprint
from tomsim.stimuli.items import FIRST_RULES
from tomsim.suites import Arm
from tomsim.suites.benchmark import ARMS, Benchmark, BenchSettings
from tomsim.suites.run_types import JobContext, Plan
from tomsim.suites.stories import StoryLanguage, StoryOptions
from tomsim.suites.stories.answering import Answerer
from tomsim.suites.stories.items import BenchItem, Trial, shown_of
from tomsim.suites.stories.readers import read_bigtom, read_hitom, read_tombench, read_tomi
from tomsim.suites.stories.report import StorySummary, story_overview, story_report
from tomsim.suites.stories.structures import generate_structures

_ABOUT_PLACES = ("tomi", "hitom", "structures")
"""These can be answered from the graphs alone, and entering a room shows all that is in it."""
_OLD_RULES = (
    "the run began with tomsim 0.1, and goes on with its reading of stories, which can be wrong "
    "without saying so. A new folder gets today's reading"
)


@dataclass(frozen=True, kw_only=True)
class StorySettings(BenchSettings):
    rules: int = FIRST_RULES
    """Those by which stories are read. A run that does not say began with 0.1."""


class StoryJob(NamedTuple):
    """One item to answer in one arm."""

    item: BenchItem
    arm: Arm

    @property
    def id(self) -> str:
        return f"{self.item.id}_{self.arm}"


class Stories(Benchmark[StoryOptions, StoryJob, Trial, StorySummary]):
    """Any of the data sets of stories."""

    kind = "benchmark"
    unit = "answer"
    record = Trial
    settings = StorySettings
    cluster = "story"
    columns = (
        *("benchmark", "data", "item", "story", "graphs", "question", "choice", "gold", "correct"),
        *("status", "options", "graph_of", "unread_sentences", "model"),
        *("reader", "language", "votes", "seed", "read_by", "graph_choice", "reading_fault"),
    )

    def plan(self, options: StoryOptions, out: Path | None) -> Plan[StoryOptions, StoryJob]:
        arms, path = self._arms(options), options.path
        items = {i.id: i for i in load_items(self.name, path, options.language, options.seed)}
        sample = options.sample(items).values()
        check_work(len(sample) * len(arms) * options.votes, "answers", "Lower --votes or --limit")
        hashes = {name: item.hash for name, item in items.items()}
        jobs = {job.id: job for job in (StoryJob(item, arm) for item in sample for arm in arms)}
        data = f"{path.resolve().name if path else 'generated'} ({fingerprint(hashes)[:8]})"
        rules = rules_of(out)
        settings: dict[str, object] = {"benchmark": self.name, "data": data, "rules": rules}
        usual = "likelihood" if rules == FIRST_RULES else choosing_for(options.model)
        options = replace(options, choose_by=options.choose_by or usual)
        if options.model == SYMBOLIC:
            options = replace(options, reader="rules")
            settings["model"] = ModelIdentity(name=SYMBOLIC)
        return Plan(
            run_type=self,
            options=options,
            prompts=Prompts(options.prompts),
            jobs=jobs,
            inputs={name: hashes[job.item.id] for name, job in jobs.items()},
            settings=settings,
            warnings=[_OLD_RULES] if rules == FIRST_RULES else [],
            shown={item.id: shown_of(item) for item in sample},
        )

    def work(self, job: StoryJob, context: JobContext[StoryOptions]) -> Trial:
        options = context.options
        client = context.client(options.seed) if self.asks_model(options) else None
        settings = context.settings
        entering_shows = settings.benchmark in _ABOUT_PLACES
        answerer = Answerer(options, client, context.prompts, settings.rules, entering_shows)
        answer = answerer.answer(job.item.problem, job.arm)
        return Trial(id=job.id, item=job.item, arm=job.arm, **answer)

    def rows(self, record: Trial) -> Iterator[Mapping[str, object]]:
        item = record.item
        yield {
            "item": item.id,
            "story": item.cluster,
            "graphs": record.arm,
            "question": item.problem.question,
            "choice": record.choice,
            "gold": item.gold,
            "correct": None if record.choice is None else int(record.choice == item.gold),
            "status": record.status.value,
            "options": len(item.problem.options),
            "graph_of": None if record.chain is None else " > ".join(record.chain) or "true state",
            "unread_sentences": len(record.unread),
            "read_by": record.read_by,
            "graph_choice": record.graph_choice,
            "reading_fault": record.fault,
            **{name.replace(" ", "_"): value for name, value in item.groups.items()},
        }

    def report(self, store: RunStore) -> Report[StorySummary]:
        return story_report(store, self.results(store))

    def overview(self, summary: StorySummary) -> Overview:
        return story_overview(summary)

    def asks_model(self, options: StoryOptions) -> bool:
        return options.model != SYMBOLIC

    def check_model(self, model: Model, options: StoryOptions) -> None:
        # Only a local model's tokenizer can be examined.
        if options.language == "zh" and gives_likelihoods(model.identity.name):
            question = Choice(key="probe", ask="这是什么", options=("故事", "问题"))
            (reply,) = model.answer([Request(context="", questions=(question,), seed=0)])
            if reply.answers["probe"].status is Status.UNREPRESENTABLE:
                raise InputError(
                    f"{model.identity.name} cannot represent Chinese: its tokenizer lacks the "
                    "characters. Use another model, or --language en"
                )

    def check_record(self, record: Trial, input_hash: str, settings: Any) -> None:
        soundness.unchanged("item", record.item.hash, input_hash)
        soundness.named(record.id, StoryJob(record.item, record.arm).id)
        soundness.fits_status("choice", record.choice, record.status)
        # The graphs alone may name a place that is no option.
        if settings.model.name != SYMBOLIC and record.choice is not None:
            soundness.one_of("choice", record.choice, record.item.problem.options)

    def group(self, job: StoryJob) -> str:
        return job.item.cluster

    def depends(self, call: Purpose, earlier: Purpose) -> bool:
        # Each vote is cast alone, and 0.1 read each sentence alone.
        return call.stage != earlier.stage

    def condition(self, job: StoryJob, store: RunStore) -> tuple[str, str]:
        return job.item.cluster, job.arm

    def stored_jobs(self, store: RunStore) -> dict[str, StoryJob]:
        return {trial.id: StoryJob(trial.item, trial.arm) for trial in store.records(Trial)}

    def _arms(self, options: StoryOptions) -> tuple[Arm, ...]:
        check_reader(options.reader, options.model)
        if options.model == SYMBOLIC:
            if self.name not in _ABOUT_PLACES:
                raise InputError(
                    f"--model symbolic only says where things are, and {self.name} asks for more"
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
        return ARMS if options.graphs == "both" else (options.graphs,)


def load_items(name: str, path: Path | None, language: StoryLanguage, seed: int) -> list[BenchItem]:
    """Reads or generates the items of the data set that is named."""
    if language != "en" and name != "tombench":
        raise InputError(f"--language {language}: {name} is in English only")
    if name == "structures":
        if path is not None:
            raise InputError(f"{path}: the structures are generated, and take no path")
        return generate_structures(seed)
    if path is None:
        raise InputError(f"{name} needs the path of its data. docs/suites.md says where to get it")
    if name == "tombench":
        items = read_tombench(path, language)
    else:
        items = {"tomi": read_tomi, "hitom": read_hitom, "bigtom": read_bigtom}[name](path)
    if not items:
        raise InputError(f"{path}: there are no questions in it")
    return items
