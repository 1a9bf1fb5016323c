"""Runs a decoder whose weights are held only in int8, and loads it one matrix at a time.

Prompts are read and sentences are written in int8. Most of int8's error in a score arises at the
few tokens of the answer itself, so those go through the checkpoint's own weights, which are read
from its files again for each batch. A close call is scored again with those weights throughout.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers
from accelerate.big_modeling import init_empty_weights
from safetensors import safe_open
from torch import nn
from torch.nn.functional import linear
from transformers.utils.hub import cached_file

from tomsim.models.local import checkpoints
from tomsim.models.local.engine import Scoring
from tomsim.models.local.hardware import has_bf16
from tomsim.models.local.int8 import Int8Linear, Rounding
from tomsim.models.local.prefixes import PrefixSharing
from tomsim.models.local.products import product

_LIKELIEST = 32
_WIDENED_ROWS = 512


class _RereadLinear(Int8Linear):
    """A layer in int8 that multiplies by the checkpoint's matrix instead while `is_exact`."""

    is_exact = False

    def __init__(
        self, read: Callable[[], torch.Tensor], bias: torch.Tensor | None, rounding: Rounding
    ) -> None:
        super().__init__(weight := read(), bias, rounding)
        self._read = read
        is_wide = torch.backends.cpu.get_cpu_capability() == "AVX512"  # A user may have capped it.
        self._in_bf16 = weight.dtype == torch.bfloat16 and is_wide and has_bf16(weight.device)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        if not self.is_exact:
            return super().forward(inputs)
        if self._in_bf16:
            outputs = linear(inputs.bfloat16(), self._read()).float()
        else:
            parts = torch.split(self._read(), _WIDENED_ROWS)
            outputs = torch.cat([product(inputs, rows.float()) for rows in parts], -1)
        return outputs if self._bias is None else outputs + self._bias


class Int8Decoder(PrefixSharing):
    """Scores answers with the checkpoint's weights, after reading their prompts in int8."""

    scoring_tokens = 4096

    def score(self, batch: Sequence[Scoring]) -> list[list[float]]:
        room = sum(len(tokens) for job in batch for tokens in job.continuations)
        self._logits([(job.prompt[:-1], 0) for job in batch], room)
        with self._stored_weights():
            return super().score(batch)

    def score_unrounded(self, jobs: Sequence[Scoring]) -> list[list[float]]:
        """Scores with no int8 at all, in the prompts either."""
        engine = PrefixSharing(self.module, kept_bytes=0)
        with self._stored_weights():
            return engine.run(jobs, engine.score)

    @contextmanager
    def _stored_weights(self) -> Iterator[None]:
        layers = [one for one in self.module.model.modules() if isinstance(one, _RereadLinear)]
        try:
            for layer in layers:
                layer.is_exact = True
            yield
        finally:
            for layer in layers:
                layer.is_exact = False


class _OutputLayer(nn.Module):
    """Computes the highest logits again from the checkpoint's rows, as answers rest on those."""

    def __init__(self, rough: nn.Module, rows: torch.Tensor) -> None:
        super().__init__()
        self._rough, self._rows = rough, rows

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self._rough(states)
        best = logits.topk(min(_LIKELIEST, len(self._rows)), sorted=False).indices
        return logits.scatter_(-1, best, (self._rows[best].float() @ states[..., None])[..., 0])


class _StoredEmbedding(nn.Module):
    """Keeps its rows in the checkpoint's type, and gives them in fp32."""

    def __init__(self, rows: torch.Tensor) -> None:
        super().__init__()
        self._rows, self.num_embeddings = rows, len(rows)

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        return self._rows[tokens].float()


def load_int8_decoder(location: str, config: Any) -> Any:
    with init_empty_weights(include_buffers=False):
        network = transformers.AutoModelForCausalLM.from_config(  # type: ignore[no-untyped-call]
            config, dtype=torch.float32
        )
    if _find(location, "generation_config.json"):
        network.generation_config = transformers.GenerationConfig.from_pretrained(location)
    stored = _StoredWeights(location, network)
    rounding = Rounding(block=64)
    for name, layer in list(network.named_modules()):
        own = {
            key: stored.read(f"{name}.{key}") for key, _ in layer.named_parameters(recurse=False)
        }
        if isinstance(layer, nn.Linear):
            bias = own["bias"].float().clone() if "bias" in own else None
            read = partial(stored.read, f"{name}.weight")
            network.set_submodule(name, _RereadLinear(read, bias, rounding))
        elif isinstance(layer, nn.Embedding):
            network.set_submodule(name, _StoredEmbedding(own["weight"]))
        else:
            for key, weights in own.items():
                setattr(layer, key, nn.Parameter(weights.float().clone(), requires_grad=False))
    network.lm_head = _OutputLayer(network.lm_head, stored.read("lm_head.weight"))
    return network.eval()


class _StoredWeights:
    """The tensors in a checkpoint's files, checked against those that a network needs."""

    def __init__(self, location: str, network: Any) -> None:
        self._places: dict[str, tuple[str, str]] = {}
        shapes = {}
        for path in _weight_files(location):
            with safe_open(path, "pt") as file:
                for name in file.keys():  # noqa: SIM118
                    self._places[name] = path, name
                    shapes[name] = file.get_slice(name).get_shape()
        needed = {name: [*weights.shape] for name, weights in network.named_parameters()}
        if network.config.tie_word_embeddings:
            tied = ("lm_head.weight", "model.embed_tokens.weight")
            for name, other in (tied, tied[::-1]):
                if other in self._places:
                    self._places.setdefault(name, self._places[other])
        loading = {
            "missing_keys": needed.keys() - self._places,
            "unexpected_keys": shapes.keys() - needed,
            "mismatched_keys": [
                (name, shapes[name], shape)
                for name, shape in needed.items()
                if shapes.get(name, shape) != shape
            ],
        }
        checkpoints.check_weights(loading, is_quantised=False)

    def read(self, name: str) -> torch.Tensor:
        """Opens the file anew, since what is read stays in memory as long as its file is mapped."""
        path, key = self._places[name]
        with safe_open(path, "pt") as file:
            weights: torch.Tensor = file.get_tensor(key)
        return weights


def _weight_files(location: str) -> Iterator[str]:
    if whole := _find(location, "model.safetensors"):
        yield whole
    elif index := _find(location, "model.safetensors.index.json"):
        for name in sorted(set(json.loads(Path(index).read_bytes())["weight_map"].values())):
            yield str(cached_file(location, name))
    else:
        raise checkpoints.UnusableCheckpoint(
            "it has no .safetensors file, which --precision int8 needs. Give another precision"
        )


def _find(location: str, name: str) -> str | None:
    return cached_file(
        location,
        name,
        _raise_exceptions_for_missing_entries=False,
        _raise_exceptions_for_connection_errors=False,
    )
