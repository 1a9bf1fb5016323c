"""The simulation study as a kind of run."""

from pathlib import Path
from typing import Any

import pandas as pd

from tomsim.errors import InputError
from tomsim.evaluation.baselines import AS_MODELS
from tomsim.evaluation.foils import SAMPLE, draw_foils, judge_foil
from tomsim.evaluation.judge import Judge
from tomsim.evaluation.summary import SimulationSummary
from tomsim.evaluation.tables import tabulate
from tomsim.models.client import Purpose
from tomsim.options import check_work, identifying
from tomsim.options.models import ModelOptions, PromptSet
from tomsim.options.roles import RoleModel, role_model
from tomsim.options.simulations import RunOptions, Stage
from tomsim.prompts import Prompts
from tomsim.registry import STRATEGIES
from tomsim.report.methods.simulations import with_run_methods
from tomsim.report.overview import Overview, simulation_overview
from tomsim.report.simulation_report import simulation_report
from tomsim.report.writing import Report
from tomsim.runs.continuity import relabelled
from tomsim.runs.planning import OLD_RULES, rules_of
from tomsim.runs.records import STAGES, Foil, Simulation, SimulationJob
from tomsim.runs.settings import Settings, SimulationSettings
from tomsim.runs.soundness import check_simulation
from tomsim.runs.store import RunStore
from tomsim.simulations.controls import ask_plainly, choose_by_rule
from tomsim.simulations.method import Method, item_seed
from tomsim.stimuli.items import RULES
from tomsim.stimuli.languages import SUFFIX
from tomsim.stimuli.loading import load_stimuli
from tomsim.stimuli.variants import variants_of
from tomsim.study.characters import shown_of
from tomsim.study.memory_source import with_memory_source
from tomsim.study.own_code import added_code
from tomsim.study.protocols import as_offered, with_protocol
from tomsim.study.run_options import (
    as_run,
    check_history,
    check_options,
    has_agents,
    size,
    unused_options,
)
from tomsim.suites.prompt_sets import choose_prompt_sets
from tomsim.suites.run_types import FollowUp, JobContext, Perform, Plan, RunType

type SimulationPlan = Plan[RunOptions, SimulationJob]

# Rough shares of a simulation's time for each agent, so that progress moves between results.
_EFFORT = {"formative memories": 1, "action": 1, "event": 2, "effects": 6, "judge": 10}
_ROLES = ("speaker", "game_master")
_TOTAL_EFFORT: dict[Stage, int] = {"action": 4, "effects": 20, "judge": 40}
# These are asked only once the choice, move or event that they follow is there.
_ASKED_WHEN_READY = ("formative memories", "event", "prediction", "foils")
# These wait for one stage of the same action, which may be answered in part.
_FOLLOWS = {"effects": "event", "judge": "effects"}
_LEARNING = ("prediction", "revision", "surprise", "learning")


def judge_of(simulation: Simulation, context: JobContext[Any]) -> Judge:
    """Gives the run's judge, with the seed of a simulation."""
    seed = item_seed(context.settings.seed, simulation.stimulus.item, simulation.repeat)
    return Judge(context.judge(seed), context.prompts, context.settings.prompt_set("judge"))


def _check_judge(store: RunStore, prompts: Prompts, perform: Perform) -> None:
    """Has the judge rate foils. They follow from the records, so none is paid for twice."""
    settings = store.settings(SimulationSettings)

    def rated(foil: Foil, context: JobContext[Any]) -> Foil:
        simulation = store.simulation(foil.simulation)
        return judge_foil(foil, simulation, judge_of(simulation, context))

    if "judge" in settings.prompt_sets:
        drawn = draw_foils(store.records(Simulation), settings.seed, prompts)
    else:
        from tomsim.legacy.foils import draw_first_foils

        drawn = draw_first_foils(store.records(Simulation), settings.seed)
    foils = perform(rated, {str(number): foil for number, foil in enumerate(drawn)})
    store.set_foils(sorted(foils, key=lambda f: (f.simulation, f.role, f.kind, f.action)))


class OfSimulations[O: ModelOptions, Job](RunType[O, Job, Simulation, SimulationSummary]):
    """What the study and its later judging share: the record, the foils and the report."""

    kind = "simulations"
    unit = "simulation"
    record = Simulation
    settings = SimulationSettings
    follow_up = FollowUp("foils", SAMPLE, _check_judge)

    def results(self, store: RunStore) -> pd.DataFrame:
        return tabulate(store.records(Simulation), store.settings(SimulationSettings)).results

    def report(self, store: RunStore) -> Report[SimulationSummary]:
        return simulation_report(store)

    def with_methods(
        self, report: Report[SimulationSummary], store: RunStore
    ) -> Report[SimulationSummary]:
        return with_run_methods(report, store)

    def overview(self, summary: SimulationSummary) -> Overview:
        return simulation_overview(summary)

    def record_columns(self, record: Simulation) -> dict[str, object]:
        stimulus = record.stimulus
        return {
            "simulation": record.id,
            **{name: getattr(stimulus, name) for name in ("item", "phenomenon", "task", "variant")},
            **{name: getattr(record, name) for name in ("repeat", "rotation", "participant")},
        }

    def check_record(self, record: Simulation, input_hash: str, settings: Any) -> None:
        check_simulation(record, input_hash, settings.turns)

    def depends(self, call: Purpose, earlier: Purpose) -> bool:
        if call.stage in _FOLLOWS:
            return earlier == (_FOLLOWS[call.stage], call.role)
        if call.stage in _ASKED_WHEN_READY or earlier.stage == "probe":
            return False
        if call.stage in ("reasoning", "action", "probe"):
            return earlier == ("formative memories", call.role)
        return call.stage not in _LEARNING or earlier.stage in _LEARNING

    def condition(self, job: Any, store: RunStore) -> tuple[str, str]:
        if not isinstance(job, SimulationJob):
            job = store.simulation(job.simulation if isinstance(job, Foil) else job)
        return job.stimulus.item, str(job.stimulus.task)


class SimulationStudy(OfSimulations[RunOptions, SimulationJob]):
    """Each job takes a stimulus through its stages, up to `--until`."""

    options = RunOptions
    # An item's tasks wait together for the calls that they share, which would leave a server idle.
    jobs_per_call = 5

    def plan(self, options: RunOptions, out: Path | None) -> SimulationPlan:
        rules = rules_of(out)
        asked = with_protocol(options, rules)
        check_options(asked)
        options = as_run(asked)
        loaded = load_stimuli(options.stimuli, options.errata, rules)
        selected = loaded.select(options.tasks, options.limit, options.items)
        check_history(options, selected)
        unit = "simulations" if options.turns == 1 else "turns of simulations"
        check_work(size(options, selected), unit, "Give fewer stimuli, repeats, variants or turns")
        warnings = loaded.warnings_about(selected)
        if options.framing != "options-only":
            is_new = rules == RULES
            warnings[:0] = loaded.flags_on(selected, options.beliefs) if is_new else [OLD_RULES]
        selected += variants_of(
            selected, loaded.stimuli, options.variants, options.seed, warnings.append
        )
        prompts = Prompts(options.prompts)
        for language in loaded.languages:
            prompts.translate(language.code, language.prompts, Path(language.code + SUFFIX))
        selected = as_offered(selected, options, prompts)
        jobs = [
            SimulationJob(stimulus=stimulus, repeat=repeat, rotation=rotation)
            for repeat in range(1, options.repeats + 1)
            for stimulus in selected
            for rotation in range(len(stimulus.scenario.options) if options.rotations else 1)
        ]
        options, about_memories = with_memory_source(options, rules, prompts, selected)
        prompt_sets, about_sets = _prompt_sets(options, rules, prompts)
        return Plan(
            run_type=self,
            options=options,
            prompts=prompts,
            jobs={job.id: job for job in jobs},
            inputs={job.id: job.stimulus for job in jobs},
            settings={"rules": rules, "added": added_code(options), "prompt_sets": prompt_sets},
            packages=STRATEGIES.package(options.reasoning),
            until=options.until,
            warnings=[
                *warnings,
                *about_memories,
                *about_sets,
                *unused_options(asked, options, selected),
            ],
            shown=shown_of(selected),
        )

    def work(self, job: SimulationJob, context: JobContext[RunOptions]) -> Simulation:
        options, method = context.options, method_of(context.options, context.prompts)
        seed = item_seed(options.seed, job.stimulus.item, job.repeat)
        if options.model in AS_MODELS:
            return choose_by_rule(job, AS_MODELS[options.model], seed, method)
        if options.framing != "simulation":
            return ask_plainly(job, context.client(seed), method)
        # Concordia is slow to import, and only this path needs it.
        from tomsim.simulations.simulation import simulate

        own = {role: context.clients[role](seed) for role in _ROLES if role in context.clients}
        prompt_set = context.settings.prompt_set("game_master")
        embedder = context.embedder() if self.embeds(options) else lambda t: context.embedder()(t)
        simulation = simulate(
            job, context.client(seed), method, embedder, **own, prompt_set=prompt_set
        )
        if options.until == "judge":
            return judge_of(simulation, context).judged(simulation)
        return simulation

    def asks_model(self, options: RunOptions) -> bool:
        return options.model not in AS_MODELS

    def other_models(self, options: RunOptions, main: RoleModel) -> dict[str, RoleModel]:
        given = zip(_ROLES, (options.speaker_model, options.game_master_model), strict=True)
        return {role: role_model(one, main, role == "speaker") for role, one in given if one}

    def embeds(self, options: RunOptions) -> bool:
        # An agent without a persona has nothing to recall until it has observed much.
        return has_agents(options) and (options.personas or options.turns > 1)

    def enter(self, plan: SimulationPlan, settings: Settings, store: RunStore) -> None:
        super().enter(plan, settings, store)
        stimuli = {name: job.stimulus for name, job in plan.jobs.items()}
        store.add_records(list(relabelled(store.records(Simulation), stimuli)))

    def effort(self, stage: str, job: SimulationJob, plan: SimulationPlan) -> float:
        return _EFFORT.get(stage, 0) / (_TOTAL_EFFORT[plan.until] * plan.options.turns)

    def group(self, job: SimulationJob) -> tuple[str, int]:
        return job.stimulus.item, job.repeat

    def stored_jobs(self, store: RunStore) -> dict[str, SimulationJob]:
        if store.settings(SimulationSettings).model.chooses_by == "record":
            raise InputError(
                f"{store.folder}: these answers were collected elsewhere, not simulated"
            )
        return {
            one.id: SimulationJob(stimulus=one.stimulus, repeat=one.repeat, rotation=one.rotation)
            for one in store.records(Simulation)
        }


SIMULATIONS = SimulationStudy()


def method_of(options: RunOptions, prompts: Prompts) -> Method:
    resolve = options.until != "action"
    return Method(**identifying(options), resolve=resolve, prompts=prompts, own=options.own)


def _prompt_sets(
    options: RunOptions, rules: int, prompts: Prompts
) -> tuple[dict[str, PromptSet], list[str]]:
    """Gives the sets of the roles that will be asked. A run that 0.1 began keeps its own."""
    if rules != RULES and options.prompt_set == "chat":
        raise InputError("--prompt-set chat needs a new folder: this run began with tomsim 0.1")
    roles = {"game_master": options.game_master_model, "judge": options.judge}
    asked = list(roles)[: STAGES.index(options.until)] if rules == RULES else []
    models = {role: (roles[role] or options).model for role in asked}
    return choose_prompt_sets(models, options.prompt_set, prompts)
