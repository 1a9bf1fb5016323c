"""Reads entries from tomsim's own YAML form, in which one item yields all its tasks."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tomsim.errors import InputError
from tomsim.files import limits
from tomsim.files.tables import InputErrors
from tomsim.files.yaml_files import Document, KeyPath, read_yaml
from tomsim.stimuli import columns, item_form
from tomsim.stimuli.entries import Entry
from tomsim.stimuli.findings import OnFinding, notifying, reporting
from tomsim.stimuli.item_form import FIRST_FORMAT, FORMAT, Item, SceneFields
from tomsim.stimuli.item_tasks import FieldError, conditions_of, expanded, meant

_FORMS = (
    *(Item, SceneFields, item_form.CharacterChanges, item_form.BeliefFields),
    *(item_form.EventFields, item_form.WordingFields),
)
_FIELD_NAMES = sorted({name for form in _FORMS for name in form.model_fields})
_CAUSES = {
    "string_type": "expected a text. Put one that holds a colon or brackets in quotation marks",
    "string_too_short": "the value is empty",
    "tuple_type": "expected a list, with a dash before each entry",
    "dict_type": "expected lines like “name: value”",
    "model_type": "expected lines like “name: value”",
}
_FORMATS = {f"{number}{end}": number for number in (FIRST_FORMAT, FORMAT) for end in ("", ".0")}


def read_item_file(path: Path, file: str, report: OnFinding) -> list[Entry]:
    """Reads a YAML file's entries. `file` is the name under which findings show it."""
    document = read_yaml(path, notifying(report, file))
    entries: list[Entry] = []
    for number, content in enumerate(_items(document, file)):
        if "language" in document.content and isinstance(content, dict):
            content = {"language": document.content["language"]} | content
        with reporting(report):
            entries += _entries(content, document, ("items", number), file, path.parent)
        if len(entries) > limits.ROWS:
            raise InputError(f"{file}: more than {limits.ROWS:,} tasks in all. Split the file")
    return entries


def _items(document: Document, file: str) -> list[Any]:
    content = document.content
    if not isinstance(content, dict) or "format" not in content:
        raise InputError(
            f"{file}, line 1: a stimulus file starts with 'format: {FIRST_FORMAT}', or with "
            f"'format: {FORMAT}' if it has scenes"
        )
    if str(content["format"]) not in _FORMATS:
        raise InputError(
            f"{file}: the file has format {content['format']}, and this tomsim reads formats "
            f"{FIRST_FORMAT} and {FORMAT}. A newer format needs a newer tomsim"
        )
    for key in (key for key in content if key not in item_form.ItemFile.model_fields):
        raise InputError(f"{file}, line {document.line([key])}, {key}: no such field")
    if not isinstance(items := content.get("items"), list) or not items:
        raise InputError(
            f"{file}, line {document.line(['items'])}, items: expected a list of items"
        )
    return items


def _entries(
    content: Any, document: Document, start: KeyPath, file: str, folder: Path
) -> list[Entry]:
    def place(*location: str | int) -> str:
        field = ".".join(part for part in ("items", *location) if isinstance(part, str))
        return f"{file}, line {document.line((*start, *location))}, {field}"

    if _FORMATS[document.content["format"]] == FIRST_FORMAT and isinstance(content, dict):
        for name in (name for name in item_form.OF_FORMAT_2 if name in content):
            raise InputError(
                f"{place(name)}: {name} came with format {FORMAT}. Change the file's "
                f"'format: {FIRST_FORMAT}' to 'format: {FORMAT}'; nothing else changes"
            )
    try:
        item = Item.model_validate(content)
        tasks = list(expanded(item, folder))
    except ValidationError as error:
        faults = [f"{place(*location)}: {cause}" for location, cause in _causes(error, content)]
        raise InputErrors(faults) from error
    except FieldError as fault:
        raise InputError(f"{place(*fault.location)}: {fault}") from fault
    keys = {task: key for task, (key, _) in conditions_of(item).items()}
    return [
        Entry(
            item=item.id,
            task=task,
            cells=cells,
            own_columns=own,
            file=file,
            place=partial(_place, file, document, start, keys.get(task, ())),
            folder=folder,
            event_place=partial(_event_place, file, document, (*start, *keys.get(task, ()))),
        )
        for task, cells, own in tasks
    ]


def _causes(error: ValidationError, content: Any) -> Iterator[tuple[KeyPath, str]]:
    for fault in error.errors():
        location, kind = fault["loc"], fault["type"]
        if location[:1] == ("options",) and len(location) > 1:
            # pydantic reports on both forms of the options, and names the form second.
            if str(location[1]).startswith("dict") != isinstance(content["options"], dict):
                continue
            location = ("options", *location[2:])
        cause = _CAUSES.get(kind, fault["msg"].lower())
        if location[:1] == ("scenes",) and location[2:3] == ("events",):
            if not isinstance(content["scenes"][location[1]], dict):
                location = (*location[:2], *location[3:])
            if kind == "model_type":
                cause = "expected an event like {text: Ada leaves., seen_by: [Ada, Ben]}"
        if kind == "extra_forbidden":
            near = meant(str(location[-1]), _FIELD_NAMES)
            hint = "If this is part of a text, put the text in quotation marks"
            if near:
                hint = "Check its indentation" if near == location[-1] else f"Is it {near}?"
            if location[:1] == ("conditions",) and location[2:] == ("events",):
                hint = f"A condition with events goes under scenes, in format {FORMAT}"
            cause = f"no such field. {hint}"
        yield location, cause


def _event_place(file: str, document: Document, scene: KeyPath, number: int) -> str:
    events = (*scene, "events") if (*scene, "events") in document.lines else scene
    line = document.line((*events, number - 1))
    return f"{file}, line {line}, scenes.{scene[-1]}, event {number}"


def _place(file: str, document: Document, item: KeyPath, key: KeyPath, column: str) -> str:
    """Where the column's text is written: in the condition, in the item, or in its fact."""
    condition = (*item, *key)
    if not column:
        return f"{file}, line {document.line(condition)}"
    field = tuple(columns.FIELDS[column].split("."))
    written: list[KeyPath] = [(*condition, *field), (*item, *field)]
    if column == columns.EVENTS:
        written.append(condition)
    if column == columns.KINDS and key[:1] == ("scenes",):
        written.append((*item, "options"))
    if field[-1] == "memory":
        written.append((*item, "beliefs", field[0]))
    if field[-1] in ("memory", "nested_belief"):
        written.append((*item, "fact"))
    found = next((location for location in written if location in document.lines), written[0])
    name = ".".join(map(str, found[len(item) :])) or column
    return f"{file}, line {document.line(found)}, {name}"
