"""The options of the simulation study, and of judging it afterwards."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from tomsim.options import Option, Options, as_names, as_path
from tomsim.options.models import DEFAULT_MODEL, PromptSet, Sampling, seed_option
from tomsim.options.roles import JudgeOptions, RoleModel, role_option
from tomsim.registry import STRATEGIES

if TYPE_CHECKING:
    from tomsim.files.frames import TableSource

TRAITS = ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism")

type BeliefMode = Literal["graph", "first-order", "text", "history", "none"]
type Framing = Literal["simulation", "plain", "options-only"]
type Stage = Literal["action", "effects", "judge"]
type MemorySource = Literal["bank", "model"]
type StudyProtocol = Literal["study"]


def _as_strategy(name: object) -> str:
    if not isinstance(name, str) or name not in STRATEGIES:
        raise ValueError(f"expected one of {', '.join(STRATEGIES.names())}")
    return name


def _as_traits(given: object) -> str | None:
    """Gives the fixed traits as one text in one order, so that equal ones are one setting."""
    levels: dict[tuple[str, str], int] = {}
    for name, level in _trait_pairs(given):
        role, _, trait = name.strip().lower().rpartition(".")
        if trait not in TRAITS or role not in ("", "speaker", "listener"):
            raise ValueError(f"{name.strip()} is no trait. The traits are {', '.join(TRAITS)}")
        if not re.fullmatch(r"(10|[1-9])(\.0)?", str(level).strip()):
            raise ValueError(f"expected a whole number from 1 to 10, as in {trait}=9")
        if (role, trait) in levels:
            raise ValueError(f"{name.strip()} is given twice")
        levels[role, trait] = int(float(str(level)))
    in_order = sorted(levels, key=lambda key: (key[0], TRAITS.index(key[1])))
    return ",".join(f"{'.'.join(filter(None, key))}={levels[key]}" for key in in_order) or None


def _trait_pairs(given: object, lead: str = "") -> Iterator[tuple[str, object]]:
    if isinstance(given, Mapping):
        for name, value in given.items():
            is_role = isinstance(value, Mapping)
            yield from _trait_pairs(value, f"{name}.") if is_role else [(f"{lead}{name}", value)]
    else:
        for pair in filter(str.strip, ",".join(as_names(given)).split(",")):
            name, _, level = pair.partition("=")
            yield name, level


def _no_components(given: object) -> str:
    raise ValueError("components are Python objects, so only tomsim.run takes them")


def _as_stimuli(given: object) -> "list[TableSource]":
    from tomsim.files.frames import as_sources

    return as_sources(() if given is None else given, "stimuli")


def _as_errata(given: object) -> "TableSource":
    from tomsim.files.frames import as_source

    return as_source(given, "errata") if hasattr(given, "columns") else as_path(given)


@dataclass(frozen=True, kw_only=True)
class Conditions(Sampling):
    """The options that identify a run. Its stored settings and each simulation have these."""

    seed: Annotated[int, seed_option("Decides personas, option orders and sampling.")] = 0
    beliefs: Annotated[
        BeliefMode,
        Option(
            "What an agent is told. graph gives its own beliefs and those about the other, and "
            "first-order only its own. text gives the cells as written. history gives only a "
            "scene's events.",
            identifies=True,
        ),
    ] = "graph"
    reasoning: Annotated[
        str,
        Option(
            "How the listener chooses. direct measures the model itself. With cot it reasons "
            "first, with perspective it first says what the speaker means, and with grounded a "
            "rule chooses from its answers to small questions.",
            identifies=True,
            read=_as_strategy,
            metavar=f"<{'|'.join(STRATEGIES.bundled)}|NAME>",
        ),
    ] = "direct"
    personas: Annotated[
        bool, Option("Give agents Big Five traits and formative memories.", identifies=True)
    ] = True
    framing: Annotated[
        Framing,
        Option(
            "plain asks the listener in one prompt, with no simulation. options-only also "
            "leaves out the story.",
            identifies=True,
        ),
    ] = "simulation"
    probe: Annotated[
        bool,
        Option(
            "Also ask the listener what the speaker believes.", identifies=True, has_column=False
        ),
    ] = False
    turns: Annotated[
        int,
        Option(
            "How many turns a simulation has. After the first, agents speak and act freely.",
            identifies=True,
            least=1,
            most=1_000,
        ),
    ] = 1
    expectation: Annotated[
        bool, Option("In later turns, agents learn from wrong predictions.", identifies=True)
    ] = False
    components: Annotated[
        str,
        Option(
            "Classes or functions that each make a Concordia component from an agent's view.",
            identifies=True,
            only_if_set=True,
            read=_no_components,
            flag=False,
        ),
    ] = ""
    traits: Annotated[
        str | None,
        Option(
            "Fix some of the Big Five, from 1 to 10, as in agreeableness=9,listener.openness=2.",
            identifies=True,
            only_if_set=True,
            read=_as_traits,
            flag=list[str] | None,
            metavar="TRAIT=N,...",
        ),
    ] = None
    listener_only: Annotated[
        bool,
        Option("Ask only the listener, and not the speaker.", identifies=True, only_if_set=True),
    ] = False
    # A run's plan settles this. It stays None in runs that 0.1 began, whose model wrote them.
    memories: Annotated[
        MemorySource | None,
        Option(
            "Whether formative memories come from the bundled bank, or the model writes them. "
            "Default: bank.",
            identifies=True,
            only_if_set=True,
            flag=MemorySource.__value__ | None,
        ),
    ] = None
    protocol: Annotated[
        StudyProtocol | None,
        Option(
            "Follow Lombardi and Lenci's study, with shared options, cells as written and no "
            "personas.",
            identifies=True,
            only_if_set=True,
            flag=StudyProtocol.__value__ | None,
        ),
    ] = None

    def fixed_traits(self, role: str) -> dict[str, int]:
        """Gives the levels that are fixed for an agent. Those for its role come last, and win."""
        pairs = (pair.split("=") for pair in self.traits.split(",")) if self.traits else ()
        levels = ((name.rpartition("."), int(level)) for name, level in pairs)
        return {trait: level for (whose, _, trait), level in levels if whose in ("", role)}


@dataclass(frozen=True, kw_only=True)
class Selection(Options):
    """Which simulations to run. A run can be extended with more."""

    stimuli: Annotated[
        "Sequence[TableSource]",
        Option(
            "CSV, XLSX or YAML files, or folders. The word scenes names the bundled scenes. "
            "Default: the bundled battery.",
            read=_as_stimuli,
            flag=list[Path] | None,
            is_positional=True,
        ),
    ] = ()
    errata: Annotated[
        "TableSource | None",
        Option("A table of corrections to the stimuli.", read=_as_errata, flag=Path | None),
    ] = None
    tasks: Annotated[
        list[str] | None,
        Option(
            "Only these tasks, conditions or scenes, such as 1,4 or 'level2-*'. Default: all "
            "but control.",
            read=as_names,
            flag=str | None,
        ),
    ] = None
    items: Annotated[
        list[str] | None,
        Option(
            "Only these ids or patterns, such as 'IR-1,*-[5-8]'.", read=as_names, flag=str | None
        ),
    ] = None
    limit: Annotated[int | None, Option("Only this many items, from the first.", least=1)] = None
    repeats: Annotated[
        int,
        Option("Runs of each item, with new personas and option orders.", least=1, most=1_000_000),
    ] = 1
    variants: Annotated[
        int,
        Option(
            "Add this many copies of each item, with other names for the characters.",
            least=0,
            most=1_000,
        ),
    ] = 0
    rotations: Annotated[
        bool, Option("Run every rotation of the options, to measure position bias.")
    ] = False
    until: Annotated[Stage, Option("The last stage to run. Accuracy needs only action.")] = "judge"


@dataclass(frozen=True, kw_only=True)
class PromptSetOptions(JudgeOptions):
    """The options of a command that has a game master or a judge."""

    prompt_set: Annotated[
        PromptSet | None,
        Option(
            "The game master's and the judge's prompts. Default: t5 for T5 models, else chat.",
            flag=PromptSet.__value__ | None,
        ),
    ] = None


@dataclass(frozen=True, kw_only=True)
class RunOptions(PromptSetOptions, Conditions, Selection):
    """All that `tomsim run`, `tomsim.run` and a study file take."""

    model: Annotated[
        str,
        Option(
            "hf/ORG/NAME or hf/FOLDER for a local model, openai/NAME on a server, batch/NAME "
            "through batch files, or baseline/NAME for a rule."
        ),
    ] = DEFAULT_MODEL
    speaker_model: Annotated[
        RoleModel | None,
        role_option("The speaker's model, written as for --judge. Default: --model."),
    ] = None
    game_master_model: Annotated[
        RoleModel | None,
        role_option("The game master's model, written as for --judge. Default: --model."),
    ] = None


@dataclass(frozen=True, kw_only=True)
class JudgingOptions(PromptSetOptions):
    """What `tomsim judge` takes."""

    unused = ("choose_by", "judge", "judge_base_url", "judge_price")

    folder: Annotated[Path, Option("A run's folder.", read=as_path, is_positional=True)]
    model: Annotated[str, Option("The judge: hf/ORG/NAME, openai/NAME or batch/NAME.")] = (
        DEFAULT_MODEL
    )
