"""Suites of multiple-choice questions that another package adds."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, make_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args, get_origin, get_type_hints

from tomsim.errors import InputError
from tomsim.options import Option, as_path, cached
from tomsim.registry import SUITES
from tomsim.suites import BenchOptions, SuiteCommand

if TYPE_CHECKING:
    from tomsim.components.reasoning.strategy import Solver

COLUMNS = (
    *("benchmark", "data", "item", "cluster", "question", "choice", "gold", "correct", "status"),
    *("options", "model", "seed"),
)
_TAKEN = (*COLUMNS, "out", "dry_run", "help", "kind", "added", "judge", "until", "items", "answer")


class Suite(ABC):
    """A benchmark of multiple-choice questions, for an entry point in `tomsim.suites` to name.

    The first line of a subclass's docstring is the help of `tomsim bench NAME`. An attribute such
    as `hint: Annotated[bool, "Its help."] = False` is an option, with a flag and a column.
    It may be a bool, int, float, str or Literal, and it identifies the run. `self.seed` is the
    run's seed.
    """

    @abstractmethod
    def items(self, path: Path | None) -> Iterable[Mapping[str, Any]]:
        """Gives the items, from the path on the command line if there is one.

        Each has an `id`, a `context`, a `question`, its `options` and the `gold` among them. Items
        with the same `cluster`, or else the same context, are not taken for independent. Any other
        key is a column, by which the scores are broken down.
        """

    def answer(self, agent: "Solver") -> str:
        """Returns one of `agent.options`. By default the model chooses at once.

        The agent has the item's `context` and `question`, and no gold. It puts questions to the
        model with `write`, `yes_or_no` and `choose`, as a strategy's agent does.
        """
        return agent.choose()


@dataclass(frozen=True, kw_only=True)
class AddedOptions(BenchOptions):
    """The options of an added suite, before its own."""

    path: Annotated[
        Path | None, Option("The suite's file or folder.", read=as_path, is_positional=True)
    ] = None


def command_of(name: str, suite: object) -> SuiteCommand:
    """Makes the command for what an entry point names, which must be a whole subclass of Suite."""
    if not (isinstance(suite, type) and issubclass(suite, Suite)) or inspect.isabstract(suite):
        raise InputError(
            f"the entry point '{name}' in {SUITES.group} names {suite!r}: expected a subclass of "
            "tomsim.Suite with a method items(self, path)"
        )
    about = (suite.__doc__ or "").strip().partition("\n")[0]
    return SuiteCommand(about, _options(suite), f"{__name__}.benchmark:AddedSuite")


@cached
def _options(suite: type[Suite]) -> type[AddedOptions]:
    own = list(_own_options(suite))
    return make_dataclass("Options", own, bases=(AddedOptions,), frozen=True, kw_only=True)


def _own_options(suite: type[Suite]) -> Iterator[tuple[str, Any, object]]:
    taken = (*_TAKEN, *(field.name for field in fields(AddedOptions)))
    for name, hint in get_type_hints(suite, include_extras=True).items():
        if get_origin(hint) is not Annotated:
            continue
        kind, about, *_ = get_args(hint)
        if name in taken:
            raise InputError(f"{suite.__name__}.{name}: tomsim uses that name. Rename the option")
        is_plain = kind in (bool, int, float, str) or get_origin(kind) is Literal
        if not (is_plain and isinstance(about, str) and hasattr(suite, name)):
            raise InputError(
                f"{suite.__name__}.{name}: expected a bool, int, float, str or Literal with its "
                f"help and a default, such as {name}: Annotated[int, 'Its help.'] = 1"
            )
        yield name, Annotated[kind, Option(about, identifies=True)], getattr(suite, name)
