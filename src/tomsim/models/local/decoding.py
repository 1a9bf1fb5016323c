"""Picks tokens row by row, so that a reply does not depend on its neighbours in a batch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch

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
    sentences: int = 1


class Writing:
    """A reply in progress. It is done at an end token, or at its limit of tokens or sentences."""

    def __init__(
        self, draft: Draft, ends: Sequence[int], text: Callable[[Sequence[int]], str]
    ) -> None:
        self.draft = draft
        self.tokens = list(draft.opening)
        self.ended = False
        self.done = False
        self._ends = list(ends)
        self._text = text
        self._random = torch.Generator().manual_seed(draft.seed)

    def pick(self, logits: torch.Tensor) -> int:
        if self.done:
            return self._ends[0]
        token = self._choose(logits)
        if token in self._ends:
            self.ended = self.done = True
        else:
            self.tokens.append(token)
            written = self.tokens[len(self.draft.opening) :]
            is_full = len(written) >= self.draft.max_tokens
            self.done = is_full or len(split_sentences(self._text(written))) > self.draft.sentences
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
        if self.draft.sentences > 1:
            return []  # Reasoning has cause to repeat itself.
        size = REPEATED_RUN - 1
        tail = self.tokens[-size:]
        starts = range(len(self.tokens) - size)
        return [self.tokens[n + size] for n in starts if self.tokens[n : n + size] == tail]
