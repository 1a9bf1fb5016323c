"""The benchmarks by name."""

from pathlib import Path
from typing import Literal

from tomsim.errors import InputError
from tomsim.runs.trials import BenchItem, Language
from tomsim.suites.bigtom import read_bigtom
from tomsim.suites.hitom import read_hitom
from tomsim.suites.structures import generate_structures
from tomsim.suites.tombench import read_tombench
from tomsim.suites.tomi import read_tomi

type Benchmark = Literal["tomi", "hitom", "bigtom", "tombench", "structures"]

ABOUT_PLACES = ("tomi", "hitom", "structures")
"""These can be answered from the graphs alone."""


def load_items(
    name: Benchmark, path: Path | None, language: Language, seed: int
) -> list[BenchItem]:
    if language != "en" and name != "tombench":
        raise InputError(f"--language {language}: {name} is in English only")
    if name == "structures":
        if path is not None:
            raise InputError(f"{path}: the structures are generated, and take no path")
        return generate_structures(seed)
    if path is None:
        raise InputError(
            f"{name} needs the path of its data. docs/benchmarks.md says where to get it"
        )
    if name == "tombench":
        items = read_tombench(path, language)
    else:
        items = {"tomi": read_tomi, "hitom": read_hitom, "bigtom": read_bigtom}[name](path)
    if not items:
        raise InputError(f"{path}: there are no questions in it")
    return items
