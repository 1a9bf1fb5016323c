"""Builds a scenario's belief graphs from its cells, and finds the private facts in them."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from tomsim.beliefs.graphs import BeliefGraph, Beliefs, Chain, Edge, Stance, fact_key
from tomsim.models.interface import Frozen
from tomsim.options.simulations import BeliefMode
from tomsim.sentences import agree_in_form, as_sentence, split_sentences
from tomsim.stimuli.items import ROLES, Role, Scenario, other_role
from tomsim.stimuli.memories import doubts
from tomsim.stimuli.memories.cells import CellSentence, Part
from tomsim.stimuli.memories.facts import is_nearly, is_same
from tomsim.stimuli.memories.rows import RowReader
from tomsim.stimuli.memories.statements import STANCES, Form, Kind, Statement
from tomsim.stimuli.scenes.timelines import derived_edges
from tomsim.stimuli.views import AgentView, agent_view, hands_over

type Source = Literal["shared", "private", "second-order", "goal", "context", "extras"]
type _Edges = list[tuple[Chain, Edge]]

ALWAYS_SHOWN: tuple[Source, ...] = ("goal", "context", "extras")

_PLAIN = (Stance.BELIEVES, Stance.UNAWARE)


class Reading(Frozen):
    """One written sentence, and the edges that it gave one agent's graphs."""

    role: Role
    source: Source
    written: str
    understood: bool
    """False if the sentence is flagged."""
    edges: tuple[tuple[Chain, Edge], ...]
    doubt: str = ""
    """Why it is flagged, in words that follow the sentence. One that is understood is flagged
    only where nested beliefs should be withheld."""
    declared: bool = False
    """A declaration settled how it is read."""
    cut: tuple[str, ...] = ()
    """The author's comments in it, which are in no graph and no prompt."""


class Minds:
    """The graphs of one scenario, and what each agent is shown of them."""

    def __init__(self, scenario: Scenario) -> None:
        self.beliefs = Beliefs()
        self.readings: list[Reading] = []
        self._scenario = scenario
        self._names = {role: scenario.character(role).name for role in ROLES}
        self._read()

    def view(self, role: Role, mode: BeliefMode, options: tuple[str, ...]) -> AgentView:
        return agent_view(self._scenario, self.beliefs, role, mode, options)

    def _derive(self) -> None:
        """Builds a scene's graphs from its events, so that no sentence has to be read."""
        names = self._names.values()
        for memory in self._scenario.shared_memories:
            for written in split_sentences(memory):
                self.beliefs.witness(plain_edge(written, "shared"), names)
        self.beliefs.witness(plain_edge(self._scenario.utterance, "utterance"), names)
        for chain, edge in derived_edges(self._scenario):
            self.beliefs.attribute(edge, chain)

    def _read(self) -> None:
        if self._scenario.events:
            self._derive()
            return
        reader = RowReader(self._scenario)
        self._held: dict[tuple[Chain, str], Edge] = {}
        self._share({role: reader.shared(role) for role in ROLES})
        utterance = plain_edge(self._scenario.utterance, "utterance")
        self.beliefs.witness(utterance, self._names.values())
        for role in ROLES:
            for sentence in reader.memories[role]:
                self._enter(role, "private", sentence)
            for sentence in reader.nested_belief(role):
                self._enter(role, "second-order", sentence)
            for source in ALWAYS_SHOWN:
                for written, doubt in reader.doubts_on(role, source):
                    self._note(role, source, written, [], doubt)

    def _share(self, apart: dict[Role, dict[str, CellSentence]]) -> None:
        """Lets both witness each shared memory, except someone for whom it is read `apart`."""
        for memory in self._scenario.shared_memories:
            for written in split_sentences(memory):
                edge, witnesses = plain_edge(written, "shared"), []
                for role, name in self._names.items():
                    sentence = apart[role].get(written)
                    if sentence and sentence.is_changed:
                        self._enter(role, "shared", sentence)
                        continue
                    witnesses.append(name)
                    self._held[(name,), edge.topic] = edge
                    if sentence:
                        self._note(role, "shared", written, [((name,), edge)], sentence.doubt)
                self.beliefs.witness(edge, witnesses)

    def _enter(self, role: Role, source: Source, sentence: CellSentence) -> None:
        edges, doubt = list(self._edges(role, source, sentence)), sentence.doubt
        owner, is_free = (self._names[role],), self._scenario.is_as_written(role, source)
        if "â€™" in sentence.written and not is_free:
            doubt = doubts.GARBLED
        for chain, edge in edges:
            held = self._held.setdefault((chain, edge.topic), edge)
            if held.stance is not edge.stance:
                doubt = doubt or doubts.CONTRARY
            elif held != edge and edge.stance is not Stance.UNAWARE:
                # A graph has one edge on a topic, and neither sentence may be lost.
                edge = edge.model_copy(update={"fact": edge.sentence})
            self.beliefs.attribute(edge, chain)
            is_nested = chain != owner or edge.source == "second-order"
            if is_nested and not is_free:
                doubt = doubt or self._doubt_on_nested(owner, edge)
        for fact in sentence.true_facts(self._scenario.key_fact):
            self.beliefs.attribute(plain_edge(as_sentence(fact), source), ())
        self._note(role, source, sentence.written, edges, doubt, *sentence.parts)

    def _doubt_on_nested(self, owner: Chain, edge: Edge) -> str:
        own = (e for (chain, _), e in self._held.items() if chain == owner)
        for lacked in (e.fact for e in own if e.stance is Stance.UNAWARE and e is not edge):
            if hands_over(edge.fact, lacked):
                return doubts.HANDS_OVER
            if is_nearly(edge.fact, lacked):
                return doubts.SUSPECT
        return ""

    def _edges(
        self, role: Role, source: Source, sentence: CellSentence
    ) -> Iterator[tuple[Chain, Edge]]:
        owner, key_fact = (self._names[role],), self._scenario.key_fact
        parts = [part for part in sentence.parts if not _is_comment(part)]
        whole = "" if sentence.is_changed or sentence.is_mixed else as_sentence(sentence.named)
        if whole and all(_is_plain(part) for part in parts) and source != "second-order":
            yield owner, Edge(fact=whole.removesuffix("."), sentence=whole, source=source)
            return
        for part, fact in _with_facts(parts, key_fact):
            statement = part.statement
            text = whole or as_sentence(statement.text)
            stance = Stance.UNAWARE if part.is_withheld else STANCES.get(statement.kind)
            if statement.nested and not part.is_withheld:
                if statement.own:
                    yield owner, Edge(fact=fact, sentence=as_sentence(statement.own), source=source)
                yield _nested_edge(statement, fact, key_fact, text, source)
            elif source == "second-order" and not stance:
                yield (*owner, self._names[other_role(role)]), plain_edge(text, source)
            else:
                stance = stance or Stance.BELIEVES
                yield owner, Edge(fact=fact, stance=stance, sentence=text, source=source)

    def _note(
        self, role: Role, source: Source, written: str, edges: _Edges, doubt: str, *parts: Part
    ) -> None:
        cut = (p.statement.text if _is_comment(p) else p.statement.cut for p in parts)
        names = {"name": self._names[role], "other": self._names[other_role(role)]}
        reading = Reading(
            role=role,
            source=source,
            written=written,
            understood=doubt in ("", doubts.OUTLASTS),
            edges=tuple(edges),
            doubt=doubt.format(**names),
            declared=any(part.is_declared for part in parts),
            cut=tuple(filter(None, cut)),
        )
        self.readings.append(reading)


def read_minds(scenario: Scenario) -> Minds:
    """Gives minds that the caller may change. Warnings, repeats and foils share one reading."""
    minds = copy(_first_read(scenario))
    minds.beliefs, minds.readings = minds.beliefs.copy(), list(minds.readings)
    return minds


_first_read = lru_cache(maxsize=512)(Minds)


def plain_edge(sentence: str, source: str) -> Edge:
    return Edge(fact=sentence, sentence=sentence, source=source)


def _nested_edge(
    statement: Statement, own_fact: str, key_fact: str, text: str, source: Source
) -> tuple[Chain, Edge]:
    nested = statement.nested
    assert nested is not None
    fact = own_fact if statement.own or statement.form is Form.EARLIER else nested.fact
    fact = key_fact if key_fact and is_same(fact, key_fact) else fact
    # In the owner's own graph, only its source shows that it is about the other.
    source = source if len(nested.chain) > 1 else "second-order"
    return nested.chain, Edge(fact=fact, stance=nested.stance, sentence=text, source=source)


def _with_facts(parts: Sequence[Part], key_fact: str) -> Iterator[tuple[Part, str]]:
    """Gives each part its fact. One that points back, as "so does Ada", has the one before."""
    fact = ""
    for part in parts:
        statement = part.statement
        points_back = statement.form is Form.EARLIER and statement.kind is not Kind.PLAIN
        if not (points_back and fact):
            fact = key_fact if part.is_key_fact else part.fact
        yield part, fact


def _is_comment(part: Part) -> bool:
    return part.is_withheld and part.statement.kind is Kind.COMMENT


def _is_plain(part: Part) -> bool:
    return part.statement.kind is Kind.PLAIN and not (part.is_key_fact or part.statement.nested)


@dataclass(frozen=True)
class PrivateFact:
    text: str
    topics: frozenset[str]
    is_true: bool
    """Whether any wording takes it to be true, as "knows" does and "thinks" does not."""

    def edges(self, graph: BeliefGraph, stance: Stance) -> list[Edge]:
        return [e for e in graph.edges if e.topic in self.topics and e.stance is stance]


def private_facts(beliefs: Beliefs, key_fact: str = "") -> list[PrivateFact]:
    """Finds the facts, each named by the key fact or as an agent is said to be unaware of it."""
    chains = [chain for chain in beliefs.attributed_chains() if chain]
    edges = [(chain, edge) for chain in chains for edge in beliefs.graph(chain).edges]
    written = [e.fact for _, e in edges if e.stance in _PLAIN and not _is_common(e)]
    lacked = {e.topic: e.fact for c, e in edges if len(c) == 1 and e.stance is Stance.UNAWARE}
    true = {edge.topic for edge in beliefs.graph().edges}
    opinions = {e.topic for c, e in edges if len(c) == 1 and e.stance is Stance.BELIEVES} - true

    def is_same(shorter: str, longer: str) -> bool:
        """Whether they are one fact. The opinion "it works" is not the fact "it rarely works"."""
        is_alike = (fact_key(shorter) in opinions) == (fact_key(longer) in opinions)
        return is_alike and _is_within(shorter, longer)

    groups: dict[str, set[str]] = {}
    for fact in sorted(dict.fromkeys(written), key=len):
        if key_fact and f" {fact_key(fact)}".endswith(f" {fact_key(key_fact)}"):
            text = key_fact
        else:
            text = next((shorter for shorter in groups if is_same(shorter, fact)), fact)
        groups.setdefault(text, set()).add(fact_key(fact))

    def named(text: str, topics: set[str]) -> PrivateFact:
        wordings = [lacked[topic] for topic in lacked if topic in topics and text != key_fact]
        is_true = not true.isdisjoint(topics)
        return PrivateFact([*wordings, text][0], frozenset({*topics, fact_key(text)}), is_true)

    return [named(text, topics) for text, topics in groups.items()]


def _is_common(edge: Edge) -> bool:
    return edge.source in ("shared", "utterance") and edge.stance is Stance.BELIEVES


def _is_within(shorter: str, longer: str) -> bool:
    """Whether it has the other's words in order. Likeness would join "the box" and "the bag"."""
    words = iter(fact_key(longer).split())
    return all(w in words for w in fact_key(shorter).split()) and agree_in_form(shorter, longer)
