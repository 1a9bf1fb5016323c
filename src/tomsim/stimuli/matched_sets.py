"""Checks that the tasks of an item are one story, so that they can be compared as a set."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tomsim.stimuli import columns
from tomsim.stimuli.design import with_design
from tomsim.stimuli.entries import Entry
from tomsim.stimuli.findings import Finding, Report, Rule
from tomsim.stimuli.golds import is_slip, similarity, words
from tomsim.stimuli.items import ROLES, Role, Stimulus
from tomsim.stimuli.tasks import DESIGN, task_order

_LONGEST_NAME = 4


class Task(NamedTuple):
    """One of an item's tasks, as it is written and as it is run."""

    entry: Entry
    stimulus: Stimulus


def matched_set(tasks: Sequence[Task], report: Report) -> list[Task]:
    """The item's tasks in order, with their options in the order of the first."""
    tasks = sorted(tasks, key=lambda task: task_order(task.entry.task))
    tasks = [aligned for task in tasks if (aligned := _aligned(task, tasks[0].stimulus, report))]
    for role in ROLES:
        names = Counter(task.stimulus.scenario.character(role).name for task in tasks)
        usual = max(names, key=lambda name: (len(name.split()) <= _LONGEST_NAME, names[name]))
        tasks = [_with_name(task, role, usual, report) for task in tasks]
    by_name = {task.entry.task: task for task in tasks}
    if "1" in by_name and "3" in by_name:
        for finding in drift(by_name["1"], by_name["3"], "listener"):
            report(finding)
    stimuli = with_design([task.stimulus for task in tasks])
    return [Task(task.entry, stimulus) for task, stimulus in zip(tasks, stimuli, strict=True)]


def drift(first: Task, later: Task, role: Role) -> Iterator[Finding]:
    """Cells of the role that should be alike in the two tasks, and are not."""
    for field in ("gender", "goal", "context", "extras", "memory"):
        column = columns.OF_ROLE[role][field]
        these, those = later.entry[column], first.entry[column]
        if these != those and words(these) != words(those):
            yield later.entry.finding(
                Rule.DRIFT,
                column,
                f"the {role}'s cell differs from the one in task {first.entry.task}",
            )


def _aligned(task: Task, first: Stimulus, report: Report) -> Task | None:
    entry, stimulus = task
    ours, theirs = stimulus.scenario, first.scenario
    if stimulus.phenomenon != first.phenomenon:
        message = f"“{stimulus.phenomenon}” here, and “{first.phenomenon}” in {first.source}"
        report(entry.finding(Rule.CANNOT_RUN, columns.PHENOMENON, f"{entry.item} is {message}"))
    # Another wording of the utterance may be the very point of a user's condition.
    if entry.task in DESIGN and not is_slip(ours.utterance, theirs.utterance):
        report(_misaligned(entry, first, "utterance differs"))
        return None
    if ours.options == theirs.options:
        return task
    nearest = [max(ours.options, key=lambda o: similarity(o, wanted)) for wanted in theirs.options]
    if sorted(nearest) != sorted(ours.options) or not all(map(is_slip, nearest, theirs.options)):
        report(_misaligned(entry, first, "options differ"))
        return None
    scenario = ours.model_copy(update={"options": tuple(nearest)})
    kinds = dict(zip(ours.options, stimulus.option_kinds, strict=False))
    reordered = tuple(kinds[option] for option in nearest if option in kinds)
    return Task(
        entry, stimulus.model_copy(update={"scenario": scenario, "option_kinds": reordered})
    )


def _misaligned(entry: Entry, first: Stimulus, cause: str) -> Finding:
    return entry.finding(
        Rule.CANNOT_RUN,
        "",
        f"the {cause} from {first.source}, though both are item {entry.item}. If the rows are in "
        "another order, sort them alike or add an id column",
    )


def _with_name(task: Task, role: Role, usual: str, report: Report) -> Task:
    """A sentence pasted into a name cell would otherwise reach every prompt."""
    entry, stimulus = task
    character = stimulus.scenario.character(role)
    if len(character.name.split()) > _LONGEST_NAME >= len(usual.split()):
        outcome = f"; “{usual}” is used, as in the item's other tasks"
        renamed = character.model_copy(update={"name": usual})
        scenario = stimulus.scenario.model_copy(update={role: renamed})
        stimulus = stimulus.model_copy(update={"scenario": scenario})
    elif len(character.name.split()) > _LONGEST_NAME:
        outcome = ", which looks like a sentence; it is used as written"
    elif character.name != usual:
        outcome = f", but “{usual}” in the item's other tasks"
    else:
        return task
    message = f"the {role}'s name is “{character.name}”{outcome}"
    report(entry.finding(Rule.NAME, columns.NAME[role], message))
    return Task(entry, stimulus)
