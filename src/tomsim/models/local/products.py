"""Matrix products in fp32 at the full width of the CPU's vectors.

torch gives them to Intel's MKL, which leaves AVX-512 unused on AMD's CPUs. There they go to oneDNN,
which torch also holds, and which is twice as fast.
"""

from typing import cast

import torch
from torch import nn
from torch.nn.functional import linear

from tomsim.models.local.hardware import is_amd_with_avx512


def product(
    inputs: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None = None
) -> torch.Tensor:
    """As `torch.nn.functional.linear`, for tensors on the CPU."""
    if not (inputs.numel() and is_amd_with_avx512()):
        return linear(inputs, weight, bias)
    outputs = torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", list[float](), "")
    return cast(torch.Tensor, outputs)


class _WideLinear(nn.Linear):
    def forward(self, input: torch.Tensor) -> torch.Tensor:
        return product(input, self.weight, self.bias)


def use_wide_products(module: nn.Module) -> None:
    """Makes a module's fp32 layers on the CPU use `product`. No weight is copied."""
    for layer in module.modules():
        if type(layer) is nn.Linear and layer.weight.is_cpu and layer.weight.dtype == torch.float32:
            layer.__class__ = _WideLinear
