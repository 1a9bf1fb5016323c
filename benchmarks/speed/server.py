"""How near a run comes to all that a slow server allows."""

import logging
from collections.abc import Iterator
from pathlib import Path

import tomsim
from benchmarks.speed.rows import Row
from benchmarks.speed.slow_server import serving

_LATENCY, _AT_ONCE = 0.5, 64


def measure(scratch: Path) -> Iterator[Row]:
    logging.getLogger("tomsim").setLevel(logging.ERROR)
    with serving(_LATENCY) as visits:
        tomsim.run(
            out=scratch / "run",
            model="openai/fixed",
            base_url=visits.url,
            concurrency=_AT_ONCE,
            repeats=4,
            progress=False,
        )
    rate = len(visits.prompts) / (visits.last_answered - visits.first_asked)
    share = rate / (_AT_ONCE / _LATENCY)
    yield Row(
        f"A server with {_LATENCY} s latency, {_AT_ONCE} calls at once",
        f"{len(visits.prompts):,} calls at {rate:.1f} a second from the first to the last, "
        f"at most {visits.most_at_once} at once",
        f"{share:.0%} of the limit",
        "90%",
        share >= 0.9 and visits.most_at_once <= _AT_ONCE,
    )
