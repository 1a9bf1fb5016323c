"""One simulation, from a stimulus to its record."""

from dataclasses import replace

from tomsim.components.agent import Agent
from tomsim.game_master.entity import GameMaster, RoundEngine
from tomsim.game_master.event import Scene
from tomsim.game_master.tracking import BeliefUpdater
from tomsim.models.client import ModelClient
from tomsim.models.embedding import Embedder
from tomsim.options.models import PromptSet
from tomsim.runs.records import Simulation, SimulationJob
from tomsim.runs.rules import minds_of
from tomsim.simulations.agents import new_agent
from tomsim.simulations.controls import probe_belief
from tomsim.simulations.method import Method
from tomsim.simulations.turns import LaterTurns
from tomsim.stimuli.items import Role


def simulate(
    job: SimulationJob,
    client: ModelClient,
    method: Method,
    embedder: Embedder,
    speaker: ModelClient | None = None,
    game_master: ModelClient | None = None,
    prompt_set: PromptSet = "t5",
) -> Simulation:
    """Has the agents choose, and resolves their choices as far as the method asks.

    The `client` is the listener's, and plays the roles that are given none. The `prompt_set` is
    the game master's.
    """
    method = method.for_job(job)
    scenario, prompts = job.stimulus.scenario, method.prompts
    client = replace(client, language=scenario.language_code)
    speaker = replace(speaker or client, language=client.language)
    narrator = replace(game_master or client.unsampled(), language=client.language)
    clients: dict[Role, ModelClient] = {"speaker": speaker, "listener": client}
    minds = minds_of(scenario)
    scene = Scene(scenario, replace(narrator, approximate=True), prompts)
    later = LaterTurns(scene, narrator, clients, method, embedder) if method.turns > 1 else None
    agents: dict[Role, Agent] = {}
    for role in method.roles:
        expecting = later.expecting.get(role) if later else None
        agents[role] = new_agent(job, role, minds, clients[role], method, embedder, expecting)
    players = list(agents.values())
    updater = later.updater if later else None
    if prompt_set == "chat" and method.resolve:
        updater = updater or BeliefUpdater(scene, minds.beliefs.copy(), None)
    master = GameMaster(scene, method.roles, updater, prompt_set, method.beliefs)
    engine = RoundEngine()

    engine.deliver_observations(master, players)
    for agent in players:
        agent.recollection.prepare()
    attempts = engine.collect_attempts(master, players)
    probe = probe_belief(job, agents["listener"].acting.contexts[0], client, method)
    if method.resolve:
        engine.resolve_attempts(master, attempts)
        engine.deliver_observations(master, players)

    events = master.events
    first = {role: agents[role].record(events.outcomes.get((1, role))) for role in agents}
    return job.record(
        minds,
        stage="effects" if method.resolve else "action",
        agents=first,
        probe=probe,
        steps=later.play(engine, master, agents, first) if later else (),
        false_beliefs=later.updater.false_beliefs if later else (),
        game_master_memory=events.memory,
    )
