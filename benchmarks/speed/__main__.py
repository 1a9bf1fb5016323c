"""Usage: python -m benchmarks.speed [NAME...]"""

import multiprocessing
import os
import platform
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

NAMES = ("start", "calls", "server", "cpu", "scale", "prompts", "scoring", "pipeline", "decoder")


def measure(name: str) -> None:
    with TemporaryDirectory() as scratch:
        os.environ["TOMSIM_CACHE"] = str(Path(scratch, "cache"))
        for row in import_module(f"benchmarks.speed.{name}").measure(Path(scratch)):
            print(row, flush=True)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no measurement '{min(unknown)}'. They are: {' '.join(NAMES)}")
    for variable in ("OPENAI_API_KEY", "TOMSIM_JUDGE_API_KEY", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(variable, None)
    described = Path("/proc/cpuinfo")
    found = described.exists() and re.search(r"model name\s*: (.*)", described.read_text())
    print(f"{found[1] if found else platform.processor()}, {os.cpu_count()} cores", flush=True)
    for name in names:
        # A process for each, so that none finds what another has loaded or cached.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            process.submit(import_module("benchmarks.speed.__main__").measure, name).result()


if __name__ == "__main__":
    main(sys.argv[1:] or list(NAMES))
