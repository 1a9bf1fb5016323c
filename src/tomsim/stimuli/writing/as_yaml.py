"""Writes items as YAML, with each task stating only what sets it apart."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import yaml

from tomsim.stimuli import columns
from tomsim.stimuli.item_form import FIRST_FORMAT, FORMAT, OF_FORMAT_2, CharacterFields, Item
from tomsim.stimuli.item_tasks import expanded
from tomsim.stimuli.items import CONTROL, OPTION_KINDS, OTHER_KIND, ROLES
from tomsim.stimuli.languages import Language, find_language
from tomsim.stimuli.scenes.lines import parse_event, stated_fields
from tomsim.stimuli.tasks import DESIGN, NO_GOLD, usual_tasks
from tomsim.stimuli.writing import CellValue, WrittenRow, plain_cells

type Fields = dict[str, Any]

_DESIGN_RESTS_ON = (
    columns.FACT,
    columns.OPTIONS,
    columns.KINDS,
    columns.LANGUAGE,
    *columns.NAME.values(),
)
_WRITTEN_APART = (columns.EVENTS, *columns.WORDINGS.values())


class _OneLine(dict[str, Any]):
    """A mapping that is written in braces."""


class _Dumper(yaml.SafeDumper):
    def represent_data(self, data: Any) -> yaml.Node:
        if isinstance(data, _OneLine):
            return self.represent_mapping("tag:yaml.org,2002:map", data, flow_style=True)
        return super().represent_data(data)

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def yaml_bytes(items: Iterable[Sequence[WrittenRow]]) -> bytes:
    written = [_item(rows) | _wordings(rows[0]) for rows in items]
    is_new = any(field in item for item in written for field in OF_FORMAT_2)
    content = {"format": FORMAT if is_new else FIRST_FORMAT, "items": written}
    text = yaml.dump(content, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10**6)
    return re.sub(r"(?<!\nitems:)\n(?=  - id:)", "\n\n", text).encode()


def _item(rows: Sequence[WrittenRow]) -> Fields:
    usual = {c: Counter(row.cells[c] for row in rows).most_common(1)[0][0] for c in columns.FIELDS}
    own = rows[0].own_columns.items()
    shared = {
        name: cell for name, cell in own if all(r.own_columns.get(name) == cell for r in rows)
    }
    language = find_language(str(usual[columns.LANGUAGE]), rows[0].folder)
    item = _story(rows[0].item, usual, language) | _filled({"columns": shared})
    is_one_story = all(row.cells[c] == usual[c] for row in rows for c in _DESIGN_RESTS_ON)
    if usual[columns.FACT] and is_one_story and any(row.task in DESIGN for row in rows):
        with suppress(ValueError):
            return _with_conditions(item | _design(rows, usual, language), rows)
    has_none = usual[columns.FACT] and not any(row.cells[columns.EVENTS] for row in rows)
    return _with_conditions(item | ({"tasks": []} if has_none else {}), rows)


def _wordings(row: WrittenRow) -> Fields:
    return _filled({"wordings": _filled({f: row.cells[c] for f, c in columns.WORDINGS.items()})})


def _story(item: str, usual: Mapping[str, CellValue], language: Language) -> Fields:
    people: Fields = {
        role: _filled(
            {field: usual[columns.OF_ROLE[role][field]] for field in CharacterFields.model_fields}
        )
        for role in ROLES
    }
    if usual[columns.SPEAKER_OPTIONS]:
        own = columns.OF_ROLE["speaker"]
        people["speaker"] |= _filled({f: usual[own[f]] for f in ("options", "spoken", "gold")})
    return {
        "id": item,
        "phenomenon": usual[columns.PHENOMENON],
        "shared_memories": usual[columns.SHARED],
        "utterance": usual[columns.UTTERANCE],
        **_filled({"language": usual[columns.LANGUAGE], "fact": usual[columns.FACT]}),
        **people,
        **_options(usual[columns.OPTIONS], usual[columns.KINDS], language),
        **_filled({"spoken": usual[columns.SPOKEN], "as_written": usual[columns.AS_WRITTEN]}),
    }


def _options(options: Sequence[str], kinds: Sequence[str], language: Language) -> Fields:
    """The options by label if they are in the one order that labels give, or else as a list."""
    named = [kind for kind in OPTION_KINDS if kind in kinds]
    is_in_order = list(kinds) == [*named, *[OTHER_KIND] * (len(options) - len(named))]
    if not is_in_order or NO_GOLD in map(str.casefold, options):
        return {"options": options} | _filled({"option_kinds": kinds})
    labels = [*named, *(f"{OTHER_KIND}-{n + 1}" for n in range(len(options) - len(named)))]
    labelled = dict(zip(labels, options, strict=True))
    if labelled.setdefault("wait", NO_GOLD) == language.phrases.wait:
        del labelled["wait"]
    return {"options": labelled}


def _design(
    rows: Sequence[WrittenRow], usual: Mapping[str, CellValue], language: Language
) -> Fields:
    tasks = {row.task: row.cells for row in rows if row.task in DESIGN}
    beliefs: Fields = {}
    for n, role in enumerate(ROLES):
        default = language.memory(str(usual[columns.NAME[role]]), True, str(usual[columns.FACT]))
        knowing = (cells[columns.MEMORY[role]] for task, cells in tasks.items() if DESIGN[task][n])
        if (written := next(knowing, default)) != default:
            beliefs[role] = written
    if CONTROL in tasks:
        nested = str(tasks[CONTROL][columns.NESTED["listener"]])
        speaker, listener = (str(usual[columns.NAME[role]]) for role in ROLES)
        before, after = language.nested_belief(listener, speaker, True, "\0").split("\0")
        beliefs["irrelevant"] = nested.removeprefix(before).removesuffix(after)
    is_usual = list(tasks) == usual_tasks(beliefs.get("irrelevant", ""))
    is_usual &= not any(row.cells[columns.EVENTS] for row in rows)
    return _filled({"beliefs": beliefs, "tasks": [] if is_usual else list(tasks)})


def _with_conditions(item: Fields, rows: Sequence[WrittenRow]) -> Fields:
    """Reads the item as it stands, and adds whatever the rows have that it does not yet give."""
    scenes: Fields = {row.task: [{"text": "…"}] for row in rows if row.cells[columns.EVENTS]}
    designed = DESIGN if "fact" in item and item.get("tasks", not scenes) else ()
    blank = {
        row.task: {"listener": {"gold": ""}} for row in rows if row.task not in (*designed, *scenes)
    }
    draft = Item.model_validate(item | {"conditions": blank, "scenes": scenes})
    given = {task: plain_cells(cells) for task, cells, _ in expanded(draft, rows[0].folder)}
    conditions = {}
    for row in rows:
        changes = {c: cell for c, cell in row.cells.items() if cell != given[row.task][c]}
        changes = {c: cell for c, cell in changes.items() if c not in _WRITTEN_APART}
        if row.task in blank:
            changes[columns.GOLD["listener"]] = row.cells[columns.GOLD["listener"]]
        if columns.OPTIONS in changes or columns.KINDS in changes:
            changes |= {c: row.cells[c] for c in (columns.KINDS, columns.GOLD["speaker"])}
        for role in (role for role in ROLES if columns.MEMORY[role] in changes):
            changes |= _filled({columns.KNOWS[role]: row.cells[columns.KNOWS[role]]})
        own = {n: cell for n, cell in row.own_columns.items() if n not in item.get("columns", ())}
        condition = _condition(changes) | _filled({"columns": own})
        if row.task in scenes:
            events = [_OneLine(stated_fields(parse_event(e))) for e in row.cells[columns.EVENTS]]
            scenes[row.task] = condition | {"events": events} if condition else events
        else:
            conditions[row.task] = condition
    return item | _filled({"conditions": _filled(conditions), "scenes": scenes})


def _condition(changes: Mapping[str, CellValue]) -> Fields:
    condition: Fields = {}
    for column in (column for column in columns.FIELDS if column in changes):
        role, _, field = columns.FIELDS[column].rpartition(".")
        (condition.setdefault(role, {}) if role else condition)[field] = changes[column]
    if columns.OPTIONS in changes and not changes[columns.KINDS]:
        del condition["option_kinds"]
    return condition


def _filled(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if value}
