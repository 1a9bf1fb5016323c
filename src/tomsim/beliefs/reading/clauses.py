"""Takes a sentence apart: into simple clauses in the order of events, and each into its parts.

spaCy's parser was no more accurate here, and took over 50 times as long.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from tomsim.beliefs.reading import words

_EARLIER = words.listed("after once when while as because")
_JOINTS = _EARLIER | words.listed(
    ", ; and but then so before although though whereupon where which"
)
_SUBJECTS = words.listed("he she they it there everyone")
_NEVER_VERBS = words.DETERMINERS | words.PREPOSITIONS | words.PARTICLES | words.ADVERBS
_VERBS = (
    words.HELPERS
    | words.LEAVING
    | words.ENTERING
    | words.JOINING
    | words.MOVING
    | words.STAYING
    | words.PUTTING
    | words.TAKING
    | words.GIVING
    | words.FINDING
    | words.CONTAINING
    | words.SAYING
    | words.WATCHING
    | words.UNMOVING
)

_LONGEST_PHRASE = 5
_BOUNDARIES = words.PREPOSITIONS | words.PARTICLES | words.JOINTS
_LYING = words.listed("lying sitting resting standing hanging hidden tucked")
_ARTICLES = words.DETERMINERS - {"her"}
_NOUN_STARTS = words.DETERMINERS | words.PRONOUNS | words.ELSEWHERE | words.ROOMS
_NOT_IN_A_NOUN = words.DETERMINERS | words.HELPERS - {"can"} | words.PRONOUNS | {",", ";", ":"}
_AFTER_THE_VERB = _BOUNDARIES | words.DETERMINERS | words.PRONOUNS


def split_clauses(tokens: Sequence[str], people: Collection[str]) -> list[list[str]]:
    name_words = {word for person in people for word in person.split()}
    clauses: list[list[str]] = []
    held_back: list[str] = []
    for position, (joint, clause) in enumerate(_pieces(tokens, name_words)):
        clause = _without_opening(clause, name_words)
        if not clause:
            continue
        if joint in _EARLIER:
            clause = [token for token in clause if token != "had"]  # The joint gives the order.
        is_ongoing = bool(clauses) and joint == "when" and not words.BE.isdisjoint(clauses[-1])
        has_subject = not is_ongoing and (
            clause[0] in name_words or clause[0].lower() in _SUBJECTS | words.DETERMINERS
        )
        if joint == "before" and position == 0:
            held_back = clause
        elif joint in _EARLIER and clauses and has_subject and clause[0].lower() not in _SUBJECTS:
            clauses.insert(len(clauses) - 1, clause)
        else:
            clauses.append(clause)
    clauses += [held_back] if held_back else []
    return _with_subject_first(clauses, name_words)


def _pieces(tokens: Sequence[str], names: Collection[str]) -> list[tuple[str, list[str]]]:
    """Each stretch between joints, with the joint before it."""
    pieces: list[tuple[str, list[str]]] = [("", [])]
    for position, token in enumerate(tokens):
        joint, piece = pieces[-1]
        word = token.lower()
        if word in _JOINTS and not piece:
            # In a run of joints, one that sets the order counts only at the start of a sentence.
            pieces[-1] = (word if len(pieces) == 1 or joint == "," else joint, piece)
            if word == "which":
                pieces[-1] = ("", ["it"] if joint == "," else [])
        elif word in _JOINTS and _ends_clause(piece, word, tokens[position + 1 :], names):
            pieces.append((word, []))
        else:
            piece.append(token)
    return pieces


def _ends_clause(
    piece: Sequence[str], joint: str, rest: Sequence[str], names: Collection[str]
) -> bool:
    if piece[-1].lower() in words.DETERMINERS - {"her", "that", "this"}:
        return False
    if joint == "," and piece[0].lower() in words.INSIDE and not _has_verb(piece):
        return False
    if joint in ("where", "which") or (joint == "then" and piece[-1] in words.HELPERS):
        return False
    following = [token for token in rest if not is_adverb(token) and token not in _JOINTS]
    if joint in (",", "and") and (piece[-1] in names or piece[-1].lower() in (",", "he", "she")):
        # A list of people goes on, unless the clause before it is complete.
        is_subject = not _has_verb(piece)
        if following and (following[0] in names or following[0] in words.DETERMINERS):
            return not is_subject and _starts_clause(following, names)
    if any(token in words.SAYING for token in piece[-3:]) and joint in (",", "and"):
        return joint == "and" and not (following and following[0] in words.SAYING)
    if joint in ("and", "as", "so", "then", "once"):
        return _starts_clause(following, names) or (
            joint != "as" and bool(following) and _is_verb(following[0])
        )
    return True


def _has_verb(tokens: Sequence[str]) -> bool:
    return any(
        _is_verb(token) and (not n or tokens[n - 1].lower() not in words.DETERMINERS)
        for n, token in enumerate(tokens)
    )


def _is_verb(token: str) -> bool:
    inflected = token.endswith(("ed", "s", "n't", "ing")) and token.islower() and "'s" not in token
    return token in _VERBS or (inflected and token not in _NEVER_VERBS)


def _starts_clause(tokens: Sequence[str], names: Collection[str]) -> bool:
    if not tokens:
        return False
    if tokens[0] in names or tokens[0].lower() in _SUBJECTS:
        after = next((token for token in tokens[1:] if token not in names), "")
        return after.islower() and after not in words.PREPOSITIONS | words.DETERMINERS
    return tokens[0] in words.DETERMINERS and any(token in _VERBS for token in tokens[2:5])


def _without_opening(clause: list[str], names: Collection[str]) -> list[str]:
    """Drops "Later", "A few minutes later" and "In the morning"."""
    while clause and is_adverb(clause[0].lower()):
        if clause[0] in names or clause[1:2] == ["of"]:
            break
        clause = clause[1:]
    lowered = [token.lower() for token in clause]
    if len(clause) > 1 and lowered[0] == "there" and clause[1] in {*names, "he", "she", "they"}:
        return clause[1:]
    for end, word in enumerate(lowered[:6], 1):
        goes_on = (
            end == len(clause)
            or lowered[end] in _SUBJECTS | words.DETERMINERS | {","}
            or clause[end] in names
        )
        if word in _VERBS or clause[end - 1] in names:
            break
        if (word in words.TIMES or word == "later") and goes_on:
            return [token for token in clause[end : end + 1] if token != ","] + clause[end + 1 :]
    return clause


def _with_subject_first(clauses: list[list[str]], names: Collection[str]) -> list[list[str]]:
    """Gives "After leaving the hall, Al ..." the subject that its second clause names."""
    if len(clauses) > 1 and clauses[0][0].lower().endswith("ing") and clauses[0][0] not in names:
        subject = next(
            (n for n, t in enumerate(clauses[1]) if t not in names and t not in _SUBJECTS), 0
        )
        clauses[0] = [*clauses[1][:subject], clauses[0][0].lower(), *clauses[0][1:]]
    return clauses


@dataclass
class Predicate:
    """A verb with its helpers, object, particles and prepositional phrases."""

    verb: str = ""
    helpers: list[str] = field(default_factory=list)
    negated: bool = False
    unreal: bool = False
    """Planned, possible or out of the story's order."""
    direct: list[str] = field(default_factory=list)
    particles: list[str] = field(default_factory=list)
    phrases: list[tuple[str, list[str]]] = field(default_factory=list)

    @property
    def is_passive_or_state(self) -> bool:
        return self.verb in words.BE or any(helper in words.BE for helper in self.helpers)

    def phrase(self, prepositions: Collection[str]) -> tuple[str, list[str]] | None:
        return next((phrase for phrase in self.phrases if phrase[0] in prepositions), None)


@lru_cache(maxsize=4096)
def is_adverb(token: str) -> bool:
    nouns = ("family", "jelly", "lily", "belly", "trolly", "assembly", "supply", "butterfly")
    return token in words.ADVERBS or (
        token.islower() and token.endswith("ly") and len(token) > 4 and token not in nouns
    )


def parse_predicate(tokens: Sequence[str]) -> Predicate | None:
    """Takes one simple predicate apart; None if the tokens hold more than one."""
    predicate = Predicate()
    text = re.sub(r"^ha(?:s|ve|d) to ", "", " ".join(tokens))
    tokens = text.replace(" next to ", " beside ").split()
    if len(tokens) > 4 and tokens[2] in ("first", "next", "last") and tokens[3] == "to":
        tokens = tokens[4:]  # "was the first to leave"
    rest = _read_verb(predicate, _without_adverbs(tokens))
    if not predicate.verb:
        return None
    current = predicate.direct
    for position, token in enumerate(rest):
        previous = rest[position - 1] if position else ""
        in_phrase = previous in _ARTICLES
        if token in words.JOINTS and not in_phrase:
            return None
        if token == "of" and previous in ("out", "inside", "outside"):
            if previous != "inside":
                predicate.phrases.append(("from", current := []))
        elif token in words.PREPOSITIONS and not in_phrase and (token != "of" or not current):
            predicate.phrases.append((token, current := []))
        elif token in words.PARTICLES and not in_phrase:
            predicate.particles.append(token)
        else:
            current.append(token)
    predicate.particles += [word for word, phrase in predicate.phrases if not phrase]
    predicate.phrases = [p for p in predicate.phrases if p[1] and p[1][-1] not in words.TIMES]
    predicate.phrases = [p for p in predicate.phrases if not _is_infinitive(*p)]
    if len(predicate.direct) > 2 and predicate.direct[-1] in _LYING:
        predicate.direct.pop()  # "finds the key lying in the jar"
    if predicate.direct and predicate.direct[-1] in words.TIMES:
        predicate.direct = []  # "spent the morning in the hall"
    phrases = [predicate.direct, *(phrase for word, phrase in predicate.phrases if word != "to")]
    return predicate if all(map(is_noun_phrase, phrases)) else None


def _is_infinitive(preposition: str, phrase: Sequence[str]) -> bool:
    first = phrase[0]
    is_noun = first in _NOUN_STARTS or not first.islower() or "'s" in first or "_" in first
    return preposition == "to" and not is_noun


def is_noun_phrase(tokens: Sequence[str]) -> bool:
    head = tokens[: tokens.index("of")] if "of" in tokens else tokens
    return len(head) <= _LONGEST_PHRASE and _NOT_IN_A_NOUN.isdisjoint(head[1:])


def _without_adverbs(tokens: Sequence[str]) -> list[str]:
    return [
        token
        for position, token in enumerate(tokens)
        if not is_adverb(token) or (position and tokens[position - 1] in _ARTICLES)
    ]


def _read_verb(predicate: Predicate, tokens: Sequence[str]) -> Sequence[str]:
    for position, token in enumerate(tokens):
        if token in words.NEGATIONS or token.endswith("n't") or token == "longer":
            predicate.negated = True
            if token.removesuffix("n't") in words.BE:
                predicate.helpers.append(token.removesuffix("n't"))
        elif token in words.UNREAL or token in words.HELPERS:
            predicate.helpers.append(token)
        elif token in _AFTER_THE_VERB or not token.islower():
            predicate.verb = predicate.helpers.pop() if predicate.helpers else ""
            predicate.unreal = not words.UNREAL.isdisjoint(predicate.helpers)
            return tokens[position:]
        else:
            predicate.verb = token
            predicate.unreal = not words.UNREAL.isdisjoint(predicate.helpers)
            return tokens[position + 1 :]
    predicate.verb = predicate.helpers.pop() if predicate.helpers else ""
    return ()
