"""Find out whether a language model acts on what other people believe."""

from importlib import import_module
from typing import TYPE_CHECKING

from tomsim.errors import InputError, RunStopped

if TYPE_CHECKING:
    from tomsim.study.asking import StoryAnswer, ask
    from tomsim.study.running import load_results, run

__all__ = ["InputError", "RunStopped", "StoryAnswer", "ask", "load_results", "run"]

_HOMES = {"StoryAnswer": "asking", "ask": "asking", "load_results": "running", "run": "running"}


def __getattr__(name: str) -> object:
    """Imports on first use, so that `tomsim --help` does not wait for pandas."""
    if name not in _HOMES:
        raise AttributeError(f"module 'tomsim' has no attribute '{name}'")
    return getattr(import_module(f"tomsim.study.{_HOMES[name]}"), name)
