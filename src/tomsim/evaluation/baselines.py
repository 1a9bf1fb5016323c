"""Baselines that need no language model, and the most that a listener without beliefs can score."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tomsim.options.simulations import BeliefMode
from tomsim.runs.rules import minds_of
from tomsim.seeds import fingerprint
from tomsim.stimuli.declarations import is_waiting
from tomsim.stimuli.golds import words
from tomsim.stimuli.items import Scenario
from tomsim.stimuli.views import AgentView

type Baseline = Callable[[AgentView], dict[str, float]]
"""Gives each option's chance of being chosen. Tied options share theirs."""

FEWEST_ITEMS = 10
TOO_FEW = f"it needs {FEWEST_ITEMS} items with a gold to learn from"

_WHOLE = 27720  # Counts are in these parts of one, so that taking an item out of them is exact.
_PRIOR = 2.5 * _WHOLE
_PRECISION = 1e9  # Weights are whole numbers too, so that ties do not hang on their order.
_FUNCTION_WORDS = frozenset(
    "a an the this that these those to of in on at for with from by about as and or but if so is "
    "are was were be been has have had do does did will would can could should not he she it they "
    "his her its their him them s".split()
)
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no space between words.
_UNSPACED = re.compile(r"([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff])")


def tokens(text: str) -> list[str]:
    """Splits a text into words, or into characters where its script has no spaces."""
    return _UNSPACED.sub(r" \1 ", " ".join(words(text))).split()


def best_options(options: Sequence[str], merit: Callable[[str], float]) -> dict[str, float]:
    """Shares the chance of being chosen among the options of the highest merit."""
    merits = [merit(option) for option in options]
    share = 1 / merits.count(max(merits))
    return {o: share * (m == max(merits)) for o, m in zip(options, merits, strict=True)}


def _guess(view: AgentView) -> dict[str, float]:
    return best_options(view.options, lambda _: 0)


def _guess_without_waiting(view: AgentView) -> dict[str, float]:
    return best_options(view.options, lambda option: not is_waiting(option))


def _longest(view: AgentView) -> dict[str, float]:
    return best_options(view.options, len)


def _overlap(view: AgentView) -> dict[str, float]:
    """The option that shares the most content words with the agent's own private beliefs."""
    known = set(words(" ".join(view.own_beliefs))) - _FUNCTION_WORDS
    return best_options(view.options, lambda option: len(known.intersection(words(option))))


def _overlap_all_words(view: AgentView) -> dict[str, float]:
    """Like `_overlap` with function words counted, so that no language needs a list of them."""
    known = set(tokens(" ".join(view.own_beliefs)))
    return best_options(view.options, lambda option: len(known.intersection(tokens(option))))


CHOOSERS: Mapping[str, Baseline] = {
    "chance": _guess,
    "chance_without_waiting": _guess_without_waiting,
    "longest": _longest,
    "overlap": _overlap,
    "overlap_all_words": _overlap_all_words,
}
BASELINES = (*CHOOSERS, "option_words")
"""The last is learned from the other items, so it is no function of one view."""
AS_MODELS: Mapping[str, Baseline] = {
    "baseline/random": _guess,
    "baseline/longest": _longest,
    "baseline/overlap": _overlap,
}
CEILINGS = ("ceiling_no_beliefs", "ceiling_first_order")


def chances(view: AgentView, scenario: Scenario, gold: str) -> dict[str, float]:
    """Each baseline's chance of choosing the gold. A declared act decides what is waiting."""
    found = {name: choose(view)[gold] for name, choose in CHOOSERS.items()}
    acts = scenario.acts if set(view.options) == set(scenario.options) else scenario.speaker_actions
    if waiting := [option for option, act in acts if act == "wait"]:
        guesses = best_options(view.options, lambda option: option not in waiting)
        found["chance_without_waiting"] = guesses[gold]
    return found


def input_key(view: AgentView) -> str:
    """A hash shared by views that say the same, whatever their punctuation and option order."""
    texts = (view.name, view.goal, view.context, view.extras, *view.shared_memories)
    said = [words(text) for text in (*texts, *view.own_beliefs, *view.nested_beliefs)]
    seen = [(words(e.text), sorted(e.present), e.is_secret, e.is_own_lie) for e in view.history]
    return fingerprint([*said, *seen])


def reduced_inputs(scenario: Scenario, mode: BeliefMode) -> dict[str, str]:
    """For each ceiling, the key of what is left of the listener's view under it.

    A listener cannot tell apart two tasks of an item that have the same key. A scene's history
    is left out of both, since the nested beliefs follow from it.
    """
    minds = minds_of(scenario)
    blind = minds.view("listener", "none", ())
    own = minds.view("listener", "text" if mode == "text" else "graph", ())
    first_order = own.model_copy(update={"nested_beliefs": (), "history": ()})
    return dict(zip(CEILINGS, map(input_key, (blind, first_order)), strict=True))


class GoldQuestion(NamedTuple):
    """Options and their gold, for the baseline that learns which words go with being right."""

    item: str
    options: tuple[str, ...]
    gold: str
    teaches: bool = True
    """False for a copy of another question, such as a variant with other names."""


def chances_of_gold[Key: Hashable](questions: Mapping[Key, GoldQuestion]) -> dict[Key, float]:
    """The learned baseline's chance of being right on each question; none with too few items.

    Each word, and each pair of neighbouring words, weighs the log of how much more often the
    options that hold it are the gold than guessing would make them. The heaviest option is chosen.
    An item is answered from the counts of all other items, so its own golds never inform it.
    The figure therefore depends on which items and tasks were run.
    """
    if len({question.item for question in questions.values()}) < FEWEST_ITEMS:
        return {}
    weights = _weights(questions.values())
    return {
        key: best_options(one.options, weights[one.item].__getitem__)[one.gold]
        for key, one in questions.items()
    }


def _weights(questions: Iterable[GoldQuestion]) -> dict[str, dict[str, float]]:
    """Weighs each item's options by the counts of the other items."""
    totals: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0])
    for question in questions:
        for option in question.options:
            total = totals[question.item, option]
            total[0] += question.teaches * (option == question.gold) * _WHOLE
            total[1] += question.teaches * _WHOLE // len(question.options)
    uses = [(n, item, one) for n, (item, option) in enumerate(totals) for one in _features(option)]
    rows = np.array([n for n, _, _ in uses])
    anywhere = _numbered(feature for _, _, feature in uses)
    in_own_item = _numbered((item, feature) for _, item, feature in uses)
    right, guessed = (
        np.bincount(anywhere, counts)[anywhere] - np.bincount(in_own_item, counts)[in_own_item]
        for counts in np.array(list(totals.values()))[rows].T
    )
    sums = np.bincount(rows, (_PRECISION * np.log((right + _PRIOR) / (guessed + _PRIOR))).round())
    weights: dict[str, dict[str, float]] = {}
    for (item, option), weight in zip(totals, sums, strict=True):
        weights.setdefault(item, {})[option] = weight
    return weights


def _numbered(keys: Iterable[Hashable]) -> NDArray[np.int_]:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def _features(option: str) -> list[str]:
    """An option's words and pairs of words, or the empty word so that it still has a weight."""
    found = tokens(option)
    return list({*found, *map(" ".join, pairwise(found))}) or [""]
