"""Reads stimuli from sheets with the study's columns."""

import json
import re
from collections.abc import Callable
from pathlib import Path

from tomsim.errors import InputError
from tomsim.stimuli.golds import match_gold
from tomsim.stimuli.items import BELIEF_ORDER, PHENOMENA, ROLES, Character, Role, Scenario, Stimulus
from tomsim.stimuli.tables import Row, clean, read_table

type Warn = Callable[[str], None]

_PREFIX: dict[Role, str] = {"speaker": "Lc", "listener": "Ilc"}
_GOLD: dict[Role, str] = {"speaker": "Locutor_answer", "listener": "Illocutor_answer"}
_NESTED: dict[Role, str] = {
    "speaker": "Explicit_belief_locutor",
    "listener": "Explicit_belief_illocutor",
}
_FIELDS = ("Name", "Gender", "Goal", "Context", "SpecificMem", "Extras")
_REQUIRED = (
    "SharedMem",
    "ScenarioPremise",
    "Options",
    "LcName",
    "LcSpecificMem",
    "IlcName",
    "IlcSpecificMem",
    "Illocutor_answer",
)
_KNOWN = {
    name.casefold()
    for name in (
        *_REQUIRED,
        *_GOLD.values(),
        *_NESTED.values(),
        *(prefix + field for prefix in _PREFIX.values() for field in _FIELDS),
        *("id", "task", "phenomenon", ""),
    )
}
_FILE_NAME = re.compile(r"(?P<prefix>.+?)[_ -]?task[_ -]?(?P<task>\d+)(?!\d).*", re.IGNORECASE)


def read_sheet(path: Path, warn: Warn) -> list[Stimulus]:
    rows = read_table(path, _REQUIRED)
    if unknown := [name for name in rows[0].cells if name not in _KNOWN]:
        warn(f"{path}: these columns are not used: {', '.join(unknown)}")
    return [_stimulus(row, warn) for row in rows]


def _stimulus(row: Row, warn: Warn) -> Stimulus:
    named = _FILE_NAME.fullmatch(row.path.stem)
    task = _task(row, named["task"] if named else "")
    prefix = row["phenomenon"] or (named["prefix"] if named else row.path.stem)
    if "id" in row.cells:
        item = re.sub(r"^(\d+)\.0$", r"\1", _filled(row, "id"))
    elif "task" in row.cells and not named:
        raise InputError(f"{row.place()}: a sheet with a task column also needs an id column")
    else:
        item = f"{named['prefix'] if named else prefix}-{row.position}"
    if BELIEF_ORDER[task] == 2 and not row[_NESTED["listener"]]:
        raise InputError(
            f"{row.place(_NESTED['listener'])}: task {task} needs the listener's belief "
            "about the speaker, and there is none"
        )
    if BELIEF_ORDER[task] == 1 and row[_NESTED["listener"]]:
        warn(
            f"{row.place(_NESTED['listener'])}: task {task} is counted as first order, "
            "but the listener is given this second-order belief"
        )
    scenario = Scenario(
        shared_memories=_list(row, "SharedMem"),
        utterance=_filled(row, "ScenarioPremise"),
        options=_list(row, "Options"),
        speaker=_character(row, "speaker"),
        listener=_character(row, "listener"),
    )
    if len(scenario.options) < 2:
        raise InputError(f"{row.place('Options')}: expected at least two options")
    return Stimulus(
        item=item,
        phenomenon=PHENOMENA.get(prefix, prefix),
        task=task,
        belief_order=BELIEF_ORDER[task],
        scenario=scenario,
        gold={role: _gold(row, role, scenario, warn) for role in ROLES},
        source=f"{row.path.name}, row {row.number}",
    )


def _task(row: Row, from_name: str) -> str:
    task = row["task"].casefold().removeprefix("task").strip().removesuffix(".0") or from_name
    if not task:
        raise InputError(
            f"{row.place()}: no task. Name the file like IR_task4.csv, or add a task column"
        )
    if task not in BELIEF_ORDER:
        raise InputError(f"{row.place()}: the task is {task}, and tasks run from 1 to 5")
    if from_name and task != from_name:
        raise InputError(f"{row.place('task')}: task {task}, but the file's name says {from_name}")
    return task


def _character(row: Row, role: Role) -> Character:
    prefix = _PREFIX[role]
    return Character(
        name=" ".join(_filled(row, f"{prefix}Name").split()),
        gender=row[f"{prefix}Gender"].lower(),
        goal=row[f"{prefix}Goal"],
        context=row[f"{prefix}Context"],
        extras=row[f"{prefix}Extras"],
        private_memory=row[f"{prefix}SpecificMem"],
        second_order_belief=row[_NESTED[role]],
    )


def _gold(row: Row, role: Role, scenario: Scenario, warn: Warn) -> str | None:
    if _GOLD[role].casefold() not in row.cells:
        return None
    match = match_gold(row[_GOLD[role]], scenario.options)
    if match.warning:
        warn(f"{row.place(_GOLD[role])}: {match.warning}")
    return match.option


def _filled(row: Row, column: str) -> str:
    if not row[column]:
        raise InputError(f"{row.place(column)}: the cell is empty")
    return row[column]


def _list(row: Row, column: str) -> tuple[str, ...]:
    """A cell holds ["a", "b"], or one entry on each line."""
    cell = row[column]
    if not cell.startswith("["):
        return tuple(clean(line) for line in cell.splitlines() if clean(line))
    # Spreadsheets curl the quotation marks around entries as people type them.
    straightened = re.sub(r'(^\[\s*|(?<=["”])\s*,\s*)“', r'\1"', cell)
    straightened = re.sub(r'”(\s*,\s*"|\s*,?\s*\]$)', r'"\1', straightened)
    for text in (cell, straightened):
        try:
            entries = json.loads(re.sub(r",\s*\]$", "]", text), strict=False)
        except ValueError:
            continue
        if all(isinstance(entry, str) for entry in entries):
            return tuple(" ".join(entry.split()) for entry in entries if entry.strip())
    raise InputError(
        f'{row.place(column)}: expected a list like ["first", "second"], or one entry on each '
        "line. Check its quotation marks, commas and brackets"
    )
