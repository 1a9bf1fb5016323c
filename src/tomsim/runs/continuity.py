"""Names what keeps a command from going on with a stored run."""

from collections.abc import Iterator, Mapping
from typing import Any

from tomsim.stimuli.items import Stimulus

_MODELS = ("model", "judge")
_LONGEST_QUOTE = 80


def setting_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    """Prompts are compared one by one elsewhere, and not by their hash."""
    for name, value in old.items():
        if name in _MODELS and value and new[name]:
            yield from _model_changes(name, value, new[name])
        elif name != "prompts" and value != new[name]:
            yield f"{name} was {value}, now {new[name]}"


def _model_changes(use: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    if old["name"] != new["name"]:
        yield f"{use} was {old['name']}, now {new['name']}"
        return
    for part, value in old.items():
        # A server on a cluster has a new address with each job. That is safe only if it
        # describes its weights, since any server may answer to any name.
        may_differ = part == "server" and old["revision"] is not None
        if value != new[part] and not may_differ:
            yield f"{use} {part} was {value or 'unknown'}, now {new[part] or 'unknown'}"


def prompt_changes(
    old: Mapping[str, str], new: Mapping[str, str], is_judged: bool
) -> Iterator[str]:
    """A template that only one side has belongs to a feature that the other did not use."""
    for name, text in old.items():
        if new.get(name, text) != text and (is_judged or not name.startswith("judge.")):
            yield f"the prompt {name} has changed"


def stimulus_change(old: Stimulus, new: Stimulus) -> str:
    before, after = (dict(_leaves(stimulus.content(), "")) for stimulus in (old, new))
    for place in {**before, **after}:
        if (was := before.get(place, "")) != (now := after.get(place, "")):
            # Quoted from near where they part, since a long text may differ only at its end.
            same = next(n for n in range(len(was) + 1) if was[: n + 1] != now[: n + 1])
            start = max(0, same - _LONGEST_QUOTE // 2)
            was, now = (("…" if start else "") + t[start:][:_LONGEST_QUOTE] for t in (was, now))
            return (
                f"{new.source}: {place.strip().removeprefix('scenario ')} was “{was}”, now “{now}”"
            )
    return new.source


def _leaves(value: object, place: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | tuple):
        parts = value.items() if isinstance(value, dict) else enumerate(value, 1)
        for key, part in parts:
            yield from _leaves(part, f"{place} {key}")
    else:
        yield place, str(value)
