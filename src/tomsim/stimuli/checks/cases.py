"""One task of an item, with all that the rules need to know of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tomsim.beliefs.graphs import Chain, Edge
from tomsim.stimuli import columns
from tomsim.stimuli.entries import Entry
from tomsim.stimuli.golds import words
from tomsim.stimuli.items import ROLES, Role, Scenario, Stimulus
from tomsim.stimuli.minds import Minds, Reading
from tomsim.stimuli.views import AgentView, BeliefMode, agent_view

_FUNCTION_WORDS = frozenset(
    "a an the this that these those to of in on at for with from by about as and or but if so is "
    "are was were be been being has have had do does did will would can could should not he she it "
    "they his her its their him them s there when while because already just very also".split()
)
_IRREGULAR = dict(
    pair.split(":")
    for pair in "lent:lend sent:send spent:spend lost:lose left:leave broke:break broken:break "
    "bought:buy brought:bring sold:sell told:tell paid:pay made:make took:take taken:take "
    "gave:give given:give went:go gone:go came:come ran:run won:win found:find fell:fall "
    "fallen:fall ate:eat eaten:eat stole:steal stolen:steal wrote:write written:write "
    "forgot:forget forgotten:forget".split()
)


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
        return agent_view(self.scenario, self.minds.beliefs, role, mode, self.scenario.options)

    def name(self, role: Role) -> str:
        return self.scenario.character(role).name

    def edges(self, role: Role) -> Iterator[tuple[Reading, Chain, Edge]]:
        for reading in self.minds.readings:
            if reading.role == role and reading.understood:
                yield from ((reading, chain, edge) for chain, edge in reading.edges)

    def gold_position(self) -> int | None:
        """Comparable across an item's tasks, whose options are in one order."""
        gold = self.stimulus.gold["listener"]
        return None if gold is None else self.scenario.options.index(gold)


type Cases = Sequence[Case]
"""The tasks of one item."""


def column_of(reading: Reading) -> str:
    if reading.source == "shared":
        return columns.SHARED
    return (columns.MEMORY if reading.source == "private" else columns.NESTED)[reading.role]


@lru_cache(maxsize=4096)
def content(text: str) -> frozenset[str]:
    """The stems of a text's content words."""
    return frozenset(_stem(word) for word in words(text) if word not in _FUNCTION_WORDS)


def is_negative(text: str) -> bool:
    return sum(word in ("not", "no", "never") for word in words(text)) % 2 == 1


def _stem(word: str) -> str:
    stem = re.sub(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)$", "", _IRREGULAR.get(word, word))
    return re.sub(r"(\w)\1$", r"\1", stem)
