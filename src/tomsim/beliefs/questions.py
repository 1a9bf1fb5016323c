"""Finds whose belief a question is about, and restates it as a question about the world."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tomsim.beliefs.graphs import Chain
from tomsim.beliefs.reading import words
from tomsim.beliefs.reading.cast import match_name, tokens_of
from tomsim.beliefs.story import Story
from tomsim.errors import InputError

_THINKING = words.verbs("think believe expect assume suppose imagine reckon guess know suspect")
_SEEKING = words.verbs("look search check hunt seek find try fetch go say predict")
_WHERE = re.compile(
    r"\bwhere\b|\b(?:in|into) wh(?:ich|at)\b|\bwh(?:ich|at) (?:container|place|room)\b", re.I
)
_EARLIEST = re.compile(
    r"\b(?:beginning|begins|began|start(?:s|ed)?|outset|originally|initially|at first|begin with"
    r"|first (?:put|placed|kept)|before (?:anyone|anybody|it was))\b",
    re.IGNORECASE,
)
_LATEST = re.compile(r"\b(?:now|really|actually|in fact|end|ended|finally|last)\b", re.IGNORECASE)
_ASIDE = re.compile(r"\b(?:after|before|when|while|once)\b", re.IGNORECASE)
_LINK = re.compile(
    r"(?P<name>(?:the )?\S+(?: [A-Z]\S+)?) (?:really |now |still )?"
    r"(?:thinks?|thought|believe[sd]?|expects?|assumes?|supposes?)(?: that)? (?P<rest>.+)"
)
_OPENING = re.compile(
    r"(?P<asks>(?:wh|how)\w*(?: \w+)?? )?(?:does|do|did|will|would) (?P<rest>.+)", re.I
)
_ACTS = re.compile(r"(?P<name>(?:the )?\S+(?: [A-Z]\S+)?) (?:do|say|react)\b.*")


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
    if _WHERE.search(text):
        return _about_a_place(text, story)
    found = next(filter(None, map(_OPENING.fullmatch, [text, *text.split(", ")])), None)
    if found is None:
        return Query((), question)
    chain: list[str] = []
    rest = found["rest"]
    while link := _LINK.fullmatch(rest):
        chain.append(_person(link["name"], story, chain))
        rest = link["rest"]
    if chain:
        return Query(tuple(chain), _about_the_world(found["asks"], rest))
    if acts := _ACTS.fullmatch(rest):
        return Query((_person(acts["name"], story, chain),), question)
    return Query((), question)


def _about_a_place(text: str, story: Story) -> Query:
    """The chain is the people named, in order, if there is a verb of thinking or seeking."""
    parts = text.split(", ")
    main = next(part for part in parts if _WHERE.search(part))
    viewpoint = [
        part
        for part in parts
        if re.match(r"according to|as far as|in .*'s (?:mind|view|opinion)", part, re.I)
    ]
    tokens = tokens_of(" ".join([*viewpoint, _ASIDE.split(main)[0] or main]))
    thing = _thing(tokens_of(main), story) or _thing(tokens_of(text), story)
    is_belief = bool(viewpoint) or not (_THINKING | _SEEKING).isdisjoint(tokens)
    is_belief = is_belief and "be found" not in main
    named = _named(
        tokens, story, _named(tokens_of(text.partition(main)[0]), story, [], strict=False)
    )
    if viewpoint and (owner := re.search(r"([A-Z]\w+)'s (?:mind|view|opinion)", viewpoint[0])):
        named.insert(0, _person(owner[1], story, []))
    if thing is None and named and not re.search(r"\b(?:the|a|an|his|her|their|it) ", f"{main} "):
        thing = named.pop()
    if thing is None and "it" in tokens and len(movable := _movable(story)) == 1:
        thing = movable[0]
    if thing is None:
        known = ", ".join(story.things) or "none that could be read"
        raise UnknownName(
            f"the story gives no place for what “{text}?” asks about. Things that have one: {known}"
        )
    if named and not is_belief and _EARLIEST.search(text):
        named = []
    if named and not is_belief:
        return Query((), f"{text}?")  # "Where did Al put it?" is about an action.
    is_past = (
        not named and re.match(r"where (?:was|were)\b", main, re.I) and not _LATEST.search(text)
    )
    earliest = bool(_EARLIEST.search(text) or (is_past and not _ASIDE.search(text)))
    if is_past and not earliest:
        return Query((), f"{text}?")  # About a moment in the middle of the story.
    return Query(tuple(named), f"Where is {story.noun(thing)}?", thing, earliest)


def _named(
    tokens: Sequence[str], story: Story, before: list[str], strict: bool = True
) -> list[str]:
    """The people whom the tokens name. A pronoun is the person named last."""
    people: list[str] = []
    position = 0
    while position < len(tokens):
        token, pair = tokens[position], " ".join(tokens[position : position + 2])
        previous = tokens[position - 1].lower() if position else ""
        position += 2 if pair in story.people else 1
        if pair in story.people or token in story.people:
            people.append(pair if pair in story.people else token)
        elif token in ("he", "she") and (people or before):
            people.append((people or before)[-1])
        elif strict and previous and _could_be_a_person(token, previous, tokens[position:]):
            people.append(_person(token, story, people))
    return people


def _could_be_a_person(token: str, previous: str, rest: Sequence[str]) -> bool:
    if token.endswith("'s") or token.lower() in words.DETERMINERS | words.JOINTS | words.UNREAL:
        return False
    verb = next((word for word in rest if word not in ("will", "would")), "")
    thinks = verb in _THINKING or (verb in _SEEKING and previous in words.DETERMINERS)
    is_subject = previous in words.DETERMINERS | {"does", "will", "would", "did"} and thinks
    return (token[0].isupper() and previous not in words.DETERMINERS - {"that"}) or is_subject


def _thing(tokens: Sequence[str], story: Story) -> str | None:
    """The first thing named. "The green ball" is not taken for the red one, nor for just "ball"."""
    nodes = {node.casefold().replace("_", " "): node for node in story.things}
    for start, token in enumerate(tokens):
        previous = tokens[start - 1].lower() if start else ""
        if previous in words.DETERMINERS | words.HELPERS | _THINKING | {"for"} or token.endswith(
            "'s"
        ):
            for size in (4, 3, 2, 1):
                name = " ".join(tokens[start : start + size]).replace("_", " ")
                if start + size <= len(tokens) and (node := match_name(name, nodes)):
                    return node
    return None


def _movable(story: Story) -> list[str]:
    return [thing for thing in story.things if thing not in story.places]


def _about_the_world(asks: str | None, rest: str) -> str:
    if not asks:
        return f"Which is true: {rest}?" if " or " in rest else f"Is it true that {rest}?"
    parts = rest.split()
    helper = next((n for n, word in enumerate(parts) if word in words.HELPERS | words.UNREAL), 0)
    parts.insert(0, parts.pop(helper))
    return f"{asks.capitalize()}{' '.join(parts)}?"


def _person(phrase: str, story: Story, chain: Sequence[str]) -> str:
    name = phrase.removeprefix("the ")
    if name in ("he", "she") and chain:
        return chain[-1]
    person = match_name(name, {person.casefold(): person for person in story.people})
    if person is None:
        known = ", ".join(story.people) or "none that could be read"
        raise UnknownName(f"the story has no character “{name}”. Its characters: {known}")
    return person
