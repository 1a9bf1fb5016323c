"""Scoring options by likelihood, beside lm-evaluation-harness."""

import logging
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from lm_eval.models.huggingface import HFLM

from benchmarks.speed.instant import InstantModel, Loaded, plan
from benchmarks.speed.rows import Row, timed
from tomsim.models.forms import single_prompt
from tomsim.models.interface import Choice
from tomsim.models.local.engine import Scoring
from tomsim.models.local.networks import Network
from tomsim.models.local.weights import load_weights
from tomsim.runs.records import Simulation
from tomsim.runs.store import RunStore
from tomsim.study.runner import carry_out

_MODELS = ("hf/google/flan-t5-base", "hf/HuggingFaceTB/SmolLM2-360M-Instruct")
_BATCH_SIZES = (1, 8, 32)


def measure(scratch: Path) -> Iterator[Row]:
    logging.getLogger("lm_eval").setLevel(logging.ERROR)
    asked = _choices(scratch / "run")
    for name in _MODELS:
        weights, untouched = (
            load_weights(name.removeprefix("hf/"), "cpu", "fp32") for _ in range(2)
        )
        network = Network(weights)
        jobs = [Scoring(network.frame(p)[1], tuple(map(network.tokens, o))) for p, o in asked]
        # As tokens, since lm-eval would move a chat template's last line break into the option.
        pairs = [(None, list(job.prompt), list(c)) for job in jobs for c in job.continuations]
        ours, theirs = [], {}
        for size in _BATCH_SIZES:
            ours.append(timed(partial(Network(weights).score, jobs)))
            harness = HFLM(untouched.network, tokenizer=weights.tokenizer, batch_size=size)
            theirs[size] = timed(partial(harness._loglikelihood_tokens, pairs, disable_tqdm=True))
        best = min(theirs, key=lambda size: theirs[size][0])
        (our_seconds, our_sums), (their_seconds, results) = (
            sorted(ours)[len(ours) // 2],
            theirs[best],
        )
        their_sums = np.reshape([total for total, _ in results], (len(jobs), -1))
        same = int((_chosen(jobs, np.array(our_sums)) == _chosen(jobs, their_sums)).sum())
        yield Row(
            f"Scoring options by likelihood, {name} in fp32",
            f"{our_seconds:.1f} s, and {their_seconds:.1f} s for lm-eval at batch size {best}; "
            f"log likelihoods differ by {np.abs(their_sums - our_sums).max():.4f} at most",
            f"{their_seconds / our_seconds:.1f} times as fast, {same} of {len(jobs)} choices alike",
            "3 times, the same choices",
            their_seconds >= 3 * our_seconds and same == len(jobs),
        )


def _choices(folder: Path) -> list[tuple[str, tuple[str, ...]]]:
    """The distinct prompts of two items' agents, with their options."""
    planned = plan(limit=2, until="action")
    carry_out(planned, folder, Loaded(InstantModel()))
    with RunStore(folder) as store:
        keys = dict.fromkeys(note.key for one in store.records(Simulation) for note in one.calls)
        requests = [call.request for call in map(store.find_call, keys) if call]
    return [
        (
            single_prompt(r.context, question, planned.prompts, "choice_by_likelihood"),
            question.options,
        )
        for r in requests
        for question in r.questions
        if isinstance(question, Choice)
    ]


def _chosen(jobs: Sequence[Scoring], sums: np.ndarray) -> np.ndarray:
    lengths = [[len(tokens) for tokens in job.continuations] for job in jobs]
    return np.asarray((sums / lengths).argmax(1))
