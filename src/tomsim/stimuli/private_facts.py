"""The facts that a scenario's agents do not share, each with all of its wordings."""

from dataclasses import dataclass

from tomsim.beliefs.graphs import BeliefGraph, Beliefs, Edge, Stance, fact_key
from tomsim.sentences import agree_in_form

_PLAIN = (Stance.BELIEVES, Stance.UNAWARE)


@dataclass(frozen=True)
class PrivateFact:
    text: str
    topics: frozenset[str]
    is_true: bool
    """Whether any wording takes it to be true, as "knows" does and "thinks" does not."""

    def edges(self, graph: BeliefGraph, stance: Stance) -> list[Edge]:
        return [e for e in graph.edges if e.topic in self.topics and e.stance is stance]


def private_facts(beliefs: Beliefs, key_fact: str = "") -> list[PrivateFact]:
    """Each goes by its shortest wording, or by the key fact."""
    chains = [chain for chain in beliefs.attributed_chains() if chain]
    edges = [edge for chain in chains for edge in beliefs.graph(chain).edges]
    written = [e.fact for e in edges if e.stance in _PLAIN and not _is_common(e)]
    groups: dict[str, set[str]] = {}
    for fact in sorted(dict.fromkeys(written), key=len):
        if key_fact and f" {fact_key(fact)}".endswith(f" {fact_key(key_fact)}"):
            text = key_fact
        else:
            text = next((shorter for shorter in groups if _is_within(shorter, fact)), fact)
        groups.setdefault(text, set()).add(fact_key(fact))
    true = {edge.topic for edge in beliefs.graph().edges}
    return [
        PrivateFact(text, frozenset({*topics, fact_key(text)}), not true.isdisjoint(topics))
        for text, topics in groups.items()
    ]


def _is_common(edge: Edge) -> bool:
    return edge.source in ("shared", "utterance") and edge.stance is Stance.BELIEVES


def _is_within(shorter: str, longer: str) -> bool:
    """By whole words in order: a measure of likeness would join "in the box" and "in the bag"."""
    words = iter(fact_key(longer).split())
    return all(w in words for w in fact_key(shorter).split()) and agree_in_form(shorter, longer)
