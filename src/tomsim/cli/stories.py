"""The commands for stories: ask and bench."""

import sys
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Context, Option

from tomsim.cli.options import (
    BaseUrl,
    Budget,
    ChooseBy,
    Device,
    Out,
    Precision,
    Price,
    PromptFolder,
    Reuse,
    resumable,
)
from tomsim.models import DEFAULT_MODEL

BENCHMARKS = {
    "tomi": "ToMi's stories, with and without belief graphs.",
    "hitom": "Hi-ToM's stories, with beliefs up to the fourth order.",
    "bigtom": "BigToM's stories in free prose.",
    "tombench": "ToMBench's eight tasks, in English or Chinese.",
    "structures": "Generated stories of three harder structures.",
}

Model = Annotated[
    str, Option(help="hf/ORG/NAME, hf/FOLDER, openai/NAME, or symbolic for the graphs alone.")
]
Reader = Annotated[
    Literal["auto", "rules", "model"],
    Option(help="How sentences are read. auto is rules first, and the model for the rest."),
]
Filter = Annotated[bool, Option(help="Give the model only the edges about the thing asked for.")]


def ask(
    story: Annotated[Path, Argument(help="A text file with a story in English.")],
    question: Annotated[str, Argument(help='Such as "Where will Ann look for the key?"')],
    model: Model = DEFAULT_MODEL,
    base_url: BaseUrl = None,
    reader: Reader = "auto",
    filter: Filter = True,
    closed_containers: Annotated[
        bool, Option("--closed-containers", help="Entering a room does not show inside containers.")
    ] = False,
    page: Annotated[Path | None, Option(help="Write an HTML page that draws the graphs.")] = None,
) -> None:
    """Answer a question about a story from its characters' belief graphs."""
    from tomsim.study import asking

    result = asking.ask(
        story,
        question,
        model=model,
        base_url=base_url,
        reader=reader,
        filter=filter,
        closed_containers=closed_containers,
        page=page,
    )
    print(result.answer or f"unknown ({result.status.replace('_', ' ')})")
    for number, sentence in result.sentences:
        print(f"  {number}. {sentence}")
    sys.stdout.flush()
    for number, sentence in result.unread:
        print(f"Warning: sentence {number} was not understood: {sentence}", file=sys.stderr)
    for note in result.notes:
        print(f"Note: {note}", file=sys.stderr)
    if page is not None:
        print(f"Page: {page.resolve()}", file=sys.stderr)


def bench(
    context: Context,
    path: Annotated[Path | None, Argument(help="The data set's file or folder.")] = None,
    out: Out = None,
    model: Model = DEFAULT_MODEL,
    base_url: BaseUrl = None,
    graphs: Annotated[
        Literal["both", "with", "without"],
        Option(help="Answer with belief graphs, without, or both."),
    ] = "both",
    reader: Reader = "auto",
    filter: Filter = True,
    language: Annotated[Literal["en", "zh"], Option(help="For tombench.")] = "en",
    votes: Annotated[
        int, Option(min=1, help="Orders of the options to vote over. ToMBench's protocol has 5.")
    ] = 1,
    limit: Annotated[
        int | None, Option(min=1, help="A seeded sample of this many questions.")
    ] = None,
    seed: Annotated[
        int, Option(help="Decides the sample, option orders and generated stories.")
    ] = 0,
    concurrency: Annotated[
        int | None, Option(min=1, help="Questions at once. Default: 64 locally, 8 on a server.")
    ] = None,
    device: Device = "auto",
    precision: Precision = "auto",
    choose_by: ChooseBy = "likelihood",
    prompts: PromptFolder = None,
    reuse: Reuse = True,
    price: Price = None,
    budget: Budget = None,
) -> None:
    arguments: dict[str, Any] = dict(locals(), name=context.info_name)
    from tomsim.cli.summary import print_summary
    from tomsim.study.story_bench import StoryOptions, run_stories

    with resumable(out) as folder:
        run_stories(arguments["name"], path, folder, StoryOptions.checked(arguments))
    print_summary(folder)
