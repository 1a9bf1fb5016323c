"""Baselines that learn a scene's gold from the surface of its history, and track no belief."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tomsim.evaluation.baselines import FEWEST_ITEMS, tokens
from tomsim.prompts import Prompts
from tomsim.stimuli.items import ROLES, Scenario, Stimulus
from tomsim.stimuli.scenes.events import SceneEvent, Witnessed, witnessed_by
from tomsim.stimuli.scenes.telling import event_lines

type Cues = Mapping[str, float]
"""What a baseline sees of a scene, with how much there is of each."""

SHORTCUTS = ("last_witnesses", "name_count", "history_words")
SPEAKER, LISTENER = "role_speaker", "role_listener"

_PENALTY = 100  # Of 1, 10, 100 and 1,000, this made the shortcuts strongest on the tuning half.
_SOLE = 10  # A cue of this size outweighs the penalty, as one that stands alone should.
_MOST_ITEMS = 500  # The work grows with the cube of the scenes that are learned together.
_TIE = 1e-6


class CuedScene(NamedTuple):
    """A scene's cues, and the kind of its gold."""

    item: str
    level: str
    kind: str
    cues: Cues


def level_of(stimulus: Stimulus) -> str:
    """Gives the cell of a scene's own column `level`, or nothing."""
    cells = (cell for name, cell in stimulus.columns.items() if name.casefold() == "level")
    return next(cells, "")


def with_roles(scenario: Scenario) -> list[SceneEvent]:
    """Gives a scene's events with the two characters' names replaced by their roles."""
    names = (scenario.character(role).name for role in ROLES)
    roles = dict(zip(names, (SPEAKER, LISTENER), strict=True))
    either = "|".join(map(re.escape, sorted(roles, key=len, reverse=True)))
    named = re.compile(rf"(?<!\w)(?:{either})(?!\w)")

    def renamed(event: SceneEvent) -> SceneEvent:
        changes = {
            "text": named.sub(lambda found: roles[found[0]], event.text),
            "seen_by": tuple(roles.get(name, name) for name in event.seen_by),
            "secretly_by": tuple(roles.get(name, name) for name in event.secretly_by),
            "told_by": roles.get(event.told_by, event.told_by),
        }
        return event.model_copy(update=changes)

    return [renamed(event) for event in scenario.events]


def history_cues(scenario: Scenario) -> dict[str, Cues]:
    """Gives each shortcut's cues in the history that the listener witnessed."""
    history = witnessed_by(LISTENER, with_roles(scenario))
    lines = event_lines(LISTENER, history, _english())
    cues = (witness_cues(history[-1:]), name_cues(lines), word_cues(lines))
    return dict(zip(SHORTCUTS, cues, strict=True))


def witness_cues(events: Iterable[Witnessed]) -> Cues:
    """Who was there: the speaker, the listener, anyone else, and whether the listener hid.

    A generated scene ends alike for all three golds, so there this gets a third by design.
    """
    patterns = (
        (
            sorted({name if name in (SPEAKER, LISTENER) else "" for name in one.present}),
            one.is_secret,
        )
        for one in events
    )
    return {repr(list(patterns)): _SOLE}


def name_cues(lines: Sequence[str]) -> Cues:
    """How often each of the two is named, and the gap, as steps so that any shape is learned."""
    found = Counter(word for line in lines for word in tokens(line))
    counts = {role: found[role] for role in (SPEAKER, LISTENER)}
    gap = counts[LISTENER] - counts[SPEAKER]
    counts |= {"listener ahead": gap, "speaker ahead": -gap}
    return {f"{name} {step}": 1 for name, count in counts.items() for step in range(count)}


def word_cues(lines: Sequence[str]) -> Cues:
    """How often each word occurs, and each pair of neighbouring words."""
    found = tokens(" ".join(lines))
    return Counter([*found, *map(" ".join, pairwise(found))])


def chances_of_kind[Key: Hashable](scenes: Mapping[Key, CuedScene]) -> dict[Key, float]:
    """Gives a learner's chance of naming each gold's kind, except at a level with too few items.

    A scene is answered from the scenes of the other items at its level, so neither its own gold nor
    those of its minimal pairs inform it. Tied kinds share their chance. With few items a learner
    scatters widely, and can fall below a third.
    """
    levels: dict[str, dict[str, list[Key]]] = defaultdict(lambda: defaultdict(list))
    for key, scene in scenes.items():
        levels[scene.level][scene.item].append(key)
    chances: dict[Key, float] = {}
    for items in (items for items in levels.values() if len(items) >= FEWEST_ITEMS):
        names, parts = sorted(items), -(-len(items) // _MOST_ITEMS)
        for start in range(parts):
            keys = [key for item in names[start::parts] for key in items[item]]
            chances |= dict(zip(keys, _held_out([scenes[key] for key in keys]), strict=True))
    return chances


def _held_out(scenes: Sequence[CuedScene]) -> list[float]:
    """Ridge regression of each kind on the cues, in the closed form for leaving an item out."""
    kinds = sorted({scene.kind for scene in scenes})
    golds = np.array([[scene.kind == kind for kind in kinds] for scene in scenes], dtype=float)
    inverse = np.linalg.inv(_products(scenes) + _SOLE**2 + _PENALTY * np.eye(len(scenes)))
    residuals, merits = inverse @ golds, np.empty_like(golds)
    items = np.array([scene.item for scene in scenes])
    for item in np.unique(items):
        own = items == item
        merits[own] = golds[own] - np.linalg.solve(inverse[np.ix_(own, own)], residuals[own])
    best = merits > merits.max(axis=1, keepdims=True) - _TIE
    return [float(chance) for chance in (best * golds).sum(axis=1) / best.sum(axis=1)]


def _products(scenes: Sequence[CuedScene]) -> NDArray[np.float64]:
    """Gives the inner product of the cues of every two scenes."""
    from scipy.sparse import csr_array

    numbers: dict[str, int] = {}
    rows = [row for row, scene in enumerate(scenes) for _ in scene.cues]
    columns = [numbers.setdefault(cue, len(numbers)) for scene in scenes for cue in scene.cues]
    amounts = np.array([amount for scene in scenes for amount in scene.cues.values()], dtype=float)
    cues = csr_array((amounts, (rows, columns)), shape=(len(scenes), max(len(numbers), 1)))
    return np.asarray((cues @ cues.T).toarray(), dtype=np.float64)


@cache
def _english() -> Prompts:
    return Prompts()
