"""How soon the commands that need no model are done."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.speed.rows import Row, timed

STUDY = Path(__file__).parents[3] / "shared/data/study/stimuli"


def measure(scratch: Path) -> Iterator[Row]:
    checked = ("the study's sheets", str(STUDY)) if STUDY.is_dir() else ("the battery",)
    for work, arguments, most in (
        ("tomsim --help", ["--help"], 0.3),
        (f"tomsim check, on {checked[0]}", ["check", *checked[1:]], 2),
    ):
        run = partial(subprocess.run, capture_output=True, text=True, check=True)
        imports = run([sys.executable, "-X", "importtime", "-m", "tomsim", *arguments]).stderr
        has_torch = any(line.split("|")[-1].strip() == "torch" for line in imports.splitlines())
        command = [sys.executable, "-m", "tomsim", *arguments]
        seconds = median(timed(partial(run, command))[0] for _ in range(5))
        measured = f"median of 5; torch is {'imported' if has_torch else 'not imported'}"
        yield Row(
            work, measured, f"{seconds:.2f} s", f"{most} s", seconds <= most and not has_torch
        )
