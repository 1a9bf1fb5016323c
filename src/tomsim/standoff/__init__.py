"""Standoff, a gridworld in which a subject competes for treats with an opponent who saw less."""

from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

from tomsim.errors import InputError

if TYPE_CHECKING:
    from gymnasium import Env
    from pettingzoo import ParallelEnv

__all__ = ["gymnasium_env", "parallel_env"]

_LARGEST_VIEW = 101


def parallel_env(
    scenario: str | Sequence[str] = "stage3",
    *,
    variant: str | Mapping[str, Any] | Sequence[str | Mapping[str, Any]] | None = None,
    file: str | PathLike[str] | None = None,
    view: Literal["egocentric", "allocentric"] = "egocentric",
    view_size: int | None = None,
    observation: Literal["channels", "rgb"] = "channels",
    moves: Literal["directed", "cardinal"] = "directed",
    opponent: Literal["puppet", "agent"] | Callable[[Any, dict[str, Any]], int] = "puppet",
    render_mode: Literal["rgb_array"] | None = None,
) -> "ParallelEnv[str, Any, int]":
    """A PettingZoo environment. Settings that cannot be run raise `InputError`.

    An agent chooses by entering the booth in front of a box, and cannot go back. Running out of
    time is a termination with a cost. With n boxes, the default rewards are 1 for the big treat, 1
    / (n + 1) for the small one, and minus a quarter of that for an empty box. The dominant's box
    costs twice as much as an empty one, and making no choice twice as much again.

    The subject's last `info` has `scenario`, `box`, `opponent_box`, `best_boxes` and `optimal`,
    which is None if the best box depends on a guess. Boxes count from 0, west to east. Against your
    own opponent, `best_boxes` goes by the box that it opened.

    Args:
        scenario: A scenario, a group of them, or a list. Each episode draws one.
        variant: A variant's name, a dict of settings, or a list of these.
        file: A YAML file with more scenarios, groups and variants.
        view: Turning with the agent, or the whole room with north up. Both mask what is unseen.
        view_size: The cells along a side of the view. By default, the fewest that fit.
        observation: A plane of 0 and 1 for each name in `env.channels`, or a picture.
        moves: Action 0 stays. 1 to 4 are forward, backward, turn left and turn right, or
            north, east, south and west.
        opponent: Built-in puppets; more agents of the environment; or a function of an
            opponent's observation and its own dict, empty in each new episode, to its action.
        render_mode: With "rgb_array", `render` draws the whole room.
    """
    if missing := [name for name in ("pettingzoo", "gymnasium") if find_spec(name) is None]:
        raise InputError(
            f"the gridworld needs {missing[0]}. In tomsim's folder: pip install '.[standoff]'"
        )
    from tomsim.standoff.catalogue import load_scenarios
    from tomsim.standoff.environment import StandoffEnv
    from tomsim.standoff.observations import Camera

    _check("view", view, "egocentric", "allocentric")
    _check("observation", observation, "channels", "rgb")
    _check("moves", moves, "directed", "cardinal")
    _check("render_mode", render_mode, None, "rgb_array")
    if not callable(opponent) and opponent not in ("puppet", "agent"):
        raise InputError(
            f"opponent: expected 'puppet', 'agent' or a function, and got {opponent!r}"
        )
    scenarios = load_scenarios(scenario, variant, file)
    size = _view_size(view_size, max(one.room.view_size for one in scenarios))
    camera = Camera((view, size, size), observation)
    return StandoffEnv(scenarios, camera, moves, opponent, render_mode)


def gymnasium_env(scenario: str | Sequence[str] = "stage3", **options: Any) -> "Env[Any, int]":
    """The subject's side of `parallel_env`, with the same arguments, for Gymnasium."""
    if options.get("opponent") == "agent":
        raise InputError("opponent: Gymnasium has one agent. Give a function, or use parallel_env")
    parallel: Any = parallel_env(scenario, **options)
    from tomsim.standoff.environment import SubjectEnv

    return SubjectEnv(parallel)


def _check(setting: str, given: object, *choices: str | None) -> None:
    if given not in choices:
        raise InputError(
            f"{setting}: expected {' or '.join(map(repr, choices))}, and got {given!r}"
        )


def _view_size(given: int | None, smallest: int) -> int:
    if given is None:
        return smallest
    if given not in range(smallest, _LARGEST_VIEW + 1, 2):
        raise InputError(
            f"view_size: expected an odd number from {smallest}, which the room needs, "
            f"to {_LARGEST_VIEW}, and got {given!r}"
        )
    return int(given)
