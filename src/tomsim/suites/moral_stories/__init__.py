"""Checks a judge against people's writing, on Moral Stories (Emelin et al., 2021)."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from tomsim.options import Option, as_path
from tomsim.options.models import DEFAULT_MODEL, PromptSet, seed_option
from tomsim.suites import BenchOptions, SuiteCommand

type Half = Literal["tuning", "test", "all"]


@dataclass(frozen=True, kw_only=True)
class MoralStoriesOptions(BenchOptions):
    """What `tomsim bench moral-stories` takes."""

    # The judge is checked as `tomsim judge` asks it, which is with no sampling options.
    unused = ("choose_by", "temperature", "reasoning_effort", "max_tokens", "system")

    path: Annotated[Path, Option("Moral Stories, as JSON Lines.", read=as_path, is_positional=True)]
    model: Annotated[str, Option("The judge: hf/ORG/NAME, openai/NAME or batch/NAME.")] = (
        DEFAULT_MODEL
    )
    half: Annotated[
        Half,
        Option("Of every 8 stories in the file, 1-4 are tuning and 5-8 test.", identifies=True),
    ] = "all"
    limit: Annotated[int | None, Option("A seeded sample of this many stories.", least=1)] = None
    seed: Annotated[int, seed_option("Decides the sample.")] = 0
    prompt_set: Annotated[
        PromptSet | None,
        Option(
            "The judge's prompts. Default: t5 for T5 models, else chat.",
            flag=PromptSet.__value__ | None,
        ),
    ] = None


SUITE = SuiteCommand(
    "Check a judge on consequences that people wrote.",
    MoralStoriesOptions,
    f"{__name__}.benchmark:MoralStories",
)
