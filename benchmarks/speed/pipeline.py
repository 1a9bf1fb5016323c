"""Every stage with flan-t5-base, beside plain transformers and beside its own answers in fp32."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.plain import beside_transformers
from benchmarks.speed.precision import agreement_with_fp32
from benchmarks.speed.rows import Row
from benchmarks.speed.workload import run_every_stage
from tomsim.options.models import DEFAULT_MODEL


def measure(scratch: Path) -> Iterator[Row]:
    work = run_every_stage(DEFAULT_MODEL, "auto", scratch)
    yield beside_transformers(work, "fp32", target=10)
    if work.precision != "fp32":
        yield from agreement_with_fp32(work)
