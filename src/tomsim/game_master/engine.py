"""Rounds on Concordia's simultaneous engine."""

import json
from collections.abc import Sequence

from concordia.environment.engines.simultaneous import Simultaneous
from concordia.typing.entity import Entity, free_action_spec

from tomsim.components.action import NO_ACTION
from tomsim.game_master.event import Attempt


class RoundEngine(Simultaneous):
    """Takes the engine's steps one by one, in place of `run_loop`.

    The stock loop swallows an agent's exception, joins the actions in the order in which their
    threads end, and stops before the last observations are delivered.
    """

    def deliver_observations(self, game_master: Entity, agents: Sequence[Entity]) -> None:
        for agent in agents:
            if (observation := self.make_observation(game_master, agent)).strip():
                agent.observe(observation)

    def collect_attempts(self, game_master: Entity, agents: Sequence[Entity]) -> list[Attempt]:
        """An agent whose model gave no choice attempts nothing."""
        acting, specs = self.next_acting(game_master, agents)
        actions = {agent.name: agent.act(spec) for agent, spec in zip(acting, specs, strict=True)}
        return [
            Attempt.model_validate({"actor": actor, "action": action})
            for actor, action in actions.items()
            if action != NO_ACTION
        ]

    def collect_move(self, agent: Entity, turn: int) -> list[Attempt]:
        """Free speech and action, or no attempt if there is neither."""
        move = json.loads(agent.act(free_action_spec(call_to_action="What happens next?")))
        attempt = Attempt.model_validate(move | {"actor": agent.name, "turn": turn})
        return [attempt] if attempt.speech or attempt.action else []

    def resolve_attempts(self, game_master: Entity, attempts: Sequence[Attempt]) -> None:
        for attempt in attempts:
            self.resolve(game_master, attempt.model_dump_json())
