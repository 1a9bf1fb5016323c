import pytest
from scripted import SAMPLES, write_sheet

from tomsim import InputError
from tomsim.stimuli.loading import load_stimuli

FAULTY = {"LcGoal": "Ad wants Adam's copy", "Illocutor_answer": "", "Options": '["a", "b'}


def errata(folder, *rows):
    path = folder / "errata.csv"
    path.write_text("\n".join(["item,task,column,old,new,reason", *rows]))
    return path


def test_corrections_are_applied_and_reported_and_the_original_stays(tmp_path):
    sheets = [write_sheet(tmp_path / f"X_task{task}.csv", FAULTY) for task in "12"]
    before = sheets[0].read_bytes()
    path = errata(
        tmp_path,
        "X-1,,,Ad,Ada,a typo",
        'X-1,,options,b,"b""]",',
        'X-1,"1, 2",Options,a,"say ""hi""",',
        "X-1,1,listener.gold,,b,",
    )
    loaded = load_stimuli([tmp_path], path)
    first, second = loaded.stimuli
    assert first.scenario.speaker.goal == second.scenario.speaker.goal == "Ada wants Adam's copy"
    assert first.scenario.options == ('say "hi"', "b")
    assert (first.gold["listener"], second.gold["listener"]) == ("b", None)
    assert loaded.warnings[0] == (
        "errata.csv, row 2: “Ad” is corrected to “Ada” in LcGoal of X-1 (a typo)"
    )
    assert sum("corrected" in warning for warning in loaded.warnings_about([second])) == 3
    assert sheets[0].read_bytes() == before


def test_corrections_apply_to_yaml(tmp_path):
    path = errata(tmp_path, "printer,,,toner,ink,")
    stimuli = load_stimuli([SAMPLES / "stimuli-format-1.yaml"], path).stimuli
    assert all("toner" not in stimulus.model_dump_json() for stimulus in stimuli)
    assert stimuli[0].scenario.key_fact == "the ink has run out"


def test_errata_are_neither_stimuli_nor_applied_unasked(tmp_path):
    sheet, path = write_sheet(tmp_path / "X_task1.csv"), errata(tmp_path, "X-1,,,Ada,Eve,")
    for given in ([tmp_path], [sheet], [path, sheet]):
        loaded = load_stimuli(given)
        assert loaded.stimuli[0].scenario.speaker.name == "Ada"
        assert ["not applied" in warning for warning in loaded.warnings] == [True]


@pytest.mark.parametrize("row", ["X-9,,,Ada,Eve,", "X-1,2,,Ada,Eve,"])
def test_a_correction_to_an_absent_row_is_pointed_out(tmp_path, row):
    loaded = load_stimuli([write_sheet(tmp_path / "X_task1.csv")], errata(tmp_path, row))
    assert ["not among the stimuli" in warning for warning in loaded.warnings] == [True]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("X-1,1,LcGoal,Eve,Ada,", "column LcGoal.*has no “Eve”"),
        ("X-1,1,LcGoal,,Ada,", "is not empty"),
        ("X-1,1,Goal,Ada,Eve,", "“Goal” is not one of"),
        ("X-1,9,,Ada,Eve,", "tasks run from 1 to 5"),
        ("X-1,1,,,Eve,", "name the column"),
    ],
)
def test_bad_corrections(tmp_path, row, message):
    with pytest.raises(InputError, match=f"errata.csv, row 2.*{message}"):
        load_stimuli([write_sheet(tmp_path / "X_task1.csv")], errata(tmp_path, row))
