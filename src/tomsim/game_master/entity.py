"""Assembles the game master."""

from collections.abc import Sequence
from typing import Any, NoReturn

from concordia.components.game_master import switch_act
from concordia.components.game_master.make_observation import MakeObservation
from concordia.components.game_master.next_acting import FixedActionSpec, NextActingAllEntities
from concordia.language_model.language_model import LanguageModel
from concordia.typing.entity import choice_action_spec
from concordia.typing.entity_component import ContextComponent

from tomsim.components.entity import InlineEntity
from tomsim.game_master.effects import ScenarioEffects
from tomsim.game_master.event import EventStatement
from tomsim.game_master.scene import Scene
from tomsim.game_master.updating import BeliefUpdater
from tomsim.game_master.witnessing import Witnessing
from tomsim.prompts import Prompts
from tomsim.stimuli.items import ROLES


class _NoFallback(LanguageModel):
    """Concordia asks its model whatever no component answers. Here that is a bug, and is loud."""

    def sample_text(self, prompt: str, **_: Any) -> NoReturn:
        raise RuntimeError(f"no game master component answered: {prompt}")

    def sample_choice(self, prompt: str, responses: Sequence[str], **_: Any) -> NoReturn:
        self.sample_text(prompt)


class GameMaster(InlineEntity):
    """With an `updater`, agents also perceive what is said and done, and their graphs follow."""

    def __init__(
        self,
        scene: Scene,
        options: Sequence[str],
        prompts: Prompts,
        updater: BeliefUpdater | None = None,
    ) -> None:
        observations = MakeObservation(_NoFallback(), ROLES, allow_llm_fallback=False)
        queue = observations.add_to_queue
        statement = EventStatement(scene, prompts)
        # Witnessing delivers the effects itself, after what caused them.
        deliver = (lambda role, text: None) if updater else queue
        self.externality = ScenarioEffects(scene, statement, deliver, prompts)
        choice = choice_action_spec(call_to_action="What happens next?", options=tuple(options))
        components: dict[str, ContextComponent] = {
            switch_act.DEFAULT_MAKE_OBSERVATION_COMPONENT_KEY: observations,
            switch_act.DEFAULT_NEXT_ACTING_COMPONENT_KEY: NextActingAllEntities(ROLES),
            switch_act.DEFAULT_NEXT_ACTION_SPEC_COMPONENT_KEY: FixedActionSpec(choice),
            switch_act.DEFAULT_RESOLUTION_COMPONENT_KEY: statement,
            "direct effect externality": self.externality,
        }
        if updater:
            components["witnessing"] = Witnessing(
                scene, statement, self.externality, updater, queue, prompts
            )
        act = switch_act.SwitchAct(_NoFallback(), entity_names=ROLES)
        super().__init__("game master", act, context_components=components)
        for role in ROLES:
            queue(role, scene.scenario.utterance)
