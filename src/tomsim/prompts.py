"""Prompt templates. Each `NAME.prompts.yaml` lies beside the code that uses it."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

import yaml
from jinja2 import StrictUndefined, Template, TemplateError
from jinja2.sandbox import SandboxedEnvironment

from tomsim.errors import InputError
from tomsim.seeds import fingerprint
from tomsim.sentences import as_sentence

SUFFIX = ".prompts.yaml"
_JINJA = SandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
_JINJA.filters["sentence"] = as_sentence


class Prompts:
    """The bundled templates, with any that a study overrides from a folder of its own."""

    def __init__(self, overrides: Path | None = None) -> None:
        self.sources: dict[str, str] = {}
        self._places: dict[str, str] = {}
        self._templates: dict[str, Template] = {}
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

    def adopt(self, sources: Mapping[str, str], place: Path) -> None:
        """Takes on the templates that a stored run used."""
        for name, source in sources.items():
            self._add(name, source, place)

    def render(self, template: str, /, **values: object) -> str:
        """Fills `FILE.KEY`. Values are inserted as text and never read as a template."""
        try:
            hash(tuple(values.values()))
        except TypeError:
            return self._render(self._templates[template], template, **values)
        return self._remembered(self._templates[template], template, **values)

    def _render(self, compiled: Template, template: str, /, **values: object) -> str:
        try:
            return compiled.render(values).strip()
        except (TemplateError, TypeError) as error:
            raise InputError(f"{self._places[template]}: {error}") from error

    def _add(self, name: str, source: str, path: Path) -> None:
        self._places[name] = f"{path}, key '{name.partition('.')[2]}'"
        try:
            self._templates[name] = _compiled(source)
        except TemplateError as error:
            raise InputError(f"{self._places[name]}: {error}") from error
        self.sources[name] = source

    def _override(self, folder: Path) -> None:
        paths = sorted(folder.glob(f"*{SUFFIX}"))
        if not paths:
            raise InputError(f"{folder}: not a folder with files named NAME{SUFFIX}")
        for path in paths:
            for name, source in _read(path).items():
                if name not in self.sources:
                    known = ", ".join(self.sources)
                    raise InputError(f"{path}: there is no prompt '{name}'. Prompts: {known}")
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
    try:
        content = yaml.safe_load(path.read_bytes())
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"{path}: cannot be read as YAML: {error}") from error
    if not isinstance(content, dict) or not all(isinstance(t, str) for t in content.values()):
        raise InputError(f"{path}: expected lines of the form 'key: template text'")
    return {f"{path.name.removesuffix(SUFFIX)}.{key}": text for key, text in content.items()}
