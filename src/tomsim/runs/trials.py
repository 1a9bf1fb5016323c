"""What a benchmark run keeps."""

from typing import Literal

from tomsim.beliefs.graphs import Chain
from tomsim.beliefs.readers import ReaderChoice
from tomsim.models.interface import Frozen, ModelIdentity, Status
from tomsim.models.log import CallNote
from tomsim.seeds import fingerprint

type Arm = Literal["with", "without"]
"""With or without belief graphs."""

type Language = Literal["en", "zh"]


class BenchSettings(Frozen):
    kind: Literal["benchmark"] = "benchmark"
    benchmark: str
    data: str
    """The name of the file or folder, and a hash of all its items."""
    model: ModelIdentity
    reader: ReaderChoice
    filter: bool
    language: Language
    votes: int
    seed: int
    prompts: str


class Problem(Frozen):
    """All that an answerer may see: there is no gold here."""

    story: str
    question: str
    options: tuple[str, ...]


class BenchItem(Frozen):
    id: str
    problem: Problem
    gold: str
    groups: dict[str, str]
    """Such as the question's type. Scores are broken down by each."""
    cluster: str
    """Items from one story are not independent."""

    @property
    def hash(self) -> str:
        return fingerprint(self.model_dump())


class Trial(Frozen):
    """One item answered in one arm."""

    id: str
    stage: Literal["action"] = "action"
    item: BenchItem
    arm: Arm
    status: Status
    choice: str | None
    chain: Chain | None = None
    """Whose graph was used; None if the whole story was."""
    asked: str
    shown: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    calls: tuple[CallNote, ...] = ()


def trial_id(item: BenchItem, arm: Arm) -> str:
    return f"{item.id}_{arm}"
