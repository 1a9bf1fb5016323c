"""The turns after the first choice. In each, the speaker moves before the listener.

Prompts hold only the latest lines, so a turn costs the same however long the run is. Nobody lies or
passes on a mistaken belief. False beliefs come from the memories or events, never from a gold.
"""

from collections.abc import Mapping

from tomsim.components.agent import Agent
from tomsim.components.expectation.component import (
    ViolationOfExpectation,
    expectation_in_scene,
    hear,
)
from tomsim.components.expectation.facts import FactStore
from tomsim.components.language import RunModel
from tomsim.game_master.entity import GameMaster, RoundEngine
from tomsim.game_master.event import Scene
from tomsim.game_master.tracking import BeliefUpdater
from tomsim.models.client import ModelClient
from tomsim.models.embedding import Embedder
from tomsim.models.interface import Answer, Status
from tomsim.runs.expectations import Expectation, Message
from tomsim.runs.records import AgentRecord, Move, Outcome, Step
from tomsim.runs.rules import minds_of
from tomsim.simulations.method import Method
from tomsim.stimuli.items import ROLES, Role, other_role
from tomsim.stimuli.views import AgentView


class LaterTurns:
    """Plays the free turns, and keeps each agent's beliefs and expectations up with them."""

    def __init__(
        self,
        scene: Scene,
        game_master: ModelClient,
        agents: Mapping[Role, ModelClient],
        method: Method,
        embedder: Embedder,
    ) -> None:
        self._scene = scene
        self._method = method
        # Graphs of its own, so that the record keeps those of the first choice.
        self._minds = minds_of(scene.scenario)
        self.updater = BeliefUpdater(scene, self._minds.beliefs, game_master)
        self.expecting: dict[Role, ViolationOfExpectation] = {}
        for role in ROLES if method.expectation else ():
            view = self._view(role)
            setting = " ".join([*view.shared_memories, scene.scenario.utterance])
            model, facts = RunModel(agents[role].unsampled(), method.prompts), FactStore(embedder)
            self.expecting[role] = expectation_in_scene(model, view.other_name, facts, setting)

    def play(
        self,
        engine: RoundEngine,
        game_master: GameMaster,
        agents: Mapping[Role, Agent],
        first: Mapping[Role, AgentRecord],
    ) -> tuple[Step, ...]:
        steps = [self.updater.step(1, role) for role in ROLES]
        for role, record in first.items():
            self._note_failures(role, [record.answer], record.outcome)
        for turn in range(2, self._method.turns + 1):
            for role, agent in agents.items():
                agent.latest_view = self._view(role)
                scene = self._scene.since(turn)
                engine.resolve_attempts(game_master, engine.collect_move(agent, turn))
                engine.deliver_observations(game_master, list(agents.values()))

                move, outcome = (
                    agent.acting.moves[-1],
                    game_master.events.outcomes.get((turn, role)),
                )
                self._note_failures(role, [move.speech, move.action], outcome)
                expectation = self._hear(role, move)
                results = {"scene": scene, "outcome": outcome, "expectation": expectation}
                done = {"move": move.model_copy(update=results)}
                steps.append(self.updater.step(turn, role).model_copy(update=done))
        return tuple(steps)

    def _view(self, role: Role) -> AgentView:
        return self._minds.view(role, self._method.beliefs, ())

    def _hear(self, role: Role, move: Move) -> Expectation | None:
        """Has both hear a speech, and gives what the other agent had expected of it."""
        if not (self.expecting and move.speech.text):
            return None
        message = Message(person=self._scene.names[role], text=move.speech.text)
        hear(self.expecting[role], message)
        return hear(self.expecting[other_role(role)], message)

    def _note_failures(self, role: Role, answers: list[Answer], outcome: Outcome | None) -> None:
        """Leaves beliefs undecided where an answer is missing, which is no failure to repair."""
        unsure: list[Role] = []
        if any(answer.status is not Status.OK for answer in answers):
            unsure += [other_role(role)]
        if outcome and outcome.event.status is not Status.OK:
            unsure += ROLES
        for effect in outcome.effects if outcome else ():
            if effect.on and effect.status is not Status.OK and effect.known is not False:
                unsure += [effect.on]
        for agent in unsure:
            self.updater.leave_open(agent)
