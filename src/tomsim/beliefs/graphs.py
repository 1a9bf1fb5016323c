"""The true state and the belief graphs nested in it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from tomsim.models.interface import Frozen

type Chain = tuple[str, ...]
"""Whose graph: () is the true state, ("Ann",) Ann's, and ("Ann", "Bo") Ann's graph of Bo."""


class Stance(StrEnum):
    BELIEVES = "believes"
    UNAWARE = "unaware"
    WONDERS = "wonders"
    NO_INFORMATION = "no information"


class Edge(Frozen):
    fact: str
    stance: Stance = Stance.BELIEVES
    sentence: str
    """The whole sentence that states this edge."""
    source: str = ""


@dataclass(frozen=True)
class BeliefGraph:
    edges: tuple[Edge, ...]

    def stance(self, fact: str) -> Stance:
        key = fact_key(fact)
        stances = (edge.stance for edge in self.edges if fact_key(edge.fact) == key)
        return next(stances, Stance.NO_INFORMATION)


@dataclass(frozen=True)
class _Update:
    edge: Edge
    chain: Chain | None = None
    witnesses: frozenset[str] = frozenset()

    def reaches(self, chain: Chain) -> bool:
        return self.witnesses.issuperset(chain) if self.chain is None else self.chain == chain


class Beliefs:
    """A history of updates, from which the graph of any chain is built when it is asked for."""

    def __init__(self) -> None:
        self._updates: list[_Update] = []

    def witness(self, edge: Edge, witnesses: Iterable[str]) -> None:
        """Something true that the witnesses perceive, and see each other perceive."""
        self._updates.append(_Update(edge, witnesses=frozenset(witnesses)))

    def attribute(self, edge: Edge, chain: Chain) -> None:
        """Something said to be in one graph only."""
        self._updates.append(_Update(edge, chain=chain))

    def graph(self, chain: Chain = ()) -> BeliefGraph:
        """A later edge about a fact takes the place of an earlier one."""
        edges = {fact_key(u.edge.fact): u.edge for u in self._updates if u.reaches(chain)}
        return BeliefGraph(tuple(edges.values()))

    def attributed_chains(self) -> list[Chain]:
        return list(dict.fromkeys(u.chain for u in self._updates if u.chain is not None))


def fact_key(fact: str) -> str:
    return " ".join(re.findall(r"\w+", fact.casefold()))
