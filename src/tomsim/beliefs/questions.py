"""Finds whose belief a question is about, and restates it as a question about the world."""

import re
from dataclasses import dataclass

from tomsim.beliefs.graphs import Chain
from tomsim.beliefs.reading import words
from tomsim.beliefs.reading.cast import match_name
from tomsim.beliefs.story import Story
from tomsim.errors import InputError

_NAME = r"(?:(?:the|his|her) )?(?:[\w.'’-]+ ){1,2}?"
_HELPER = r"(?:(?:will|would|is going to|going to|(?:most )?likely(?: to)?|really|now|still|first|then|probably) )*"
_THINKS = re.compile(
    rf"(?P<name>{_NAME}){_HELPER}(?:thinks?|thought|believes?|believed|expects?|assumes?|supposes?"
    r"|imagines?|reckons?|guess(?:es)?|knows?|says?|suspects?)(?: that)? (?P<rest>.+)"
)
_SEEKS = re.compile(
    rf"(?P<name>{_NAME}){_HELPER}(?:to )?(?:go (?:and |to )?|try to |expects? to |thinks? to )?"
    r"(?:(?:look|search|check|hunt|go|head|reach)\w*(?: first)?(?: in)? (?:for|to \w+)|finds?|gets?|fetch|seeks?) (?P<rest>.+)"
)
_ACTS = re.compile(rf"(?:what|how) (?:will|would) (?P<name>{_NAME})(?:do|say|feel|react)\b.*", re.I)
_OPENING = re.compile(
    r"(?P<asks>(?:(?:in|into) )?(?:where|wh(?:ich|at)(?: \w+)??|who|how(?: \w+)??) )?"
    r"(?P<helper>does|do|did|will|would|should|is|are|was|were|has|have|can) (?P<rest>.+)",
    re.IGNORECASE,
)
_EARLIER = re.compile(
    r"\b(?:at the (?:very )?(?:beginning|start|outset)|originally|initially|at first|to (?:begin|start) with"
    r"|in the beginning|first (?:put|placed|kept)|start(?:ed)?(?: out| off)?$)",
    re.IGNORECASE,
)
_LATER = re.compile(
    r"\b(?:now|really|actually|in fact|at the end|in the end|finally|end(?:ed)? up|last)\b"
)
_ENDS_NOUN = (
    words.HELPERS
    | words.PREPOSITIONS - {"of"}
    | words.JOINTS
    | words.ADVERBS
    | words.listed(
        "really actually originally initially currently located kept hidden be start end will"
    )
)


class UnknownName(InputError):
    """A question names a character or a thing that its story does not have."""


@dataclass(frozen=True)
class Query:
    chain: Chain
    restated: str
    thing: str | None = None
    """What a question about a place is about."""
    earliest: bool = False


def read_question(question: str, story: Story) -> Query:
    text = " ".join(question.replace("’", "'").split()).rstrip("?. ")
    main = next((p for p in reversed(text.split(", ")) if _OPENING.fullmatch(p)), text)
    found = _OPENING.fullmatch(main)
    if found is None:
        return Query((), question)
    asks, rest = (found["asks"] or "").strip().lower(), found["rest"]
    is_where = asks == "where" or bool(
        re.match(r"in(?:to)? wh|wh\w+ (?:container|place|room)", asks)
    )
    chain: list[str] = []
    if viewpoint := re.match(
        r"(?:according to|as far as|in) (.+?)(?:'s \w+| knows)?, ", text, re.I
    ):
        chain += [_person(viewpoint[1], story)] if viewpoint[1][0].isupper() else []
    while link := (is_where and _direct(_SEEKS, rest)) or _THINKS.fullmatch(rest):
        chain.append(_person(link["name"], story, chain))
        rest = link["rest"]
        if link.re is _SEEKS:
            break
    if is_where:
        thing = _thing(rest, story)
        is_past = (
            not chain and found["helper"].lower() in ("was", "were") and not _LATER.search(text)
        )
        earliest = bool(_EARLIER.search(text)) or is_past
        return Query(tuple(chain), f"Where is {story.noun(thing)}?", thing, earliest)
    if chain:
        return Query(tuple(chain), _about_the_world(asks, rest))
    if acts := _ACTS.fullmatch(main):
        return Query((_person(acts["name"], story),), question)
    return Query((), question)


def _direct(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    """In "Al thinks Bo looks for it", the one who looks is not "Al thinks"."""
    found = pattern.fullmatch(text)
    return found if found and not _THINKS.fullmatch(f"{found['name']}it") else None


def _about_the_world(asks: str, rest: str) -> str:
    if not asks:
        return f"Which is true: {rest}?" if " or " in rest else f"Is it true that {rest}?"
    parts = rest.split()
    helper = next((n for n, word in enumerate(parts) if word in words.HELPERS | words.UNREAL), 0)
    parts.insert(0, parts.pop(helper))
    return f"{asks.capitalize()} {' '.join(parts)}?"


def _person(phrase: str, story: Story, chain: list[str] | None = None) -> str:
    name = re.sub(r"^(?:the|his|her) ", "", phrase.strip())
    if name in ("he", "she") and chain:
        return chain[-1]
    person = match_name(name, {person.casefold(): person for person in story.people})
    if person is None:
        known = ", ".join(story.people) or "none that could be read"
        raise UnknownName(f"the story has no character “{name}”. Its characters: {known}")
    return person


def _thing(rest: str, story: Story) -> str:
    parts = rest.split()
    start = next((n for n, word in enumerate(parts) if word.lower() in words.DETERMINERS), 0)
    parts = parts[start + 1 :] if parts[start].lower() in words.DETERMINERS else parts
    nodes = {
        n.casefold().replace("_", " "): n for n in (*story.places, *story.people, *story.things)
    }
    size = next((n for n, word in enumerate(parts) if n and word in _ENDS_NOUN), len(parts))
    name = " ".join(parts[:size]).replace("_", " ")
    if node := match_name(name, nodes):
        return node
    known = ", ".join(story.things) or "none that could be read"
    raise UnknownName(f"the story gives no place for “{name}”. Things that have one: {known}")
