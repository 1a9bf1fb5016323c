"""The dialogue benchmark's command, and what it prints."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from tomsim.cli.options import (
    BaseUrl,
    Budget,
    Device,
    Judge,
    JudgeBaseUrl,
    Out,
    Precision,
    Price,
    PromptFolder,
    Reuse,
    resumable,
)
from tomsim.models import DEFAULT_MODEL

_SHOWN_SKIPS = 5


def dialogue(
    path: Annotated[Path, Argument(help="CaSiNo's JSON, or JSON Lines of messages.")],
    out: Out = None,
    model: Annotated[str, Option(help="hf/ORG/NAME, hf/FOLDER or openai/NAME.")] = DEFAULT_MODEL,
    judge: Judge = None,
    base_url: BaseUrl = None,
    judge_base_url: JudgeBaseUrl = None,
    limit: Annotated[
        int | None, Option(min=1, help="A seeded sample of this many conversations.")
    ] = None,
    seed: Annotated[int, Option(help="Decides the sample.")] = 0,
    concurrency: Annotated[
        int | None, Option(min=1, help="Conversations at once. Default: 64 locally, 8 on a server.")
    ] = None,
    device: Device = "auto",
    precision: Precision = "auto",
    prompts: PromptFolder = None,
    reuse: Reuse = True,
    price: Price = None,
    judge_price: Price = None,
    budget: Budget = None,
) -> None:
    """Predict real messages, with and without Violation of Expectation."""
    arguments = dict(locals())
    from tomsim.cli.summary import print_summary
    from tomsim.study.dialogue_bench import DialogueOptions, run_dialogues

    with resumable(out) as folder:
        run_dialogues(path, folder, DialogueOptions.checked(arguments))
    print_summary(folder)


def print_dialogue(summary: Mapping[str, Any]) -> None:
    from tomsim.cli.terminal import print_table, say
    from tomsim.evaluation.figures import counted
    from tomsim.report.dialogue_outputs import about_chi_square, dialogue_tables, findings

    for name, table in dialogue_tables(summary).items():
        if name != "use":
            print_table(table, [column.key for column in table.columns if column.key != "p"])
    say(" ".join(findings(summary)))
    say(about_chi_square(summary))
    for caution in summary["cautions"]:
        say(caution, "Warning: ")
    reasons = ", ".join(f"{n} {reason}" for reason, n in summary["skipped_by_reason"].items())
    replayed = counted(summary["conversations"], "conversation")
    say(f"{replayed} replayed. Skipped: {reasons or 'none'}.")
    for one in summary["skipped"][:_SHOWN_SKIPS]:
        say(f"{one['source']} is {one['reason']}: {one['detail']}.", "- ")
