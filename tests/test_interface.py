"""What a release has promised stays: every name, argument, command and flag in its sample."""

import inspect
import subprocess
import sys
from importlib.metadata import version

import typer
from scripted import SAMPLES

import tomsim
import tomsim.standoff
from tomsim.cli import app


def python_interface(name, thing):
    yield name
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return
    arguments = [one for one in inspect.signature(thing).parameters.values() if one.name != "self"]
    for place, about in enumerate(arguments):
        by_place = about.kind is about.POSITIONAL_OR_KEYWORD
        yield f"{name} {about.name}" + (f" at {place}" if by_place else "")
    for member in vars(thing) if inspect.isclass(thing) else ():
        is_concordias = any(hasattr(base, member) for base in thing.__bases__)
        if not (member.startswith("_") or is_concordias) and inspect.isroutine(
            getattr(thing, member)
        ):
            yield from python_interface(f"{name}.{member}", getattr(thing, member))


def command_interface(name, command):
    yield name
    for parameter in command.params:
        flags = (*parameter.opts, *parameter.secondary_opts)
        yield from (f"{name} {flag}" for flag in flags if flag.startswith("-"))
    for word, inner in getattr(command, "commands", {}).items():
        yield from command_interface(f"{name} {word}", inner)


def interface():
    yield from command_interface("tomsim", typer.main.get_command(app))
    for module in (tomsim, tomsim.standoff):
        for name in module.__all__:
            yield from python_interface(f"{module.__name__}.{name}", getattr(module, name))


def test_nothing_released_has_gone_and_nothing_is_public_by_accident():
    """A deliberate addition gets a line in the newest sample. No line is ever taken out."""
    samples = sorted(SAMPLES.glob("interface-*.txt"))
    assert set(interface()) == {line for file in samples for line in file.read_text().splitlines()}


def test_the_version_is_printed(tomsim_command):
    assert tomsim_command("--version") == (0, f"tomsim {version('tomsim')}\n")


def test_the_gridworld_is_reached_from_the_package_alone():
    program = "import tomsim; print(tomsim.standoff.parallel_env().possible_agents)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "subject" in done.stdout
