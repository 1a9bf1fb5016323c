"""Prompt templates. Each `NAME.prompts.yaml` lies beside the code that uses it."""

import re
from collections.abc import Mapping
from copy import copy
from functools import cache, lru_cache
from pathlib import Path

import yaml
from jinja2 import StrictUndefined, Template
from jinja2.sandbox import SandboxedEnvironment

from tomsim.errors import InputError
from tomsim.files.texts import read_text
from tomsim.seeds import fingerprint
from tomsim.sentences import as_deed, as_sentence

SUFFIX = ".prompts.yaml"
_FORM = "expected lines of the form 'key: template text'"
_JINJA = SandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
_JINJA.filters["sentence"] = as_sentence
_JINJA.filters["deed"] = as_deed
# For opening words, since a reply that adds no word to them counts as empty.
_JINJA.filters["unfinished"] = lambda text: text.rpartition(" ")[0]


class Prompts:
    """The bundled templates, with any that a study overrides from a folder of its own."""

    def __init__(self, overrides: Path | None = None) -> None:
        self.sources: dict[str, str] = {}
        self._places: dict[str, str] = {}
        self._templates: dict[str, Template] = {}
        self._overridden: set[str] = set()
        self._language = ""
        # Most texts are the same in all of an item's simulations.
        self._remembered = lru_cache(maxsize=4096, typed=True)(self._render)
        for path, sources in _bundled().items():
            for name, source in sources.items():
                self._add(name, source, path)
        if overrides is not None:
            self._override(overrides)

    @property
    def hash(self) -> str:
        return fingerprint(self.sources)

    @property
    def formats(self) -> dict[str, str]:
        """The sources of the templates that a model fills itself, to ask for a kind of answer."""
        return {name: text for name, text in self.sources.items() if name.startswith("formats.")}

    def overrides(self, *starts: str) -> bool:
        """Says whether the study has its own template under a name with one of these starts."""
        return any(name.startswith(starts) for name in self._overridden)

    @property
    def is_translated(self) -> bool:
        return bool(self._language)

    def adopt(self, sources: Mapping[str, str], place: Path) -> None:
        """Takes on the templates that a stored run used."""
        for name, source in sources.items():
            self._add(name, source, place)

    def translate(self, language: str, sources: Mapping[str, str], place: Path) -> None:
        """Adds a language's templates, except for those that the study overrides."""
        for name, source in sources.items():
            if name not in self.sources:
                raise InputError(f"{place}: there is no prompt '{name}'")
            if name not in self._overridden:
                self._add(f"{name}@{language}", source, place)

    def in_language(self, language: str) -> "Prompts":
        """The same templates, of which the language's are used where it has them."""
        if language == self._language:
            return self
        translated = copy(self)
        translated._language = language
        return translated

    def render(self, template: str, /, **values: object) -> str:
        """Fills `FILE.KEY`. Values are inserted as text and never read as a template."""
        if self._language and f"{template}@{self._language}" in self._templates:
            template = f"{template}@{self._language}"
        try:
            return self._remembered(self._templates[template], template, **values)
        except TypeError:  # A value cannot be hashed. A template's own faults are InputErrors.
            return self._render(self._templates[template], template, **values)

    def _render(self, compiled: Template, template: str, /, **values: object) -> str:
        try:
            return compiled.render(values).strip()
        except Exception as error:  # A template is a program, and may raise anything.
            raise self._fault(template, error) from error

    def _add(self, name: str, source: str, path: Path) -> None:
        self._places[name] = f"{path}, key '{name.partition('.')[2].partition('@')[0]}'"
        try:
            self._templates[name] = _compiled(source)
        except Exception as error:  # Jinja passes on what Python's own compiler raises.
            raise self._fault(name, error) from error
        self.sources[name] = source

    def _fault(self, name: str, error: Exception) -> InputError:
        is_deep = isinstance(error, RecursionError | SyntaxError)
        return InputError(f"{self._places[name]}: {'nested too deeply' if is_deep else error}")

    def _override(self, folder: Path) -> None:
        paths = sorted(folder.glob(f"*{SUFFIX}"))
        if not paths:
            raise InputError(f"{folder}: not a folder with files named NAME{SUFFIX}")
        for path in paths:
            for name, source in _read(path).items():
                if name not in self.sources:
                    known = ", ".join(self.sources)
                    raise InputError(f"{path}: there is no prompt '{name}'. Prompts: {known}")
                self._overridden.add(name)
                self._add(name, source, path)


@cache
def _bundled() -> dict[Path, dict[str, str]]:
    return {path: _read(path) for path in sorted(Path(__file__).parent.rglob(f"*{SUFFIX}"))}


@cache
def _compiled(source: str) -> Template:
    template = _JINJA.from_string(source)
    # Jinja copies these for each rendering, which is slow while they are a chain of maps.
    template.globals = dict(_JINJA.globals)
    return template


def _read(path: Path) -> dict[str, str]:
    """Takes the texts from YAML's nodes, so that no other kind of value is ever built."""
    try:
        loader = yaml.SafeLoader(read_text(path))
        top = loader.get_single_node()
    except RecursionError:
        raise InputError(f"{path}, line {loader.line + 1}: nested too deeply: {_FORM}") from None
    except (ValueError, OverflowError, yaml.YAMLError) as error:
        raise InputError(f"{path}: cannot be read as YAML: {error}") from error
    if not isinstance(top, yaml.MappingNode):
        raise InputError(f"{path}: {_FORM}")
    name = path.name.removesuffix(SUFFIX)
    return {f"{name}.{_text(key, path)}": _text(value, path) for key, value in top.value}


def _text(node: yaml.Node, path: Path) -> str:
    place = f"{path}, line {node.start_mark.line + 1}"
    if not isinstance(node.value, str) or node.tag != "tag:yaml.org,2002:str":
        raise InputError(f"{place}: {_FORM}")
    if re.search("[\ud800-\udfff]", node.value):
        raise InputError(f"{place}: an escape gives half of a character. Type the character itself")
    return node.value
