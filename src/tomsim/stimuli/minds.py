"""Builds a scenario's belief graphs from its memories, and notes how each sentence was read."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from tomsim.beliefs.attitudes import speaks_of_ignorance
from tomsim.beliefs.graphs import Beliefs, Chain, Edge, Stance
from tomsim.beliefs.statements import Clause, Person, StatementReader
from tomsim.models.interface import Frozen
from tomsim.sentences import as_sentence, split_sentences
from tomsim.stimuli.items import ROLES, Role, Scenario, other_role

type Source = Literal["shared", "private", "second-order"]

_STAND_IN = "it is so"


class Reading(Frozen):
    """One written sentence, and the edges that it gave one agent's graphs."""

    role: Role
    source: Source
    written: str
    understood: bool
    edges: tuple[tuple[Chain, Edge], ...]


class Minds:
    def __init__(self, scenario: Scenario) -> None:
        self.beliefs = Beliefs()
        self.readings: list[Reading] = []
        self._scenario = scenario
        self._names = [scenario.character(role).name for role in ROLES]
        for memory in scenario.shared_memories:
            self._share(memory)
        self.beliefs.witness(_plain(scenario.utterance, "utterance"), self._names)
        for role in ROLES:
            character = scenario.character(role)
            reader = self._reader(role)
            self._read_cell(role, "private", character.private_memory, reader.read_memory)
            self._read_cell(
                role, "second-order", character.second_order_belief, reader.read_second_order
            )

    def _read_cell(
        self, role: Role, source: Source, cell: str, read: Callable[[str], list[Clause] | None]
    ) -> None:
        fact = self._scenario.key_fact
        if fact and cell.endswith(f" {fact}."):
            # A stated key fact is one piece, whatever stops, pronouns and negations it holds.
            clauses = read(cell.removesuffix(f"{fact}.") + _STAND_IN) or []
            if [clause.fact for clause in clauses] == [_STAND_IN]:
                self._enter(role, source, cell, [replace(clauses[0], fact=fact, sentence=cell)])
                return
        for sentence in split_sentences(cell):
            self._enter(role, source, sentence, read(sentence))

    def _reader(self, role: Role) -> StatementReader:
        owner, other = (self._scenario.character(r) for r in (role, other_role(role)))
        return StatementReader(Person(owner.name, owner.gender), Person(other.name, other.gender))

    def _share(self, memory: str) -> None:
        """Both witness a shared memory, except someone whom it names as unaware."""
        for sentence in split_sentences(memory):
            witnesses, is_read = [], not speaks_of_ignorance(sentence)
            for role, name in zip(ROLES, self._names, strict=True):
                is_subject = sentence.casefold().startswith(name.casefold())
                clauses = (self._reader(role).read_memory(sentence) if is_subject else None) or []
                is_read = is_read or bool(clauses)
                if any(c.stance is Stance.UNAWARE and c.chain == (name,) for c in clauses):
                    self._enter(role, "shared", sentence, clauses)
                else:
                    witnesses.append(name)
            self.beliefs.witness(_plain(sentence, "shared"), witnesses)
            for role in () if is_read else ROLES:
                self._enter(role, "shared", sentence, None)

    def _enter(
        self, role: Role, source: Source, written: str, clauses: list[Clause] | None
    ) -> None:
        owner, other = (self._scenario.character(r).name for r in (role, other_role(role)))
        edges: list[tuple[Chain, Edge]] = []
        if clauses is None:
            chain = (owner, other) if source == "second-order" else (owner,)
            edges.append((chain, Edge(fact=written, sentence=written, source=source)))
        for clause in clauses or ():
            edge = Edge(
                fact=clause.fact, stance=clause.stance, sentence=clause.sentence, source=source
            )
            edges.append((clause.chain, edge))
            if clause.is_true:
                self.beliefs.attribute(_plain(as_sentence(clause.fact), source), ())
        for holders, edge in edges:
            self.beliefs.attribute(edge, holders)
        self.readings.append(
            Reading(
                role=role,
                source=source,
                written=written,
                understood=clauses is not None,
                edges=tuple(edges),
            )
        )


def _plain(sentence: str, source: str) -> Edge:
    return Edge(fact=sentence, sentence=sentence, source=source)
