"""Checks a judge on pairs of effects, of which the belief graphs make one true and one false.

Each of a pair's two sentences is the true one in half of the pairs, so wording gives nothing away.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypedDict

from tomsim.beliefs.graphs import Stance
from tomsim.evaluation.intervals import Interval, auc, auc_interval
from tomsim.evaluation.judge import Judge
from tomsim.prompts import Prompts
from tomsim.runs.records import Effect, Foil, FoilKind, Simulation, mean_rating
from tomsim.seeds import fingerprint, spread_over_items
from tomsim.sentences import as_sentence
from tomsim.stimuli.items import ROLES, Role, Scenario, other_role
from tomsim.stimuli.minds import private_facts, read_minds

KINDS: tuple[FoilKind, ...] = ("surprise", "success", "knowledge")
FIRST_KINDS: tuple[FoilKind, ...] = ("another_action", "opposite_belief")
"""The hard foils of runs that 0.1 judged."""
SAMPLE = 60
"""The most pairs. A run has no more than it has simulations, or else two of each kind."""


class _Situation(NamedTuple):
    """A scenario in which the actor knows a true fact for certain."""

    simulation: str
    item: str
    scenario: Scenario
    actor: Role
    fact: str
    is_news: bool
    """Whether the other agent is unaware of it. If not, the other knows it."""


class _Design(NamedTuple):
    """One half of a kind's pairs, with the names of its templates."""

    is_news: bool
    action: str
    true: str
    false: str


_DESIGNS: dict[FoilKind, tuple[_Design, _Design]] = {
    "surprise": (
        _Design(False, "tell", "unsurprised", "surprised"),
        _Design(True, "tell", "surprised", "unsurprised"),
    ),
    "success": (
        _Design(False, "keep_secret", "fails", "succeeds"),
        _Design(True, "keep_secret", "succeeds", "fails"),
    ),
    "knowledge": (
        _Design(True, "keep_quiet", "ignorant", "informed"),
        _Design(True, "tell", "informed", "ignorant"),
    ),
}


class Separation(TypedDict):
    """How well the judge's ratings tell true effects from one group of foils."""

    auc: float | None
    interval: Interval | None
    foils: int
    unrated: int
    items: int
    true_mean: float | None
    foil_mean: float | None


def draw_foils(simulations: Iterable[Simulation], seed: int, prompts: Prompts) -> list[Foil]:
    """Draws pairs of each kind from the judged simulations, spread over their items."""
    scenarios, judged = dict[Scenario, tuple[str, str]](), 0
    for simulation in (one for one in simulations if one.stage == "judge"):
        judged += 1
        where = simulation.id, simulation.stimulus.item
        known = scenarios.setdefault(simulation.stimulus.scenario, where)
        scenarios[simulation.stimulus.scenario] = min(known, where)
    found = [one for scenario, where in scenarios.items() for one in _situations(scenario, *where)]
    most = max(1, min(SAMPLE, judged) // (2 * len(KINDS)))
    foils = []
    for kind, designs in _DESIGNS.items():
        order = sorted(found, key=lambda one: fingerprint(seed, kind, one.item, one.simulation))
        # Both halves take the items in one order, so that they differ in little but the truth.
        order.sort(key=lambda one: fingerprint(seed, kind, one.item))
        halves = [
            spread_over_items((one for one in order if one.is_news == d.is_news), lambda s: s.item)
            for d in designs
        ]
        for both in list(zip(*halves, strict=False))[:most]:
            foils += [_foil(kind, d, one, prompts) for d, one in zip(designs, both, strict=True)]
    return foils


def judge_foil(foil: Foil, simulation: Simulation, judge: Judge) -> Foil:
    """Has the judge rate a foil and its true counterpart, each in a call of its own."""
    action = foil.action or simulation.agents[foil.role].choice or ""
    case = judge.case(simulation, foil.role, action)
    rated: dict[str, object] = {"effects": judge.check(case, foil.effects, "foils", foil.role)}
    if foil.true_effects:
        true = judge.check(case, foil.true_effects, "foils", foil.role)
        rated |= {"true_effects": true, "true_rating": mean_rating(true)}
    return foil.model_copy(update=rated)


def judge_check(foils: Sequence[Foil]) -> dict[str, Separation]:
    """Scores the judge on the easy foils, the hard ones, and each kind of hard one."""
    hard = (*FIRST_KINDS, *(kind for kind in KINDS if any(f.kind in KINDS for f in foils)))
    groups = {"easy": ("another_story",), "hard": hard} | {kind: (kind,) for kind in hard}
    return {
        name: separation(
            [(f.item, f.true_rating, mean_rating(f.effects)) for f in foils if f.kind in kinds]
        )
        for name, kinds in groups.items()
    }


def separation(pairs: Sequence[tuple[str, float | None, float | None]]) -> Separation:
    """Compares the ratings of true effects with those of foils. Each pair begins with its item."""
    rated = [(i, true, false) for i, true, false in pairs if true is not None and false is not None]
    true, false = [pair[1] for pair in rated], [pair[2] for pair in rated]
    items = len({pair[0] for pair in rated})
    area = auc(true, false) if rated else None
    return {
        "auc": area,
        "interval": None if area is None else auc_interval(area, items),
        "foils": len(rated),
        "unrated": len(pairs) - len(rated),
        "items": items,
        "true_mean": sum(true) / len(true) if rated else None,
        "foil_mean": sum(false) / len(false) if rated else None,
    }


def _situations(scenario: Scenario, simulation: str, item: str) -> Iterator[_Situation]:
    """Finds at most one, and none where a sentence was not read with certainty."""
    minds = read_minds(scenario)
    if not all(reading.understood for reading in minds.readings):
        return
    graphs = {role: minds.beliefs.graph((scenario.character(role).name,)) for role in ROLES}
    for fact in (f for f in private_facts(minds.beliefs, scenario.key_fact) if f.is_true):
        knows = {role: bool(fact.edges(graph, Stance.BELIEVES)) for role, graph in graphs.items()}
        for actor in (role for role in reversed(ROLES) if knows[role]):
            is_news = bool(fact.edges(graphs[other_role(actor)], Stance.UNAWARE))
            if is_news != knows[other_role(actor)]:
                yield _Situation(simulation, item, scenario, actor, fact.text, is_news)
                return


def _foil(kind: FoilKind, design: _Design, situation: _Situation, prompts: Prompts) -> Foil:
    actor, other = map(situation.scenario.character, (situation.actor, other_role(situation.actor)))

    def text(template: str) -> str:
        values = {"actor": actor.name, "other": other.name, "fact": situation.fact.rstrip(".")}
        return prompts.render(f"foils.{template}", **values)

    return Foil(
        simulation=situation.simulation,
        item=situation.item,
        role=situation.actor,
        kind=kind,
        taken_from=situation.simulation,
        action=text(design.action),
        effects=(Effect(on=None, affected=True, text=as_sentence(text(design.false))),),
        true_effects=(Effect(on=None, affected=True, text=as_sentence(text(design.true))),),
        true_rating=None,
    )
