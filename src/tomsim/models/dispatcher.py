"""Runs jobs in threads and routes their calls: each distinct call is made once, and logged."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from functools import partial
from itertools import batched, islice
from uuid import uuid4

from tomsim.errors import BudgetSpent, RunStopped, TomsimError
from tomsim.models.cache import CallCache
from tomsim.models.interface import Abandoned, Model, Reply, Request, Unanswered
from tomsim.models.log import Call, CallLog, call_key
from tomsim.models.usage import Budget, Usage, account

_SECONDS_FOR_LAST_REPLIES = 60
_NOTHING = Usage()

type Collect = Callable[[Model, Request, str], tuple[Reply, Usage]]
"""Gives a batch model's reply and what it cost the named account, or raises Unanswered."""


@dataclass
class _Pending:
    key: str
    model: Model
    request: Request
    stage: str
    role: str
    reply: Future[Reply] = field(default_factory=Future)
    waiters: int = 0
    is_new: bool = False
    """Whether it is known to be in neither the log nor the cache."""
    cache_key: str | None = None
    logged: Reply | None = None

    @property
    def account(self) -> str:
        return account(self.model.identity.name, self.stage, self.role)

    def call(self, reply: Reply, paid: Usage) -> Call:
        model = self.model.identity
        return Call(
            model=model,
            request=self.request,
            reply=reply,
            stage=self.stage,
            role=self.role,
            paid=paid,
        )


class _Turns:
    """A semaphore that serves threads in the order in which they came.

    Python's lets a job that has just had its turn take the next one too. Others then fall behind,
    and the run ends with a few long jobs and an idle server.
    """

    def __init__(self, at_once: int) -> None:
        self._free = at_once
        self._lock = threading.Lock()
        self._queue: deque[threading.Event] = deque()

    def __enter__(self) -> None:
        with self._lock:
            if self._free:
                self._free -= 1
                return
            self._queue.append(turn := threading.Event())
        turn.wait()

    def __exit__(self, *_: object) -> None:
        with self._lock:
            if self._queue:
                self._queue.popleft().set()
            else:
                self._free += 1


class CallDispatcher:
    """Answers each call from the run's log, the cache or, within the budget, the model.

    Workers `ask`; the thread that runs them calls `serve` when all of them are `waiting`. Which
    calls share a batch then depends on the work and not on timing, so a local run is repeatable.
    """

    def __init__(
        self,
        log: CallLog,
        cache: CallCache | None = None,
        budget: Budget | None = None,
        at_once: int | None = None,
        collect: Collect | None = None,
    ) -> None:
        """`at_once` limits the calls that servers have under way."""
        self.changed = threading.Condition()
        self.workers = 0
        self.waiting = 0
        self._turns = _Turns(at_once or sys.maxsize)
        self._logging = threading.Lock()
        self._log = log
        self._cache = cache
        self._budget = budget
        self._collect = collect
        self._pending: dict[str, _Pending] = {}
        self._closed = False
        self._failure: TomsimError | None = None

    def ask(self, model: Model, request: Request, stage: str, role: str = "") -> tuple[str, Reply]:
        """The key under which the call is logged, and the reply."""
        new = _Pending(call_key(model.identity, request), model, request, stage, role)
        with self.changed:
            self._check_open()
            pending = self._pending.setdefault(new.key, new)
            if model.batched:
                pending.waiters += 1
                self.waiting += 1
                if self.waiting >= self.workers:
                    self.changed.notify_all()
        if pending is new and not model.batched:
            try:
                if not self._recall(pending):
                    self._answer_in_turn(pending)
            except Exception as error:
                if isinstance(error, Unanswered):
                    with self.changed:  # Or it would keep the frames of every job that waits.
                        del self._pending[pending.key]
                pending.reply.set_exception(error)
            self._release([pending])
        return pending.key, pending.reply.result()

    def serve(self) -> None:
        """Answers the waiting calls. Known replies go first, so that next calls join the batch."""
        with self.changed:
            gathered = [p for _, p in sorted(self._pending.items()) if p.model.batched]
        try:
            if not [pending for pending in gathered if self._recall(pending)]:
                for model in dict.fromkeys(pending.model for pending in gathered):
                    own = [pending for pending in gathered if pending.model is model]
                    for batch in batched(own, model.largest_batch or len(own)):
                        self._answer(model, list(batch))
        finally:
            self._release(gathered)

    def close(self, cause: BaseException | None) -> None:
        """Refuses further calls. Replies that are on their way are paid for, and worth a wait."""
        with self.changed:
            self._closed = True
            unanswered = [p for p in self._pending.values() if not p.reply.done()]
        for pending in unanswered:
            if not isinstance(cause, BudgetSpent):
                pending.model.halt()
            if pending.model.batched:
                pending.reply.set_exception(RunStopped("the run was stopped"))
        if isinstance(cause, Exception):
            wait([pending.reply for pending in unanswered], _SECONDS_FOR_LAST_REPLIES)

    def _check_open(self) -> None:
        if self._closed:
            raise RunStopped("the run was stopped")

    def _recall(self, pending: _Pending) -> bool:
        """Takes the reply from the log, or copies it there from the cache."""
        if not pending.is_new:
            if call := self._log.find_call(pending.key):
                pending.logged = call.reply
            elif self._cache and (key := self._cache.key(pending.model, pending.request)):
                pending.cache_key = key
                if reply := self._cache.find(key, pending.model):
                    self._add(pending, reply, _NOTHING)
            pending.is_new = pending.logged is None
        return pending.logged is not None

    def _release(self, calls: list[_Pending]) -> None:
        for pending in calls:
            if pending.logged is not None and not pending.reply.done():
                with self.changed:
                    del self._pending[pending.key]
                    self.waiting -= pending.waiters
                pending.reply.set_result(pending.logged)

    def _answer_in_turn(self, pending: _Pending) -> None:
        """Makes an unbatched call. After a failure, such as a full disk, no more are paid for."""
        with self._turns:
            self._check_open()
            if self._failure is not None:
                raise self._failure
            try:
                self._answer(pending.model, [pending])
            except TomsimError as error:
                self._failure = error
                raise

    def _answer(self, model: Model, calls: list[_Pending]) -> None:
        if model.answers_later and self._collect:
            # The budget has counted these since they were written.
            for pending in calls:
                self._add(pending, *self._collect(model, pending.request, pending.account))
            return
        affordable = []
        try:
            for pending in calls:
                if self._budget is not None:
                    self._budget.reserve(
                        pending.key, pending.account, pending.request, model.batched
                    )
                affordable.append(pending)
        except BudgetSpent:
            self._make(model, affordable)
            raise
        self._make(model, calls)

    def _make(self, model: Model, calls: list[_Pending]) -> None:
        requests = [pending.request for pending in calls]
        try:
            for position, reply in model.answer_as_ready(requests) if calls else ():
                self._keep(calls[position], reply)
        except Abandoned as error:
            # Under a key that nothing looks up, so that it counts as spent and as no answer.
            lost = Reply(answers={}, exchanges=error.exchanges)
            paid = Usage.of(model.identity, lost)
            self._settle(calls[0], paid)
            self._log.add_call(f"abandoned {uuid4().hex}", calls[0].call(lost, paid))
            raise
        finally:
            for pending in calls:
                self._settle(pending, _NOTHING)

    def _keep(self, pending: _Pending, reply: Reply) -> None:
        paid = Usage.of(pending.model.identity, reply)
        self._settle(pending, paid)
        try:
            self._add(pending, reply, paid)
        finally:
            if self._cache and pending.cache_key:
                self._cache.add(pending.cache_key, reply)

    def _add(self, pending: _Pending, reply: Reply, paid: Usage) -> None:
        with self._logging:
            self._log.add_call(pending.key, pending.call(reply, paid))
        pending.logged = reply

    def _settle(self, pending: _Pending, paid: Usage) -> None:
        if self._budget is not None:
            self._budget.settle(pending.key, pending.account, paid)


def run_in_threads[Job, Result](
    work: Callable[[Job], Result], jobs: Iterable[Job], concurrency: int, dispatcher: CallDispatcher
) -> Generator[Result]:
    """Does the jobs and yields their results as they come. The first failure is raised."""
    waiting_jobs = iter(jobs)
    finished: list[Future[Result]] = []

    def perform(job: Job) -> None:
        future = fulfil(Future(), partial(work, job))
        with dispatcher.changed:
            finished.append(future)
            dispatcher.changed.notify_all()

    try:
        while True:
            for job in islice(waiting_jobs, concurrency - dispatcher.workers):
                dispatcher.workers += 1
                try:
                    # A daemon, so that Ctrl-C does not wait for a slow server.
                    threading.Thread(target=perform, args=(job,), daemon=True).start()
                except RuntimeError as error:
                    raise RunStopped(f"{error}. Give a lower --concurrency") from error
            if not dispatcher.workers:
                return
            with dispatcher.changed:
                dispatcher.changed.wait_for(
                    lambda: finished or dispatcher.waiting == dispatcher.workers
                )
                results, finished[:] = finished[:], []
                dispatcher.workers -= len(results)
            for future in results:
                yield future.result()
            if not results:
                dispatcher.serve()
    finally:
        dispatcher.close(sys.exception())


def fulfil[T](future: Future[T], work: Callable[[], T]) -> Future[T]:
    """Gives the future the result of the work, or whatever it raises."""
    try:
        future.set_result(work())
    except BaseException as error:
        future.set_exception(error)
    return future
