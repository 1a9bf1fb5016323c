"""Big Five traits, and the formative memories that follow from them."""

from collections.abc import Mapping

from concordia.typing.entity import ActionSpec
from concordia.typing.entity_component import ContextComponent

from tomsim.components.entity import Unsaved
from tomsim.models.calls import Caller
from tomsim.models.interface import Sentence
from tomsim.prompts import Prompts
from tomsim.runs.records import Persona
from tomsim.seeds import derive_seed
from tomsim.stimuli.items import Role
from tomsim.stimuli.views import AgentView

# The low and the high end of each trait.
BIG_FIVE = {
    "openness": ("conventional", "curious"),
    "conscientiousness": ("careless", "organised"),
    "extraversion": ("reserved", "outgoing"),
    "agreeableness": ("blunt", "kind"),
    "neuroticism": ("calm", "anxious"),
}
_AGES = {"childhood": "a child", "youth": "a teenager", "adulthood": "a young adult"}


def draw_traits(role: Role, seed: int) -> dict[str, int]:
    return {trait: derive_seed(seed, role, trait) % 10 + 1 for trait in BIG_FIVE}


def draw_persona(view: AgentView, role: Role, caller: Caller, prompts: Prompts) -> Persona:
    traits = draw_traits(role, caller.seed)
    context = prompts.render(
        "persona.context",
        name=view.name,
        gender=view.gender,
        description=describe(view.name, traits, prompts),
    )
    questions = [
        Sentence(
            key=key,
            ask=prompts.render("persona.memory", name=view.name, age=age),
            opening=prompts.render("persona.opening", name=view.name, age=age),
            temperature=0.7,
        )
        for key, age in _AGES.items()
    ]
    memories = caller.ask("formative memories", role, context, *questions)
    return Persona(traits=traits, formative_memories=tuple(memories.values()))


def describe(name: str, traits: Mapping[str, int], prompts: Prompts) -> str:
    words = [
        ("very " if score in (1, 10) else "") + BIG_FIVE[trait][score > 5]
        for trait, score in traits.items()
        if score not in (5, 6)
    ]
    return prompts.render("persona.description", name=name, traits=traits, words=words)


class Personality(Unsaved, ContextComponent):
    def __init__(self, name: str, persona: Persona, prompts: Prompts) -> None:
        self._description = describe(name, persona.traits, prompts) if persona.traits else ""

    def pre_act(self, action_spec: ActionSpec) -> str:
        return self._description
