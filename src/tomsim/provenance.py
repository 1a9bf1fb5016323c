"""Names and hashes a user's function, class or object, so that a run records what it used.

The hash is made from bytecode, since a notebook's classes have no source file, and a file may
have been edited since it was imported.
"""

import dis
import inspect
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from functools import cached_property, partial, partialmethod
from itertools import pairwise
from numbers import Number
from pathlib import PurePath
from types import CodeType, FunctionType, MemberDescriptorType, MethodType, SimpleNamespace
from typing import Any

from pydantic import BaseModel

from tomsim.seeds import fingerprint

_CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "model_post_init")
_NOT_THE_USERS = sys.stdlib_module_names | {"tomsim", "concordia", "pydantic"}
_CHANGING_METHODS = frozenset(
    "add append clear difference_update discard extend insert pop popitem remove reverse "
    "setdefault sort subtract update __setitem__".split()
)
_VARIABLES = ("LOAD_FAST", "LOAD_DEREF", "LOAD_GLOBAL", "LOAD_NAME")
_ASSIGNMENTS = ("STORE_ATTR", "STORE_SUBSCR", "STORE_SLICE", "DELETE_ATTR", "DELETE_SUBSCR")

type _Path = tuple[int, ...]
"""The ids of the objects that lead to this one, since it may refer back to them."""


def describe_code(thing: object) -> str:
    """Gives "qualified.name (8 hex digits)", which is the same in every process."""
    module = getattr(_named(thing), "__module__", None)
    place = "" if module in (None, "__main__") else f"{module}."
    return f"{place}{code_name(thing)} ({code_hash(thing)})"


def code_name(thing: object) -> str:
    """The name of a function or class, or of the one behind a partial or an instance."""
    return str(_named(thing).__qualname__).rpartition("<locals>.")[2].replace("<lambda>", "lambda")


def code_hash(thing: object) -> str:
    """A hash of the code and its settings, without the state that calling it changes.

    It covers defaults, a partial's arguments, decorated and enclosed functions, immutable enclosed
    values, a class's methods and constants, and public attributes of plain data. It cannot see
    globals, enclosed lists and dictionaries, attributes that begin with `_`, or the insides of
    other objects. State that is changed through another name is taken for a new setting.
    """
    return fingerprint(_whole(thing, ()))[:8]


def _named(thing: object) -> Any:
    if isinstance(thing, partial):
        return _named(thing.func)
    return thing if hasattr(thing, "__qualname__") else type(thing)


def _whole(thing: object, path: _Path) -> object:
    if id(thing) in path:
        return "recursion"
    path = (*path, id(thing))
    if isinstance(thing, partial):
        return _whole(thing.func, path), _arguments(thing, path)
    if isinstance(thing, FunctionType):
        return _function(thing, path)
    if isinstance(thing, MethodType):
        return _whole(thing.__func__, path), _object(thing.__self__, _functions(thing), path)
    if wrapped := _wrapped(thing):
        return _whole(wrapped, path)
    if inspect.isroutine(thing):
        return code_name(thing)
    members = _members(thing)
    is_called = "__call__" in members and not isinstance(thing, type)
    entries = ["__call__"] if is_called else members.keys() - _CONSTRUCTORS
    return _object(thing, [f for name in entries for f in _functions(members[name])], path)


def _function(function: FunctionType, path: _Path) -> object:
    changed = _changed_variables([function])
    parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
    defaults = [_value(p.default, path, p.name not in changed) for p in parameters]
    assigned = set(_assigned_cells(function, set()))
    enclosed = [_value(v, path, False) for cell, v in _closure(function) if cell not in assigned]
    return _code(function.__code__), defaults, enclosed


def _arguments(call: partial[Any], path: _Path) -> object:
    named: dict[str, object] = {}
    with suppress(TypeError, ValueError):  # Some callables have no signature.
        named = inspect.signature(call.func).bind_partial(*call.args).arguments
    named = (named or {"*": call.args}) | call.keywords
    called = _functions(call.func) or _functions(_members(call.func).get("__call__"))
    changed = _changed_variables(called)
    return {name: _value(value, path, name not in changed) for name, value in named.items()}


def _object(thing: object, entries: list[FunctionType], path: _Path) -> object:
    """A class or an instance. What can be changed by calling the `entries` is no setting."""
    members = _members(thing)
    state = _changed_attributes(_reachable(entries, members))
    state |= {name for name, member in members.items() if isinstance(member, cached_property)}
    attributes = {} if isinstance(thing, type) else _attributes(thing)
    settings = {name: _value(v, path, True) for name, v in attributes.items() if name not in state}
    return _class(members, path), settings


def _class(members: Mapping[str, object], path: _Path) -> object:
    methods = {name: _functions(member) for name, member in members.items()}
    state = _changed_attributes(f for functions in methods.values() for f in functions)
    return {
        name: [_whole(f, path) for f in methods[name]] or _value(member, path, True)
        for name, member in members.items()
        if methods[name] or not (name in state or name.startswith("__"))
    }


def _value(value: Any, path: _Path, with_mutable: bool) -> object:
    """Describes plain data and code. Of anything else, only the type is the same in every run."""
    if id(value) in path:
        return "recursion"
    inner = partial(_value, path=(*path, id(value)), with_mutable=with_mutable)
    if value is None or isinstance(value, Enum | Number | str | bytes | range | slice | PurePath):
        return repr(value)
    if isinstance(value, re.Pattern):
        return repr(value.pattern), value.flags
    if isinstance(value, CodeType):
        return _code(value)
    if isinstance(value, type):
        return code_name(value)
    if isinstance(value, partial) or inspect.isroutine(value) or _wrapped(value):
        return _whole(value, path)
    if isinstance(value, tuple) or (with_mutable and isinstance(value, list)):
        return [inner(part) for part in value]
    if isinstance(value, frozenset) or (with_mutable and isinstance(value, set)):
        return sorted(fingerprint(inner(part)) for part in value)
    if with_mutable and isinstance(value, dict):
        return sorted(fingerprint(inner(pair)) for pair in value.items())
    if _is_frozen(value) or (with_mutable and _is_record(value)):
        return code_name(value), {name: inner(v) for name, v in _attributes(value).items()}
    return type(value).__name__


def _is_record(value: object) -> bool:
    return is_dataclass(value) or isinstance(value, BaseModel | SimpleNamespace)


def _is_frozen(value: object) -> bool:
    if isinstance(value, BaseModel):
        return bool(value.model_config.get("frozen"))
    return bool(getattr(getattr(type(value), "__dataclass_params__", None), "frozen", False))


def _code(code: CodeType) -> object:
    """The instructions, without line numbers, file names or docstrings."""
    steps = [
        (step.opname, _value(step.argval, (), False) if step.opcode in dis.hasconst else step.arg)
        for step, following in pairwise([*dis.get_instructions(code), None])
        if step and not (following and following.argval == "__firstlineno__")
    ]
    return steps, code.co_names, code.co_varnames, code.co_exceptiontable.hex()


def _wrapped(thing: object) -> object:
    """The function inside an object such as `functools.cache` makes."""
    is_wrapper = callable(thing) and not isinstance(thing, type)
    return getattr(thing, "__dict__", {}).get("__wrapped__") if is_wrapper else None


def _members(thing: object) -> dict[str, object]:
    """What the user's classes define. An upgrade of a base class of ours changes no hash."""
    kind = thing if isinstance(thing, type) else type(thing)
    own = [b for b in kind.__mro__[1:] if b.__module__.partition(".")[0] not in _NOT_THE_USERS]
    members: dict[str, object] = {}
    for base in (kind, *own):
        for name, member in vars(base).items():
            # An overridden method may still be called through super().
            members[f"{name} of {base.__name__}" if name in members else name] = member
    return members


def _attributes(instance: object) -> dict[str, object]:
    slots = [n for n, m in _members(instance).items() if isinstance(m, MemberDescriptorType)]
    found = {name: getattr(instance, name, None) for name in slots}
    found |= getattr(instance, "__dict__", {})
    return {name: value for name, value in found.items() if not name.startswith("_")}


def _functions(member: object) -> list[FunctionType]:
    """The functions that a method or a property consists of, with those that they decorate."""
    if isinstance(member, MethodType | staticmethod | classmethod):
        return _functions(member.__func__)
    if isinstance(member, cached_property | partialmethod):
        return _functions(member.func)
    if isinstance(member, property):
        return _functions(member.fget)
    inner = _functions(wrapped) if (wrapped := _wrapped(member)) else []
    return [member, *inner] if isinstance(member, FunctionType) else inner


def _reachable(entries: list[FunctionType], members: Mapping[str, object]) -> list[FunctionType]:
    """These methods, and all that they name, however indirectly."""
    found = list(entries)
    for function in found:
        names = {name for code in _blocks(function.__code__) for name in code.co_names}
        named = (m for name, m in members.items() if name.partition(" ")[0] in names)
        found += [f for member in named for f in _functions(member) if f not in found]
    return found


def _changed_variables(functions: Iterable[FunctionType]) -> set[str]:
    return {variable for function in functions for variable, _ in _targets(function)}


def _changed_attributes(methods: Iterable[FunctionType]) -> set[str]:
    """Those of `self` or of a class, and not those of an argument or a local object."""
    return {
        attribute
        for method in methods
        for variable, attribute in _targets(method)
        if variable not in method.__code__.co_varnames[1:]
    }


def _targets(function: FunctionType) -> Iterator[tuple[str, str]]:
    """The variable and first attribute of each target like `self.calls += 1` or `log.append`."""
    for code in _blocks(function.__code__):
        # All the instructions of one target begin at the same place in the source.
        names: dict[object, list[str]] = {}
        fused = ""
        for step in dis.get_instructions(code):
            start = step.positions and (step.positions.lineno, step.positions.col_offset)
            if step.opname.startswith(_VARIABLES) or "_LOAD_FAST" in step.opname:
                # From Python 3.13, one instruction may serve two variables at the first's place.
                first, fused = (
                    step.argval if isinstance(step.argval, tuple) else (step.argval, fused)
                )
                names[start] = [first]
            elif step.opname.endswith("_ATTR"):
                names.setdefault(start, [fused]).append(step.argval)
            if _changes_something(step):
                variable, attribute, *_ = *names.get(start, [fused]), ""
                yield variable, attribute


def _changes_something(step: dis.Instruction) -> bool:
    is_in_place = step.opname == "BINARY_OP" and step.argrepr.endswith("=")
    # An odd argument marks a method's call, and not a setting that is named `reverse`.
    is_method = step.opname == "LOAD_ATTR" and (step.arg or 0) % 2 == 1
    return (
        is_in_place
        or (is_method and step.argval in _CHANGING_METHODS)
        or step.opname in _ASSIGNMENTS
    )


def _closure(function: FunctionType) -> Iterator[tuple[int, object]]:
    """The id of each cell, and its value."""
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The variable has no value yet.
            yield id(cell), cell.cell_contents


def _assigned_cells(function: FunctionType, seen: set[FunctionType]) -> Iterator[int]:
    """The ids of the cells that it assigns, or that a function does which it closes over."""
    seen.add(function)
    steps = (step for code in _blocks(function.__code__) for step in dis.get_instructions(code))
    stored = {step.argval for step in steps if step.opname == "STORE_DEREF"}
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    yield from (id(cell) for name, cell in cells if name in stored)
    for _, value in _closure(function):
        if isinstance(value, FunctionType) and value not in seen:
            yield from _assigned_cells(value, seen)


def _blocks(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _blocks(constant)
