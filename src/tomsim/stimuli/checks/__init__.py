"""Rules that find faults in stimuli which can be run, but would give misleading figures.

Those for names, beliefs and leaks compare English words, so they miss what is paraphrased. None
judges whether a gold is sensible.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tomsim.beliefs.graphs import Chain, Edge
from tomsim.options.simulations import BeliefMode
from tomsim.stimuli.entries import Entry
from tomsim.stimuli.items import ROLES, Role, Scenario, Stimulus
from tomsim.stimuli.minds import Minds, Reading
from tomsim.stimuli.views import AgentView


@dataclass(frozen=True)
class Case:
    entry: Entry
    stimulus: Stimulus

    @property
    def scenario(self) -> Scenario:
        return self.stimulus.scenario

    @cached_property
    def minds(self) -> Minds:
        return Minds(self.scenario)

    @cached_property
    def views(self) -> dict[Role, AgentView]:
        """What each agent is shown in a run with the default settings."""
        return {role: self.view(role, "graph") for role in ROLES}

    def view(self, role: Role, mode: BeliefMode) -> AgentView:
        return self.minds.view(role, mode, self.options(role))

    def options(self, role: Role) -> tuple[str, ...]:
        """The options that are written for the role."""
        return (self.scenario.speaker_options if role == "speaker" else ()) or self.scenario.options

    def gold(self, role: Role) -> str | None:
        """The role's gold among those."""
        golds = self.stimulus.speaker_golds
        return golds.own if golds and role == "speaker" else self.stimulus.gold[role]

    def name(self, role: Role) -> str:
        return self.scenario.character(role).name

    def edges(self, role: Role) -> Iterator[tuple[Reading, Chain, Edge]]:
        for reading in self.minds.readings:
            if reading.role == role:
                yield from ((reading, chain, edge) for chain, edge in reading.edges)

    def gold_position(self) -> int | None:
        """The place of the listener's gold among the options, which have one order in all tasks."""
        gold = self.stimulus.gold["listener"]
        return None if gold is None else self.scenario.options.index(gold)


type Cases = Sequence[Case]
"""The tasks of one item."""
