"""Find out whether a language model acts on what other people believe."""

from importlib import import_module
from typing import TYPE_CHECKING

from tomsim.errors import InputError, RunStopped

if TYPE_CHECKING:
    from tomsim.study.asking import StoryAnswer, ask
    from tomsim.study.checking import check
    from tomsim.study.comparing import compare
    from tomsim.study.folders import load_results
    from tomsim.study.running import run
    from tomsim.study.scoring import score

__all__ = [
    "InputError",
    "RunStopped",
    "StoryAnswer",
    "ask",
    "check",
    "compare",
    "load_results",
    "run",
    "score",
]

_HOMES = {
    "StoryAnswer": "asking",
    "ask": "asking",
    "check": "checking",
    "compare": "comparing",
    "load_results": "folders",
    "run": "running",
    "score": "scoring",
}


def __getattr__(name: str) -> object:
    """Imports on first use, so that `tomsim --help` does not wait for pandas."""
    if name not in _HOMES:
        raise AttributeError(f"module 'tomsim' has no attribute '{name}'")
    return getattr(import_module(f"tomsim.study.{_HOMES[name]}"), name)
