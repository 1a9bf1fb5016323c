"""A run that began with 0.1 goes on by its rules, faults included, and a new run never does."""

import json
import shutil
import subprocess
import sys

import pandas as pd
import pytest
from scripted import SAMPLES, records

import tomsim
from tomsim.evaluation.agreement import ratables
from tomsim.options.models import DEFAULT_MODEL
from tomsim.study.replay import replay
from tomsim.study.study_files import COPY

STIMULI = SAMPLES / "cells-0.1.yaml"
RUN = {"turns": 2, "until": "effects", "personas": False}


@pytest.fixture
def begun(tmp_path):
    """0.1 ran task 2 here. The sample results are those that it gave for all three tasks."""
    (folder := tmp_path / "old").mkdir()
    shutil.copy(SAMPLES / "cells-0.1.sqlite", folder / "run.sqlite")
    return folder


def test_it_resumes_to_the_results_that_0_1_gave(begun, model, caplog):
    tomsim.run(STIMULI, out=begun, **RUN)
    expected = pd.read_csv(SAMPLES / "cells-0.1.results.csv")
    pd.testing.assert_frame_equal(pd.read_csv(begun / "results.csv")[expected.columns], expected)
    assert "began with tomsim 0.1" in caplog.text
    assert "began with tomsim 0.1" in (begun / "report.html").read_text()
    assert replay(begun, None)[:2] == (3, [])


def test_a_study_that_it_began_keeps_its_rules_in_the_runs_still_to_come(tmp_path, begun, model):
    conditions = {"nested": {}, "control": {"beliefs": "first-order"}}
    design = {"stimuli": [str(STIMULI)], "models": [DEFAULT_MODEL], "conditions": conditions}
    (out := tmp_path / "study").mkdir()
    (out / COPY).write_text(json.dumps(design | {"settings": RUN | {"tasks": [2]}}))
    shutil.copytree(begun, out / "flan-t5-base/nested")
    tomsim.run_study(shutil.copy(out / COPY, tmp_path / "study.yaml"), out=out)
    (pair,) = tomsim.compare(out)["comparisons"]
    assert pair["differences"] == ["beliefs"]
    assert replay(out / "flan-t5-base/control", None)[:2] == (1, [])


def test_a_new_run_reads_the_same_cells_rightly_and_can_be_compared(begun, model, tmp_path):
    tomsim.run(STIMULI, out=tmp_path / "new", tasks=[2], **RUN)
    old, new = (records(f)[0].agents["listener"].view for f in (begun, tmp_path / "new"))
    assert ("toner" in old.model_dump_json(), "toner" in new.model_dump_json()) == (True, False)
    (comparison,) = tomsim.compare([begun, tmp_path / "new"])["comparisons"]
    assert "reading of beliefs" in str(comparison)


def test_the_codes_of_its_rating_sheets_stay(begun):
    assert next(iter(ratables(records(begun)))) == "Re99eb3d50b"


def test_a_new_run_never_imports_the_old_rules(tmp_path):
    program = (
        "import sys, tomsim\n"
        f"tomsim.run(out={str(tmp_path / 'out')!r}, model='baseline/longest', limit=1)\n"
        "print([name for name in sys.modules if 'tomsim.legacy' in name])"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.strip() == "[]"


def test_a_dialogue_run_goes_on_with_its_reading_of_roles(tmp_path, model, tomsim_command):
    """0.1 took the tool's output for a third speaker's words."""
    (folder := tmp_path / "old").mkdir()
    shutil.copy(SAMPLES / "chat-0.1.sqlite", folder / "run.sqlite")
    for out in (folder, "new"):
        assert tomsim_command("bench", "dialogue", SAMPLES / "chat-0.1.jsonl", "--out", out)[0] == 0
    old, new = (pd.read_csv(tmp_path / out / "results.csv") for out in ("old", "new"))
    assert (set(old["person"]), set(new["person"])) == ({"User", "Assistant"}, {"User"})
