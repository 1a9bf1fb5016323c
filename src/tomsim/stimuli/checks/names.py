"""Names that belong to nobody in the item, or stand in the other's cell."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from tomsim.stimuli import columns
from tomsim.stimuli.checks.cases import Case, Cases
from tomsim.stimuli.findings import Finding, Rule
from tomsim.stimuli.golds import words
from tomsim.stimuli.items import ROLES, Role, other_role

_MIND = r"(?:still |also |really )?(?:does ?n[o'’]t )?(?:wants?|knows?|thinks?|believes?|hopes?|understands?|notices?|sees?|reali[sz]es?|remembers?|is (?:un)?aware)\b"  # noqa: E501
_SAYS = r"(?:says|said|asks|asked|tells|told|replies|replied|answers|answered)\b"
_ACTOR = re.compile(rf"(?:^|[.!?] |\b(?:that|what|if) )([^\W\d_]{{2,}}) {_MIND}")
_NOT_NAMES = frozenset(
    "he she it they we you who nobody everybody everyone someone somebody anyone both neither "
    "each all one people".split()
)
_OF_MIND = ("goal", "memory", "nested_belief")
_OF_STORY = (columns.SHARED, columns.UTTERANCE, columns.OPTIONS, columns.FACT)
_TEXTS = (
    *_OF_STORY,
    *(columns.OF_ROLE[role][field] for role in ROLES for field in (*_OF_MIND, "context", "extras")),
)


def wrong_names(cases: Cases) -> Iterator[Finding]:
    text = "\n".join(dict.fromkeys(case.entry[column] for case in cases for column in _TEXTS))
    strangers = {stranger for case in cases for stranger in _strangers(case)}
    for case in cases:
        unused = [role for role in ROLES if not _mentions(text, _head(case.name(role)))]
        for role in unused:
            message = f"the {role}'s name, {case.name(role)}, appears nowhere else in the item"
            if used := _subject(case, role):
                message += f"; the {role}'s cells speak of {used}"
            if used or any(case.entry[columns.OF_ROLE[role][field]] for field in _OF_MIND[:1]):
                yield case.entry.finding(Rule.NAME, columns.NAME[role], message)
        explained = {_subject(case, role) for role in unused}
        yield from _mentions_of(case, sorted(strangers - explained))
        yield from _swapped(case)


def unclear_names(cases: Cases) -> Iterator[Finding]:
    case = cases[0]
    for role in ROLES:
        name, other = case.name(role), case.name(other_role(role))
        if _mentions(name, other):
            message = f"“{name}” contains the other's name, {other}"
        elif words(name)[:1] in (["the"], ["a"], ["an"], ["his"], ["her"]):
            message = f"“{name}” is a description and not a name"
        else:
            continue
        yield case.entry.finding(Rule.UNCLEAR_NAME, columns.NAME[role], message)


def _head(name: str) -> str:
    """A text may say "a waiter" or "her dad" for The waiter or Al's dad, and Lee for Dr Lee."""
    return name.split()[-1]


def _mentions(text: str, name: str) -> bool:
    edge = r"\b" if name.lower() != name.upper() else ""
    pattern = edge + re.escape(name.replace("’", "'")) + (r"(?!\w)" if edge else "")
    return bool(re.search(pattern, text.replace("’", "'"), re.IGNORECASE))


def _own_words(case: Case) -> set[str]:
    return {word for role in ROLES for word in words(case.name(role))}


def _subject(case: Case, role: Role) -> str:
    """The name that one of the role's cells is about, if it is neither character's."""
    for field in _OF_MIND:
        found = _ACTOR.match(case.entry[columns.OF_ROLE[role][field]])
        if found and _is_name(found[1]) and found[1].casefold() not in _own_words(case):
            return found[1]
    return ""


def _is_name(word: str) -> bool:
    return word.istitle() and word.casefold() not in _NOT_NAMES


def _strangers(case: Case) -> Iterator[str]:
    """A third person is no fault if the story, the fact or the options bring them in."""
    entry, own = case.entry, _own_words(case)
    story = "\n".join(entry[column] for column in _OF_STORY)
    minds = [entry[columns.OF_ROLE[role][field]] for role in ROLES for field in _OF_MIND]
    for name in (found[1] for cell in minds if (found := _ACTOR.match(cell))):
        if _is_name(name) and name.casefold() not in own and not _mentions(story, name):
            yield name
    if found := re.match(rf"([^\W\d_]+) {_SAYS}", entry[columns.UTTERANCE]):
        if _is_name(found[1]) and found[1].casefold() not in own:
            yield found[1]
    text = "\n".join(entry[column] for column in _TEXTS)
    for word in set(re.findall(r"[^\W\d_]{4,}", text)):
        is_near = any(len(name) >= 5 and OSA.distance(word.casefold(), name) == 1 for name in own)
        if is_near and _is_name(word) and word.casefold() not in own and _acts(word, text, own):
            yield word


def _acts(word: str, text: str, own: set[str]) -> bool:
    """Mark in "Mark knows" is a person, and March or the Marches is not."""
    return word.casefold()[:-1] not in own and bool(
        re.search(rf"\b{word} (?:{_MIND}|{_SAYS})", text)
    )


def _mentions_of(case: Case, strangers: list[str]) -> Iterator[Finding]:
    names = " nor ".join(case.name(role) for role in ROLES)
    for stranger in strangers:
        for column in _TEXTS:
            if re.search(rf"\b{stranger}\b", case.entry[column]):
                message = f"{stranger} stands for a character, but is neither {names}"
                yield case.entry.finding(Rule.NAME, column, message)


def _swapped(case: Case) -> Iterator[Finding]:
    entry, listener = case.entry, case.name("listener")
    before = re.split('["“:]', entry[columns.UTTERANCE])[0]
    if re.match(rf"{re.escape(listener)} {_SAYS}", before) and len(re.findall(_SAYS, before)) == 1:
        if not re.search(_SAYS, entry[columns.UTTERANCE][len(before) :]):
            yield entry.finding(Rule.NAME, columns.UTTERANCE, f"the listener, {listener}, speaks")
    for role in ROLES:
        name, other = case.name(role), case.name(other_role(role))
        for column in (columns.OF_ROLE[role][field] for field in _OF_MIND):
            if re.match(rf"{re.escape(other)} {_MIND}", entry[column], re.IGNORECASE):
                message = f"this is {name}'s cell, but it says what is in {other}'s mind"
                yield entry.finding(Rule.NAME, column, message)
