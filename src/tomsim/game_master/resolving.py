"""The base of the game master's components that follow up each event."""

from abc import abstractmethod

from concordia.typing.entity import ActionSpec, OutputType
from concordia.typing.entity_component import ContextComponent


class AfterResolution(ContextComponent):
    _is_resolving = False

    @abstractmethod
    def _resolved(self, statement: str) -> None:
        """Called when the game master has stated what came of an attempt."""

    def pre_act(self, action_spec: ActionSpec) -> str:
        self._is_resolving = action_spec.output_type == OutputType.RESOLVE
        return ""

    def post_act(self, action_attempt: str) -> str:
        if self._is_resolving:
            self._resolved(action_attempt)
        return ""
