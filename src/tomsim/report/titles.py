"""Describes a simulation's condition in a few words that its story bears out."""

from tomsim.beliefs.graphs import Beliefs, Chain, Stance
from tomsim.report import labels
from tomsim.runs.records import Simulation
from tomsim.stimuli.items import ROLES
from tomsim.stimuli.minds import private_facts
from tomsim.stimuli.tasks import DESIGN

_SCENES = {
    "no_belief": "the listener does not believe the fact",
    "private_belief": "the listener takes the fact to be news to the speaker",
    "shared_belief": "the listener takes the fact to be shared",
    None: "the listener thinks that only the speaker believes the fact",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def condition_title(simulation: Simulation) -> str:
    """Says who knows what, or only the order of belief where the story may say otherwise.

    The latter is no verdict on the item: two wordings of one fact may not be recognised as one.
    """
    stimulus = simulation.stimulus
    if stimulus.scenario.events:
        return _SCENES[stimulus.probe.true if stimulus.probe else None]
    if stimulus.task in DESIGN and not departs_from_design(simulation):
        return labels.TASKS[stimulus.task]
    return f"{_ORDINALS[stimulus.belief_order - 1]}-order belief"


def departs_from_design(simulation: Simulation) -> bool:
    """Whether it is one of the design's tasks, and no one fact is plainly held as that has it."""
    if simulation.stimulus.task not in DESIGN:
        return False
    beliefs, designed = Beliefs(), _designed_stances(simulation)
    for graph in simulation.graphs:
        for edge in graph.edges:
            beliefs.attribute(edge, graph.chain)
    graphs = {chain: beliefs.graph(chain) for chain in designed}
    knowing = (graphs[chain] for chain in designed if designed[chain] is Stance.BELIEVES)
    if any(edge.stance is not Stance.BELIEVES for graph in knowing for edge in graph.edges):
        return True
    return not any(
        all(fact.edges(graphs[chain], stance) for chain, stance in designed.items())
        for fact in private_facts(beliefs, simulation.stimulus.scenario.key_fact)
    )


def _designed_stances(simulation: Simulation) -> dict[Chain, Stance]:
    """Gives how each graph that the task's description speaks of should stand to the key fact."""
    task, scenario = simulation.stimulus.task, simulation.stimulus.scenario
    speaker, listener = (scenario.character(role).name for role in ROLES)
    knows = dict(zip((speaker, listener), DESIGN[task], strict=False))
    nested = {"4": [(listener, speaker)], "5": [(listener, speaker), (speaker, listener)]}
    chains: list[Chain] = [(speaker,), (listener,), *nested.get(task, ())]
    return {chain: Stance.BELIEVES if knows[chain[-1]] else Stance.UNAWARE for chain in chains}
