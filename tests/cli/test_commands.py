import subprocess
import sys

import pytest


def test_run_prints_a_table_and_report_rebuilds_the_pages(tomsim_command, tmp_path, model):
    code, text = tomsim_command("run", "--limit", 2, "--tasks", "1,4")
    (page,) = tmp_path.glob("runs/*/report.html")
    assert code == 0
    assert "Task 4" in text
    assert "Task 2" not in text
    assert str(page) in text
    before = page.read_text()
    page.unlink()
    assert tomsim_command("report", page.parent)[0] == 0
    assert page.read_text() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("run", "absent.csv"), "absent.csv: no such file"),
        (("run", "--beliefs", "some"), "--beliefs"),
        (("run", "--model", "gpt-4"), "expected hf/ORG/NAME"),
        (("report", "."), "not a run folder"),
    ],
)
def test_bad_input_exits_with_2(tomsim_command, arguments, message):
    code, text = tomsim_command(*arguments)
    assert code == 2
    assert message in text


def test_ctrl_c_exits_with_1_and_says_how_to_resume(tomsim_command, model):
    def interrupt(*_):
        raise KeyboardInterrupt

    model.script = interrupt
    code, text = tomsim_command("run", "--limit", 1)
    assert code == 1
    assert "The same command with --out runs" in text


@pytest.mark.parametrize("arguments", [["--help"], ["check"]])
def test_help_and_check_import_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "tomsim", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "tomsim.cli" in imported
    assert not imported & {"torch", "pandas", "concordia"}


def test_ask_prints_the_answer_first_and_draws_the_graphs(tomsim_command, tmp_path):
    story = "Ann and Bob are in the hall. The key is in the jar. Ann leaves.\n"
    story += "Bob moves it to the tin. <b>Oh</b>."
    (tmp_path / "story.txt").write_text(story)
    question = "Where does Bob think Ann will look for the key?"
    code, text = tomsim_command(
        "ask", "story.txt", question, "--model", "symbolic", "--page", "p.html"
    )
    assert (code, text.splitlines()[:2]) == (0, ["jar", "  2. The key is in the jar."])
    assert "sentence 5 was not understood" in text
    page = (tmp_path / "p.html").read_text()
    assert 'aria-label="Bob’s graph of Ann"' in page
    assert "<b>" not in page


def test_bench_prints_scores_by_type(tomsim_command):
    code, text = tomsim_command(
        "bench", "structures", "--model", "symbolic", "--limit", 30, "--out", "b"
    )
    assert (code, "30 of 30 right" in text, "D3" in text) == (0, True, True)
    assert tomsim_command("report", "b") == (code, text)
