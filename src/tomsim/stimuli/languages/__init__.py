"""The languages that items are written in. Each is one file, bundled or beside the stimuli.

A run stores what it used of a language, so it replays without the file. The judge's prompts and
foils, the keys of JSON replies, and the answers yes and no are always English.
"""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from tomsim.errors import InputError
from tomsim.files.yaml_files import read_yaml
from tomsim.models.interface import Frozen

SUFFIX = ".language.yaml"
FORMAT = 1
ENGLISH = "en"
FOLDER = Path(__file__).parent
BANK = "memories."
"""Starts the names of the prompts that are the bank of memories, which a language may lack."""

_SLOT = re.compile(r"\{(\w*)\}")


def _listed(value: Any) -> Any:
    if isinstance(value, str):
        return (value,) if value else ()
    return tuple(value) if isinstance(value, list) else value


def _with_slots(*wanted: str) -> AfterValidator:
    def check(phrases: tuple[str, ...]) -> tuple[str, ...]:
        for phrase in phrases:
            if sorted(_SLOT.findall(phrase)) != sorted(wanted):
                slots = " and ".join(f"{{{slot}}}" for slot in wanted)
                raise ValueError(f"“{phrase}” must hold {slots}, once each, and no other slot")
        return phrases

    return AfterValidator(check)


_Texts = Annotated[tuple[str, ...], BeforeValidator(_listed)]
_Own = Annotated[_Texts, _with_slots("name", "fact")]
_Nested = Annotated[_Texts, _with_slots("name", "other", "fact")]


class Phrases(Frozen):
    """A language's wordings of belief. The first of each writes memories, and all read them."""

    knows: _Own = Field(min_length=1)
    unaware: _Own = Field(min_length=1)
    knows_that_knows: _Nested = Field(min_length=1)
    knows_that_unaware: _Nested = Field(min_length=1)
    thinks: _Own = ()
    wonders: _Own = ()
    wait: str = Field(min_length=1)
    """The option of waiting, for an item that gives none."""


class Language(Frozen):
    """The content of a language file."""

    code: str
    """The file's name without its ending."""
    names: _Texts = ()
    phrases: Phrases
    common_words: _Texts = ()
    """They carry no content, and show that a text is in this language."""
    cues: _Texts = ()
    """Words that may speak of what someone knows. Outside a phrase, they flag their sentence."""
    prompts: dict[str, str] = Field(default={}, exclude=True)
    """Left out of records, since a run stores its prompts once."""

    def __hash__(self) -> int:
        """Leaves out the prompts, which cannot be hashed, so that a scenario can be a key."""
        return hash((self.code, self.phrases))

    def memory(self, name: str, knows: bool, fact: str) -> str:
        phrases = self.phrases.knows if knows else self.phrases.unaware
        return _filled(phrases[0], name=name, fact=fact)

    def opinion(self, name: str, fact: str) -> str:
        return _filled((self.phrases.thinks or self.phrases.knows)[0], name=name, fact=fact)

    def nested_belief(self, name: str, other: str, other_knows: bool, fact: str) -> str:
        phrases = self.phrases.knows_that_knows if other_knows else self.phrases.knows_that_unaware
        return _filled(phrases[0], name=name, other=other, fact=fact)


def find_language(written: str, folder: Path | None) -> Language:
    """The language with this code or name. A file in `folder` comes before a bundled one.

    Raises LookupError if there is none, and InputError for a file that cannot be used.
    """
    if not written:
        return english()
    languages = [*map(_read_if_changed, language_files(folder)), *bundled()]
    for wanted in (written.casefold(), re.split(r"[-_ (]", written.casefold())[0]):
        for language in languages:
            if wanted in map(str.casefold, (language.code, *language.names)):
                return language
    known = ", ".join(dict.fromkeys(language.code for language in languages))
    raise LookupError(
        f"there is no language “{written}”. The languages are {known}. To add one, run "
        f"tomsim template CODE{SUFFIX} beside the stimuli"
    )


def language_files(folder: Path | None) -> list[Path]:
    return sorted(folder.glob(f"[!.~]*{SUFFIX}")) if folder else []


@cache
def bundled() -> tuple[Language, ...]:
    return tuple(map(_read_if_changed, language_files(FOLDER)))


@cache
def english() -> Language:
    return next(language for language in bundled() if language.code == ENGLISH)


def prompt_names() -> list[str]:
    """The prompts that hold words for an agent to see, and that each language should have."""
    names = (name for language in bundled() for name in language.prompts)
    return list(dict.fromkeys(name for name in names if not name.startswith(BANK)))


def _read_if_changed(path: Path) -> Language:
    return _read(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=64)
def _read(path: Path, _: int) -> Language:
    document = read_yaml(path)
    content = dict(document.content) if isinstance(document.content, dict) else {}
    if content.pop("format", "") != str(FORMAT):
        raise InputError(f"{path.name}, line 1: a language file starts with 'format: {FORMAT}'")
    for name in ("common_words", "cues"):
        if isinstance(content.get(name), str):
            content[name] = tuple(filter(None, map(str.strip, content[name].split(","))))
    try:
        content |= {"code": path.name.removesuffix(SUFFIX), "prompts": content.get("prompts") or {}}
        return Language.model_validate(content)
    except ValidationError as error:
        fault = error.errors()[0]
        place = f"line {document.line(fault['loc'])}, {'.'.join(map(str, fault['loc']))}"
        cause = fault["msg"].removeprefix("Value error, ")
        raise InputError(f"{path.name}, {place}: {cause[0].lower()}{cause[1:]}") from error


def _filled(phrase: str, **values: str) -> str:
    return _SLOT.sub(lambda slot: values[slot[1]], phrase)
