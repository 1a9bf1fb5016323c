"""The generated page of commands and options."""

import re
import runpy
from pathlib import Path

from scripted import SAMPLES

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/options.md").read_text(encoding="utf-8")


def test_the_page_is_up_to_date():
    script = runpy.run_path(str(ROOT / "scripts/options_page.py"))
    assert script["page"]() == PAGE, "run `make reference`"


def test_it_names_every_command_and_flag_that_was_released():
    lines = "\n".join(file.read_text() for file in SAMPLES.glob("interface-*.txt"))
    flags = re.findall(r"^(tomsim [a-z -]+?) (--[a-z-]+)$", lines, re.MULTILINE)
    assert {flag for _, flag in flags} <= set(re.findall(r"--[a-z-]+", PAGE))
    assert [command for command, _ in flags if f"`{command}" not in PAGE] == []
