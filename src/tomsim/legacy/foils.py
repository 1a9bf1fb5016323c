"""The foils of 0.1, which are effects from elsewhere in the run. Some of them are not false.

A vague effect may fit several actions, so a low AUC on hard foils can also mean that the game
master is vague. Judging the run again into another folder gives it today's check.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from tomsim.models.spelling import replace_words
from tomsim.runs.records import Effect, Foil, FoilKind, Simulation, mean_rating
from tomsim.seeds import fingerprint, shuffled, spread_over_items
from tomsim.stimuli.golds import is_slip
from tomsim.stimuli.items import ROLES, Role, Scenario

_SAMPLE = 100
_DONORS_TRIED = 200
_HARD: tuple[FoilKind, ...] = ("another_action", "opposite_belief")


@dataclass(frozen=True)
class _Action:
    simulation: str
    item: str
    variant: int
    role: Role
    scenario: Scenario
    choice: str
    effects: tuple[Effect, ...]
    rating: float


def draw_first_foils(simulations: Iterable[Simulation], seed: int) -> list[Foil]:
    """Draws an easy and a hard foil, where the run has one, for a sample of rated actions."""
    actions: list[_Action] = []
    for action in _actions(simulations):
        # The report's coherence is the listener's, and the effects of waiting fit any story.
        if actions and (action.role, actions[0].role) == ("listener", "speaker"):
            actions.clear()
        if not actions or action.role == actions[0].role:
            actions.append(action)
    actions.sort(key=lambda action: fingerprint(seed, action.simulation, action.role))
    by_item = defaultdict(list)
    for action in actions:
        by_item[action.item, action.variant].append(action)
    foils, places = [], {id(action): place for place, action in enumerate(actions)}
    for number, action in enumerate(spread_over_items(actions, lambda a: a.item)[:_SAMPLE]):
        after = places[id(action)]
        kinds = shuffled(_HARD, seed + number)
        foils.append(_easy(action, actions[after:] + actions[:after]))
        foils.append(_hard(action, by_item[action.item, action.variant], kinds))
    return [foil for foil in foils if foil is not None]


def _actions(simulations: Iterable[Simulation]) -> Iterator[_Action]:
    scenarios: dict[Scenario, Scenario] = {}  # One copy of each, in a run of many repeats.
    for simulation in simulations:
        stimulus = simulation.stimulus
        scenario = scenarios.setdefault(stimulus.scenario, stimulus.scenario)
        for role, agent in simulation.agents.items():
            effects = agent.outcome.effects if agent.outcome else ()
            if agent.choice is not None and (rating := mean_rating(effects)) is not None:
                bare = tuple(e.model_copy(update={"ratings": None}) for e in effects if e.text)
                where = (simulation.id, stimulus.item, stimulus.variant, role)
                yield _Action(*where, scenario, agent.choice, bare, rating)


def _easy(action: _Action, pool: Sequence[_Action]) -> Foil | None:
    """A foil from another story, which no name or pronoun gives away if the pool allows."""
    others = (d for d in pool if d.item != action.item and not is_slip(d.choice, action.choice))
    known = set(re.findall(r"\w+", json.dumps(action.scenario.texts(), ensure_ascii=False)))

    def giveaways(candidate: tuple[_Action, tuple[Effect, ...]]) -> tuple[bool, int]:
        donor, effects = candidate
        names = re.findall(r"(?<=[a-z,] )[A-Z]\w+", " ".join(e.text or "" for e in effects))
        people = [(donor.scenario.character(r), action.scenario.character(r)) for r in ROLES]
        return not known.issuperset(names), sum(a.gender != b.gender for a, b in people)

    donors = []
    for donor in islice(others, _DONORS_TRIED):
        donors.append((donor, _renamed(donor, action.scenario)))
        if not any(giveaways(donors[-1])):
            return _foil(action, "another_story", *donors[-1])
    return _foil(action, "another_story", *min(donors, key=giveaways)) if donors else None


def _hard(action: _Action, pool: Sequence[_Action], kinds: Sequence[FoilKind]) -> Foil | None:
    """A foil from the same item: after another action, or under another private belief."""
    texts = [effect.text for effect in action.effects]
    donors = [d for d in pool if [effect.text for effect in d.effects] != texts]

    def believes_alike(donor: _Action) -> bool:
        ours, theirs = action.scenario, donor.scenario
        return all(
            is_slip(ours.character(role).private_memory, theirs.character(role).private_memory)
            for role in ROLES
        )

    acting_alike = [d for d in donors if is_slip(d.choice, action.choice)]
    alike = set(map(id, acting_alike))
    found = {
        "another_action": sorted(
            (d for d in donors if id(d) not in alike), key=believes_alike, reverse=True
        ),
        "opposite_belief": [donor for donor in acting_alike if not believes_alike(donor)],
    }
    kind = next((kind for kind in kinds if found[kind]), None)
    return None if kind is None else _foil(action, kind, found[kind][0], found[kind][0].effects)


def _renamed(donor: _Action, scenario: Scenario) -> tuple[Effect, ...]:
    names = {donor.scenario.character(role).name: scenario.character(role).name for role in ROLES}
    names |= {old.replace("The ", "the ", 1): new for old, new in names.items()}
    return tuple(
        e.model_copy(update={"text": replace_words(e.text or "", names)}) for e in donor.effects
    )


def _foil(action: _Action, kind: FoilKind, donor: _Action, effects: tuple[Effect, ...]) -> Foil:
    return Foil(
        simulation=action.simulation,
        item=action.item,
        role=action.role,
        kind=kind,
        taken_from=donor.simulation,
        effects=effects,
        true_rating=action.rating,
    )
