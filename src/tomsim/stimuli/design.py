"""What follows from an item's tasks taken together: the kinds of its options, and its probe."""

from collections.abc import Mapping, Sequence

from tomsim.stimuli.golds import is_slip
from tomsim.stimuli.items import OTHER_KIND, Probe, Role, Stimulus

# Each kind of action, and the answers that expect it, the most telling first.
_EXPECTED_IN: dict[str, tuple[Role, str]] = {
    "inform": ("listener", "143"),
    "indirect": ("listener", "2"),
    "literal": ("listener", "5"),
    "wait": ("speaker", "12345"),
}
# The speaker's state in each second-order task, and the tasks that hold the opposite one.
_OPPOSITES = {"4": "53", "5": "41"}


def with_design(tasks: Sequence[Stimulus]) -> list[Stimulus]:
    """`tasks` are one item's, with their options in the same order. Stated kinds stand."""
    by_task = {stimulus.task: stimulus for stimulus in tasks}
    stated = next((stimulus.option_kinds for stimulus in tasks if stimulus.option_kinds), ())
    kinds = stated or _kinds(by_task, len(tasks[0].scenario.options))
    return [
        s.model_copy(update={"option_kinds": s.option_kinds or kinds, "probe": _probe(s, by_task)})
        for s in tasks
    ]


def _kinds(tasks: Mapping[str, Stimulus], options: int) -> tuple[str, ...]:
    """An option that the golds give two kinds, or none, is of no named kind."""
    claims: list[list[str]] = [[] for _ in range(options)]
    for kind, (role, names) in _EXPECTED_IN.items():
        for stimulus in (tasks[name] for name in names if name in tasks):
            if (gold := stimulus.gold[role]) is not None:
                claims[stimulus.scenario.options.index(gold)].append(kind)
                break
    return tuple(kinds[0] if len(kinds) == 1 else OTHER_KIND for kinds in claims)


def _probe(stimulus: Stimulus, tasks: Mapping[str, Stimulus]) -> Probe | None:
    true = stimulus.scenario.speaker.private_memory
    others = [tasks[name] for name in _OPPOSITES.get(stimulus.task, "") if name in tasks]
    false = others[0].scenario.speaker.private_memory if others else ""
    return Probe(true=true, false=false) if true and false and not is_slip(true, false) else None
