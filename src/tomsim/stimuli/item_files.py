"""Reads tomsim's own YAML form, in which one item yields its five tasks."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import Field, StringConstraints, ValidationError

from tomsim.errors import InputError
from tomsim.models.interface import Frozen
from tomsim.stimuli.items import BELIEF_ORDER, CONTROL, Character, Scenario, Stimulus
from tomsim.stimuli.tables import read_text

FORMAT = 1

type Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]

# Task: the speaker knows, the listener knows, and the listener's expected action.
_DESIGN = {
    "1": (False, True, "inform"),
    "2": (True, False, "indirect"),
    "3": (True, True, "inform"),
    "4": (False, True, "inform"),
    "5": (True, True, "literal"),
    CONTROL: (True, True, "inform"),
}


class _Person(Frozen):
    name: Text
    gender: str = ""
    goal: str = ""
    context: str = ""
    extras: str = ""


class _Options(Frozen):
    inform: Text
    indirect: Text
    literal: Text
    wait: Text = "To wait for an answer"


class _Beliefs(Frozen):
    speaker: str = ""
    """The speaker's memory in the tasks where they know the fact."""
    listener: str = ""
    irrelevant: str = ""
    """Takes the fact's place in the nested beliefs of the control condition."""


class _Item(Frozen):
    id: Text
    phenomenon: Text
    shared_memories: tuple[Text, ...]
    utterance: Text
    fact: Text
    speaker: _Person
    listener: _Person
    options: _Options
    beliefs: _Beliefs = _Beliefs()
    columns: dict[str, str] = {}  # noqa: RUF012

    @property
    def tasks(self) -> list[str]:
        return [task for task in _DESIGN if task != CONTROL or self.beliefs.irrelevant]

    @property
    def key_fact(self) -> str:
        return " ".join(self.fact.split()).removesuffix(".")

    def stimulus(self, task: str, source: str) -> Stimulus:
        speaker_knows, listener_knows, expected = _DESIGN[task]
        speakers = _memory(self.speaker, speaker_knows, self.key_fact, self.beliefs.speaker)
        listeners = _memory(self.listener, listener_knows, self.key_fact, self.beliefs.listener)
        fact = self.beliefs.irrelevant.removesuffix(".") if task == CONTROL else self.key_fact
        of_speaker = _memory(self.speaker, speaker_knows, fact) if task not in "123" else ""
        of_listener = _memory(self.listener, True, fact) if task in ("5", CONTROL) else ""
        options = self.options.model_dump()
        scenario = Scenario(
            shared_memories=self.shared_memories,
            utterance=self.utterance,
            options=tuple(options.values()),
            key_fact=self.key_fact,
            speaker=_character(self.speaker, speakers, of_listener),
            listener=_character(self.listener, listeners, of_speaker),
        )
        return Stimulus(
            item=self.id,
            phenomenon=self.phenomenon,
            task=task,
            belief_order=BELIEF_ORDER.get(task, 1),
            scenario=scenario,
            gold={"speaker": self.options.wait, "listener": options[expected]},
            source=source,
            columns=self.columns,
            option_kinds=tuple(options),
        )


def _memory(person: _Person, knows: bool, fact: str, written: str = "") -> str:
    if not knows:
        return f"{person.name} doesn't know that {fact}."
    return written or f"{person.name} knows that {fact}."


class _File(Frozen):
    format: int
    items: Annotated[tuple[_Item, ...], Field(min_length=1)]


def _character(person: _Person, memory: str, others_memory: str) -> Character:
    nested = f"{person.name} knows that {others_memory}" if others_memory else ""
    return Character(**person.model_dump(), private_memory=memory, second_order_belief=nested)


class _Loader(yaml.BaseLoader):
    """Keeps every value as text, so that a name like No stays one, and refuses repeated keys."""

    def construct_scalar(self, node: yaml.ScalarNode | yaml.MappingNode) -> Any:
        is_plain = isinstance(node, yaml.ScalarNode) and node.style is None
        rest = (node.end_mark.buffer or "")[node.end_mark.pointer :][:3]
        if is_plain and re.match(r" #\w", rest):
            problem = "the text from # on would be lost. Put the value in quotation marks"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.end_mark)
        return "" if is_plain and node.value in ("null", "~") else node.value

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        keys = [key.value for key, _ in node.value]
        for n, (key, _) in enumerate(node.value):
            if key.value in keys[:n]:
                problem = f"'{key.value}' is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def read_item_file(path: Path) -> list[Stimulus]:
    text = read_text(path)
    try:
        content = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}, line {line}: not valid YAML: {error.problem}") from error
    except yaml.YAMLError as error:
        raise InputError(f"{path}: not valid YAML: {error}") from error
    if not isinstance(content, dict) or "format" not in content:
        raise InputError(f"{path}, line 1: a stimulus file starts with 'format: {FORMAT}'")
    if content["format"] != str(FORMAT):
        raise InputError(
            f"{path}: the file has format {content['format']}, and this tomsim reads format "
            f"{FORMAT}. A newer format needs a newer tomsim"
        )
    tree = yaml.compose(text, _Loader)
    assert tree is not None
    try:
        items = _File.model_validate(content).items
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(part for part in first["loc"] if isinstance(part, str))
        line = _line(tree, first["loc"])
        cause = first["msg"].lower()
        if first["type"] == "extra_forbidden":
            cause = "no such field. If this is part of a text, put the text in quotation marks"
        raise InputError(f"{path}, line {line}, {field}: {cause}") from error
    return [
        item.stimulus(task, f"{path.name}, line {_line(tree, ('items', n))}")
        for n, item in enumerate(items)
        for task in item.tasks
    ]


def _line(node: yaml.Node, location: Sequence[str | int]) -> int:
    """The line of the deepest part of the location that the file has."""
    for part in location:
        if isinstance(node, yaml.MappingNode):
            node = next((value for key, value in node.value if key.value == part), node)
        elif isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            node = node.value[part]
    return int(node.start_mark.line) + 1
