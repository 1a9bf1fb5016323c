"""Expands an item of a YAML file into its tasks, each with the cells of a sheet's row."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from rapidfuzz.distance import OSA

from tomsim.files.cells import list_cell
from tomsim.stimuli import columns, declarations
from tomsim.stimuli.item_form import Condition, Item, SceneFields
from tomsim.stimuli.items import OPTION_KINDS, OTHER_KIND, ROLES
from tomsim.stimuli.languages import Language, find_language
from tomsim.stimuli.lists import parse_list
from tomsim.stimuli.scenes.lines import event_line
from tomsim.stimuli.tasks import (
    ALL_TASKS,
    DESIGN,
    NO_GOLD,
    designed,
    speaker_gold,
    task_name,
    usual_tasks,
)

_UNCHANGED = Condition()


class FieldError(ValueError):
    """A fault in an item, with the keys that lead to its field."""

    def __init__(self, cause: object, *location: str) -> None:
        super().__init__(str(cause))
        self.location = location


def expanded(
    item: Item, folder: Path | None
) -> Iterator[tuple[str, dict[str, str], dict[str, str]]]:
    """Each of the item's tasks, with its cells and the user's own columns."""
    labelled = _labelled(item, _language(item.language, folder))
    shared = _item_cells(item, labelled)
    from_fact = _tasks_from_fact(item)
    conditions = conditions_of(item)
    if not (from_fact or conditions):
        raise FieldError("field required, unless the item has conditions", "fact")
    for task in dict.fromkeys([*from_fact, *conditions]):
        key, condition = conditions.get(task, ((), _UNCHANGED))
        changes = _changes(condition, labelled)
        language = _language((shared | changes)[columns.LANGUAGE], folder)
        if isinstance(condition, SceneFields):
            cells = shared | changes | {columns.EVENTS: _events_cell(condition, key)}
            _check_declarations(cells, key)
            yield task, cells, item.columns | condition.columns
            continue
        designed_task = task if task in from_fact else None
        try:
            base = _base(item, shared | changes, condition, designed_task, language)
        except ValueError as error:
            if key:
                raise FieldError(error, *key) from error
            raise FieldError(f"{error}. Add it, or list the tasks to run under tasks") from error
        if columns.GOLD["listener"] not in base | changes:
            raise FieldError("field required", *key, "listener", "gold")
        _check_declarations(base | changes, key)
        yield task, base | changes, item.columns | condition.columns


def _events_cell(scene: SceneFields, key: tuple[str, ...]) -> str:
    if not scene.events:
        raise FieldError("the scene has no events", *key)
    if scene.based_on:
        cause = "a scene's beliefs follow from its events, so it is based on no task"
        raise FieldError(cause, *key, "based_on")
    return list_cell([event_line(vars(event)) for event in scene.events])


def _language(written: str, folder: Path | None) -> Language:
    try:
        return find_language(written, folder)
    except LookupError as error:
        raise FieldError(error, "language") from error


def _check_declarations(cells: Mapping[str, str], key: tuple[str, ...]) -> None:
    """Refuses a faulty declaration. A sheet is only warned, as the column may be the user's own."""

    def refuse(column: str, cause: str) -> None:
        raise FieldError(cause, *key, *columns.FIELDS[column].split("."))

    for column in columns.KNOWS.values():
        declarations.knows(cells.get(column, ""), column, refuse)
    declarations.as_written(cells.get(columns.AS_WRITTEN, ""), refuse)
    if spoken := cells.get(columns.SPOKEN):
        options, kinds = (parse_list(cells.get(c, "")) for c in (columns.OPTIONS, columns.KINDS))
        declarations.acts(spoken, options, [kind.casefold() for kind in kinds], refuse)
    if spoken := cells.get(columns.SPEAKER_SPOKEN):
        own = parse_list(cells.get(columns.SPEAKER_OPTIONS, ""))
        declarations.acts(spoken, own, (), refuse, columns.SPEAKER_SPOKEN)


def _labelled(item: Item, language: Language) -> dict[str, str]:
    """The options by their labels, or none if they are in a list."""
    if not isinstance(item.options, dict):
        return {}
    if item.option_kinds:
        raise FieldError("only options in a list need this; labels give the kinds", "option_kinds")
    for label, text in item.options.items():
        absent = [kind for kind in OPTION_KINDS if kind not in item.options]
        if label not in OPTION_KINDS and (near := meant(label, absent)):
            raise FieldError(f"is this {near}? If not, choose another label", "options", label)
        if not text and label != "wait":
            raise FieldError("the value is empty", "options", label)
    options = dict.fromkeys(OPTION_KINDS, "") | {"wait": language.phrases.wait} | item.options
    if options["wait"].casefold() == NO_GOLD:
        del options["wait"]
    return {label: text for label, text in options.items() if text}


def _item_cells(item: Item, labelled: Mapping[str, str]) -> dict[str, str]:
    fields = item.model_dump(include={*columns.OF_STORY, *ROLES}, exclude_none=True)
    if isinstance(item.options, dict):
        fields["options"] = tuple(labelled.values())
        fields["option_kinds"] = tuple(k if k in OPTION_KINDS else OTHER_KIND for k in labelled)
    wordings = {
        columns.WORDINGS[field]: value if isinstance(value, str) else list_cell(value)
        for field, value in item.wordings
        if value
    }
    return _cells(fields, labelled) | {columns.PHENOMENON: item.phenomenon} | wordings


def _changes(condition: Condition, labelled: Mapping[str, str]) -> dict[str, str]:
    if condition is _UNCHANGED:
        return {}
    cells = _cells(condition.model_dump(exclude={"events"}, exclude_none=True), labelled)
    for role in (role for role in ROLES if columns.MEMORY[role] in cells):
        cells.setdefault(columns.KNOWS[role], "")  # The design vouches only for the item's wording.
    if condition.options and condition.option_kinds is None:
        cells[columns.KINDS] = ""  # The item's kinds are in the order of the item's options.
    return cells


def _cells(fields: dict[str, Any], labelled: Mapping[str, str]) -> dict[str, str]:
    if "spoken" in fields:
        own = {label: text for label, text in labelled.items() if label not in OPTION_KINDS}
        spoken = tuple(own.get(entry, entry) for entry in fields["spoken"])
        fields["spoken"] = spoken or (declarations.NONE_SPOKEN,)
    if fields["speaker"].get("spoken") == ():
        fields["speaker"]["spoken"] = (declarations.NONE_SPOKEN,)
    for role in ROLES:
        if (gold := fields[role].get("gold")) and gold not in labelled.values():
            fields[role]["gold"] = labelled.get(gold, gold)
    named = columns.OF_STORY | {columns.ORDER: columns.ORDER}
    values = {column: fields[field] for field, column in named.items() if field in fields}
    values |= {columns.OF_ROLE[r][field]: text for r in ROLES for field, text in fields[r].items()}
    return {c: v if isinstance(v, str) else list_cell(v) for c, v in values.items()}


def _tasks_from_fact(item: Item) -> list[str]:
    if item.tasks is None:
        stated = item.fact or any(item.beliefs.model_dump().values())
        return usual_tasks(item.beliefs.irrelevant) if stated and not item.scenes else []
    try:
        return [_designed_task(task) for task in item.tasks]
    except ValueError as error:
        raise FieldError(error, "tasks") from error


def _designed_task(written: str) -> str:
    if (task := task_name(written)) not in DESIGN:
        raise ValueError(f"expected a task from 1 to 5, or control, and found “{written}”")
    return task


def conditions_of(item: Item) -> dict[str, tuple[tuple[str, ...], Condition]]:
    """Gives the conditions and scenes by their task, each with its place in the item."""
    conditions: dict[str, tuple[tuple[str, ...], Condition]] = {}
    for field in ("conditions", "scenes"):
        for key, condition in getattr(item, field).items():
            try:
                task = task_name(key)
            except ValueError as error:
                raise FieldError(error, field, key) from error
            if task in conditions or task == ALL_TASKS or (field == "scenes" and task in DESIGN):
                raise FieldError(f"the name {task} is taken", field, key)
            conditions[task] = (field, key), condition
    return conditions


def _base(
    item: Item, cells: dict[str, str], condition: Condition, task: str | None, language: Language
) -> dict[str, str]:
    """The cells that a condition's changes are laid over."""
    if condition.based_on:
        task = _designed_task(condition.based_on)
    if task is None:
        return cells | {columns.GOLD["speaker"]: speaker_gold(cells)}
    known = {columns.MEMORY[role]: getattr(item.beliefs, role) for role in ROLES}
    return designed(cells | known, task, item.beliefs.irrelevant, language)


def meant(written: str, names: Iterable[str]) -> str | None:
    """Gives the name of which `written` is a misspelling, if there is one."""
    distances = {name: OSA.distance(written.lower(), name) for name in names}
    near = [name for name, distance in distances.items() if distance <= 1 + len(name) // 7]
    return min(near, key=distances.__getitem__, default=None)
