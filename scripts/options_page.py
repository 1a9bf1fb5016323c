"""Writes docs/options.md from the declarations of the commands and their options."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from typer import Context
from typer.main import get_command

from tomsim.cli import app
from tomsim.options import Options, declared
from tomsim.options.models import ModelOptions, Sampling
from tomsim.options.simulations import Conditions, RunOptions, Selection
from tomsim.registry import SUITES

PAGE = Path(__file__).parents[1] / "docs/options.md"
OPENING = """\
<!-- `make reference` writes this page from the options' declarations. -->
# Commands and options

`tomsim COMMAND --help` prints the same texts. The options from [Selection](#selection) to
[Roles](#roles) are also keywords of `tomsim.run` and keys of a [study file](running.md), with `_`
for `-`. A switch is off unless its default is given. The [tutorial](tutorial.md) and the
[method](method.md) explain the terms."""
GROUPS: dict[str, type[Options]] = {
    "Selection": Selection,
    "Sampling": Sampling,
    "Conditions": Conditions,
    "Models": ModelOptions,
    "Roles": RunOptions,
}
"""The headings under `run`. An option stands under the first whose class declares it."""
VALUES = {
    "<int>": "N",
    "<int range>": "N",
    "<list[int]>": "N",
    "<float>": "X",
    "<path>": "PATH",
    "<str>": "TEXT",
}


class Entry(NamedTuple):
    """One argument or option of a command."""

    keyword: str
    name: str
    usage: str
    help: str
    default: str

    def __str__(self) -> str:
        return _wrapped(f"- `{self.usage}`: {self.help} {self.default}", indent="  ")


class Described(NamedTuple):
    """An entry, and the heading under which it stands."""

    entry: Entry
    heading: str


def page() -> str:
    """Gives the page. An option that several commands share is described for the first."""
    commands = dict(_commands(get_command(app)))
    alike: dict[tuple[Entry, ...], list[str]] = {}
    for name in sorted(commands, key=lambda name: name != "run"):
        alike.setdefault(tuple(_entries(commands[name])), []).append(name)

    blocks = [OPENING]
    described: dict[tuple[str, str], Described] = {}
    for entries, names in alike.items():
        heading = ", ".join(names)
        arguments = [one.usage for one in entries if not one.name.startswith("-")]
        blocks.append(f"## {heading}")
        for name in names:
            usage = " ".join(["tomsim", name, *arguments])
            blocks.append(_wrapped(f"`{usage}`: {commands[name].help}"))
        own = [one for one in entries if (one.name, one.help) not in described]
        shared = _shared(entries, described)
        for group in ("", *GROUPS):
            members = [one for one in own if (_group(one) if names == ["run"] else "") == group]
            blocks += [f"### {group}"] if group and members else []
            blocks.append("\n".join(map(str, members)))
            described |= {(m.name, m.help): Described(m, group or heading) for m in members}
        blocks.append(shared)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _commands(group: Any, lead: str = "") -> Iterator[tuple[str, Any]]:
    """Gives each command by its full name, without the suites that other packages add."""
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _commands(command, f"{lead}{name} ")
        elif lead != "bench " or name in SUITES.bundled:
            yield lead + name, command


def _entries(command: Any) -> Iterator[Entry]:
    context = Context(command)
    for parameter in sorted(command.params, key=lambda one: one.param_type_name != "argument"):
        yield _entry(parameter, usage=parameter.get_help_record(context)[0])


def _entry(parameter: Any, usage: str) -> Entry:
    if parameter.param_type_name == "argument":
        name = parameter.name.upper()
        usage = name if parameter.required else f"[{name}]"
        usage = parameter.metavar or usage + "..." * (parameter.nargs != 1)
        return Entry(parameter.name, name, usage, parameter.help, "")
    name, default = parameter.opts[0], parameter.default
    if parameter.is_flag:
        usage = "/".join([name, *parameter.secondary_opts])
        stated = "Default: on." if default else ""
    else:
        value = usage.partition(" ")[2]
        usage = f"{name} {VALUES.get(value, value.strip('<>'))}"
        stated = "" if default is None else f"Default: {default}."
    stated = "Required." if parameter.required else stated
    return Entry(parameter.name, name, usage, parameter.help, stated)


def _group(entry: Entry) -> str:
    return next((name for name, kind in GROUPS.items() if entry.keyword in declared(kind)), "")


def _shared(entries: tuple[Entry, ...], described: dict[tuple[str, str], Described]) -> str:
    """Points to where a command's other options stand, naming as few of them as it can."""
    names = {one.name for one in entries}
    taken: dict[str, list[Entry]] = {}
    for one in entries:
        if found := described.get((one.name, one.help)):
            taken.setdefault(found.heading, []).append(one)

    singles, groups = [], []
    for heading, members in taken.items():
        link = f"(#{heading.lower().replace(',', '').replace(' ', '-')})"
        lacking = [
            f"`{entry.name}`"
            for entry, place in described.values()
            if place == heading and entry.name not in names
        ]
        changed = [
            one for one in members if one.default != described[one.name, one.help][0].default
        ]
        if heading in GROUPS and len(lacking) + 1 < len(members) and not changed:
            but = f" (except {', '.join(lacking)})" if lacking else ""
            groups.append(f"the options under [{heading}]{link}{but}")
            continue
        for one in members:
            default = f" ({one.default.lower().rstrip('.')})" if one in changed else ""
            singles.append(f"[`{one.name}`]{link}{default}")
    if not (parts := singles + groups):
        return ""
    listed = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
    return _wrapped(f"It {'also ' * (len(entries) > sum(map(len, taken.values())))}takes {listed}.")


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(
        text.strip(), 100, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
