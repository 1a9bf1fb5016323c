"""Builds the body of a call from tomsim's own parameters and the user's settings."""

import json
from collections.abc import Mapping
from typing import Any

from tomsim.models import forms
from tomsim.models.interface import Choice, Generation, Listing, Request, Sentence
from tomsim.models.server.connection import Body
from tomsim.seeds import derive_seed

type Parameters = Mapping[str, Any]
"""The fields of a body other than the model, the messages and the user's extra fields."""

CAPS = ("max_tokens", "max_completion_tokens")
TOP_LOGPROBS = 20


def chat_body(name: str, prompt: str, parameters: Parameters, generation: Generation) -> Body:
    """Builds the whole JSON body of a call."""
    messages = [{"role": "user", "content": prompt}]
    if generation.system:
        messages.insert(0, {"role": "system", "content": generation.system})
    return {"model": name, "messages": messages, **parameters, **extra_fields(generation)}


def wanted_parameters(request: Request, prompt: str, repetition: int, cap: int) -> Parameters:
    """The parameters that a prompt is first sent with.

    OpenAI and Groq count the cap towards the tokens of a minute, so a low one allows more calls.
    """
    given = request.generation
    temperatures = [q.temperature for q in request.questions if isinstance(q, Sentence)]
    usual = max(temperatures, default=0.0)
    parameters: dict[str, Any] = {
        "max_tokens": cap,
        "temperature": usual if given.temperature is None else given.temperature,
        # A benchmark's items share a seed, with which they would all get the same random numbers.
        "seed": derive_seed(request.seed, prompt) if given.temperature else request.seed,
    }
    if given.reasoning_effort:
        parameters["reasoning_effort"] = given.reasoning_effort
    extra = extra_fields(given)
    if repetition or len(request.questions) > 1 or isinstance(request.questions[0], Listing):
        schema = {"name": "answers", "strict": True, "schema": forms.schema(request)}
        parameters["response_format"] = {"type": "json_schema", "json_schema": schema}
    elif isinstance(request.questions[0], Choice) and extra.get("logprobs", True) is True:
        parameters |= {"logprobs": True, "top_logprobs": TOP_LOGPROBS}
    return without(parameters, *extra)


def extra_fields(generation: Generation) -> dict[str, Any]:
    """Gives the user's further fields. An effort among them is for calls that have no other."""
    fields: dict[str, Any] = json.loads(generation.extra_body or "{}")
    return without(fields, "reasoning_effort") if generation.reasoning_effort else fields


def cap_of(parameters: Parameters) -> int | None:
    return next((parameters[name] for name in CAPS if name in parameters), None)


def with_cap(parameters: Parameters, cap: int) -> Parameters:
    return {name: cap if name in CAPS else value for name, value in parameters.items()}


def without(parameters: Parameters, *names: str) -> dict[str, Any]:
    return {name: value for name, value in parameters.items() if name not in names}
