"""Assembles an agent from its view of the scenario, and from nothing else of it."""

from collections.abc import Sequence

from concordia.typing.entity_component import ContextComponent

from tomsim.components.action import Acting
from tomsim.components.belief_graphs import beliefs_from_view
from tomsim.components.entity import FixedText, InlineEntity
from tomsim.components.history import Situation
from tomsim.components.memory import Observations, Recollection
from tomsim.components.own import ComponentFactory, build_components
from tomsim.components.reasoning.strategy import Strategy
from tomsim.models.client import ModelClient
from tomsim.models.embedding import Embedder
from tomsim.prompts import Prompts
from tomsim.runs.records import AgentRecord, Outcome, Persona
from tomsim.stimuli.items import Role
from tomsim.stimuli.views import AgentView


class Agent(InlineEntity):
    """A speaker or listener, built from its view."""

    def __init__(
        self,
        role: Role,
        strategy: Strategy,
        view: AgentView,
        persona: tuple[Persona, str],
        client: ModelClient,
        embedder: Embedder,
        prompts: Prompts,
        expectations: ContextComponent | None = None,
        factories: Sequence[ComponentFactory] = (),
    ) -> None:
        """Builds the agent. `persona` comes with the words for its traits."""
        self.acting = Acting(strategy, view, client, prompts)
        self.latest_view = view
        """The view whose beliefs the agent is told. Later turns replace it."""
        self._view = view
        self._persona, personality = persona
        memories = [memory.text for memory in self._persona.formative_memories if memory.text]
        self._observations = Observations()
        self.recollection = Recollection(memories, view.goal, self._observations, embedder)
        components: dict[str, ContextComponent] = {
            "personality": FixedText(personality),
            "recollection": self.recollection,
            "situation": Situation(
                prompts.render("action.situation", view=view), view.name, prompts
            ),
            "beliefs": beliefs_from_view(lambda: self.latest_view, prompts),
            "observations": self._observations,
        }
        if expectations:
            components["expectations"] = expectations
        own = build_components(factories, view, role, taken={*components, "expectations"})
        self.acting.own_keys = tuple(own)
        # Concordia knows it by its role, since the engine splits and formats names as strings.
        super().__init__(role, self.acting, context_components=components | own)

    def record(self, outcome: Outcome | None) -> AgentRecord:
        """Gives the record of the first turn. It is to be called when that turn ends."""
        answer, deliberation = self.acting.choices[0]
        return AgentRecord(
            persona=self._persona,
            view=self._view,
            recalled=self.recollection.recalled,
            component_texts=self.acting.own_texts[0],
            deliberation=deliberation,
            answer=answer,
            outcome=outcome,
            observations=tuple(self._observations.history),
        )
