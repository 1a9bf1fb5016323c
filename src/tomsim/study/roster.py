"""The models that a command uses, each loaded once."""

from tomsim.models.embedding import Embedder, load_embedder
from tomsim.models.interface import Model
from tomsim.models.loading import ModelOptions, load_model
from tomsim.prompts import Prompts


class Roster:
    def __init__(self) -> None:
        self._models: dict[tuple[str, ModelOptions, str], Model] = {}

    def model(self, name: str, options: ModelOptions, prompts: Prompts) -> Model:
        key = (name, options, prompts.hash)
        if key not in self._models:
            self._models[key] = load_model(name, options, prompts)
        return self._models[key]

    def embedder(self) -> Embedder:
        return load_embedder()
