"""How near the reading of prompts in int8 comes to the fastest matrix products of this machine."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import torch

from benchmarks.speed.rows import Row, timed
from tomsim.models.local.engine import Scoring
from tomsim.models.local.int8 import PackedMatrix
from tomsim.models.local.networks import Network
from tomsim.models.local.weights import load_weights
from tomsim.options.models import DEFAULT_MODEL, READABLE_MODEL

_PROMPT_TOKENS, _ROUNDS = 224, 3
_CASES = ((DEFAULT_MODEL, "fp32+int8", 32), (READABLE_MODEL, "int8", 8))
"""A model, its precision, and the number of prompts."""


def measure(scratch: Path) -> Iterator[Row]:
    lot = random.Random(0)
    for name, precision, count in _CASES:
        network = Network(load_weights(name.removeprefix("hf/"), "cpu", precision))
        peaks, seconds = [], []
        for _ in range(_ROUNDS):
            # Random tokens, so that no two prompts share any work.
            prompts = (lot.sample(range(100, 30_000), _PROMPT_TOKENS) for _ in range(count))
            jobs = [Scoring(tuple(prompt), ((100,), (101,))) for prompt in prompts]
            seconds.append(timed(partial(network.score, jobs, True))[0])
            peaks.append(_peak())
        speed = count * _PROMPT_TOKENS / min(seconds)
        rate = speed * _operations_per_token(network.module.config)
        yield Row(
            f"Prompt processing, {name} in int8",
            f"{speed:,.0f} tokens/s, or {rate / 1e9:.0f} G operations/s of {max(peaks) / 1e9:.0f}",
            f"{rate / max(peaks):.0%} of the peak",
            "55%",
            rate / max(peaks) >= 0.55,
        )


def _operations_per_token(config: Any) -> int:
    """Products with the weights that every token of a prompt meets, and those of attention."""
    width = config.hidden_size
    if config.is_encoder_decoder:
        weights, seen = width * (4 * width + 3 * config.d_ff), _PROMPT_TOKENS
    else:
        keys = width * config.num_key_value_heads // config.num_attention_heads
        weights = width * (2 * width + 2 * keys + 3 * config.intermediate_size)
        seen = _PROMPT_TOKENS // 2
    return int(config.num_hidden_layers * (2 * weights + 4 * seen * width))


def _peak() -> float:
    """The best rate of several square products, by each way that torch has of making them."""
    rates = []
    for size in (1024, 2048):
        first, second = ((torch.randn(size, size) * 20).to(torch.int8) for _ in range(2))
        sums = torch.empty(size, size, dtype=torch.int32)
        products: list[Callable[[], object]] = [
            partial(torch._int_mm, first, second, out=sums),
            partial(torch._int_mm, first, second.T, out=sums),
            partial(PackedMatrix(second, torch.ones(size)), first.view(torch.uint8)),
        ]
        rates += [2 * size**3 / timed(product)[0] for product in products for _ in range(4)]
    return max(rates)
