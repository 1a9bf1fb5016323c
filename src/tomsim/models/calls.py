"""How a simulation or a trial puts its questions to a model."""

from collections.abc import Callable
from dataclasses import dataclass

from tomsim.models.interface import Answer, Model, Question, Request
from tomsim.models.log import CallNote
from tomsim.models.switchboard import Switchboard
from tomsim.seeds import derive_seed


@dataclass(frozen=True)
class Caller:
    """One simulation's line to a model."""

    model: Model
    switchboard: Switchboard
    seed: int
    note: Callable[[CallNote], None]
    approximate: bool = False

    def ask(self, stage: str, role: str, context: str, *questions: Question) -> dict[str, Answer]:
        seed = derive_seed(self.seed, stage, role)
        request = Request(
            context=context, questions=questions, seed=seed, approximate=self.approximate
        )
        key, reply = self.switchboard.ask(self.model, request, stage)
        self.note(CallNote(stage=stage, role=role, key=key))
        return reply.answers
