"""The commands for simulation runs: run and report."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from tomsim.cli.options import BaseUrl, ChooseBy, Device, Out, Precision, PromptFolder, resumable
from tomsim.models import DEFAULT_MODEL


def run(
    stimuli: Annotated[
        list[Path] | None,
        Argument(help="CSV, XLSX or YAML files, or folders. Default: the bundled battery."),
    ] = None,
    out: Out = None,
    model: Annotated[str, Option(help="hf/ORG/NAME, hf/FOLDER or openai/NAME.")] = DEFAULT_MODEL,
    judge: Annotated[
        str | None, Option(help="The model that rates effects. Default: the same model.")
    ] = None,
    base_url: BaseUrl = None,
    tasks: Annotated[str | None, Option(help="Only these tasks, such as 1,4.")] = None,
    limit: Annotated[int | None, Option(min=1, help="Only this many items.")] = None,
    repeats: Annotated[
        int, Option(min=1, help="Runs of each item, with new personas and option orders.")
    ] = 1,
    seed: Annotated[int, Option(help="Decides personas, option orders and sampling.")] = 0,
    beliefs: Annotated[
        Literal["graph", "first-order", "text", "none"],
        Option(help="How beliefs reach an agent's prompt."),
    ] = "graph",
    reasoning: Annotated[
        Literal["direct"], Option(help="How an agent comes to its choice.")
    ] = "direct",
    until: Annotated[
        Literal["action", "effects", "judge"], Option(help="The last stage to run.")
    ] = "judge",
    concurrency: Annotated[
        int | None, Option(min=1, help="Simulations at once. Default: 20 locally, 8 on a server.")
    ] = None,
    device: Device = "auto",
    precision: Precision = "auto",
    choose_by: ChooseBy = "likelihood",
    prompts: PromptFolder = None,
) -> None:
    """Run simulations and write results, a report and logs."""
    from tomsim.cli.summary import print_summary
    from tomsim.study import running

    with resumable(out) as folder:
        running.run(
            stimuli or (),
            out=folder,
            model=model,
            judge=judge,
            base_url=base_url,
            tasks=None if tasks is None else tasks.replace(",", " ").split(),
            limit=limit,
            repeats=repeats,
            seed=seed,
            beliefs=beliefs,
            reasoning=reasoning,
            until=until,
            concurrency=concurrency,
            device=device,
            precision=precision,
            choose_by=choose_by,
            prompts=prompts,
        )
    print_summary(folder)


def report(folder: Annotated[Path, Argument(help="A run's folder.")]) -> None:
    """Rebuild a run's tables and pages from its store."""
    from tomsim.cli.summary import print_summary
    from tomsim.study.running import rebuild_report

    rebuild_report(folder)
    print_summary(folder)
