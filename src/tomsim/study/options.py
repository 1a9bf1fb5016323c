"""The options of a run, checked the same way whether they come from Python or a study file."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
)

from tomsim.errors import InputError
from tomsim.evaluation.baselines import AS_MODELS
from tomsim.models import DEFAULT_MODEL
from tomsim.models.interface import Frozen
from tomsim.models.loading import ChooseBy, ModelOptions, Precision, check_name
from tomsim.runs.records import Framing, Reasoning, Stage
from tomsim.stimuli.views import BeliefMode

type Location = str | PathLike[str]


def _names(value: object) -> object:
    """Takes a list, or one text with commas."""
    if isinstance(value, str | int):
        value = str(value).split(",")
    return [str(name).strip() for name in value] if isinstance(value, Sequence) else value


type Names = Annotated[list[str], Field(min_length=1), BeforeValidator(_names)]
type UserPath = Annotated[Path, AfterValidator(Path.expanduser)]


class Options(Frozen):
    @classmethod
    def checked(cls, arguments: Mapping[str, Any]) -> Self:
        """Takes those of the arguments that are options."""
        try:
            return cls.model_validate({k: v for k, v in arguments.items() if k in cls.model_fields})
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"{first['loc'][0]} is {first['input']!r}: {first['msg']}") from None


class ModelUse(Options):
    """How models are loaded and called, by any command that calls one."""

    base_url: str | None = None
    concurrency: PositiveInt | None = None
    device: str = "auto"
    precision: Precision = "auto"
    choose_by: ChooseBy = "likelihood"
    prompts: UserPath | None = None
    progress: bool = True

    @property
    def loading(self) -> ModelOptions:
        return ModelOptions(self.base_url, self.device, self.precision, self.choose_by)


class RunOptions(ModelUse):
    model: str = DEFAULT_MODEL
    judge: str | None = None
    tasks: Names | None = None
    items: Names | None = None
    limit: PositiveInt | None = None
    repeats: PositiveInt = 1
    variants: NonNegativeInt = 0
    rotations: bool = False
    seed: int = 0
    beliefs: BeliefMode = "graph"
    reasoning: Reasoning = "direct"
    personas: bool = True
    framing: Framing = "simulation"
    probe: bool = False
    until: Stage = "judge"

    def check_models(self) -> None:
        if self.model.startswith("baseline/") and self.model not in AS_MODELS:
            raise InputError(f"model '{self.model}': the baselines are {', '.join(AS_MODELS)}")
        if self.model not in AS_MODELS:
            check_name(self.model)
        if self.judge is not None:
            check_name(self.judge)

    def as_run(self) -> Self:
        """Baselines and plain prompts have no personas or game master, and end at the choice."""
        changes: dict[str, object] = {}
        if self.model in AS_MODELS or self.framing != "simulation":
            changes |= {"personas": False, "until": "action"}
        if self.model in AS_MODELS or self.framing == "options-only":
            changes |= {"probe": False}
        return self.model_copy(update=changes)


def as_paths(given: Location | Sequence[Location]) -> list[Path]:
    several = [given] if isinstance(given, str | PathLike) else given
    return [Path(path).expanduser() for path in several]
