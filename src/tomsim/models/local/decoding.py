"""Picks tokens row by row, so that a reply does not depend on its neighbours in a batch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from transformers import LogitsProcessor, StoppingCriteria

from tomsim.sentences import split_sentences

TOP_K = 20
REPEATED_RUN = 4


@dataclass(frozen=True)
class Draft:
    prompt: tuple[int, ...]
    opening: tuple[int, ...]
    max_tokens: int
    temperature: float
    seed: int


class _Row:
    def __init__(self, draft: Draft, forced: Sequence[int], ends: Sequence[int]) -> None:
        self.draft = draft
        self.tokens = list(draft.opening)
        self.ended = False
        self.done = False
        self._forced = list(forced)
        self._ends = list(ends)
        self._random = torch.Generator().manual_seed(draft.seed)

    def pick(self, logits: torch.Tensor) -> int:
        if self._forced:
            return self._forced.pop(0)
        if self.done:
            return self._ends[0]
        token = self._choose(logits)
        if token in self._ends:
            self.ended = True
        else:
            self.tokens.append(token)
        written = len(self.tokens) - len(self.draft.opening)
        self.done = self.ended or written >= self.draft.max_tokens
        return token

    def _choose(self, logits: torch.Tensor) -> int:
        logits = logits.float().cpu().clone()
        if logits.isnan().any():
            return self._ends[0]
        logits[self._looping_tokens()] = -torch.inf
        if self.draft.temperature == 0:
            return int(logits.argmax())
        best = logits.topk(TOP_K)
        weights = (best.values / self.draft.temperature).softmax(-1)
        return int(best.indices[torch.multinomial(weights, 1, generator=self._random)])

    def _looping_tokens(self) -> list[int]:
        """Small models otherwise repeat a phrase until their tokens run out."""
        size = REPEATED_RUN - 1
        tail = self.tokens[-size:]
        starts = range(len(self.tokens) - size)
        return [self.tokens[n + size] for n in starts if self.tokens[n : n + size] == tail]


class TokenPicker(LogitsProcessor):
    """Leaves `generate` one possible token for each row."""

    def __init__(
        self, drafts: Sequence[Draft], forced: Sequence[Sequence[int]], ends: Sequence[int]
    ) -> None:
        self.rows = [_Row(d, tokens, ends) for d, tokens in zip(drafts, forced, strict=True)]

    def __call__(self, input_ids: torch.Tensor, scores: torch.Tensor) -> Any:
        only = torch.full_like(scores, -torch.inf)
        for n, row in enumerate(self.rows):
            only[n, row.pick(scores[n])] = 0
        return only


class SentenceEnd(StoppingCriteria):
    """Stops a row once it has begun a second sentence."""

    def __init__(self, picker: TokenPicker, text: Callable[[Sequence[int]], str]) -> None:
        self._rows = picker.rows
        self._text = text

    def __call__(self, input_ids: torch.Tensor, scores: Any, **_: Any) -> Any:
        for row in self._rows:
            if not row.done and len(row.tokens) > len(row.draft.opening):
                written = self._text(row.tokens[len(row.draft.opening) :])
                if len(split_sentences(written)) > 1:
                    row.done = True
        return torch.tensor([row.done for row in self._rows], device=input_ids.device)
