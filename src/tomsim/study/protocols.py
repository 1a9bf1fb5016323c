"""The set-ups that `--protocol` names."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tomsim.errors import InputError
from tomsim.options import declared
from tomsim.options.simulations import RunOptions
from tomsim.prompts import Prompts
from tomsim.stimuli.items import FIRST_RULES, Stimulus
from tomsim.stimuli.speaker_options import reworded

_AS_WRITTEN, _NO_PERSONAS = "shows the cells as written", "gives the agents no personas"
# What the protocol does, and the values of each option that go with that.
_ALLOWED: dict[str, tuple[str, tuple[object, ...]]] = {
    "beliefs": (_AS_WRITTEN, ("text",)),
    "framing": (_AS_WRITTEN, ("simulation", "plain")),
    "personas": (_NO_PERSONAS, (False,)),
    "traits": (_NO_PERSONAS, (None,)),
    "memories": (_NO_PERSONAS, (None,)),
}


def with_protocol(options: RunOptions, rules: int) -> RunOptions:
    """Gives the options that the protocol sets, or raises InputError if others contradict it.

    In Python, `beliefs="graph"` and `personas=True` cannot be told from the defaults, so they are
    replaced and not refused.
    """
    if options.protocol is None:
        return options
    if rules == FIRST_RULES:
        raise InputError(
            "--protocol study: the run in --out began with tomsim 0.1, and keeps its settings. "
            "Give a new --out folder"
        )
    fields = declared(RunOptions)
    check_protocol(
        {n: v for n, v in vars(options).items() if n in fields and v != fields[n].default}
    )
    return replace(options, beliefs="text", personas=False)


def check_protocol(stated: Mapping[str, object]) -> None:
    """Refuses any of the options that a user stated, by name, if it contradicts their protocol."""
    for name, (does, allowed) in _ALLOWED.items() if stated.get("protocol") else ():
        if name in stated and stated[name] not in allowed:
            value = f" {stated[name]}" if name in ("beliefs", "framing", "memories") else ""
            raise InputError(
                f"--protocol study {does}, and --{name}{value} contradicts that. Leave one out"
            )


def as_offered(
    stimuli: Sequence[Stimulus], options: RunOptions, prompts: Prompts
) -> list[Stimulus]:
    """Gives the stimuli with the options that the speaker has in this run."""
    return [s.with_shared_options() if options.protocol else reworded(s, prompts) for s in stimuli]
