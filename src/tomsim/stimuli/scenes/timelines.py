"""Derives from a scene's events what each person believes, and what the listener should do."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Literal

from tomsim.beliefs.graphs import Beliefs, Chain, Edge, Stance, Update
from tomsim.sentences import as_sentence
from tomsim.stimuli.items import ROLES, Character, Role, Scenario, other_role
from tomsim.stimuli.scenes.events import SceneEvent

type SceneGold = Literal["indirect", "literal", "inform"]
GOLDS: tuple[SceneGold, ...] = ("indirect", "inform", "literal")


class Timeline:
    """A scene's events in the tracker of stories. The latest word on a fact is believed."""

    def __init__(self, events: Sequence[SceneEvent], key_fact: str) -> None:
        stated = [
            (n, e, e.about or key_fact) for n, e in enumerate(events, 1) if e.fact is not None
        ]
        self.facts = tuple(dict.fromkeys([key_fact, *(fact for *_, fact in stated)]))
        """The key fact comes first."""
        self._beliefs = Beliefs()
        self._changes: dict[Chain, dict[str, list[tuple[int, bool]]]] = {}
        shown = {fact for _, event, fact in stated if not event.told_by}
        for position, event, fact in stated:
            edges = [Edge(fact=fact, sentence=event.text, position=position)]
            unmoved: set[Chain] = {(event.told_by,)} if event.lie else set()
            # Words say what is true only where nothing shows it.
            unmoved |= {()} if event.lie or (event.told_by and fact in shown) else set()
            update = Update(
                added=edges if event.fact else (),
                removed=() if event.fact else edges,
                witnesses=frozenset(event.seen_by),
                onlookers=frozenset(event.secretly_by),
                position=position,
                unmoved=frozenset(unmoved),
            )
            self._beliefs.add(update)

    def holds(self, chain: Chain, fact: str = "", after: int | None = None) -> bool:
        """Says whether a graph has a fact, by default the key one, at the end or after an event."""
        changes = self._changes_in(chain).get(fact or self.facts[0], [])
        past = len(changes) if after is None else bisect_right(changes, (after, True))
        return past > 0 and changes[past - 1][1]

    def _changes_in(self, chain: Chain) -> dict[str, list[tuple[int, bool]]]:
        """Gives by fact each event that reaches a graph, and whether the fact is then held."""
        if chain not in self._changes:
            found = self._changes[chain] = {}
            for update in self._beliefs.updates(chain):
                (edge,) = (*update.added, *update.removed)
                found.setdefault(edge.fact, []).append((update.position, bool(update.added)))
        return self._changes[chain]

    def gold(self, speaker: str, listener: str) -> SceneGold | None:
        """Gives the kind of the listener's action. It is open if only the speaker seems to know."""
        is_shared = self.holds((listener, speaker))
        if self.holds((listener,)):
            return "literal" if is_shared else "inform"
        return None if is_shared else "indirect"


def derived_edges(scenario: Scenario) -> Iterator[tuple[Chain, Edge]]:
    """Gives the true state and both agents' graphs at the utterance, with a sentence for each edge.

    An agent's sentences say "knows" even of a false belief, lest they give away what is true.
    """
    timeline = Timeline(scenario.events, scenario.key_fact)
    for fact in timeline.facts:
        if timeline.holds((), fact):
            yield (), Edge(fact=fact, sentence=as_sentence(fact), source="private")
        for role in ROLES:
            yield from _edges_of(role, fact, timeline, scenario)


def with_derived_beliefs(scenario: Scenario) -> Scenario:
    """Fills in both characters' belief cells, as an author would for the judge and the logs."""
    edges, changes = list(derived_edges(scenario)), dict[str, Character]()
    true = {edge.fact for chain, edge in edges if not chain}
    for role in ROLES:
        character = scenario.character(role)
        own = [
            edge.sentence if edge.fact in true else _thinks(character.name, edge.fact, scenario)
            for chain, edge in edges
            if chain == (character.name,)
        ]
        nested = [e.sentence for chain, e in edges if chain[1:] and chain[0] == character.name]
        cells = {"private_memory": " ".join(own), "second_order_belief": " ".join(nested)}
        changes[role] = character.model_copy(update=cells)
    return scenario.model_copy(update=changes)


def _edges_of(
    role: Role, fact: str, timeline: Timeline, scenario: Scenario
) -> Iterator[tuple[Chain, Edge]]:
    name, other = (scenario.character(one).name for one in (role, other_role(role)))
    own, theirs = timeline.holds((name,), fact), timeline.holds((name, other), fact)

    def edge(holds: bool, sentence: str, source: str) -> Edge:
        stance = Stance.BELIEVES if holds else Stance.UNAWARE
        return Edge(fact=fact, stance=stance, sentence=as_sentence(sentence), source=source)

    if own or timeline.holds((), fact):
        yield (name,), edge(own, scenario.phrases.memory(name, own, fact), "private")
    if own:
        sentence = scenario.phrases.nested_belief(name, other, theirs, fact)
        yield (name, other), edge(theirs, sentence, "second-order")
    elif theirs:
        sentence = _thinks(name, scenario.phrases.opinion(other, fact).rstrip("."), scenario)
        yield (name, other), edge(True, sentence, "second-order")


def _thinks(name: str, fact: str, scenario: Scenario) -> str:
    return as_sentence(scenario.phrases.opinion(name, fact))
