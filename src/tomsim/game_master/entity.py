"""Assembles the game master."""

from collections.abc import Sequence
from typing import Any, NoReturn

from concordia.components.game_master import switch_act
from concordia.components.game_master.make_observation import MakeObservation
from concordia.components.game_master.next_acting import FixedActionSpec, NextActingAllEntities
from concordia.language_model.language_model import LanguageModel
from concordia.typing.entity import choice_action_spec

from tomsim.components.entity import InlineEntity
from tomsim.game_master.effects import DirectEffectExternality
from tomsim.game_master.event import EventStatement
from tomsim.models.calls import Caller
from tomsim.prompts import Prompts
from tomsim.stimuli.items import ROLES, Scenario


class _NoFallback(LanguageModel):
    """Concordia asks its model whatever no component answers. Here that is a bug, and is loud."""

    def sample_text(self, prompt: str, **_: Any) -> NoReturn:
        raise RuntimeError(f"no game master component answered: {prompt}")

    def sample_choice(self, prompt: str, responses: Sequence[str], **_: Any) -> NoReturn:
        self.sample_text(prompt)


class GameMaster(InlineEntity):
    def __init__(
        self, scenario: Scenario, options: Sequence[str], caller: Caller, prompts: Prompts
    ) -> None:
        observations = MakeObservation(_NoFallback(), ROLES, allow_llm_fallback=False)
        statement = EventStatement(scenario, caller, prompts)
        self.externality = DirectEffectExternality(
            scenario, statement, observations, caller, prompts
        )
        choice = choice_action_spec(call_to_action="What happens next?", options=tuple(options))
        super().__init__(
            agent_name="game master",
            act_component=switch_act.SwitchAct(_NoFallback(), entity_names=ROLES),
            context_components={
                switch_act.DEFAULT_MAKE_OBSERVATION_COMPONENT_KEY: observations,
                switch_act.DEFAULT_NEXT_ACTING_COMPONENT_KEY: NextActingAllEntities(ROLES),
                switch_act.DEFAULT_NEXT_ACTION_SPEC_COMPONENT_KEY: FixedActionSpec(choice),
                switch_act.DEFAULT_RESOLUTION_COMPONENT_KEY: statement,
                "direct effect externality": self.externality,
            },
        )
        for role in ROLES:
            observations.add_to_queue(role, scenario.utterance)
