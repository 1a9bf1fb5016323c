"""Episodes of the Standoff gridworld in words, with a language model or a rule as the subject."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from tomsim.options import Option, as_names, as_path
from tomsim.options.models import DEFAULT_MODEL, seed_option
from tomsim.suites import ArmChoice, BenchOptions, SuiteCommand


@dataclass(frozen=True, kw_only=True)
class StandoffOptions(BenchOptions):
    unused = ("limit",)

    path: Annotated[
        Path | None,
        Option(
            "A YAML file with your own scenarios or variants.", read=as_path, is_positional=True
        ),
    ] = None
    model: Annotated[
        str,
        Option(
            "hf/ORG/NAME, hf/FOLDER, openai/NAME, or a reference subject: baseline/random, "
            "baseline/big, baseline/seen or symbolic."
        ),
    ] = DEFAULT_MODEL
    seed: Annotated[int, seed_option("Decides the episodes, names and option orders.")] = 0
    graphs: Annotated[ArmChoice, Option("Choose with belief graphs, without, or both.")] = "both"
    scenario: Annotated[
        list[str] | None,
        Option(
            "Scenarios or groups, such as moved,swapped. Default: those in PATH, or the eight "
            "of stage3.",
            read=as_names,
            flag=str | None,
        ),
    ] = None
    variant: Annotated[
        list[str] | None,
        Option(
            "Variants to apply together, such as gaze,several_opponents.",
            read=as_names,
            flag=str | None,
        ),
    ] = None
    episodes: Annotated[
        int,
        Option("Episodes for each scenario. A larger number extends a run.", least=1, most=100_000),
    ] = 25


SUITE = SuiteCommand(
    "Episodes of the Standoff gridworld in words, with and without belief graphs.",
    StandoffOptions,
    f"{__name__}.benchmark:Standoff",
)
