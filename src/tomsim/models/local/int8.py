"""Matrix products in 8-bit integers, for CPUs with AVX2 or better.

A few of a language model's features are far larger than the rest, which plain rounding would then
lose. So inputs and weights are both turned by a Hadamard matrix, which leaves their product as it
was and spreads each large feature over its neighbours. Each token and each row of weights has a
scale of its own, so the rounding does not depend on the rest of the batch.

Products are oneDNN's, in the form that keeps its weights packed, and so is quick for one token as
well as for many. Under plain AVX2 that is a 1 x 1 convolution. Under AVX-512 a convolution packs
them again for each call on few tokens, so it is a matrix product.
"""

import copy
import math
import threading
import weakref
from collections.abc import Callable, Iterable
from functools import cache
from typing import cast

import torch
from torch import nn

from tomsim.models.local.hardware import has_vnni
from tomsim.models.local.products import product

_LARGEST = 127
_OFFSET = 128
"""Added to inputs, which the CPU wants unsigned."""
_ROWS = 128
"""Of a matrix, that are in fp32 at once."""
_POINTWISE = ([1, 1], [0, 0], [1, 1], 1)
"""Stride, padding, dilation and groups."""

type _Rounded = tuple[torch.Tensor, torch.Tensor]


@cache
def _hadamard(size: int) -> torch.Tensor:
    if size == 1:
        return torch.ones(1, 1)
    return torch.kron(torch.tensor([[1.0, 1], [1, -1]]) / math.sqrt(2), _hadamard(size // 2))


class Rounding(threading.local):
    """Rounds weights and inputs to integers, after turning each block of features."""

    def __init__(self, block: int) -> None:
        self._block = block
        self._last: tuple[Callable[[], torch.Tensor | None], _Rounded] | None = None

    def of_inputs(self, inputs: torch.Tensor) -> _Rounded:
        """Gives unsigned integers, and a column of their scales."""
        # Queries, keys and values are all made from one tensor, which is rounded once.
        if self._last is None or self._last[0]() is not inputs:
            rows = self._turned(inputs)
            scales = _scales(rows)
            integers = rows.mul_(1 / scales).round_().to(torch.int8)
            unsigned = integers.view(torch.uint8).bitwise_xor_(_OFFSET)
            self._last = weakref.ref(inputs), (unsigned, scales)
        return self._last[1]

    def of_weights(self, rows: torch.Tensor) -> _Rounded:
        """Gives signed integers, and a scale for each row."""
        rows = self._turned(rows.float())
        scales = _scales(rows)
        if not _sums_pairs_in_32_bits():
            scales = torch.maximum(scales, _scales(rows[:, 0::2] + rows[:, 1::2]))
        return rows.div_(scales).round_().to(torch.int8), scales[:, 0]

    def _turned(self, rows: torch.Tensor) -> torch.Tensor:
        width = rows.shape[-1]
        size = math.gcd(width, self._block)
        return product(rows.reshape(-1, size), _hadamard(size)).view(-1, width)


def _scales(rows: torch.Tensor) -> torch.Tensor:
    largest = torch.maximum(rows.amax(-1, keepdim=True), -rows.amin(-1, keepdim=True))
    return largest.clamp_(min=1e-30).div_(_LARGEST)


class PackedMatrix:
    """Multiplies unsigned inputs, less their offset, by a matrix of integers with row scales."""

    def __init__(self, integers: torch.Tensor, scales: torch.Tensor) -> None:
        self._convolves = torch.backends.cpu.get_cpu_capability() != "AVX512"
        if self._convolves:
            shape = [1, integers.shape[1], 1, 256]
            self._packed = torch.ops.onednn.qconv_prepack(
                integers[:, :, None, None], scales, 1.0, 0, *_POINTWISE, shape
            )
        else:
            self._packed = torch.ops.onednn.qlinear_prepack(integers, None)
        parts = torch.split(integers, _ROWS)
        sums = torch.cat([some.sum(-1, dtype=torch.int32) for some in parts])
        self._weights = scales, torch.zeros(len(scales), dtype=torch.long), -_OFFSET * scales * sums

    def __call__(self, inputs: torch.Tensor) -> torch.Tensor:
        operands = 1.0, 0, self._packed, *self._weights
        plain_output = 1.0, 0, torch.float32, "none", list[float](), ""
        if not self._convolves:
            outputs = torch.ops.onednn.qlinear_pointwise(inputs, *operands, *plain_output)
            return cast(torch.Tensor, outputs)
        image = inputs[None, None].permute(0, 3, 1, 2)
        outputs = torch.ops.onednn.qconv2d_pointwise(image, *operands, *_POINTWISE, *plain_output)
        return cast(torch.Tensor, outputs).permute(0, 2, 3, 1)[0, 0]


class Int8Linear(nn.Module):
    """A linear layer that holds its matrix in int8 alone."""

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None, rounding: Rounding) -> None:
        super().__init__()
        integers, scales = torch.empty(weight.shape, dtype=torch.int8), torch.empty(len(weight))
        for start in range(0, len(weight), _ROWS):
            some = slice(start, start + _ROWS)
            integers[some], scales[some] = rounding.of_weights(weight[some])
        self._matrix = PackedMatrix(integers, scales)
        self._size, self._bias, self._rounding = len(weight), bias, rounding
        self.weight = None  # transformers' T5 looks for the type of one.

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        if not inputs.numel():
            return inputs.new_empty(*inputs.shape[:-1], self._size)
        integers, scales = self._rounding.of_inputs(inputs)
        outputs = self._matrix(integers).mul_(scales)
        if self._bias is not None:
            outputs += self._bias
        return outputs.view(*inputs.shape[:-1], -1)


def int8_copy(module: nn.Module, kept: Iterable[nn.Module]) -> nn.Module:
    """Copies a module with all linear layers but the `kept` in int8. Other weights are shared."""
    rounding, exact = Rounding(block=32), set(kept)
    copies: dict[int, object] = {id(weights): weights for weights in module.parameters()}
    for layer in module.modules():
        if isinstance(layer, nn.Linear) and layer not in exact:
            copies[id(layer)] = Int8Linear(layer.weight.detach(), layer.bias, rounding)
    return copy.deepcopy(module, copies)


@cache
def multiplies_exactly() -> bool:
    """Whether this CPU and this torch have the products, and get the largest of them right."""
    if torch.backends.cpu.get_cpu_capability() not in ("AVX2", "AVX512"):
        return False
    return _is_exact([[64, 64], [-64, -64], [127, 1], [-1, -127], [127, -127]])


@cache
def _sums_pairs_in_32_bits() -> bool:
    """Without VNNI, two neighbouring products are summed in 16 bits, so weights must be coarser."""
    return has_vnni() and _is_exact([[127, 127], [-127, -127]] * 2)


def _is_exact(pairs: list[list[int]]) -> bool:
    integers = torch.tensor(pairs).repeat(8, 32)
    inputs = torch.tensor([[255, 255], [255, 0], [1, 255]]).repeat(1, 32)
    try:
        matrix = PackedMatrix(integers.to(torch.int8), torch.ones(len(integers)))
        found = matrix(inputs.to(torch.uint8))
    except (AttributeError, RuntimeError):
        return False
    return torch.equal(found, ((inputs - _OFFSET) @ integers.T).float())
