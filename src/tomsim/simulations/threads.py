"""Runs jobs in threads, and answers their gathered model calls in the calling thread."""

import sys
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from itertools import islice

from tomsim.models.calls import Switchboard


def run_in_threads[Job, Result](
    work: Callable[[Job], Result], jobs: Iterable[Job], concurrency: int, switchboard: Switchboard
) -> Generator[Result]:
    """Yields results as they come. The first failure ends the batch and is raised."""
    waiting_jobs = iter(jobs)
    running: list[Future[Result]] = []

    def perform(job: Job, future: Future[Result]) -> None:
        try:
            future.set_result(work(job))
        except BaseException as error:
            future.set_exception(error)
        with switchboard.changed:
            switchboard.changed.notify_all()

    def can_go_on() -> bool:
        return switchboard.waiting == len(running) or any(future.done() for future in running)

    try:
        while True:
            for job in islice(waiting_jobs, concurrency - len(running)):
                running.append(Future())
                # A daemon, so that Ctrl-C does not wait for a slow server.
                threading.Thread(target=perform, args=(job, running[-1]), daemon=True).start()
            if not running:
                return
            with switchboard.changed:
                switchboard.changed.wait_for(can_go_on)
            finished = [future for future in running if future.done()]
            for future in finished:
                running.remove(future)
                yield future.result()
            if not finished:
                switchboard.serve()
    finally:
        switchboard.close(sys.exception())
