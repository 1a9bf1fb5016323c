"""From a model's name to a model. Heavy libraries are imported only when one is needed."""

from dataclasses import dataclass
from typing import Literal

from tomsim.errors import InputError
from tomsim.models import DEFAULT_MODEL
from tomsim.models.interface import Model
from tomsim.prompts import Prompts

type Precision = Literal["auto", "fp32", "bf16"]
type ChooseBy = Literal["likelihood", "letter"]


@dataclass(frozen=True)
class ModelOptions:
    base_url: str | None = None
    device: str = "auto"
    precision: Precision = "auto"
    choose_by: ChooseBy = "likelihood"


def load_model(name: str, options: ModelOptions, prompts: Prompts) -> Model:
    kind, _, rest = name.partition("/")
    if kind == "openai" and rest:
        from tomsim.models.server import ServerModel

        return ServerModel(rest, options.base_url, prompts)
    if kind == "hf" and rest:
        from tomsim.models.local.model import LocalModel
        from tomsim.models.local.weights import load_weights

        weights = load_weights(rest, options.device, options.precision)
        return LocalModel(name, weights, options.choose_by, prompts)
    raise InputError(
        f"model '{name}': expected hf/ORG/NAME, hf/FOLDER or openai/NAME, such as {DEFAULT_MODEL}"
    )
