"""tomsim generate, and the bundled scenes that it wrote."""

from collections import Counter
from pathlib import Path

import pytest
from scripted import SAMPLES, write_sheet

import tomsim
from tomsim.stimuli.loading import load_stimuli

WORDED, PLAIN = SAMPLES / "stimuli-format-2.yaml", SAMPLES / "stimuli-format-1.yaml"


def hashes(stimuli):
    return {(stimulus.item, stimulus.task): stimulus.hash for stimulus in stimuli}


def loaded(*paths):
    return load_stimuli([Path(path) for path in paths])


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_every_form_holds_the_same_scenes(tomsim_command, form):
    for name in ("a.yaml", f"a.{form}"):
        code, said = tomsim_command("generate", WORDED, "--out", name)
        assert (code, "Warning" in said) == (0, False)
    scenes = loaded(f"a.{form}").stimuli
    assert hashes(scenes) == hashes(loaded("a.yaml").stimuli)
    kinds = Counter((s.columns["level"], s.kinds("listener")[s.gold["listener"]]) for s in scenes)
    assert (len(kinds), set(kinds.values())) == (15, {1})
    assert "wordings" not in Path("a.yaml").read_text()


def test_two_seeds_give_other_scenes_that_run_together(tomsim_command):
    for seed in (0, 7):
        tomsim_command("generate", WORDED, "--level", 2, "--seed", seed, "--out", f"{seed}.yaml")
    both = loaded("0.yaml", "7.yaml").select(["level2-inform*"], None)
    assert [stimulus.task for stimulus in both] == ["level2-inform", "level2-inform-seed7"]
    assert both[0].scenario.events != both[1].scenario.events


def test_an_item_without_wordings_gets_plain_ones_and_keeps_its_columns(tomsim_command):
    story = PLAIN.read_text().rstrip() + "\n    columns: {level: B2, half: test}\n"
    Path("mine.yaml").write_text(story)
    code, said = tomsim_command("generate", "mine.yaml", "--level", 4, "--out", "a.yaml")
    assert code == 0
    assert "plain sentences stand in" in said
    assert "your column level is written as item_level" in said
    assert loaded("a.yaml").stimuli[0].columns == {"half": "test", "item_level": "B2", "level": "4"}
    assert tomsim.check("a.yaml").findings == ()


def test_a_sheet_gives_its_one_lacked_fact_and_an_item_without_one_is_passed_over(tomsim_command):
    options = ["To print it", "To say that it cannot be done", "To say yes", "To wait"]
    knows, lacks = "{} knows that the tray is empty.", "{} doesn't know that the tray is empty."
    design = {"1": (lacks, knows, 1), "2": (knows, lacks, 0), "5": (knows, knows, 2)}
    rows = [
        {
            **{"id": item, "task": task, "LcName": "Ada", "IlcName": "Ben"},
            "Options": "\n".join(options),
            "LcSpecificMem": speaker.format("Ada") * (item == "clear"),
            "IlcSpecificMem": listener.format("Ben") * (item == "clear"),
            "Explicit_belief_illocutor": "Ben knows that Ada knows it." * (task == "5"),
            "Locutor_answer": "To wait",
            "Illocutor_answer": options[gold],
        }
        for item in ("clear", "vague")
        for task, (speaker, listener, gold) in design.items()
    ]
    sheet = write_sheet(Path("mine.csv"), *rows)
    code, said = tomsim_command("generate", sheet, "--level", 1, "--out", "a.yaml")
    assert code == 0
    assert "“the tray is empty” is used" in said
    assert "row 5: vague is passed over, as no true fact" in said
    assert {s.task: s.gold["listener"] for s in loaded("a.yaml").stimuli} == {
        "level1-indirect": options[0],
        "level1-inform": options[1],
        "level1-literal": options[2],
    }
    code, said = tomsim_command("generate", sheet, "--items", "vague", "--out", "b.yaml")
    assert (code, Path("b.yaml").exists()) == (2, False)
    assert "none of the items can have scenes" in said


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--out", "mine.yaml"), "the file exists"),
        (("--out", "a.txt"), "expected a name ending in"),
        (("--out", "a.yaml", "--level", 6), "the levels are 1 to 5, and not 6"),
        (("--out", "a.yaml", "--items", "x*"), "no item's id is, or matches, x*"),
    ],
)
def test_bad_arguments_write_nothing(tomsim_command, tmp_path, arguments, message):
    (tmp_path / "mine.yaml").write_text("mine")
    code, said = tomsim_command("generate", WORDED, *arguments)
    assert (code, message in said) == (2, True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_the_bundled_scenes_are_faultless_and_are_what_the_command_writes(tomsim_command):
    """After a change to the wordings or the drawer, remake them.

    Delete src/tomsim/stimuli/scenes/scenes.yaml, and run `tomsim generate --out` with that path.
    """
    result = tomsim.check("scenes")
    assert (result.findings, len(result.stimuli)) == ((), 56 * 15)
    assert Counter(s.columns["half"] for s in result.stimuli) == {"tuning": 420, "test": 420}
    assert tomsim_command("generate", "--items", "*-1", "--out", "a.csv")[0] == 0
    assert hashes(loaded("a.csv").stimuli).items() <= hashes(result.stimuli).items()


def test_a_folder_named_scenes_comes_before_the_bundled_ones(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("scenes").mkdir()
    Path("scenes/mine.yaml").write_text(WORDED.read_text())
    assert {stimulus.item for stimulus in loaded("scenes").stimuli} == {"printer"}
    with pytest.raises(tomsim.InputError, match="no such file or folder"):
        loaded("data/scenes")
    with pytest.raises(tomsim.InputError, match=r"no task level9-\*"):
        loaded("scenes").select(["ada-*", "level9-*"], None)
