"""The commands that make runs: run, study and score."""

import sys
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from tomsim.cli.options import (
    BaseUrl,
    Beliefs,
    ChooseBy,
    Concurrency,
    Device,
    Items,
    Out,
    Precision,
    PromptFolder,
    Stimuli,
    Tasks,
    resumable,
)
from tomsim.models import DEFAULT_MODEL


def run(
    stimuli: Stimuli = None,
    out: Out = None,
    model: Annotated[
        str, Option(help="hf/ORG/NAME, hf/FOLDER, openai/NAME or baseline/NAME.")
    ] = DEFAULT_MODEL,
    judge: Annotated[
        str | None, Option(help="The model that rates effects. Default: the same model.")
    ] = None,
    base_url: BaseUrl = None,
    tasks: Tasks = None,
    items: Items = None,
    limit: Annotated[int | None, Option(min=1, help="Only this many items.")] = None,
    repeats: Annotated[
        int, Option(min=1, help="Runs of each item, with new personas and option orders.")
    ] = 1,
    variants: Annotated[
        int, Option(min=0, help="Also run this many copies of each item with other names.")
    ] = 0,
    rotations: Annotated[
        bool, Option("--rotations", help="Run every rotation of the options.")
    ] = False,
    seed: Annotated[int, Option(help="Decides personas, option orders and sampling.")] = 0,
    beliefs: Beliefs = "graph",
    reasoning: Annotated[
        Literal["direct"], Option(help="How an agent comes to its choice.")
    ] = "direct",
    personas: Annotated[bool, Option(help="Give agents traits and formative memories.")] = True,
    framing: Annotated[
        Literal["simulation", "plain", "options-only"],
        Option(help="plain is one prompt with no simulation; options-only also has no story."),
    ] = "simulation",
    probe: Annotated[
        bool, Option("--probe", help="Also ask the listener what the speaker believes.")
    ] = False,
    until: Annotated[
        Literal["action", "effects", "judge"], Option(help="The last stage to run.")
    ] = "judge",
    concurrency: Concurrency = None,
    device: Device = "auto",
    precision: Precision = "auto",
    choose_by: ChooseBy = "likelihood",
    prompts: PromptFolder = None,
) -> None:
    """Run simulations and write results, a report and logs."""
    arguments: dict[str, Any] = dict(locals(), stimuli=stimuli or ())
    from tomsim.cli.summary import print_summary
    from tomsim.study import running

    with resumable(out) as folder:
        arguments["out"] = folder
        running.run(**arguments)
    print_summary(folder)


def study(
    file: Annotated[Path, Argument(help="A TOML or YAML file of models and conditions.")],
    out: Out = None,
) -> None:
    """Run every model of a study file in every condition, and compare them."""
    from tomsim.cli.comparison import print_study
    from tomsim.study.crossing import run_study

    with resumable(out) as folder:
        comparison = run_study(file, folder, lambda line: print(line, file=sys.stderr))
    print_study(comparison, folder)


def score(
    files: Annotated[
        list[Path],
        Argument(
            metavar="[STIMULI]... ANSWERS",
            help="The last file holds the answers: item, task, role, choice.",
        ),
    ],
    out: Out = None,
    items: Items = None,
    beliefs: Beliefs = "text",
) -> None:
    """Make a run from answers that people or another harness gave."""
    from tomsim.cli.summary import print_summary
    from tomsim.study import scoring

    with resumable(out) as folder:
        chosen = None if items is None else items.split(",")
        scoring.score(files[:-1], files[-1], out=folder, items=chosen, beliefs=beliefs)
    print_summary(folder)
