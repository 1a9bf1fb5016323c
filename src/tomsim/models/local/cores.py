"""Gives each core a share of the work to itself."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import torch

_LEAST_SHARE = 4


def on_each_core[Job, Result](
    work: Callable[[Sequence[Job]], list[Result]], jobs: Sequence[Job]
) -> list[Result]:
    """Quicker than torch's splitting of every small operation, after which the cores must meet."""
    cores = torch.get_num_threads()
    if cores == 1 or len(jobs) < _LEAST_SHARE * cores:
        return work(jobs)
    try:
        with ThreadPoolExecutor(cores, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            shares = list(
                pool.map(torch.inference_mode()(work), (jobs[n::cores] for n in range(cores)))
            )
    finally:
        torch.set_num_threads(cores)
    return [shares[n % cores][n // cores] for n in range(len(jobs))]


def worker_on_one_core() -> ThreadPoolExecutor:
    """For light work beside a busy interpreter, from which torch's threads would take the CPU."""
    cores, worker = torch.get_num_threads(), ThreadPoolExecutor(max_workers=1)
    worker.submit(torch.get_num_threads).result()  # A thread's first call resets its number.
    worker.submit(torch.set_num_threads, 1).result()
    torch.set_num_threads(cores)
    return worker
