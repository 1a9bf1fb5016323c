"""Checks that the tasks of an item are one story, so that they can be compared as a set."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

from tomsim.errors import InputError
from tomsim.stimuli.design import with_design
from tomsim.stimuli.golds import is_slip, similarity, words
from tomsim.stimuli.items import ROLES, Stimulus
from tomsim.stimuli.sheets import Warn

_LONGEST_NAME = 4


def matched_set(tasks: Sequence[Stimulus], warn: Warn) -> list[Stimulus]:
    """The item's tasks in order, with their options in the order of the first."""
    tasks = sorted(_without_copies(tasks), key=lambda stimulus: stimulus.task)
    aligned = [_with_usual_names(_aligned(s, tasks[0]), tasks, warn) for s in tasks]
    for stimulus in aligned:
        _check(stimulus)
    listeners = {s.task: s.scenario.listener for s in aligned if s.task in ("1", "3")}
    if len({tuple(words(listener.model_dump_json())) for listener in listeners.values()}) > 1:
        third = next(stimulus for stimulus in aligned if stimulus.task == "3")
        warn(f"{third.source}: the listener's cells differ from those of {third.item} in task 1")
    return with_design(aligned)


def _without_copies(tasks: Sequence[Stimulus]) -> list[Stimulus]:
    seen: dict[str, Stimulus] = {}
    for stimulus in tasks:
        first = seen.setdefault(stimulus.task, stimulus)
        same_file = first.source.rpartition(",")[0] == stimulus.source.rpartition(",")[0]
        if first.hash != stimulus.hash or (same_file and first.source != stimulus.source):
            raise InputError(
                f"{first.source} and {stimulus.source} are both {stimulus.item}, task "
                f"{stimulus.task}{'' if first.hash == stimulus.hash else ', but they differ'}. "
                "Leave one out, or give it another id"
            )
    return list(seen.values())


def _aligned(stimulus: Stimulus, first: Stimulus) -> Stimulus:
    ours, theirs = stimulus.scenario, first.scenario
    if stimulus.phenomenon != first.phenomenon:
        raise InputError(
            f"{stimulus.source}: {stimulus.item} is “{stimulus.phenomenon}” here, and "
            f"“{first.phenomenon}” in {first.source}"
        )
    if not is_slip(ours.utterance, theirs.utterance):
        raise _misaligned(stimulus, first, "utterance differs")
    if ours.options == theirs.options:
        return stimulus
    nearest = [max(ours.options, key=lambda o: similarity(o, wanted)) for wanted in theirs.options]
    if sorted(nearest) != sorted(ours.options) or not all(map(is_slip, nearest, theirs.options)):
        raise _misaligned(stimulus, first, "options differ")
    scenario = ours.model_copy(update={"options": tuple(nearest)})
    kinds = dict(zip(ours.options, stimulus.option_kinds, strict=False))
    reordered = tuple(kinds[option] for option in nearest if option in kinds)
    return stimulus.model_copy(update={"scenario": scenario, "option_kinds": reordered})


def _misaligned(stimulus: Stimulus, first: Stimulus, cause: str) -> InputError:
    return InputError(
        f"{stimulus.source}: the {cause} from {first.source}, though both are item "
        f"{stimulus.item}. If the rows are in another order, sort them alike or add an id column"
    )


def _with_usual_names(stimulus: Stimulus, tasks: Sequence[Stimulus], warn: Warn) -> Stimulus:
    """A sentence pasted into a name cell would otherwise reach every prompt."""
    for role in ROLES:
        character = stimulus.scenario.character(role)
        usual = Counter(task.scenario.character(role).name for task in tasks).most_common(1)[0][0]
        problem = f"{stimulus.source}: the {role}'s name is “{character.name}”"
        if len(character.name.split()) > _LONGEST_NAME >= len(usual.split()):
            warn(f"{problem}; “{usual}” is used, as in the item's other tasks")
            renamed = character.model_copy(update={"name": usual})
            scenario = stimulus.scenario.model_copy(update={role: renamed})
            stimulus = stimulus.model_copy(update={"scenario": scenario})
        elif len(character.name.split()) > _LONGEST_NAME:
            warn(f"{problem}, which looks like a sentence; it is used as written")
        elif character.name != usual:
            warn(f"{problem}, but “{usual}” in the item's other tasks")
    return stimulus


def _check(stimulus: Stimulus) -> None:
    scenario = stimulus.scenario
    if scenario.speaker.name.casefold() == scenario.listener.name.casefold():
        raise InputError(f"{stimulus.source}: the speaker and the listener have the same name")
    if len(scenario.options) > len(ascii_uppercase):
        raise InputError(f"{stimulus.source}: more than {len(ascii_uppercase)} options")
    wordings = [words(option) for option in scenario.options]
    for option, wording in zip(scenario.options, wordings, strict=True):
        if wordings.count(wording) > 1:
            raise InputError(f"{stimulus.source}: the option “{option}” is there twice")
