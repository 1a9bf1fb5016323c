"""How near a run comes to all that a slow server allows."""

import logging
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomsim
from benchmarks.speed.rows import Row
from benchmarks.speed.slow_server import serving
from benchmarks.speed.start import STUDY

_LATENCY, _AT_ONCE = 0.5, 64


def measure(scratch: Path) -> Iterator[Row]:
    logging.getLogger("tomsim").setLevel(logging.ERROR)
    rows: dict[str, Any] = {"stimuli": STUDY}
    described = "the study's 320 rows"
    if not STUDY.is_dir():
        rows = {"limit": 32, "repeats": 2}
        described = "320 rows from the battery, since the study's are not here"
    with serving(_LATENCY) as visits:
        start = time.perf_counter()
        tomsim.run(
            out=scratch / "run",
            model="openai/fixed",
            base_url=visits.url,
            concurrency=_AT_ONCE,
            progress=False,
            **rows,
        )
        end = time.perf_counter()
    seconds = visits.last_answered - visits.first_asked
    rate = len(visits.prompts) / seconds
    share = rate / (_AT_ONCE / _LATENCY)
    yield Row(
        f"A server with {_LATENCY} s latency, {_AT_ONCE} calls at once, {described}",
        f"{len(visits.prompts):,} calls at {rate:.1f} a second in the {seconds:.1f} s from the "
        f"first to the last, at most {visits.most_at_once} at once; loading took "
        f"{visits.first_asked - start:.1f} s before, and the report "
        f"{end - visits.last_answered:.1f} s after",
        f"{share:.0%} of the limit",
        "90%",
        share >= 0.9 and visits.most_at_once <= _AT_ONCE,
    )
