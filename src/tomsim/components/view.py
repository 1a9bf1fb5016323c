"""Puts an agent's beliefs, and the rest of its view of the scene, before its choice."""

from concordia.typing.entity import ActionSpec
from concordia.typing.entity_component import ContextComponent

from tomsim.components.entity import Unsaved
from tomsim.prompts import Prompts
from tomsim.stimuli.views import AgentView


class ViewPart(Unsaved, ContextComponent):
    """Renders one template with the agent's view."""

    def __init__(self, template: str, view: AgentView, prompts: Prompts) -> None:
        self.view = view
        self._template = template
        self._prompts = prompts

    def pre_act(self, action_spec: ActionSpec) -> str:
        return self._prompts.render(self._template, view=self.view)
