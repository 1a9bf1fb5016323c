"""The rule reader: splits sentences into clauses, and reads speech, belief and perception."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tomsim.beliefs.attitudes import read_attitude
from tomsim.beliefs.events import (
    Believe,
    Enter,
    Event,
    Exit,
    Notice,
    Place,
    ReadSentence,
    Remark,
    Tell,
    Unread,
)
from tomsim.beliefs.graphs import Chain, Stance
from tomsim.beliefs.reading import words
from tomsim.beliefs.reading.cast import Cast, find_names, tokens_of
from tomsim.beliefs.reading.clauses import split_clauses
from tomsim.beliefs.reading.frames import Frames
from tomsim.beliefs.reading.predicates import is_adverb

_UNSEEN = re.compile(
    r"\b(?:(?:unbeknown\w*|unknown) to|(?:unseen|unnoticed) by) (?P<a>[^,]+),?"
    r"|\bwithout (?P<b>[^,]+?) (?:noticing|seeing|knowing)(?: it)?,?"
    r"|\b(?:while|when) (?P<c>[^,]+?) (?:is|was|are|were)(?:n['’]t| not) (?:looking|watching),?"
    r"|\bbehind (?P<d>\w+)['’]s back,?",
    re.IGNORECASE,
)
_SECRET = re.compile(
    r"\b(?:secretly|in secret|(?:no one|nobody) (?:is|was) (?:looking|watching))\b"
)
_PERCEIVING = (
    words.FINDING - words.verbs("find")
    | words.WATCHING
    | words.verbs("hear realize realise")
    | {"heard"}
)
_NOT_VERBS = words.DETERMINERS | words.PREPOSITIONS | {"it", "there", "there's"}


class RuleReader:
    def read(self, sentences: Sequence[str]) -> list[ReadSentence]:
        reading = _Reading(Cast(find_names(sentences)))
        return [reading.sentence(text) for text in sentences]


class _Reading:
    """One pass through one story."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._frames = Frames(cast)
        self._subjects: tuple[str, ...] = ()
        self._addressed: tuple[str, ...] = ()

    def sentence(self, text: str) -> ReadSentence:
        self._cast.resolved = []
        self._subjects = self._addressed = ()
        unseen = [
            person
            for found in _UNSEEN.finditer(text)
            for person in self._cast.read_people(tokens_of(found[found.lastgroup or 0]))[0]
        ]
        tokens = tokens_of(_UNSEEN.sub(" ", text) if unseen else text)
        events: list[Event] = []
        for clause in split_clauses(tokens, self._cast.people):
            events += self._clause(clause, events)
        return ReadSentence(
            text=text,
            events=tuple(events) or (Remark(),),
            unseen_by=frozenset(unseen),
            secret=bool(_SECRET.search(text)),
            pronouns=tuple(dict.fromkeys(self._cast.resolved)),
        )

    def _clause(self, tokens: Sequence[str], earlier: Sequence[Event]) -> list[Event]:
        first = tokens[0].lower()
        if first == "who":
            return self._predicate(self._addressed or self._subjects, tokens[1:])
        if (
            list(tokens[:2]) == ["followed", "by"]
            and earlier
            and isinstance(earlier[-1], Enter | Exit)
        ):
            return [replace(earlier[-1], person=p) for p in self._cast.read_people(tokens[2:])[0]]
        if first in words.INSIDE and "," in tokens:
            comma = tokens.index(",")  # "In the hall, Al hides the ball."
            if people := self._cast.read_people(tokens[comma + 1 :])[0]:
                setting = self._frames.of_people(people, ["is", first, *tokens[1:comma]]) or []
                return setting + self._clause(tokens[comma + 1 :], earlier)
        people, rest = self._cast.read_people(tokens)
        if not people and tokens[0].islower() and first not in _NOT_VERBS:
            people, rest = self._subjects, tokens
        if not people:
            return self._frames.of_things(tokens) or [Unread(" ".join(tokens))]
        self._subjects = people
        self._cast.mention(people)
        return self._predicate(people, rest) if rest else []

    def _predicate(self, people: Sequence[str], tokens: Sequence[str]) -> list[Event]:
        if not people:
            return [Unread(" ".join(tokens))]
        events = self._speech(people[0], tokens) or self._attitude(people, tokens)
        events = events or self._frames.of_people(people, tokens)
        return events or [Unread(" ".join([" and ".join(people), *tokens]), people[0])]

    def _speech(self, speaker: str, tokens: Sequence[str]) -> list[Event] | None:
        plain = [token for token in tokens if not is_adverb(token)]
        if not plain or plain[0] not in words.SAYING:
            return None
        addressed = plain[2:] if plain[1:2] == ["to"] else plain[1:]
        everyone = addressed[:1] in (["everyone"], ["everybody"])
        hearers, content = ((), addressed[1:]) if everyone else self._cast.read_people(addressed)
        while content and content[0] in (
            "that",
            ",",
            ":",
            "to",
            "and",
            *words.SAYING,
            "him",
            "her",
        ):
            if content[0] == "her" and content[1:2] != ["that"] and content[1:2] != ["the"]:
                break
            content = content[1:]
        hearers = self._addressed = hearers or self._addressed
        if len(content) < 3:
            return [Remark(speaker)]
        claim = self._fact(content)
        if hearers:
            return [Tell(speaker, hearers, claim)]
        return [Tell(speaker, "everyone" if everyone or "publicly" in tokens else "present", claim)]

    def _attitude(self, people: Sequence[str], tokens: Sequence[str]) -> list[Event] | None:
        plain = [token for token in tokens if not is_adverb(token)]
        attitude = read_attitude(" ".join(plain))
        negated = any(token in words.NEGATIONS or token.endswith("n't") for token in plain[:3])
        main = next((n for n, token in enumerate(plain) if not _is_helper(token)), 0)
        verb = main if plain and plain[main] in _PERCEIVING else None
        if verb is not None and plain[0] in words.BE and not plain[verb].endswith("ing"):
            return None  # "is seen"
        if attitude is not None and attitude.stance is Stance.UNAWARE:
            return [Notice(person, False, attitude.content) for person in people]
        if verb is not None and (negated or not self._frames_see(plain[verb:])):
            return [Notice(person, not negated, " ".join(plain[verb + 1 :])) for person in people]
        if attitude is None or (verb is not None and not attitude.is_clause):
            return None
        if attitude.stance is Stance.WONDERS or not attitude.is_clause:
            return [Remark(people[0])]
        return [self._belief((person,), attitude.content) for person in people]

    def _frames_see(self, tokens: Sequence[str]) -> bool:
        """ "Sees the ball in the box" and "sees that ..." tell something new."""
        is_action = any(
            t.endswith("ing") or t in words.PUTTING or t in self._cast.people for t in tokens[1:]
        )
        is_located = any(token in words.INSIDE for token in tokens) and not is_action
        return tokens[0] not in words.WATCHING and (
            is_located or (tokens[1:2] == ["that"] and len(tokens) > 2)
        )

    def _belief(self, chain: Chain, content: str) -> Believe:
        holders, rest = self._cast.read_people(tokens_of(content))
        inner = read_attitude(" ".join(rest)) if len(holders) == 1 else None
        if inner is not None and inner.stance is Stance.BELIEVES and inner.is_clause:
            return self._belief((*chain, *holders), inner.content)
        return Believe(chain, self._fact(tokens_of(content)))

    def _fact(self, tokens: Sequence[str]) -> Place | str:
        """The content of a claim or a belief."""
        people, rest = self._cast.read_people(tokens)
        rest = rest[1:] if rest[:1] == ["had"] else rest
        events = self._frames.of_people(people, rest) if people else self._frames.of_things(tokens)
        if events and isinstance(events[0], Place):
            return Place(events[0].thing, events[0].relation, events[0].place)
        return " ".join(tokens)


def _is_helper(token: str) -> bool:
    return (
        token in words.HELPERS | words.NEGATIONS
        or token in ("had", "could")
        or token.endswith("n't")
    )
