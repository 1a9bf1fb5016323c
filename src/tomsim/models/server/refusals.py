"""Finds what to send when a server refuses a call. The user's settings are never given up."""

import re

from tomsim.models.interface import Generation
from tomsim.models.server.faults import Cause, Fault
from tomsim.models.server.parameters import (
    CAPS,
    TOP_LOGPROBS,
    Parameters,
    cap_of,
    extra_fields,
    with_cap,
    without,
)
from tomsim.seeds import fingerprint

_SMALLEST_CAP = 128
_FEW_LOGPROBS = 5
_OF_THE_NAME = re.compile(
    r"max_completion_tokens|unsupported|not (?:\w+ )?(?:support|permit|allow|recogni)"
    r"|unknown|unrecogni|deprecated",
    re.IGNORECASE,
)
_CONSEQUENCES = {
    "temperature": "used its own setting",
    "seed": "used its own setting",
    "logprobs": "gave no token probabilities",
    "response_format": "was asked for JSON without structured output",
}


class RefusedParameters:
    """Remembers a refusal only for the very parameters that met it.

    A server may refuse one schema or temperature and take another. Learning more broadly would
    make a reply depend on which calls came before it.
    """

    def __init__(self) -> None:
        self._known: dict[str, tuple[Fault, int]] = {}
        """Each refusal, with the length of prompt from which it holds."""

    def avoid(self, parameters: Parameters, given: Generation, prompt: str) -> Parameters:
        if not self._known:
            return parameters
        while (known := self._known.get(_shape(parameters, given))) and len(prompt) >= known[1]:
            parameters = _adapted(parameters, given, known[0])
        return parameters

    def adapt(
        self, parameters: Parameters, given: Generation, prompt: str, fault: Fault
    ) -> Parameters:
        """The parameters to try next; the same ones if there is nothing left to give up."""
        adapted = _adapted(parameters, given, fault)
        if adapted != parameters and fault.cause is Cause.OVER_RATE:
            self._known[_shape(parameters, given)] = fault, len(prompt)
        elif fault.cause is Cause.BAD_REQUEST and _as_named(parameters, given, fault):
            self._known[_shape(parameters, given)] = fault, 0
        return adapted


def departures(wanted: Parameters, sent: Parameters) -> list[str]:
    """Says how a call was adapted, from the outcome alone, however that was reached."""
    notes = [
        f"refused the parameter {name}, and {consequence}"
        for name, consequence in _CONSEQUENCES.items()
        if name in wanted and name not in sent
    ]
    if "max_completion_tokens" in sent:
        notes.append("refused the parameter max_tokens, and was sent max_completion_tokens")
    if (cap := cap_of(sent)) is None:
        notes.append("refused the cap on a reply's length, and was asked without one")
    elif cap != cap_of(wanted):
        notes.append(f"refused the cap on a reply's length, and was sent one of {cap:,} tokens")
    if (listed := sent.get("top_logprobs", TOP_LOGPROBS)) != TOP_LOGPROBS:
        notes.append(f"lists only the {listed} likeliest tokens, and other letters count as 0")
    return notes


def why_refused(given: Generation, fault: Fault) -> str:
    """Words a refusal that nothing mends, with the user's settings that it may be about."""
    if fault.cause is Cause.OVER_RATE:
        advice = "; give a lower --max-tokens" if given.max_tokens else ""
        return f"one call takes more tokens than the account allows in a minute{advice}"
    if named := _named_settings(given, fault):
        return f"the server refuses {' with '.join(named)}; change that, or leave it out"
    settings = ", ".join(_settings(given).values())
    return "the server refuses the call" + (settings and f", which was sent with {settings}")


def _adapted(parameters: Parameters, given: Generation, fault: Fault) -> Parameters:
    cap = None if given.max_tokens else cap_of(parameters)
    if fault.cause is Cause.TOO_LONG and cap:
        # The cap may be what does not fit, and not the prompt.
        return without(parameters, *CAPS)
    if fault.cause is Cause.OVER_RATE and cap and cap // 2 >= _SMALLEST_CAP:
        return with_cap(parameters, cap // 2)
    if fault.cause is Cause.BAD_GENERATION:
        return without(parameters, "response_format")
    if fault.cause is not Cause.BAD_REQUEST:
        return parameters
    if (adapted := _as_named(parameters, given, fault)) is not None:
        return adapted
    if _named_settings(given, fault):
        return parameters
    # A server that does not say what it refuses most likely lacks one of these.
    return without(parameters, "response_format", "logprobs", "top_logprobs")


def _as_named(parameters: Parameters, given: Generation, fault: Fault) -> Parameters | None:
    """Changes the first parameter that the server names and that tomsim is free to change."""
    for name in fault.parameters:
        if name == "max_tokens":
            adapted = _with_another_cap(parameters, given, fault)
        elif name in _settings(given):
            continue
        elif name == "logprobs":
            adapted = _with_fewer_logprobs(parameters, fault)
        else:
            adapted = without(parameters, name)
        if adapted != parameters:
            return adapted
    return None


def _with_another_cap(parameters: Parameters, given: Generation, fault: Fault) -> Parameters:
    cap = cap_of(parameters)
    if cap and fault.most and fault.most < cap:
        return parameters if given.max_tokens else with_cap(parameters, fault.most)
    # max_tokens is tried first, because Ollama ignores the newer name without an error.
    if "max_tokens" in parameters and (not given.max_tokens or _OF_THE_NAME.search(fault.message)):
        return {**without(parameters, "max_tokens"), "max_completion_tokens": cap}
    return parameters if given.max_tokens else without(parameters, *CAPS)


def _with_fewer_logprobs(parameters: Parameters, fault: Fault) -> Parameters:
    listed = parameters.get("top_logprobs", 0)
    if fault.most and 1 < fault.most < listed:
        return {**parameters, "top_logprobs": fault.most}
    if listed > _FEW_LOGPROBS and "top_logprobs" in fault.message:
        return {**parameters, "top_logprobs": _FEW_LOGPROBS}
    if listed and re.search(r"\bint(?:eger|\d*)\b", fault.message):
        # Together takes the number of tokens here, as the older completions API does.
        return {**without(parameters, "top_logprobs"), "logprobs": _FEW_LOGPROBS}
    return without(parameters, "logprobs", "top_logprobs")


def _settings(given: Generation) -> dict[str, str]:
    """The user's settings by their names in a body, each as it was given."""
    values = given.model_dump(exclude_none=True, exclude={"system", "extra_body"})
    settings = {name: f"--{name.replace('_', '-')} {value}" for name, value in values.items()}
    settings |= {"system": "--system"} if given.system else {}
    return settings | {name: f"{name} in --extra-body" for name in extra_fields(given)}


def _named_settings(given: Generation, fault: Fault) -> list[str]:
    return [
        words
        for name, words in _settings(given).items()
        if name in fault.parameters or re.search(rf"\b{re.escape(name)}\b", fault.message)
    ]


def _shape(parameters: Parameters, given: Generation) -> str:
    """A hash without the seed's value, which is each call's own and which all servers take."""
    return fingerprint({**parameters, "seed": "seed" in parameters}, given.model_dump())
