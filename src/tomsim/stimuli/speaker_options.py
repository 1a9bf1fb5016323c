"""Settles what the speaker chooses among: the item's own options, a general set, or the shared.

Most shared options are replies, which make no sense for the one who has just spoken. Rotations
follow the listener's options, so the speaker's are evenly rotated only if their number divides the
listener's.
"""

from collections.abc import Sequence

from tomsim.errors import InputError
from tomsim.prompts import Prompts
from tomsim.stimuli.declarations import act_kind, waiting_options
from tomsim.stimuli.golds import wording
from tomsim.stimuli.items import ActKind, Stimulus

_WAIT = "action.speaker_wait"
_GENERAL: dict[str, ActKind] = {
    _WAIT: "wait",
    "action.speaker_repeat": "speech",
    "action.speaker_change_subject": "speech",
    "action.speaker_leave": "deed",
}


def with_speaker_actions(tasks: Sequence[Stimulus], prompts: Prompts) -> list[Stimulus]:
    """Gives the speaker of one item the item's own options, or else the general set."""
    if tasks[0].scenario.speaker_options:
        return [_with_own(one) for one in tasks]
    if keeping_shared(tasks):
        return list(tasks)
    place = _waiting_place(tasks)
    return [
        _with_general(one, None if place is None else one.scenario.options[place], prompts)
        for one in tasks
    ]


def keeping_shared(tasks: Sequence[Stimulus]) -> Stimulus | None:
    """Finds a task whose speaker has a gold that the general set would not offer."""
    place = _waiting_place(tasks)
    for one in () if tasks[0].scenario.speaker_options else tasks:
        if (gold := one.gold["speaker"]) and one.scenario.options.index(gold) != place:
            return one
    return None


def reworded(stimulus: Stimulus, prompts: Prompts) -> Stimulus:
    """Gives the general set, if the stimulus has it, in the words of a run's own prompts."""
    scenario = stimulus.scenario
    if not scenario.has_general_set:
        return stimulus
    waiting = next(text for text, act in scenario.speaker_actions if act == "wait")
    return _with_general(stimulus, waiting if waiting in scenario.options else None, prompts)


def _waiting_place(tasks: Sequence[Stimulus]) -> int | None:
    """Finds the shared waiting option, whose place is the same in all tasks. A gold comes first."""
    found = [
        (option != one.gold["speaker"], one.scenario.options.index(option))
        for one in tasks
        for option in waiting_options(one.scenario.options, one.scenario)
    ]
    return min(found)[1] if found else None


def _with_own(stimulus: Stimulus) -> Stimulus:
    scenario, golds = stimulus.scenario, stimulus.speaker_golds
    waiting = waiting_options(scenario.speaker_options, scenario)
    actions = [
        (option, "wait" if option in waiting else act_kind(option, scenario))
        for option in scenario.speaker_options
    ]
    return stimulus.offering(actions, golds.own if golds else None)


def _with_general(stimulus: Stimulus, waiting: str | None, prompts: Prompts) -> Stimulus:
    prompts = prompts.in_language(stimulus.scenario.language_code)
    texts = {name: " ".join(prompts.render(name).split()) for name in _GENERAL}
    texts[_WAIT] = waiting or texts[_WAIT]
    for name, text in texts.items():
        if not text or [*map(wording, texts.values())].count(wording(text)) > 1:
            cause = f"gives “{text}”, which another of them has too" if text else "is empty"
            raise InputError(f"the prompt {name} words one of the speaker's options, and {cause}")
    actions = [(texts[name], act) for name, act in _GENERAL.items()]
    return stimulus.offering(actions, stimulus.gold["speaker"])
