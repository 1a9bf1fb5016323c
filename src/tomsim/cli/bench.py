"""The benchmarks, each a subcommand of `tomsim bench`."""

from typer import Typer

from tomsim.cli import dialogue, standoff, stories

bench = Typer(help="Run a benchmark, with and without tomsim's help.", no_args_is_help=True)
for name, about in stories.BENCHMARKS.items():
    bench.command(name, help=about)(stories.bench)
bench.command()(dialogue.dialogue)
bench.command()(standoff.standoff)
