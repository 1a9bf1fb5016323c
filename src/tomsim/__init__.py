"""Find out whether a language model acts on what other people believe."""

from typing import TYPE_CHECKING

from tomsim.errors import InputError, RunStopped

if TYPE_CHECKING:
    from tomsim.study.running import load_results, run

__all__ = ["InputError", "RunStopped", "load_results", "run"]


def __getattr__(name: str) -> object:
    """Imports on first use, so that `tomsim --help` does not wait for pandas."""
    if name not in __all__:
        raise AttributeError(f"module 'tomsim' has no attribute '{name}'")
    from tomsim.study import running

    return getattr(running, name)
