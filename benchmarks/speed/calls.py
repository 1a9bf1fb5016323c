"""What one simulation asks of a server."""

import logging
from collections.abc import Iterator
from pathlib import Path

from transformers import AutoTokenizer

import tomsim
from benchmarks.speed.rows import Row
from benchmarks.speed.slow_server import serving

_STUDY_CALLS, _STUDY_TOKENS = 54, 22_000


def measure(scratch: Path) -> Iterator[Row]:
    logging.getLogger("tomsim").setLevel(logging.ERROR)
    tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    for name, simulations, selection in (
        ("alone", 1, {"limit": 1, "tasks": [5]}),
        ("in the battery", 280, {}),
    ):
        with serving(latency=0) as visits:
            options = {"model": "openai/fixed", "base_url": visits.url, "reuse": False}
            tomsim.run(out=scratch / name, progress=False, **options, **selection)  # type: ignore[arg-type]
        calls = len(visits.prompts) / simulations
        tokens, more = (
            sum(len(tokenizer.encode(text)) for text in texts) / simulations
            for texts in (visits.prompts, visits.schemas)
        )
        yield Row(
            f"One simulation on a server, {name}",
            f"{calls:.1f} calls and {tokens:,.0f} prompt tokens, foils included; "
            f"{tokens + more:,.0f} if JSON schemas are billed too",
            f"{calls / _STUDY_CALLS:.0%} and {tokens / _STUDY_TOKENS:.0%} of the study's pipeline",
            "10 calls and 6,000 tokens",
            calls <= 10 and tokens <= 6000,
        )
