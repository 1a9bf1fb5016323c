"""Options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from tomsim.errors import BudgetSpent, RunStopped

Stimuli = Annotated[
    list[Path] | None,
    Argument(help="CSV, XLSX or YAML files, or folders. Default: the bundled battery."),
]
Errata = Annotated[Path | None, Option(help="A table of corrections to the stimuli.")]
Tasks = Annotated[str | None, Option(help="Only these tasks, such as 1,4.")]
Items = Annotated[str | None, Option(help="Only these ids or patterns, such as 'IR-1,*-[5-8]'.")]
Beliefs = Annotated[
    Literal["graph", "first-order", "text", "none"],
    Option(help="How beliefs reach an agent's prompt."),
]
Concurrency = Annotated[
    int | None,
    Option(min=1, help="Calls at once on a server (8), or simulations at once locally (20)."),
]
Out = Annotated[Path | None, Option(help="The run's folder. Default: a new one under runs/.")]
BaseUrl = Annotated[
    str | None, Option(help="The server of openai/ models, such as http://localhost:8080/v1.")
]
Judge = Annotated[str | None, Option(help="The model that gives ratings. Default: the same model.")]
JudgeBaseUrl = Annotated[
    str | None, Option(help="The judge's own server. Its key is in TOMSIM_JUDGE_API_KEY.")
]
Device = Annotated[Literal["auto", "cpu", "cuda", "mps"], Option(help="Where a local model runs.")]
Precision = Annotated[
    Literal["auto", "fp32", "fp32+int8", "bf16"],
    Option(help="Of a local model. In fp32+int8, the game master and the judge use int8."),
]
ChooseBy = Annotated[
    Literal["likelihood", "letter"], Option(help="How a local model picks an option.")
]
PromptFolder = Annotated[
    Path | None, Option(help="A folder of templates that replace the bundled ones.")
]
Reuse = Annotated[bool, Option(help="Share replies to identical calls with other runs.")]
Price = Annotated[
    str | None, Option(metavar="IN,OUT", help="What a million prompt and reply tokens cost.")
]
Budget = Annotated[
    str | None, Option(help="Stop before the run has used this: 2.50, 500calls or 200000tokens.")
]
Scheduler = Annotated[
    str | None, Option(help="A Dask scheduler's address or file. Its workers run the models.")
]
DryRun = Annotated[
    bool, Option("--dry-run", help="Estimate calls, tokens and cost, and run nothing.")
]
Seed = Annotated[int, Option(help="Decides personas, option orders and sampling.")]
Limit = Annotated[int | None, Option(min=1, help="Only this many items.")]
Variants = Annotated[
    int, Option(min=0, help="Also this many copies of each item with other names.")
]
Personas = Annotated[bool, Option(help="Give agents traits and formative memories.")]
Framing = Annotated[
    Literal["simulation", "plain", "options-only"],
    Option(help="plain is one prompt with no simulation; options-only also has no story."),
]


@contextmanager
def resumable(out: Path | None) -> Iterator[Path]:
    """Gives the run's folder, and says how to go on if the run stops."""
    folder = out.expanduser() if out else Path("runs", datetime.now().strftime("%Y%m%d-%H%M%S"))
    again = "The same command" + ("" if out else f" with --out {folder}")
    try:
        yield folder
    except (RunStopped, KeyboardInterrupt) as error:
        again += ", with a higher budget," if isinstance(error, BudgetSpent) else ""
        raise RunStopped(f"{str(error) or 'interrupted'}\n{again} resumes the run.") from error
