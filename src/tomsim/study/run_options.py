"""Settles which options apply to a run of simulations, and refuses or warns of the others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tomsim.errors import InputError
from tomsim.evaluation.baselines import AS_MODELS
from tomsim.models.providers import provider_of
from tomsim.options import identifying
from tomsim.options.models import Sampling
from tomsim.options.simulations import RunOptions
from tomsim.stimuli.items import Stimulus


def as_run(options: RunOptions) -> RunOptions:
    """Gives the options that apply. Baselines and plain prompts end at the choice."""
    if not has_agents(options):
        options = replace(options, personas=False, reasoning="direct", until="action")
        options = replace(options, turns=1, expectation=False, components="", traits=None)
        options = replace(options, speaker_model=None)
        options = replace(options, own=replace(options.own, strategy=None, components=()))
    if options.model in AS_MODELS or options.framing == "options-only":
        options = replace(options, probe=False)
    if options.model in AS_MODELS:
        options = replace(options, **identifying(Sampling()))
    if options.framing != "simulation":
        options = replace(options, listener_only=False)  # A plain prompt has no speaker anyway.
    if options.listener_only:
        options = replace(options, speaker_model=None)
    if options.until == "action":
        options = replace(options, game_master_model=None)
    return options


def size(options: RunOptions, selected: Sequence[Stimulus]) -> int:
    """Counts the turns of all the simulations of these stimuli, with variants and repeats."""
    orders = sum(len(one.scenario.options) if options.rotations else 1 for one in selected)
    return orders * (options.variants + 1) * options.repeats * options.turns


def has_agents(options: RunOptions) -> bool:
    """Says whether the run simulates agents, which a baseline or a plain prompt does not."""
    return options.model not in AS_MODELS and options.framing == "simulation"


def check_options(options: RunOptions) -> None:
    """Refuses unknown models, and options that contradict each other."""
    if options.model not in AS_MODELS:
        if options.model.startswith("baseline/"):
            raise InputError(f"model '{options.model}': the baselines are {', '.join(AS_MODELS)}")
        provider_of(options.model)
    for other in filter(None, (options.judge, options.speaker_model, options.game_master_model)):
        provider_of(other.model)
    if options.traits and not options.personas:
        raise InputError("--traits fixes the agents' personas, and --no-personas leaves them out")
    if options.listener_only and options.turns > 1:
        raise InputError("--turns needs the speaker, whom --listener-only leaves out")
    if options.turns > 1 and options.until == "action":
        raise InputError("--turns needs the effects of each turn. Give --until effects or judge")
    if options.expectation and options.turns == 1:
        raise InputError("--expectation learns from free speech. Give --turns 2 or more")


def check_history(options: RunOptions, selected: Sequence[Stimulus]) -> None:
    """Refuses to show a history where a stimulus has no events."""
    stated = next((one for one in selected if not one.scenario.events), None)
    if stated and options.beliefs == "history":
        raise InputError(
            f"--beliefs history shows the events of a scene, and {stated.item} has none in task "
            f"{stated.task} ({stated.source}). Give scenes, which tomsim generate can make, or "
            "choose them with --tasks"
        )


def unused_options(
    asked: RunOptions, options: RunOptions, selected: Sequence[Stimulus]
) -> Iterator[str]:
    """Words what was asked for and will not be done."""
    if asked.judge and options.until != "judge":
        yield f"{asked.judge.model} is not used, since the run ends before the judge"
    if asked.prompt_set and options.until == "action":
        yield "the prompt set is not used, since the run ends at the choices"
    if asked.reasoning != options.reasoning:
        yield f"{asked.reasoning} reasoning is not used, since the run has no agents"
    if asked.speaker_model and not options.speaker_model:
        yield f"{asked.speaker_model.model} is not used, since the speaker is not asked"
    if asked.game_master_model and not options.game_master_model:
        yield f"{asked.game_master_model.model} is not used, since the run ends at the choices"
    if options.listener_only and "speaker." in (options.traits or ""):
        yield "the speaker's traits are not used, since the speaker is not asked"
    if asked.traits != options.traits:
        yield "the traits are not used, since the run has no agents"
    if unused := [n for n in identifying(Sampling()) if getattr(asked, n) != getattr(options, n)]:
        yield f"a baseline has no {' or '.join(unused)}"
    if asked.components != options.components:
        yield "the components are not used, since the run has no agents"
    if options.components and options.reasoning == "grounded":
        yield "grounded reasoning does not show the listener your components' text"
    if options.reasoning == "grounded" and options.beliefs in ("history", "none"):
        yield (
            f"with --beliefs {options.beliefs}, grounded reasoning has no beliefs to act on, and "
            "always answers the non-literal reading"
        )
    if asked.turns != options.turns:
        yield "only the first turn is run, since the run has no agents"
    if options.turns > 1 and options.beliefs in ("text", "history", "none"):
        yield (
            f"with --beliefs {options.beliefs}, agents hear what is said but are not shown their "
            "graphs, so a repair says what they were told and not what their prompts hold"
        )
    if asked.probe and not options.probe:
        yield "the probe is not asked, since it needs a language model and a story"
    if options.probe and not any(stimulus.probe for stimulus in selected):
        yield "the probe is not asked: it needs tasks 4 and 5, with the speaker's memory"
