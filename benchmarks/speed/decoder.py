"""Every stage with SmolLM3-3B in int8, beside plain transformers, llama.cpp and fp32."""

import gc
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.llama_cpp import beside_llama_cpp
from benchmarks.speed.plain import beside_transformers
from benchmarks.speed.precision import agreement_with_fp32
from benchmarks.speed.rows import Row
from benchmarks.speed.workload import run_every_stage
from tomsim.options.models import READABLE_MODEL


def measure(scratch: Path) -> Iterator[Row]:
    work = run_every_stage(READABLE_MODEL, "int8", scratch)
    gc.collect()  # Each step loads the model again, and fp32 alone takes 14 GB.
    yield beside_transformers(work, "int8", target=6)
    gc.collect()
    yield beside_llama_cpp(work)
    yield from agreement_with_fp32(work)
