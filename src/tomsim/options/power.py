"""The options of `tomsim power`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from tomsim.options import Option, Options, as_names, as_path
from tomsim.options.models import seed_option

type PeopleDesign = Literal["latin-square", "within", "between"]
type DesignName = Literal["model", "latin-square", "within", "between"]

MOST_ITEMS, MOST_REPEATS, MOST_PARTICIPANTS = 2000, 1000, 5000
_MOST_DEVIATION = 5


def _number(given: object) -> float:
    try:
        return float(str(given).strip().removesuffix("%"))
    except ValueError:
        return math.nan


def _percent(least: float, most: float, example: str) -> Callable[[object], float]:
    """Makes a reader that takes a percentage and gives a share."""

    def read(given: object) -> float:
        # Below 1, a share such as 0.2 is far likelier to be meant than a percentage.
        if not least <= (value := _number(given)) <= most or 0 < value < 1:
            raise ValueError(f"expected a number from {least} to {most}, such as {example}")
        return value / 100

    return read


def _as_correlation(given: object) -> float:
    if not 0 <= (value := _number(given)) <= 1:
        raise ValueError("expected a number from 0 to 1")
    return value


def _as_deviations(given: object) -> tuple[float, float]:
    values = [_number(part) for part in as_names(given)]
    if len(values) != 2 or not all(0 <= value <= _MOST_DEVIATION for value in values):
        raise ValueError(f"expected two numbers from 0 to {_MOST_DEVIATION}, such as 1,0.5")
    return values[0], values[1]


def _typed(help: str, read: Callable[[object], object], metavar: str) -> Option:
    return Option(help, read=read, flag=str | None, metavar=metavar)


@dataclass(frozen=True, kw_only=True)
class PowerOptions(Options):
    """What `tomsim power` takes. Percentages are held as shares."""

    shift: Annotated[
        float | None,
        _typed(
            "The true shift to find, in percentage points. Required.",
            _percent(1, 100, "20 for a shift from 40% to 60%"),
            "POINTS",
        ),
    ] = None
    pilot: Annotated[
        Path | None, Option("A run's folder, from which the variances are taken.", read=as_path)
    ] = None
    design: Annotated[
        DesignName | None,
        Option(
            "Whether a model answers, or how people share the tasks. Default: the pilot's, or "
            "else latin-square if --participants is given, or else model.",
            flag=DesignName.__value__ | None,
        ),
    ] = None
    items: Annotated[
        int | None,
        Option(
            "How many items. Leave out the one size that you want to find.",
            least=1,
            most=MOST_ITEMS,
        ),
    ] = None
    repeats: Annotated[
        int | None, Option("A model's runs of each item.", least=1, most=MOST_REPEATS)
    ] = None
    participants: Annotated[
        int | None,
        Option("How many people, in all lists together.", least=1, most=MOST_PARTICIPANTS),
    ] = None
    power: Annotated[
        float,
        _typed(
            "The wanted chance of finding the shift.", _percent(50, 99, "90 for 90%"), "PERCENT"
        ),
    ] = 0.8
    tests: Annotated[
        int | None,
        Option(
            "How many tests Holm's correction covers. Default: the pilot's, or 3.",
            least=1,
            most=1000,
        ),
    ] = None
    reversals: Annotated[
        float | None,
        _typed(
            "For a model, the share of pairs whose choice moves against the shift. Default: the "
            "pilot's, or 10.",
            _percent(0, 49, "10 for 10%"),
            "PERCENT",
        ),
    ] = None
    repeat_correlation: Annotated[
        float | None,
        _typed(
            "For a model, how alike an item's repeats are, from 0 to 1. Default: the pilot's, "
            "or 1.",
            _as_correlation,
            "R",
        ),
    ] = None
    conditions: Annotated[
        int | None,
        Option(
            "For people, how many tasks each item has. Default: the pilot's, or 5.",
            least=2,
            most=100,
        ),
    ] = None
    baseline: Annotated[
        float | None,
        _typed(
            "How often people choose the action before the shift. Default: the pilot's, or else "
            "the shift is centred on 50.",
            _percent(1, 98, "30 for 30%"),
            "PERCENT",
        ),
    ] = None
    participant_sd: Annotated[
        tuple[float, float] | None,
        _typed(
            "How people vary, in log odds. Default: the pilot's, or 0.9,1.1.",
            _as_deviations,
            "INTERCEPT,SLOPE",
        ),
    ] = None
    item_sd: Annotated[
        tuple[float, float] | None,
        _typed(
            "How items vary for people, in log odds. Default: the pilot's, or 0.8,0.4.",
            _as_deviations,
            "INTERCEPT,SLOPE",
        ),
    ] = None
    simulations: Annotated[
        int | None,
        Option(
            "How many studies to simulate. The default depends on their size.",
            least=10,
            most=100_000,
        ),
    ] = None
    seed: Annotated[int, seed_option("Decides the simulated studies.")] = 0
