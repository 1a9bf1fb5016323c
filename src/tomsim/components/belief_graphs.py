"""Belief graphs for any Concordia agent, built from its own observations alone."""

from typing import Any

from concordia.typing.entity import ActionSpec
from concordia.typing.entity_component import ContextComponent

from tomsim.beliefs.graphs import Edge
from tomsim.beliefs.readers import story_sentences
from tomsim.beliefs.reading.rules import RuleReader
from tomsim.beliefs.story import Story
from tomsim.components.entity import Logged
from tomsim.components.observing import observed
from tomsim.errors import InputError
from tomsim.prompts import Prompts

_LATEST_MISSED = 3


class BeliefGraphs(ContextComponent, Logged):
    """Tells the agent what it believes, and where it has reason to think that others differ."""

    def __init__(self, *, closed_containers: bool = False) -> None:
        super().__init__()
        self._closed_containers = closed_containers
        self._sentences: list[str] = []
        self._prompts = Prompts()

    def believes(self, *chain: str) -> list[str]:
        """The agent's beliefs; with "Bo", what it thinks that Bo believes; and so on inwards."""
        story = self._story()
        if strangers := [name for name in chain if name not in (*story.people, self._name)]:
            raise InputError(
                f"{self._name} has observed nothing of {strangers[0]}, "
                f"only of {', '.join(story.people) or 'nobody'}"
            )
        return [edge.fact for edge in self._edges(story, *chain)]

    def pre_observe(self, observation: str) -> str:
        self._sentences += [s for part in observed(observation) for s in story_sentences(part)]
        return ""

    def pre_act(self, action_spec: ActionSpec) -> str:
        story = self._story()
        own = self._edges(story)
        others = {p: _difference(own, self._edges(story, p)) for p in story.people}
        others.pop(self._name, None)
        held = [edge.fact for edge in own if edge.triple]
        text = self._prompts.render("graphs.told", name=self._name, held=held, others=others)
        unread = list(story.unread.values())
        self._publish({"Key": "Beliefs", "Value": text, "Not understood": unread})
        return text

    def get_state(self) -> dict[str, Any]:
        return {"sentences": list(self._sentences)}

    def set_state(self, state: Any) -> None:
        self._sentences = list(state["sentences"])

    @property
    def _name(self) -> str:
        return str(self.get_entity().name)

    def _story(self) -> Story:
        """Read anew, since a later sentence can say where someone was from the start."""
        return Story(RuleReader().read(self._sentences), self._closed_containers)

    def _edges(self, story: Story, *chain: str) -> tuple[Edge, ...]:
        """An agent whom the observations never place in a room is taken to have seen them all."""
        first = (self._name,) if self._name in story.people else ()
        return story.beliefs.graph((*first, *chain)).edges


def _difference(own: tuple[Edge, ...], theirs: tuple[Edge, ...]) -> dict[str, list[str]]:
    ours, others = ({edge.fact for edge in edges} for edges in (own, theirs))
    return {
        "thinks": [edge.fact for edge in theirs if edge.fact not in ours],
        "missed": [edge.fact for edge in own if edge.fact not in others][-_LATEST_MISSED:],
    }
