"""Routes the calls of concurrent simulations: each distinct call is made once, and logged."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Protocol

from tomsim.errors import RunStopped
from tomsim.models.interface import Answer, Frozen, Model, ModelIdentity, Question, Reply, Request
from tomsim.seeds import derive_seed, fingerprint


class Call(Frozen):
    model: ModelIdentity
    request: Request
    reply: Reply


class CallLog(Protocol):
    """Where calls are kept. It is used from several threads."""

    def find_call(self, key: str) -> Call | None: ...

    def add_call(self, key: str, call: Call) -> None: ...


@dataclass
class _Pending:
    model: Model
    request: Request
    reply: Future[Reply] = field(default_factory=Future)


class Switchboard:
    """Workers `ask`; the thread that runs them calls `serve` when all of them are `waiting`.

    Which calls share a batch then depends on the work alone and not on timing, which keeps
    a local run repeatable.
    """

    def __init__(self, log: CallLog) -> None:
        self.changed = threading.Condition()
        self.waiting = 0
        self._log = log
        self._pending: dict[str, _Pending] = {}
        self._closed = False

    def ask(self, model: Model, request: Request) -> tuple[str, Reply]:
        """The key under which the call is logged, and the reply."""
        key = fingerprint(model.identity.model_dump(), request.model_dump())
        with self.changed:
            if self._closed:
                raise RunStopped("the run was stopped")
            if key not in self._pending and (call := self._log.find_call(key)):
                return key, call.reply
            is_first = key not in self._pending
            pending = self._pending.setdefault(key, _Pending(model, request))
            if model.batched:
                self.waiting += 1
                self.changed.notify_all()
        if is_first and not model.batched:
            try:
                self._answer(model, {key: pending})
            except Exception as error:
                pending.reply.set_exception(error)
        return key, pending.reply.result()

    def serve(self) -> None:
        with self.changed:
            self.waiting = 0
            gathered = dict(sorted(self._pending.items()))
        for model in dict.fromkeys(p.model for p in gathered.values() if p.model.batched):
            self._answer(model, {key: p for key, p in gathered.items() if p.model is model})

    def close(self) -> None:
        """Releases the waiting workers, and refuses further calls."""
        with self.changed:
            self._closed = True
            for pending in self._pending.values():
                if pending.model.batched and not pending.reply.done():
                    pending.reply.set_exception(RunStopped("the run was stopped"))

    def _answer(self, model: Model, calls: dict[str, _Pending]) -> None:
        replies = model.answer([pending.request for pending in calls.values()])
        with self.changed:
            for (key, pending), reply in zip(calls.items(), replies, strict=True):
                self._log.add_call(
                    key, Call(model=model.identity, request=pending.request, reply=reply)
                )
                del self._pending[key]
                pending.reply.set_result(reply)


class CallNote(Frozen):
    """Which call served which step of a simulation."""

    stage: str
    role: str
    key: str


@dataclass(frozen=True)
class Caller:
    """One simulation's line to a model."""

    model: Model
    switchboard: Switchboard
    seed: int
    note: Callable[[CallNote], None]

    def ask(self, stage: str, role: str, context: str, *questions: Question) -> dict[str, Answer]:
        seed = derive_seed(self.seed, stage, role)
        request = Request(context=context, questions=questions, seed=seed)
        key, reply = self.switchboard.ask(self.model, request)
        self.note(CallNote(stage=stage, role=role, key=key))
        return reply.answers
