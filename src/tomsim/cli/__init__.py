"""The command line: arguments in, text out."""

import logging
import sys

from tomsim.cli.commands import app
from tomsim.errors import InputError, RunStopped


def main() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("Warning: %(message)s"))
    log = logging.getLogger("tomsim")
    log.addHandler(handler)
    log.propagate = False
    try:
        app(prog_name="tomsim")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    except RunStopped as error:
        print(f"Stopped: {error}", file=sys.stderr)
        sys.exit(1)
