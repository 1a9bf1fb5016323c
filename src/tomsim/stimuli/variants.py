"""Gives an item's characters other names, to test whether a model has memorised the item.

A variant keeps its item's id, personas and option order, and counts as that item in statistics.
Third parties and misspelt names stay as they are. The lists of names last for about 30 variants, or
18 where both characters take unisex names.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from tomsim.errors import InputError
from tomsim.seeds import derive_seed, shuffled
from tomsim.stimuli.items import ROLES, Stimulus

_NAMES = Path(__file__).with_name("names.yaml")
_TEXTS = {"scenario", "gold", "speaker_golds", "probe"}
_GENDERS = {
    **dict.fromkeys(("f", "w", "female", "woman", "girl", "feminine", "she"), "female"),
    **dict.fromkeys(("m", "male", "man", "boy", "masculine", "he"), "male"),
}
_TITLES = frozenset("aunt auntie uncle grandma grandpa cousin sister brother".split())
_DESCRIPTIONS = _TITLES | frozenset(
    "the a an his her their my our your mr mrs ms miss mx dr doctor prof professor sir madam "
    "mother father mum mom dad son daughter wife husband friend neighbour neighbor colleague boss "
    "manager teacher student classmate waiter waitress customer guest nurse patient driver clerk "
    "man woman boy girl child stranger person agent player participant speaker listener locutor "
    "illocutor someone you".split()
)

_AUXILIARIES = frozenset({"Will", "May"})
_MONTHS = frozenset({"April", "May", "June", "August"})
_VERBS = frozenset("Mark Pat Bill Rob Sue Chase Grant Hope Carry Don Jack Nick Wade".split())
_OBJECT = r"the|an?|this|these|those|my|your|his|her|our|their|it|me|him|us|them"
_SUBJECT = r"I|you|he|she|it|we|they|there|the|an?|this|that|my|your|his|her|our|their"
_OPENS_SENTENCE = re.compile(r"""(?:^|[.!?:]\s+|["“‘]|\s')\s*$""")
_BEFORE_DATE = re.compile(
    r"\b(?:in|since|until|last|next|early|late|mid|\d+(?:st|nd|rd|th)?(?: of)?)[ -]$", re.IGNORECASE
)


def variants_of(
    selected: Sequence[Stimulus],
    loaded: Sequence[Stimulus],
    count: int,
    seed: int,
    warn: Callable[[str], None],
) -> list[Stimulus]:
    """`count` variants of each of the stimuli that were selected from those loaded."""
    wanted = {(stimulus.item, stimulus.task) for stimulus in selected}
    items: dict[str, list[Stimulus]] = {stimulus.item: [] for stimulus in selected}
    for stimulus in loaded:
        items.get(stimulus.item, []).append(stimulus)
    variants = []
    for item, tasks in items.items():
        made = [variant_of(tasks, number, seed) for number in range(1, count + 1)]
        if None in made:
            warn(f"{tasks[0].source}: {item} has no variants, since nobody in it has a given name")
        variants += [s for each in made for s in each or () if (s.item, s.task) in wanted]
    return variants


def variant_of(tasks: Sequence[Stimulus], number: int, seed: int) -> list[Stimulus] | None:
    """One item's tasks with other given names, or None if its characters have no given name.

    Pass all of the item's tasks and select afterwards: a new name must be free in every one.
    """
    if number < 1 or len({(s.item, s.variant) for s in tasks}) != 1 or tasks[0].variant:
        raise ValueError("a variant has a number from 1, and is made from one item as written")
    names = _new_names(tasks, number, seed)
    return [_renamed(stimulus, names, number) for stimulus in tasks] if names else None


def _new_names(tasks: Sequence[Stimulus], number: int, seed: int) -> dict[str, str]:
    """Picks new names in turn from one shuffle, so that no two variants share one."""
    genders = _genders(tasks)
    names: dict[str, str] = {}
    for gender in dict.fromkeys(genders.values()):
        old = [name for name in genders if genders[name] == gender]
        free = _free_names(tasks, gender, seed)
        new = free[(number - 1) * len(old) : number * len(old)]
        if len(new) < len(old):
            most = len(free) // len(old)
            raise InputError(f"{tasks[0].item}: there are only enough names for {most} variants")
        names.update(zip(old, new, strict=True))
    return names


def _free_names(tasks: Sequence[Stimulus], gender: str, seed: int) -> list[str]:
    texts = (text for stimulus in tasks for text in _texts(stimulus.model_dump(include=_TEXTS)))
    used = set(re.findall(r"\w+", " ".join(texts).casefold()))
    order = shuffled(_name_lists()[gender], derive_seed(seed, tasks[0].item, "names"))
    return [name for name in order if name.casefold() not in used]


@cache
def _name_lists() -> dict[str, list[str]]:
    lists = yaml.safe_load(_NAMES.read_text(encoding="utf-8"))
    return {gender: names.split() for gender, names in lists.items()}


def _genders(tasks: Sequence[Stimulus]) -> dict[str, str]:
    """Each given name, and the list that its new name comes from."""
    stated: dict[str, set[str]] = {}
    for character in (s.scenario.character(role) for role in ROLES for s in tasks):
        if name := _given_name(character.name):
            # The gender cell of "Brian's mother" says nothing of Brian.
            is_own = not re.search(r"['’]s?\s", character.name)
            words = re.findall(r"\w+", character.gender.casefold()) if is_own else []
            stated.setdefault(name, set()).update(_GENDERS[w] for w in words if w in _GENDERS)
    return {name: found.pop() if len(found) == 1 else "unisex" for name, found in stated.items()}


def _given_name(cell: str) -> str | None:
    """Finds Brian in "Brian Lee", "Uncle Brian" and "Brian's dad", and none in "The guest"."""
    first, *rest = cell.split() or [""]
    if rest and first.casefold() in _TITLES:
        first = rest[0]
    name = re.sub(r"['’]s?$", "", first)
    is_name = re.fullmatch(r"[^\W\d_]{2,}(?:['’-][^\W\d_]+)*", name) and not name[0].islower()
    return name if is_name and name.casefold() not in _DESCRIPTIONS else None


def _renamed(stimulus: Stimulus, names: Mapping[str, str], number: int) -> Stimulus:
    spellings = {old.casefold(): new for old, new in names.items()}
    # The capital tells Mark from mark. Any case after it is the name still, as in GIna.
    choices = "|".join(
        f"{old[0]}(?i:{re.escape(old[1:])})" for old in sorted(names, key=len, reverse=True)
    )
    pattern = re.compile(rf"(?<!\w)({choices})(?!\w|['’]t\b)((?<=s)['’](?= \w))?")

    def new_name(found: re.Match[str]) -> str:
        if _is_common_word(found):
            return found[0]
        return spellings.get(found[1].casefold(), found[1]) + _possessive(found)

    texts = _mapped(stimulus.model_dump(include=_TEXTS), lambda text: pattern.sub(new_name, text))
    return Stimulus.model_validate({**stimulus.model_dump(), **texts, "variant": number})


def _possessive(found: re.Match[str]) -> str:
    """The mark after a name: that after "James" takes an s after "Omar", unless it ends a quote."""
    is_quoted = re.search(r"(?:^|\s)['‘][^'’]*$", found.string[: found.start()])
    return (found[2] or "") + ("s" if found[2] and not is_quoted else "")


def _is_common_word(found: re.Match[str]) -> bool:
    """Whether a name is an ordinary word, as in "Will you come?" or "in April"."""
    word, before, after = found[1], found.string[: found.start()], found.string[found.end() :]
    is_date = _BEFORE_DATE.search(before) or re.match(r" \d", after)
    if word in _MONTHS and is_date and not after.startswith(("'", "’")):
        return True
    follower = _SUBJECT if word in _AUXILIARIES else _OBJECT if word in _VERBS else None
    if follower is None or not _OPENS_SENTENCE.search(before):
        return False
    asks_about_someone = word in _AUXILIARIES and re.match(r" [A-Z]\w+ [^.!?]*\?", after)
    return bool(asks_about_someone or re.match(rf" (?:{follower})\b", after))


def _mapped(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _mapped(part, change) for key, part in value.items()}
    if isinstance(value, tuple | list):
        return tuple(_mapped(part, change) for part in value)
    return change(value) if isinstance(value, str) else value


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
