"""One simulation, from a stimulus to its record."""

from dataclasses import replace

from tomsim.components.agent import Agent
from tomsim.components.persona import draw_persona
from tomsim.components.reasoning import STRATEGIES
from tomsim.game_master.engine import RoundEngine
from tomsim.game_master.entity import GameMaster
from tomsim.models.calls import Caller
from tomsim.models.embedding import Embedder
from tomsim.runs.records import Job, Persona, Simulation
from tomsim.simulations.controls import probe_belief
from tomsim.simulations.method import Method, options_shown
from tomsim.stimuli.items import ROLES, Role
from tomsim.stimuli.minds import Minds
from tomsim.stimuli.views import agent_view


def simulate(job: Job, caller: Caller, method: Method, embedder: Embedder) -> Simulation:
    scenario, prompts = job.stimulus.scenario, method.prompts
    minds = Minds(scenario)
    options = options_shown(job, caller.seed)
    agents: dict[Role, Agent] = {}
    for role in ROLES:
        view = agent_view(scenario, minds.beliefs, role, method.beliefs, options)
        persona = draw_persona(view, role, caller, prompts) if method.personas else Persona()
        # The speaker has heard nothing to reason about.
        strategy = STRATEGIES[method.reasoning if role == "listener" else "direct"]
        agents[role] = Agent(role, strategy, view, persona, caller, embedder, prompts)
    players = list(agents.values())
    game_master = GameMaster(scenario, options, replace(caller, approximate=True), prompts)
    engine = RoundEngine()

    engine.deliver_observations(game_master, players)
    attempts = engine.collect_attempts(game_master, players)
    probe = probe_belief(job, agents["listener"].first_context, caller, method)
    if method.resolve:
        engine.resolve_attempts(game_master, attempts)
        engine.deliver_observations(game_master, players)

    outcomes = game_master.externality.outcomes
    return job.record(
        minds,
        stage="effects" if method.resolve else "action",
        agents={role: agent.record(outcomes.get(role)) for role, agent in agents.items()},
        probe=probe,
        game_master_memory=game_master.externality.memory,
    )
