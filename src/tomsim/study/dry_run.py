"""Estimates what a run would use, by going through a sample of it with placeholders."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from tomsim.evaluation.summary import use_by_stage
from tomsim.models.embedding import Embedder
from tomsim.models.interface import Model
from tomsim.models.placeholder import PlaceholderModel
from tomsim.models.usage import Usage
from tomsim.report.overview import RunEstimate
from tomsim.runs.database import STORE_NAME
from tomsim.runs.records import STAGES
from tomsim.runs.store import RunStore, StageUse
from tomsim.seeds import fingerprint
from tomsim.study.folders import open_run
from tomsim.study.model_pool import ModelPool, prices_of
from tomsim.study.runner import Runner
from tomsim.suites.run_types import Plan

_SAMPLED_GROUPS = 64


def estimate(plan: Plan[Any, Any], out: Path | None) -> RunEstimate:
    """Counts the jobs that `out` lacks, and what they would use by stage. Nothing is written.

    Every follow-up question is taken to be asked, so effects and dialogues come out high. An
    unfinished job counts whole. Calls that depend on a model's reading of a story are left out.
    """
    (left, lacks_follow_up), follow_up = _still_to_run(plan, out), plan.follow_up
    sample = _sample(plan, left or (list(plan.jobs) if lacks_follow_up else []))
    if not sample:
        return RunEstimate(0, plan.run_type.unit, [])
    options = replace(plan.options, reuse=False, budget=None, progress=False)
    jobs, inputs = ({name: of[name] for name in sample} for of in (plan.jobs, plan.inputs))
    runner = Runner.loaded(
        replace(plan, jobs=jobs, inputs=inputs, options=options), _Placeholders()
    )
    with TemporaryDirectory(prefix="tomsim-") as folder, RunStore(Path(folder), True) as store:
        runner.enter(store)
        runner.finish(store)
        uses = []
        for use in store.uses():
            if follow_up and use.stage == follow_up.name:
                most = follow_up.sample
                uses.append(_scaled(use, min(len(plan.jobs), most) / min(len(sample), most)))
            elif left:
                uses.append(_scaled(use, len(left) / len(sample)))
    return RunEstimate(len(left), plan.run_type.unit, use_by_stage(uses, prices_of(plan)))


def _still_to_run(plan: Plan[Any, Any], folder: Path | None) -> tuple[list[str], bool]:
    """Gives the unfinished jobs, and whether the follow-up is still to be done."""
    if folder is None or not (folder / STORE_NAME).exists():
        return list(plan.jobs), True
    with open_run(folder) as store:
        stages = store.stages()
        lacks_follow_up = plan.follow_up is not None and store.note(plan.follow_up.name) is None
    enough = STAGES[STAGES.index(plan.until) :]
    return [name for name in plan.jobs if stages.get(name) not in enough], lacks_follow_up


def _sample(plan: Plan[Any, Any], names: list[str]) -> list[str]:
    """Draws whole groups of jobs, since a call that they share is made once."""
    groups = {name: plan.run_type.group(plan.jobs[name]) or name for name in names}
    chosen = set(sorted(set(groups.values()), key=fingerprint)[:_SAMPLED_GROUPS])
    return [name for name, group in groups.items() if group in chosen]


def _scaled(use: StageUse, factor: float) -> StageUse:
    return replace(use, paid=Usage(**{name: round(count * factor) for name, count in use.paid}))


class _Placeholders(ModelPool):
    def model(self, role: str, plan: Plan[Any, Any]) -> Model:
        return PlaceholderModel(plan.models[role].model, plan.prompts)

    def embedder(self, record: str | None) -> Embedder:
        return lambda _: np.ones(1, dtype=np.float32)
