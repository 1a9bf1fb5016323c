"""Multiple-choice questions on stories, answered with and without belief graphs."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from tomsim.options import Option, as_path
from tomsim.options.models import DEFAULT_MODEL, ChooseBy, ReaderChoice, seed_option
from tomsim.suites import ArmChoice, BenchOptions, SuiteCommand

type StoryLanguage = Literal["en", "zh"]


@dataclass(frozen=True, kw_only=True)
class StoryOptions(BenchOptions):
    path: Annotated[
        Path | None, Option("The data set's file or folder.", read=as_path, is_positional=True)
    ] = None
    model: Annotated[
        str, Option("hf/ORG/NAME, hf/FOLDER, openai/NAME, or symbolic for the graphs alone.")
    ] = DEFAULT_MODEL
    limit: Annotated[int | None, Option("A seeded sample of this many questions.", least=1)] = None
    seed: Annotated[
        int, seed_option("Decides the sample, option orders and generated stories.")
    ] = 0
    choose_by: Annotated[
        ChooseBy | None,
        Option(
            "How a local model picks an option. Default: likelihood for T5, and else letter.",
            flag=ChooseBy.__value__ | None,
        ),
    ] = None  # type: ignore[assignment]
    graphs: Annotated[ArmChoice, Option("Answer with belief graphs, without, or both.")] = "both"
    reader: Annotated[
        ReaderChoice,
        Option(
            "How a story is read. auto is by rules where they are sure, and else by the model.",
            identifies=True,
        ),
    ] = "auto"
    filter: Annotated[
        bool,
        Option(
            "Use only the part of a graph that is about the thing asked for. Otherwise the "
            "model answers from the whole graph.",
            identifies=True,
            has_column=False,
        ),
    ] = True
    closed_containers: Annotated[
        bool | None,
        Option(
            "Whether a container hides what is in it from someone who enters the room. "
            "Default: the data set's own convention.",
            identifies=True,
            only_if_set=True,
        ),
    ] = None
    language: Annotated[
        StoryLanguage,
        Option("The language of tombench. Chinese runs without graphs.", identifies=True),
    ] = "en"
    votes: Annotated[
        int,
        Option(
            "Ask in this many orders of the options, and take the commonest answer. ToMBench's "
            "protocol has 5.",
            identifies=True,
            least=1,
            most=10_000,
        ),
    ] = 1


_suite = partial(SuiteCommand, options=StoryOptions, benchmark=f"{__name__}.benchmark:Stories")
TOMI = _suite("ToMi's stories, with and without belief graphs.")
HITOM = _suite("Hi-ToM's stories, with beliefs up to the fourth order.")
BIGTOM = _suite("BigToM's stories in free prose.")
TOMBENCH = _suite("ToMBench's eight tasks, in English or Chinese.")
STRUCTURES = _suite("Generated stories of three harder structures.")
