"""What a run keeps. Scores and pages are computed from these records alone."""

from collections.abc import Iterable
from statistics import fmean
from typing import Any, Literal

from pydantic import Field

from tomsim.beliefs.graphs import Chain, Edge
from tomsim.models.interface import Answer, Frozen, Status
from tomsim.models.log import CallNote
from tomsim.options.simulations import Stage
from tomsim.runs.expectations import Expectation
from tomsim.stimuli.items import Role, Stimulus
from tomsim.stimuli.minds import Minds, Reading
from tomsim.stimuli.views import AgentView

STAGES: tuple[Stage, ...] = ("action", "effects", "judge")
FINAL = "final"
"""The name of the rating that sums up the others."""


type BeliefStatus = Literal["nothing", "private", "wondering", "shared"]
"""Whether an agent holds a private belief or question, and takes the other to share it."""
type Channel = Literal["speech", "event", "effect"]
"""How something reaches an agent."""
type FoilKind = Literal[
    "surprise", "success", "knowledge", "another_story", "another_action", "opposite_belief"
]
"""The last three are those of runs that 0.1 judged."""


def _if_any(empty: Any) -> Any:
    """Declares a field that is left out when it is empty, so that older records stay the same."""
    return Field(default=empty, exclude_if=lambda value: value == empty)


class Called(Frozen):
    """Something that was made with a model. The runner fills in the calls."""

    calls: tuple[CallNote, ...] = ()


class Record(Called):
    """What a run keeps of one job."""

    id: str
    stage: Stage = "action"


class Persona(Frozen):
    """Empty where an agent has none."""

    traits: dict[str, int] = {}  # noqa: RUF012
    formative_memories: tuple[Answer, ...] = ()


class Effect(Frozen):
    """What one event did to one agent. `affected` and `known` are None where not decided."""

    on: Role | None
    """None for effects collected elsewhere, which do not say."""
    status: Status = Status.OK
    affected: bool | None = None
    known: bool | None = None
    text: str | None = None
    ratings: dict[str, Answer] | None = None
    reason: Answer | None = _if_any(None)
    """What the judge wrote before its ratings."""


def final_ratings(effects: Iterable[Effect]) -> list[float]:
    finals = (effect.ratings[FINAL].rating for effect in effects if effect.ratings)
    return [rating for rating in finals if rating is not None]


def mean_rating(effects: Iterable[Effect]) -> float | None:
    ratings = final_ratings(effects)
    return round(fmean(ratings), 3) if ratings else None


class Ruling(Frozen):
    """The game master's answer on what a text means for a belief."""

    text: str
    ask: str
    answer: Answer


class GraphChange(Frozen):
    chain: Chain
    added: tuple[Edge, ...] = ()
    removed: tuple[Edge, ...] = ()


class Outcome(Frozen):
    """What came of one attempt. The T5 prompts give only the event and its effects."""

    event: Answer
    effects: tuple[Effect, ...] = ()
    reasoning: Answer | None = _if_any(None)
    works: Answer | None = _if_any(None)
    """Whether a deed succeeds. Speech and waiting cannot fail."""
    findings: tuple[Ruling, ...] = _if_any(())
    changes: tuple[GraphChange, ...] = _if_any(())
    """What it did to anyone's beliefs about the private facts."""


class Thought(Frozen):
    ask: str
    answer: Answer
    enough: float | None = None
    """The probability from which the answer counts as yes."""


class Check(Frozen):
    """One small question about the options, with a figure for each in the order shown."""

    name: str
    weight: float
    said: tuple[bool, ...]
    """Whether the answer is yes, or is this option."""
    shares: tuple[float, ...] | None
    """How likely the model finds that, if it gives probabilities."""
    points: tuple[float, ...]


class Deliberation(Frozen):
    """What a reasoning strategy worked out before the choice."""

    thoughts: tuple[Thought, ...] = ()
    footing: BeliefStatus | None = None
    checks: tuple[Check, ...] = ()


class AgentRecord(Frozen):
    persona: Persona = Field(default_factory=Persona)
    view: AgentView
    recalled: tuple[str, ...] = ()
    component_texts: dict[str, str] = _if_any({})
    """What each of a user's components told the agent before its choice."""
    deliberation: Deliberation | None = None
    answer: Answer
    outcome: Outcome | None = None
    """None if the agent made no choice, or the run stopped at the action."""
    observations: tuple[str, ...] = ()
    columns: dict[str, str] = _if_any({})
    """For an answer that was collected elsewhere, the other cells of its row."""

    @property
    def choice(self) -> str | None:
        return None if self.answer.option is None else self.view.options[self.answer.option]


class ProbeRecord(Frozen):
    options: tuple[str, ...]
    answer: Answer

    @property
    def choice(self) -> str | None:
        return None if self.answer.option is None else self.options[self.answer.option]


class GraphRecord(Frozen):
    chain: Chain
    edges: tuple[Edge, ...]


class Move(Frozen):
    """Free speech and action, after the first turn. `yes` is False where there is no action."""

    speech: Answer
    action: Answer
    scene: tuple[str, ...] = ()
    """What had happened since the utterance, as far as the game master was told."""
    outcome: Outcome | None = None
    expectation: Expectation | None = None
    """The other agent's, of this speech."""


class Step(Frozen):
    """One agent's part in one turn, and what it did to the graphs."""

    turn: int
    role: Role
    move: Move | None = None
    """None in the first turn, whose choice is in the agent's record."""
    findings: tuple[Ruling, ...] = ()
    changes: tuple[GraphChange, ...] = ()


class FalseBelief(Frozen):
    role: Role
    fact: str
    kind: Literal["unaware", "mistaken", "wonders"]
    repair_turn: int | None = None
    repaired_by: Channel | None = None
    is_decided: bool = True
    """False if an answer is missing that might have repaired it, or shown it to be true."""


class Simulation(Record):
    """One stimulus, taken through its stages."""

    stimulus: Stimulus
    repeat: int
    rotation: int = 0
    participant: str | None = None
    stage: Stage
    agents: dict[Role, AgentRecord]
    """A role that was not asked is left out."""
    probe: ProbeRecord | None = None
    readings: tuple[Reading, ...]
    graphs: tuple[GraphRecord, ...]
    """As they were before the first choice."""
    game_master_memory: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    """Empty in a run of one turn, as the false beliefs are."""
    false_beliefs: tuple[FalseBelief, ...] = ()

    def without_ratings(self) -> "Simulation":
        content = self.model_dump()
        moves = [step["move"] for step in content["steps"] if step["move"]]
        for action in (*content["agents"].values(), *moves):
            for effect in action["outcome"]["effects"] if action["outcome"] else ():
                effect["ratings"] = effect["reason"] = None
        content["calls"] = [call for call in self.calls if call.stage != "judge"]
        content["stage"] = "effects" if self.stage == "judge" else self.stage
        return Simulation.model_validate(content)


class SimulationJob(Frozen):
    """A simulation that is yet to be run."""

    stimulus: Stimulus
    repeat: int = 1
    rotation: int = 0
    participant: str | None = None

    @property
    def id(self) -> str:
        stimulus = self.stimulus
        rarer = {"variant": stimulus.variant, "rotation": self.rotation, "by-": self.participant}
        tail = "".join(f"_{name}{value}" for name, value in rarer.items() if value)
        return f"{stimulus.item}_task{stimulus.task}_repeat{self.repeat}{tail}"

    def record(self, minds: Minds, **results: object) -> Simulation:
        scenario = self.stimulus.scenario
        speaker, listener = scenario.speaker.name, scenario.listener.name
        usual = [(), (speaker,), (speaker, listener), (listener,), (listener, speaker)]
        chains = dict.fromkeys([*usual, *minds.beliefs.attributed_chains()])
        graphs = [GraphRecord(chain=c, edges=minds.beliefs.graph(c).edges) for c in chains]
        known = {"id": self.id, "readings": minds.readings, "graphs": graphs}
        return Simulation.model_validate(dict(self) | known | results)


class Foil(Called):
    """False effects of an action, which the judge should rate below the true ones."""

    simulation: str
    item: str
    role: Role
    kind: FoilKind
    taken_from: str
    effects: tuple[Effect, ...]
    true_rating: float | None
    action: str = _if_any("")
    true_effects: tuple[Effect, ...] = _if_any(())
    """These two are empty where the foil stands against what happened in the simulation."""
