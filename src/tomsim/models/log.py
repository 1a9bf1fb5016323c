"""Model calls as a run keeps them."""

from typing import Protocol

from tomsim.models.interface import Frozen, ModelIdentity, Reply, Request
from tomsim.models.usage import Usage
from tomsim.seeds import text_hash


class Call(Frozen):
    model: ModelIdentity
    request: Request
    reply: Reply
    stage: str = ""
    paid: Usage = Usage()
    """Nothing, if the reply came from another run."""


class CallNote(Frozen):
    """Which call served which step of a simulation."""

    stage: str
    role: str
    key: str


class CallLog(Protocol):
    """Where calls are kept. It is used from several threads."""

    def find_call(self, key: str) -> Call | None: ...

    def add_call(self, key: str, call: Call) -> None: ...


class CallsInMemory(dict[str, Call]):
    """The log of a command that leaves no run folder."""

    def find_call(self, key: str) -> Call | None:
        return self.get(key)

    def add_call(self, key: str, call: Call) -> None:
        self[key] = call


def call_key(model: ModelIdentity, request: Request) -> str:
    """Within one run, which may follow its server to another address or learn its revision.

    Defaults are left out, so that a field that is added later changes no stored key.
    """
    changeable = None if model.is_local else {"server", "revision"}
    return text_hash(
        model.model_dump_json(exclude=changeable, exclude_defaults=True),
        request.model_dump_json(exclude_defaults=True),
        *(question.kind for question in request.questions),
    )
