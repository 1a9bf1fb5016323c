"""Runs the tutorial and its notebook as they are written, with a smaller real model."""

import csv
import re
import shlex
import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tomsim.options.models import DEFAULT_MODEL
from tomsim.report import charts

ROOT = Path(__file__).parents[2]
TUTORIAL = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
NOTEBOOK = ROOT / "examples/tutorial.ipynb"
ITEMS = ROOT / "examples/items"
SMALL_MODEL = "hf/google/flan-t5-small"
STEP = re.compile(r"```sh\n(.*?)```\n(?:```text\n(.*?)```)?", re.DOTALL)
DRAW_CHART = charts._chart
FIGURE = re.compile(r"[-+]?\d+\.\d+|(?<=Right: )\d+")


@pytest.fixture(scope="module")
def replies(tmp_path_factory):
    """One cache for both, so that the notebook reuses the tutorial's replies."""
    return tmp_path_factory.mktemp("replies")


def is_shown(shown, printed):
    """Says whether the parts between the marks of omission were printed, in their order."""
    parts = (re.escape(" ".join(part.split())) for part in shown.split("…"))
    return bool(re.search(".*".join(parts), " ".join(printed.split())))


@pytest.mark.real_model
def test_the_commands_print_and_write_what_is_shown(
    tomsim_command, server, replies, monkeypatch, tmp_path
):
    monkeypatch.setenv("TOMSIM_CACHE", str(replies))
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    shutil.copytree(ITEMS, tmp_path / "examples/items")

    for commands, shown in STEP.findall(TUTORIAL):
        for line in commands.splitlines():
            program, *words = shlex.split(line)
            if words[0] == "run" and "--model" not in words:
                words += ["--model", SMALL_MODEL]
            with monkeypatch.context() as patch:
                if words[0] == "compare":  # Drawing is slow, and only these charts are named.
                    patch.setattr(charts, "_chart", DRAW_CHART)
                code, printed = tomsim_command(*words)
            assert (program, code) == ("tomsim", 0), printed
        if words[0] in ("run", "compare"):  # Their figures depend on the model.
            shown, printed = FIGURE.sub("#", shown), FIGURE.sub("#", printed)
        assert is_shown(shown, printed), f"{line} printed:\n{printed}"

    named = re.findall(r"`(runs/[^`]+)`", TUTORIAL)
    assert "runs/paper/charts/shift.pdf" in named
    assert [name for name in named if not (tmp_path / name).is_file()] == []
    assert {body["model"] for body in server.bodies} == {"NAME"}


def test_output_that_differs_or_is_out_of_order_is_noticed():
    assert is_shown("…\n one two …\nfour", "one\ntwo three four")
    assert not is_shown("one three", "one two three")
    assert not is_shown("three … one", "one two three")


def test_the_item_that_is_shown_is_the_first_of_the_sheet():
    with (ITEMS / "requests.csv").open(encoding="utf-8-sig", newline="") as file:
        row = next(csv.DictReader(file))
    cells = dict(re.findall(r"^\| `(\w+)`[^|]*\| (.*) \|$", TUTORIAL, re.MULTILINE))
    assert "KeyFact" in cells
    assert cells == {column: row[column].replace("\n", "<br>") for column in cells}


def outputs(notebook):
    """Gives each cell's kinds of output, such as a table or a picture, or a warning."""
    cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    return [{kind for o in c.outputs for kind in o.get("data") or [o.name]} for c in cells]


@pytest.mark.real_model
def test_the_notebook_runs_and_gives_the_kinds_of_output_that_are_stored(
    replies, monkeypatch, tmp_path
):
    monkeypatch.setenv("TOMSIM_CACHE", str(replies))
    shutil.copytree(ITEMS, tmp_path / "items")
    text = NOTEBOOK.read_text(encoding="utf-8")
    notebook = nbformat.reads(text.replace(DEFAULT_MODEL, SMALL_MODEL), as_version=4)
    stored = outputs(notebook)

    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()

    # A library may warn on one machine and not on another.
    assert [kinds - {"stderr"} for kinds in outputs(notebook)] == stored
    for name in ("charts/shift.pdf", "tables/shift.tex", "methods.md", "references.bib"):
        assert (tmp_path / "runs/flan-t5-small/paper" / name).is_file()
