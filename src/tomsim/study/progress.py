"""What the user is told while a command works: its warnings, and how far it has got."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from threading import Lock

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

_SECONDS_BETWEEN_LINES = 30
_LOG = logging.getLogger("tomsim")
_SHOWN = 8
_ENOUGH_TO_ESTIMATE = 20


@contextmanager
def progress_bar(total: int, unit: str, shown: bool) -> Iterator[Callable[[float], None]]:
    """Shows a bar, or lines in a log file, and gives a function to call with each amount done."""
    console = Console(stderr=True, quiet=not (shown and total))
    is_live = console.is_interactive or console.is_jupyter
    if console.quiet:
        yield lambda _: None
        return
    start = last_line = time.monotonic()
    done = 0.0
    lock = Lock()
    columns = (BarColumn(), TextColumn("{task.description}"))
    with Progress(*columns, console=console, disable=not is_live) as bar:
        task = bar.add_task(f"0 of {total} {unit}", total=total)

        def advance(fraction: float) -> None:
            nonlocal done, last_line
            with lock:
                if not (done := done + fraction):
                    return
                now = time.monotonic()
                text = f"{done / total:.0%} of {total} {unit}"
                # A local model's first batch makes any earlier estimate many times too long.
                if done >= min(total / 3, _ENOUGH_TO_ESTIMATE):
                    # From the overall rate: batches finish in bursts, so a recent rate swings.
                    left = timedelta(seconds=round((now - start) * max(total - done, 0) / done))
                    text += f", about {left} left"
                bar.update(task, completed=done, description=text)
                if not is_live and now - last_line >= _SECONDS_BETWEEN_LINES:
                    console.print(text, highlight=False)
                    last_line = now

        yield advance


def show_warnings(warnings: Sequence[str]) -> None:
    """Shows the first few of a run's warnings. Its report lists them all."""
    # Accepted typos go last, since the others change what is scored or shown.
    ordered = sorted(warnings, key=lambda warning: "is taken as a typo" in warning)
    for warning in ordered[:_SHOWN]:
        _LOG.warning("%s", warning)
    if len(ordered) > _SHOWN:
        _LOG.warning(
            "and %d more, which tomsim check and a run's report list", len(ordered) - _SHOWN
        )
