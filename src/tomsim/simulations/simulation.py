"""One simulation, from a stimulus to its record."""

from dataclasses import dataclass

from tomsim.components.agent import Agent
from tomsim.game_master.engine import RoundEngine
from tomsim.game_master.entity import GameMaster
from tomsim.models.calls import Caller
from tomsim.models.embedding import Embedder
from tomsim.prompts import Prompts
from tomsim.runs.records import GraphRecord, Simulation, simulation_id
from tomsim.seeds import derive_seed, shuffled
from tomsim.stimuli.items import ROLES, Scenario, Stimulus
from tomsim.stimuli.minds import Minds
from tomsim.stimuli.views import BeliefMode, agent_view


@dataclass(frozen=True)
class Method:
    beliefs: BeliefMode
    resolve: bool
    embedder: Embedder
    prompts: Prompts


def simulate(stimulus: Stimulus, repeat: int, caller: Caller, method: Method) -> Simulation:
    scenario = stimulus.scenario
    minds = Minds(scenario)
    options = shuffled(scenario.options, derive_seed(caller.seed, "options"))
    views = {r: agent_view(scenario, minds.beliefs, r, method.beliefs, options) for r in ROLES}
    agents = [Agent(r, views[r], caller, method.embedder, method.prompts) for r in ROLES]
    game_master = GameMaster(scenario, options, caller, method.prompts)
    engine = RoundEngine()

    engine.deliver_observations(game_master, agents)
    attempts = engine.collect_attempts(game_master, agents)
    if method.resolve:
        engine.resolve_attempts(game_master, attempts)
        engine.deliver_observations(game_master, agents)

    outcomes = game_master.externality.outcomes
    return Simulation(
        id=simulation_id(stimulus, repeat),
        stimulus=stimulus,
        repeat=repeat,
        stage="effects" if method.resolve else "action",
        agents={r: agent.record(outcomes.get(r)) for r, agent in zip(ROLES, agents, strict=True)},
        readings=tuple(minds.readings),
        graphs=_graphs(scenario, minds),
        game_master_memory=tuple(game_master.externality.memory),
    )


def _graphs(scenario: Scenario, minds: Minds) -> tuple[GraphRecord, ...]:
    speaker, listener = scenario.speaker.name, scenario.listener.name
    usual = [(), (speaker,), (speaker, listener), (listener,), (listener, speaker)]
    chains = dict.fromkeys([*usual, *minds.beliefs.attributed_chains()])
    return tuple(GraphRecord(chain=c, edges=minds.beliefs.graph(c).edges) for c in chains)
