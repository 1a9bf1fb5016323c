"""Checks and builds the context components that a user adds to the agents."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import count

from concordia.typing.entity_component import BaseComponent, ContextComponent

from tomsim.components.reasoning.loading import accepts
from tomsim.errors import InputError
from tomsim.stimuli.items import Role
from tomsim.stimuli.views import AgentView

_EXPECTED = "expected a class or function that takes an agent's view and gives a component"


class ViewWithRole(AgentView):
    """A view as a user's component gets it. Stored views have no role, since their key is one."""

    role: Role


type ComponentFactory = Callable[[ViewWithRole], object]


def component_names(factories: object) -> tuple[str, ...]:
    """Checks the `components` of a run, and gives the name of each."""
    if not isinstance(factories, list | tuple):
        raise InputError(f"components is {factories!r}: expected a list, such as [MyComponent]")
    for factory in factories:
        _check(factory)
    return tuple(map(_name, factories))


def build_components(
    factories: Sequence[ComponentFactory], view: AgentView, role: Role, taken: Iterable[str]
) -> dict[str, ContextComponent]:
    """Builds one agent's components, each under its class's name, with a number if it is taken.

    That key is the name by which Concordia's components find each other, as in
    `memory_component_key="ListMemory"`. The view is the one before the first choice, so what the
    agent learns later comes only as observations. A scene's events come that way too, each after
    "[earlier event]". A run never calls `get_state` or `set_state`.
    """
    built: dict[str, ContextComponent] = {}
    for factory in factories:
        if (made := factory(ViewWithRole(**dict(view), role=role))) is None:
            continue
        component, used = _checked(made, _name(factory), built.values()), {*taken, *built}
        name = type(component).__name__
        keys = (name if number == 1 else f"{name} {number}" for number in count(1))
        built[next(key for key in keys if key not in used)] = component
    return built


def texts_of(parts: Mapping[str, object], keys: Iterable[str]) -> dict[str, str]:
    """Picks what these components gave in `pre_act`, leaving out those with nothing to say."""
    texts = {}
    for key in keys:
        if not isinstance(text := parts[key], str):
            raise InputError(f"{key}.pre_act returned {text!r}: expected a text, which may be ''")
        # A stock component with no label and no value still gives the colon between them.
        if text.strip() not in ("", ":"):
            texts[key] = text.strip()
    return texts


def _name(factory: object) -> str:
    inner = factory.func if isinstance(factory, partial) else factory
    return str(getattr(inner, "__name__", type(inner).__name__))


def _check(factory: object) -> None:
    name = _name(factory)
    is_class = isinstance(factory, type)
    # Concordia's Constant would take the view for its text.
    is_stock = is_class and factory.__module__.startswith(("concordia.", "tomsim."))
    if is_stock or isinstance(factory, BaseComponent):
        raise InputError(
            f"components holds {'the class' if is_stock else 'an instance of'} {name}: "
            f"{_EXPECTED}, such as lambda view: {name}(...)"
        )
    if not callable(factory):
        raise InputError(f"components holds {factory!r}: {_EXPECTED}")
    if inspect.isabstract(factory):
        missing = " and ".join(sorted(getattr(factory, "__abstractmethods__", ())))
        raise InputError(f"components holds {name}, which must define {missing}")
    if not accepts(factory, "view"):
        raise InputError(f"components holds {name}, which cannot take just a view: {_EXPECTED}")


def _checked(made: object, name: str, siblings: Iterable[ContextComponent]) -> ContextComponent:
    if not isinstance(made, ContextComponent):
        raise InputError(
            f"{name}, in components, returned {made!r}: expected a Concordia ContextComponent, "
            "or None for an agent that is to have none"
        )
    is_used = any(made is sibling for sibling in siblings)
    with suppress(RuntimeError):  # Raised while it belongs to no entity.
        is_used = is_used or made.get_entity() is not None
    if is_used:
        raise InputError(
            f"{name}, in components, returned a {type(made).__name__} that is already in use. "
            "It must make a new one each time"
        )
    return made
