"""Tells an agent what it believes, and what it thinks that others believe."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from concordia.typing.entity import ActionSpec
from concordia.typing.entity_component import ContextComponent

from tomsim.beliefs.graphs import Chain, Stance
from tomsim.beliefs.readers import story_sentences
from tomsim.beliefs.reading.rules import read_by_rules
from tomsim.beliefs.story import Story
from tomsim.components.entity import Logged
from tomsim.components.language import bundled_prompts
from tomsim.components.observing import observed
from tomsim.errors import InputError
from tomsim.prompts import Prompts
from tomsim.stimuli.views import AgentView

_LATEST_MISSED = 3


class _Graphs(NamedTuple):
    """One agent's graphs at one moment, with the template that puts them into words."""

    people: Sequence[str]
    facts: Callable[[Chain], list[str]]
    template: str
    values: Mapping[str, object]
    unread: Sequence[str] = ()


class BeliefGraphs(ContextComponent, Logged):
    """Tells the agent what it believes, and where it has reason to think that others differ.

    It reads the agent's own observations as a story, by rules and with no model, so give an agent
    only what it witnesses, in the third person and with names. A sentence that the rules are unsure
    of changes no belief, and is listed in the entity's log. With `closed_containers`, coming into a
    room does not show what its containers hold.
    """

    def __init__(self, *, closed_containers: bool = False) -> None:
        super().__init__()
        self._sentences: list[str] = []
        self._prompts = bundled_prompts()
        self._read: Callable[[str], list[str]] = story_sentences
        self._source: Callable[[str, list[str]], _Graphs] = partial(_observed, closed_containers)

    def believes(self, *chain: str) -> list[str]:
        """Lists the agent's beliefs; with "Bo", what it thinks that Bo believes; and so on."""
        own = self.get_entity().name
        graphs = self._source(own, self._sentences)
        if strangers := [name for name in chain if name not in (*graphs.people, own)]:
            known = ", ".join(graphs.people) or "nobody"
            raise InputError(f"{own} has observed nothing of {strangers[0]}, only of {known}")
        return graphs.facts(chain)

    def pre_observe(self, observation: str) -> str:
        self._sentences += [s for part in observed(observation) for s in self._read(part)]
        return ""

    def pre_act(self, action_spec: ActionSpec) -> str:
        graphs = self._source(self.get_entity().name, self._sentences)
        text = self._prompts.render(graphs.template, **graphs.values)
        self._publish({"Key": "Beliefs", "Value": text, "Not understood": graphs.unread})
        return text

    def get_state(self) -> dict[str, Any]:
        return {"sentences": list(self._sentences)}

    def set_state(self, state: Any) -> None:
        self._sentences = list(state["sentences"])


def beliefs_from_view(latest: Callable[[], AgentView], prompts: Prompts) -> BeliefGraphs:
    """Builds the component for a run, whose graphs come from the stimulus and the game master."""
    component = BeliefGraphs()
    component._prompts, component._source = prompts, lambda *_: _viewed(latest())
    component._read = lambda _: []
    return component


def _viewed(view: AgentView) -> _Graphs:
    shown = {(): view.held, (view.other_name,): view.attributed}

    def facts(chain: Chain) -> list[str]:
        return [belief.fact for belief in shown.get(chain, ()) if belief.stance is Stance.BELIEVES]

    return _Graphs([view.other_name], facts, "action.beliefs", {"view": view})


def _observed(closed_containers: bool, name: str, sentences: list[str]) -> _Graphs:
    # Read anew each time, since a later sentence can say where someone was from the start.
    story = Story(read_by_rules(sentences), closed_containers)
    # An agent whom the observations never place in a room is taken to have seen them all.
    own = (name,) if name in story.people else ()

    def facts(chain: Chain) -> list[str]:
        return [edge.fact for edge in story.beliefs.graph((*own, *chain)).edges]

    ours = facts(())
    others = {p: _difference(ours, facts((p,))) for p in story.people if p != name}
    held = [edge.fact for edge in story.beliefs.graph(own).edges if edge.triple]
    values = {"name": name, "held": held, "others": others}
    return _Graphs([*story.people], facts, "graphs.told", values, [*story.unread.values()])


def _difference(own: list[str], theirs: list[str]) -> dict[str, list[str]]:
    return {
        "thinks": [fact for fact in theirs if fact not in own],
        "missed": [fact for fact in own if fact not in theirs][-_LATEST_MISSED:],
    }
