"""Facts that an agent is said not to know, and is shown all the same."""

from collections.abc import Iterator

from tomsim.beliefs.graphs import Stance
from tomsim.sentences import split_sentences
from tomsim.stimuli import columns
from tomsim.stimuli.checks.cases import Case, column_of, content, is_negative
from tomsim.stimuli.findings import Finding, Rule, quoted
from tomsim.stimuli.items import ROLES, Role

# The share of a fact's content words with which a sentence is taken to state it.
_STATED = 0.7


def leaks(case: Case) -> Iterator[Finding]:
    for role in ROLES:
        for reading, chain, edge in case.edges(role):
            if len(chain) == 1 and edge.stance is Stance.UNAWARE:
                yield from _leaks_of(edge.fact, case, role)
                if not case.scenario.key_fact:
                    yield case.entry.finding(
                        Rule.NAMED_IGNORANCE, column_of(reading), quoted(reading.written)
                    )


def _leaks_of(fact: str, case: Case, role: Role) -> Iterator[Finding]:
    wanted = content(fact) - content(" ".join(case.name(r) for r in ROLES))
    shown = list(_shown(case, role))
    telling = [(column, text) for column, text in shown if _states(text, fact, wanted)]
    # An option that only repeats the setting gives nothing away.
    news = wanted - content(" ".join(text for _, text in shown))
    if role == "listener":
        options = case.scenario.options
        telling += [(columns.OPTIONS, o) for o in options if _hints(o, wanted, news)]
    for column, text in telling:
        message = f"{case.name(role)} does not know {quoted(fact, 60)}, but is shown {quoted(text)}"
        yield case.entry.finding(Rule.LEAK, column, message)


def _shown(case: Case, role: Role) -> Iterator[tuple[str, str]]:
    view, own = case.views[role], columns.OF_ROLE[role]
    cells = {
        columns.SHARED: view.shared_memories,
        columns.UTTERANCE: (case.scenario.utterance,),
        own["goal"]: split_sentences(view.goal),
        own["context"]: split_sentences(view.context),
        own["extras"]: split_sentences(view.extras),
        own["memory"]: view.own_beliefs,
        own["nested_belief"]: view.nested_beliefs,
    }
    return ((column, text) for column, texts in cells.items() for text in texts)


def _states(text: str, fact: str, wanted: frozenset[str]) -> bool:
    shared = len(wanted & content(text))
    is_alike = is_negative(text) == is_negative(fact) or (shared == len(wanted) > 2)
    return is_alike and shared > 0 and shared >= _STATED * len(wanted)


def _hints(option: str, wanted: frozenset[str], news: frozenset[str]) -> bool:
    shared = wanted & content(option)
    return bool(news & shared) and (len(shared) >= _STATED * len(wanted) or len(shared) > 1)
