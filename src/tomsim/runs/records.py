"""What a run keeps. Scores and pages are computed from these records alone."""

from typing import Literal

from tomsim.beliefs.graphs import Chain, Edge
from tomsim.models.calls import CallNote
from tomsim.models.interface import Answer, Frozen, ModelIdentity, Status
from tomsim.stimuli.items import Role, Stimulus
from tomsim.stimuli.minds import Reading
from tomsim.stimuli.views import AgentView, BeliefMode

type Stage = Literal["action", "effects", "judge"]
STAGES: tuple[Stage, ...] = ("action", "effects", "judge")

type Reasoning = Literal["direct"]


class Settings(Frozen):
    """All that must be equal for two simulations to belong to one run."""

    kind: Literal["simulations"] = "simulations"
    model: ModelIdentity
    judge: ModelIdentity | None
    seed: int
    beliefs: BeliefMode
    reasoning: Reasoning
    prompts: str


class Persona(Frozen):
    traits: dict[str, int]
    formative_memories: tuple[Answer, ...]


class Effect(Frozen):
    """What one event did to one agent. `affected` and `known` are None where not decided."""

    on: Role
    status: Status = Status.OK
    affected: bool | None = None
    known: bool | None = None
    text: str | None = None
    ratings: dict[str, Answer] | None = None


class Outcome(Frozen):
    event: Answer
    effects: tuple[Effect, ...] = ()


class AgentRecord(Frozen):
    persona: Persona
    view: AgentView
    recalled: tuple[str, ...]
    answer: Answer
    outcome: Outcome | None
    """None if the agent made no choice, or the run stopped at the action."""
    observations: tuple[str, ...]

    @property
    def choice(self) -> str | None:
        return None if self.answer.option is None else self.view.options[self.answer.option]


class GraphRecord(Frozen):
    chain: Chain
    edges: tuple[Edge, ...]


class Simulation(Frozen):
    id: str
    stimulus: Stimulus
    repeat: int
    stage: Stage
    agents: dict[Role, AgentRecord]
    readings: tuple[Reading, ...]
    graphs: tuple[GraphRecord, ...]
    game_master_memory: tuple[str, ...]
    calls: tuple[CallNote, ...] = ()


def simulation_id(stimulus: Stimulus, repeat: int) -> str:
    return f"{stimulus.item}_task{stimulus.task}_repeat{repeat}"
