"""Cuts jobs into batches, and into smaller ones when memory runs out."""

import logging
from collections.abc import Callable, Sequence
from itertools import islice

import torch

from tomsim.errors import RunStopped
from tomsim.models.local.decoding import Draft
from tomsim.models.local.jobs import Engine, Scoring
from tomsim.models.local.trees import shared_length

_LOG = logging.getLogger("tomsim")
# As CUDA and MPS put it, and as the CPU's allocator does.
_NO_MEMORY = ("out of memory", "can't allocate memory", "not enough memory")
_REPLY_TOKEN_COST = 4
"""In prompt tokens, because each has a row of logits."""


class Batches:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def run[Job: (Scoring, Draft), Result](
        self, jobs: Sequence[Job], work: Callable[[Sequence[Job]], list[Result]]
    ) -> list[Result]:
        """Works on each distinct job once, beside those that are most like it."""
        by_start = self.engine.shares_prefixes
        ordered = sorted(
            dict.fromkeys(jobs), key=lambda j: j.prompt if by_start else (len(j.prompt),)
        )
        results: dict[Job, Result] = {}
        while len(results) < len(ordered):
            batch, tokens = self._take(ordered, len(results))
            if (done := _attempt(work, batch)) is not None:
                results.update(zip(batch, done, strict=True))
            elif len(batch) > 1:
                self._back_off(batch[0], tokens)
            elif not self.engine.forget():
                raise RunStopped(
                    f"{self.engine.device.type} memory ran out on one prompt of {tokens} tokens. "
                    "Free some, or start again with a smaller model or a lower --precision"
                )
        return [results[job] for job in jobs]

    def _take[Job: (Scoring, Draft)](
        self, jobs: Sequence[Job], start: int
    ) -> tuple[list[Job], int]:
        engine = self.engine
        most = engine.decoding_tokens if isinstance(jobs[0], Draft) else engine.scoring_tokens
        batch: list[Job] = []
        total = 0
        for job in islice(jobs, start, None):
            cost = len(job.prompt)
            if batch and engine.shares_prefixes:
                cost -= shared_length(batch[-1].prompt, job.prompt)
            if isinstance(job, Scoring):
                cost += _REPLY_TOKEN_COST * (1 + sum(len(c) - 1 for c in job.continuations))
            elif engine.shares_prefixes:
                cost += len(job.opening) + job.max_tokens
            if batch and total + cost > most:
                break
            batch.append(job)
            total += cost
        return batch, total

    def _back_off(self, job: Scoring | Draft, tokens: int) -> None:
        if isinstance(job, Draft):
            self.engine.decoding_tokens = tokens // 2
        else:
            self.engine.scoring_tokens = tokens // 2
        self.engine.forget()
        _LOG.warning("memory ran out, so batches now hold at most %d tokens", tokens // 2)


def _attempt[Job, Result](
    work: Callable[[Sequence[Job]], list[Result]], batch: Sequence[Job]
) -> list[Result] | None:
    """None if memory ran out. The error is let go, since it holds on to the batch's tensors."""
    try:
        with torch.inference_mode():
            return work(batch)
    except RuntimeError as error:
        if not any(words in str(error) for words in _NO_MEMORY):
            raise
    return None
