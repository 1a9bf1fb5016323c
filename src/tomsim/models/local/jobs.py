"""The work that a network is given, and the class that carries it out."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from tomsim.models.local.decoding import Writing

type Tokens = tuple[int, ...]


@dataclass(frozen=True)
class Scoring:
    prompt: Tokens
    continuations: tuple[Tokens, ...]


class Engine(ABC):
    """A way to run a transformers module on a batch."""

    scoring_tokens = 1536
    decoding_tokens = 6144
    """The most prompt tokens in a batch, until memory runs out."""
    shares_prefixes = False

    def __init__(self, module: Any) -> None:
        self.module = module
        self.device: torch.device = module.device

    @abstractmethod
    def score(self, batch: Sequence[Scoring]) -> list[list[float]]:
        """The summed log probability of every continuation."""

    @abstractmethod
    def decode(self, batch: Sequence[Writing]) -> None:
        """Goes on until each is done."""

    def forget(self) -> bool:
        """Frees whatever is kept between batches, and says whether there was any to spare."""
        return False

    def exact_layers(self) -> list[torch.nn.Module]:
        """Those that int8 must leave as they are."""
        return [self.module.get_output_embeddings()]

    def _tensor(self, values: object) -> torch.Tensor:
        return torch.tensor(values, device=self.device)


def log_likelihoods(
    logits: torch.Tensor, batch: Sequence[Scoring], rows: Sequence[Sequence[Sequence[int]]]
) -> list[list[float]]:
    """`rows` gives, for each token of each continuation, the row of `logits` that predicts it."""
    places = [row for job in rows for continuation in job for row in continuation]
    tokens = [t for job in batch for continuation in job.continuations for t in continuation]
    found = iter(logits.float().log_softmax(-1)[places, tokens].tolist())
    return [[sum(next(found) for _ in tokens) for tokens in job.continuations] for job in batch]
