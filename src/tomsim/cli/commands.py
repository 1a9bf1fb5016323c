"""The commands and their options."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from tomsim.errors import RunStopped

app = typer.Typer(
    help="Find out whether a language model acts on what other people believe.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.command()
def run(
    stimuli: Annotated[
        list[Path] | None,
        Argument(help="CSV, XLSX or YAML files, or folders. Default: the bundled battery."),
    ] = None,
    out: Annotated[
        Path | None, Option(help="The run's folder. Default: a new one under runs/.")
    ] = None,
    model: Annotated[
        str, Option(help="hf/ORG/NAME, hf/FOLDER or openai/NAME.")
    ] = "hf/google/flan-t5-base",
    judge: Annotated[
        str | None, Option(help="The model that rates effects. Default: the same model.")
    ] = None,
    base_url: Annotated[
        str | None, Option(help="The server of openai/ models, such as http://localhost:8080/v1.")
    ] = None,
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
    device: Annotated[
        Literal["auto", "cpu", "cuda", "mps"], Option(help="Where a local model runs.")
    ] = "auto",
    precision: Annotated[
        Literal["auto", "fp32", "bf16"], Option(help="auto is bf16 where the hardware has it.")
    ] = "auto",
    choose_by: Annotated[
        Literal["likelihood", "letter"], Option(help="How a local model picks an option.")
    ] = "likelihood",
    prompts: Annotated[
        Path | None, Option(help="A folder of templates that replace the bundled ones.")
    ] = None,
) -> None:
    """Run simulations and write results, a report and logs."""
    from tomsim.cli.summary import print_summary
    from tomsim.study import running

    folder = out or Path("runs", datetime.now().strftime("%Y%m%d-%H%M%S"))
    again = "The same command" + ("" if out else f" with --out {folder}")
    try:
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
    except (RunStopped, KeyboardInterrupt) as error:
        raise RunStopped(f"{str(error) or 'interrupted'}\n{again} resumes the run.") from error
    print_summary(folder.expanduser())


@app.command()
def report(folder: Annotated[Path, Argument(help="A run's folder.")]) -> None:
    """Rebuild a run's tables and pages from its store."""
    from tomsim.cli.summary import print_summary
    from tomsim.study.running import rebuild_report

    rebuild_report(folder)
    print_summary(folder)
