"""Finds what this machine's processors can do, and shares work among their cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import torch

from tomsim.errors import InputError

_LEAST_SHARE = 4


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
    """Whether the hardware has bf16. Emulating it is slower than fp32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    if device.type == "mps":
        return bool(torch.backends.mps.is_macos_or_newer(14, 0))
    return not {"avx512_bf16", "amx_bf16"}.isdisjoint(_cpu_flags())


def has_int8(device: torch.device) -> bool:
    """Whether int8 is so much faster than fp32 that a second copy of a model in it pays."""
    return (
        device.type == "cpu"
        and "avx512_vnni" in _cpu_flags()
        and torch.backends.mkldnn.is_available()  # type: ignore[no-untyped-call]
    )


def has_vnni() -> bool:
    return not {"avx512_vnni", "avx_vnni"}.isdisjoint(_cpu_flags())


@cache
def is_amd_with_avx512() -> bool:
    return (
        "AuthenticAMD" in _cpu_flags()
        and torch.backends.cpu.get_cpu_capability() == "AVX512"
        and torch.backends.mkldnn.is_available()  # type: ignore[no-untyped-call]
    )


def _cpu_flags() -> set[str]:
    described = Path("/proc/cpuinfo")
    return set(described.read_text().split()) if described.exists() else set()


def on_each_core[Job, Result](
    work: Callable[[Sequence[Job]], list[Result]], jobs: Sequence[Job]
) -> list[Result]:
    """Gives each core a share of the jobs, which is quicker than splitting every operation."""
    cores = torch.get_num_threads()
    if cores == 1 or len(jobs) < _LEAST_SHARE * cores:
        return work(jobs)
    try:
        with ThreadPoolExecutor(cores, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            shares = list(
                pool.map(torch.inference_mode()(work), (jobs[n::cores] for n in range(cores)))
            )
    finally:
        torch.set_num_threads(cores)
    return [shares[n % cores][n // cores] for n in range(len(jobs))]


def worker_on_one_core() -> ThreadPoolExecutor:
    """A thread for light work, in which torch leaves the other cores to a busy interpreter."""
    cores, worker = torch.get_num_threads(), ThreadPoolExecutor(max_workers=1)
    worker.submit(torch.get_num_threads).result()  # A thread's first call resets its number.
    worker.submit(torch.set_num_threads, 1).result()
    torch.set_num_threads(cores)
    return worker
