"""tomsim's components in a Concordia simulation of one's own.

    python examples/three_agents.py [MODEL]

Cy moves the key while Bo is out of the room. Then the three housemates talk.
"""

import sys
from typing import Any

from concordia.agents.entity_agent_with_logging import EntityAgentWithLogging
from concordia.components.agent.concat_act_component import ConcatActComponent
from concordia.components.game_master import switch_act
from concordia.components.game_master.event_resolution import PUTATIVE_EVENT_TAG
from concordia.components.game_master.make_observation import MakeObservation
from concordia.components.game_master.next_acting import FixedActionSpec, NextActingInFixedOrder
from concordia.components.game_master.terminate import Terminate
from concordia.environment.engines.sequential import Sequential
from concordia.typing.entity import ActionSpec, OutputType, free_action_spec
from concordia.typing.entity_component import ContextComponent

import tomsim

NAMES = ["Bo", "Ann", "Cy"]
SETTING = "Ann, Bo and Cy share a house. Bo is late for work and needs the car key."
PAST = [
    ("Ann, Bo and Cy are in the kitchen. The key is in the drawer.", NAMES),
    ("Bo leaves the kitchen.", NAMES),
    ("Cy moves the key to the jar.", ["Ann", "Cy"]),
    ("Bo enters the kitchen.", NAMES),
    ('Cy says: "I want the car today, because I have to buy paint."', NAMES),
]


class Recent(ContextComponent):
    """The simulation's own memory: the setting and the last few observations."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def pre_observe(self, observation: str) -> str:
        self.lines += filter(None, observation.splitlines())
        return ""

    def pre_act(self, action_spec: ActionSpec) -> str:
        return "\n".join([SETTING, *self.lines[-4:]])

    def get_state(self) -> dict[str, Any]:
        return {"lines": self.lines}

    def set_state(self, state: Any) -> None:
        self.lines = list(state["lines"])


class Narrator(Recent):
    """The simulation's own resolution: everyone hears what is said."""

    def __init__(self, observations: MakeObservation) -> None:
        super().__init__()
        self.observations = observations

    def pre_act(self, action_spec: ActionSpec) -> str:
        if action_spec.output_type != OutputType.RESOLVE:
            return ""
        attempt = self.lines[-1].removeprefix(PUTATIVE_EVENT_TAG)
        name, _, words = attempt.strip().partition(" ")
        event = f'{name} says: "{words.strip(' "')}"'
        print(event)
        self.observations.add_to_queue("all", event)
        return event


def print_beliefs(beliefs: dict[str, tomsim.BeliefGraphs]) -> None:
    print()
    for name, *chain in (["Bo"], ["Ann"], ["Ann", "Bo"]):
        place = next(f for f in beliefs[name].believes(*chain) if f.startswith("The key is"))
        print(f"{' thinks that '.join([name, *chain])} believes: {place}")
    print()


def main(model_name: str = "hf/google/flan-t5-base") -> None:
    model = tomsim.language_model(model_name)  # Or any Concordia LanguageModel.

    beliefs = {name: tomsim.BeliefGraphs(closed_containers=True) for name in NAMES}
    expectations = {
        name: tomsim.ViolationOfExpectation(model, [other for other in NAMES if other != name])
        for name in NAMES
    }
    effects = tomsim.DirectEffectExternality(model, NAMES, setting=SETTING)

    agents = [
        EntityAgentWithLogging(
            name,
            ConcatActComponent(model),
            context_components={
                "beliefs": beliefs[name],
                "expectations": expectations[name],
                "recent": Recent(),
            },
        )
        for name in NAMES
    ]
    observations = MakeObservation(model, NAMES, allow_llm_fallback=False)
    speak = free_action_spec(call_to_action="What does {name} say to the others about the key?")
    game_master = EntityAgentWithLogging(
        "game master",
        switch_act.SwitchAct(model, entity_names=NAMES),
        context_components={
            switch_act.DEFAULT_MAKE_OBSERVATION_COMPONENT_KEY: observations,
            switch_act.DEFAULT_NEXT_ACTING_COMPONENT_KEY: NextActingInFixedOrder(NAMES),
            switch_act.DEFAULT_NEXT_ACTION_SPEC_COMPONENT_KEY: FixedActionSpec(speak),
            switch_act.DEFAULT_RESOLUTION_COMPONENT_KEY: Narrator(observations),
            switch_act.DEFAULT_TERMINATE_COMPONENT_KEY: Terminate(),
            "effects": effects,
        },
    )
    for event, witnesses in PAST:
        for agent in agents:
            if agent.name in witnesses:
                agent.observe(event)

    print_beliefs(beliefs)
    Sequential().run_loop([game_master], agents, max_steps=4)
    print_beliefs(beliefs)

    answered = [entry for entry in effects.log if entry["status"] == "ok"]
    print(f"Effects, from {len(answered)} answers on an event and a person")
    for entry in effects.log:
        if entry["effect"]:
            print(f"  {'known' if entry['known'] else 'unknown'}: {entry['effect']}")
    print("\nAnn's expectations")
    for entry in expectations["Ann"].log:
        for part in ("prediction", "revision", "message", "surprise", "learned"):
            print(f"  {part}: {entry[part] or entry['failures'].get(part, '-')}")
        print()


if __name__ == "__main__":
    main(*sys.argv[1:])
