"""What this machine's processors can do, found by asking them."""

from pathlib import Path

import torch

from tomsim.errors import InputError


def find_device(name: str) -> torch.device:
    available = {
        "cuda": torch.cuda.is_available(),
        "mps": torch.backends.mps.is_available(),
        "cpu": True,
    }
    usable = [kind for kind, present in available.items() if present]
    if name == "auto":
        return torch.device(usable[0])
    if name not in usable:
        raise InputError(f"--device {name}: this machine has {' and '.join(usable)}")
    return torch.device(name)


def has_bf16(device: torch.device) -> bool:
    """Emulated bf16 is slower than fp32, so only hardware support counts."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and not {"avx512_bf16", "amx_bf16"}.isdisjoint(_cpu_flags())


def has_int8(device: torch.device) -> bool:
    """Without these instructions, torch multiplies integer matrices in a plain loop."""
    return (
        device.type == "cpu"
        and "avx512_vnni" in _cpu_flags()
        and torch.backends.mkldnn.is_available()  # type: ignore[no-untyped-call]
    )


def _cpu_flags() -> set[str]:
    described = Path("/proc/cpuinfo")
    return set(described.read_text().split()) if described.exists() else set()
