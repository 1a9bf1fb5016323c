"""Follows a story event by event: updates the true state, finds the witnesses, and tells them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from tomsim.beliefs.events import (
    Attend,
    Believe,
    Enter,
    Event,
    Exit,
    Notice,
    Open,
    Place,
    ReadSentence,
    State,
    Tell,
)
from tomsim.beliefs.graphs import PLACE_RELATIONS, Beliefs, Edge, Update
from tomsim.beliefs.staging import Staging
from tomsim.sentences import as_sentence


class Story:
    def __init__(self, sentences: Sequence[ReadSentence], closed_containers: bool = False) -> None:
        self.sentences = sentences
        self.beliefs = Beliefs()
        self.staging = Staging(sentences)
        self.people = self.staging.people
        self.places: dict[str, None] = {}
        """Everywhere that a thing is, or is said or thought to be, in order of mention."""
        self.things: dict[str, None] = {}
        self._closed_containers = closed_containers
        self._where: dict[str, Edge] = {}
        self._rooms: dict[str, str] = dict(self.staging.starting_places)
        self._assumed_rooms: dict[str, str | None] = {}
        self._once_in: dict[tuple[str | None, str], dict[str, Edge]] = defaultdict(dict)
        """By room and node: every place that the node has had there."""
        self._inattentive: set[str] = set()
        self.disbelief: list[tuple[int, str]] = []
        """The sentences whose claim a hearer did not take, each with that hearer."""
        self._left: dict[str, dict[str, int]] = defaultdict(dict)
        self._scene = self.staging.opening_place
        """Where things were last handled."""
        self._last_entered: str | None = None
        self._step = self._position = 0
        for self._position, self._sentence in enumerate(sentences, 1):
            for event in self._sentence.events:
                self._follow(event)
                self._step += 1

    def places_of(self, node: str) -> list[str]:
        """Everywhere that it is, or is said or thought to be, at any time."""
        edges = (edge for update in self.beliefs.all_updates for edge in update.added)
        return list(dict.fromkeys(e.whereabouts or "" for e in edges if e.topic == f"@{node}"))

    def _follow(self, event: Event) -> None:
        match event:
            case Enter(person, place, joins):
                back = next(reversed(self._left[person]), None)
                self._enter(
                    person, place or self._rooms.get(joins or "") or self._default(person, back)
                )
            case Exit(person, place, only_there):
                if not only_there or self._rooms.get(person) == (place or self._scene):
                    self._exit(person)
            case Place():
                self._place(event)
            case Tell():
                self._tell(event)
            case Believe(chain, belief):
                self.beliefs.attribute(self._content(belief, "belief"), chain)
            case Notice(person, noticed):
                witnesses = {person} if noticed else set()
                self.beliefs.witness(self._sentence_edge(), witnesses)
            case Attend(person, attending):
                (self._inattentive.discard if attending else self._inattentive.add)(person)
            case Open(person, container):
                inside = [edge for edge in self._where.values() if edge.place == container]
                had = (e for edges in self._once_in.values() for e in edges.values())
                gone = [edge for edge in had if edge.place == container]
                self._show([*inside, self._sentence_edge()], gone, self._around(person), person)
            case State(triple, contradicts, actor):
                removed = [self._edge(other) for other in contradicts]
                self._show([self._edge(triple)], removed, self._around(actor), actor)
            case _:
                self._show([self._sentence_edge()], [], self._around(event.person), event.person)

    def _default(self, person: str, last_room: str | None) -> str:
        """Where "comes in" or "comes back" leads: the scene, or else the room last left."""
        return self._scene if self._rooms.get(person) != self._scene else last_room or self._scene

    def _enter(self, person: str, room: str) -> None:
        if self._rooms.get(person) == room and person in self._where:
            return
        if self._rooms.get(person) != room:
            self._exit(person)
        if not self.things:
            self._scene = room
        self._last_entered = room
        self._rooms[person] = room
        self._where[person] = self._edge((person, "in", room))
        self._inattentive.discard(person)
        self._reveal(room)

    def _reveal(self, room: str) -> None:
        """On entering, people see who and what is in the room, and what no longer is."""
        here = {
            node: edge
            for node, edge in self._where.items()
            if self._room_of(node) == room and self._is_visible(edge)
        }
        for node, edge in here.items():
            self._once_in[room, node][edge.fact] = edge
        gone = [
            edge
            for (where, node), edges in self._once_in.items()
            if where == room and node not in here
            for edge in edges.values()
            if self._is_visible(edge)
        ]
        witnesses = self._present(room) - self._inattentive
        self.beliefs.add(Update([*here.values()], gone, witnesses, position=self._position))

    def _is_visible(self, edge: Edge) -> bool:
        assert edge.triple is not None
        _, relation, place = edge.triple
        return (
            not self._closed_containers or relation in ("on", "with") or self.staging.is_room(place)
        )

    def _exit(self, person: str) -> None:
        room = self._rooms.get(person)
        if room is not None:
            removed = [self._where.pop(person)] if person in self._where else []
            self._show([], removed, self._present(room), person)
            del self._rooms[person]
            self._left[person].pop(room, None)
            self._left[person][room] = self._step

    def _place(self, event: Place) -> None:
        mover = event.mover
        if mover is None:
            room = self._stated_room(event)
        else:
            if mover not in self._rooms:
                self._enter(mover, self._room_of(event.thing) or self._scene)
            if self.staging.is_room(event.place) and event.place != self._rooms[mover]:
                self._carry(event.thing, mover, event.place)
            room = self._rooms[mover]
        self._where[event.thing] = edge = self._content(event, "")
        self._assumed_rooms[event.thing] = room
        self._once_in[room, event.thing][edge.fact] = edge
        self._scene = room or self._scene
        self._show([edge], [], self._present(room), mover)

    def _carry(self, thing: str, mover: str, room: str) -> None:
        self._where[thing] = edge = self._edge((thing, "with", mover))
        self._show([edge], [], self._present(self._rooms[mover]), mover)
        self._enter(mover, room)

    def _stated_room(self, event: Place) -> str | None:
        """Where "the ball is in the box" can be seen, though the box's room may come later."""
        if self.staging.is_room(event.place):
            return event.place
        if event.place in self._where or event.place in self._rooms:
            return self._room_of(event.place)
        stated = self.staging.first_places.get(event.place)
        if stated is not None and self.staging.is_room(stated):
            return stated
        return self.staging.next_movers_room.get(self._step) or self._last_entered or self._scene

    def _room_of(self, node: str) -> str | None:
        room, seen = None, set()
        while node not in self.people and node in self._where and node not in seen:
            seen.add(node)
            room, node = self._assumed_rooms.get(node), self._where[node].place or ""
        if node in self.people:
            return self._rooms.get(node)
        return node if self.staging.is_room(node) else room

    def _tell(self, event: Tell) -> None:
        """A hearer takes the word of someone who saw the thing later, and speakers expect it."""
        speaker, claim = event.speaker, event.claim
        hearers: Iterable[str] = event.hearers
        if event.hearers in ("present", "everyone"):
            hearers = self.people if event.hearers == "everyone" else self._around(speaker)
        edge = self._content(claim, "speech")
        hearers = [hearer for hearer in hearers if hearer != speaker]
        self.beliefs.witness(self._sentence_edge(), [speaker, *hearers])
        if isinstance(claim, Place):
            room = self._room_of(claim.thing)
            for hearer in hearers:
                self.beliefs.attribute(edge, (speaker, hearer))
                saw = self._last_saw(hearer, room)
                usually = saw < 0 or saw < self._last_saw(speaker, room)
                if not self.staging.trust.get((self._step, hearer), usually):
                    self.disbelief.append((self._position, hearer))
                else:
                    self.beliefs.attribute(edge, (hearer,))
                    self.beliefs.attribute(edge, (hearer, speaker))

    def _last_saw(self, person: str, room: str | None) -> float:
        if room is not None and self._rooms.get(person) == room:
            return self._step if person in self._inattentive else math.inf
        return self._left[person].get(room or "", -1)

    def _present(self, room: str | None) -> frozenset[str]:
        return frozenset(person for person, place in self._rooms.items() if place == room)

    def _around(self, person: str | None) -> frozenset[str]:
        return self._present(self._rooms.get(person) if person else self._scene)

    def _show(
        self,
        added: Sequence[Edge],
        removed: Sequence[Edge],
        present: frozenset[str],
        actor: str | None,
    ) -> None:
        """Those present are the witnesses, unless the story says otherwise."""
        noticing = self.staging.noticing.get(self._position, {})
        self._inattentive.discard(actor or "")
        unaware = {name for name, noticed in noticing.items() if not noticed}
        witnesses = present - unaware - self._sentence.unseen_by - self._inattentive
        if actor is not None:
            witnesses = frozenset({actor}) if self._sentence.secret else witnesses | {actor}
        onlookers = frozenset(name for name, noticed in noticing.items() if noticed) - witnesses
        self.beliefs.add(Update(added, removed, witnesses, onlookers, position=self._position))

    def _content(self, content: Place | str, source: str) -> Edge:
        if isinstance(content, str):
            return self._sentence_edge()
        self.things[content.thing] = self.places[content.place] = None
        return self._edge((content.thing, content.relation, content.place), source)

    def _edge(self, triple: tuple[str, str, str], source: str = "") -> Edge:
        subject, relation, other = triple
        rest = (
            f"is {relation} {self.noun(other)}"
            if relation in PLACE_RELATIONS
            else f"{relation} {other}"
        )
        fact = f"{self.noun(subject)} {rest}"
        return Edge(
            fact=as_sentence(fact),
            sentence=self._sentence.text,
            source=source,
            triple=triple,
            position=self._position,
        )

    def _sentence_edge(self) -> Edge:
        text = self._sentence.text
        return Edge(fact=text, sentence=text, position=self._position)

    def noun(self, node: str) -> str:
        is_proper = node[0].isupper() and (node in self.people or "'s " in node)
        return node if is_proper else f"the {node}"
