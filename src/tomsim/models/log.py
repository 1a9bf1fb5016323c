"""A run's log of model calls, and the model that replays it."""

from collections.abc import Sequence
from functools import lru_cache
from operator import not_
from typing import Protocol

from pydantic import Field

from tomsim.errors import InputError
from tomsim.models.interface import Frozen, Model, ModelIdentity, Reply, Request
from tomsim.models.usage import Usage
from tomsim.seeds import text_hash


class Call(Frozen):
    """A request with its reply, and what was paid for it."""

    model: ModelIdentity
    request: Request
    reply: Reply
    stage: str = ""
    role: str = Field(default="", exclude_if=not_)
    """The speaker or the game master, where that has a model of its own."""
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
    """Identifies a call within a run, which may follow its server or learn its revision.

    Defaults are left out, so that a field that is added later changes no stored key.
    """
    kinds = [question.kind for question in request.questions]
    return text_hash(_lasting(model), request.model_dump_json(exclude_defaults=True), *kinds)


@lru_cache(maxsize=64)
def _lasting(model: ModelIdentity) -> str:
    changeable = None if model.server is None else {"server", "revision"}
    return model.model_dump_json(exclude=changeable, exclude_defaults=True)


class NotRecorded(InputError):
    """A replay asks something that its run did not."""


class RecordedModel(Model):
    """Gives the replies that a run's store holds."""

    def __init__(self, identity: ModelIdentity, log: CallLog) -> None:
        self.identity = identity
        self._log = log

    def answer(self, requests: Sequence[Request]) -> list[Reply]:
        return [self._reply(request) for request in requests]

    def _reply(self, request: Request) -> Reply:
        call = self._log.find_call(call_key(self.identity, request))
        if call is None:
            raise NotRecorded(
                "the run cannot be replayed: this version of tomsim asks something that the run "
                f"did not (“{request.questions[0].ask}”). `tomsim report` still rebuilds its pages"
            )
        return call.reply
