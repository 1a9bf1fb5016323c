import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scripted import ROW, write_sheet

import tomsim
from tomsim import InputError
from tomsim.files.frames import as_source, as_sources
from tomsim.runs.answers.collection import CollectedAnswers
from tomsim.stimuli.loading import BATTERY, load_stimuli, survey
from tomsim.stimuli.writing.files import convert, write_template

ROWS = [
    {"id": 7, "task": 1, "LcKnows": False, "IlcGoal": "-1 points", "LcExtras": "", "rank": 0.1},
    {"id": 7, "task": 3, "LcKnows": True, "IlcGoal": "-1 points", "LcExtras": "", "rank": ""},
    {"id": 8, "task": 1, "LcKnows": "", "IlcGoal": "", "LcExtras": "", "rank": 2},
]
ANSWERS = {
    "item": [7, 7, 8],
    "task": [1.0, 3.0, 1.0],
    "role": "listener",
    "choice": ["To print it", None, "To wait for an answer"],
    "participant": [1.0, 1234567890123456.0, np.nan],
}


@pytest.fixture
def sheet(tmp_path):
    return write_sheet(tmp_path / "mine.csv", *({"phenomenon": "hint"} | row for row in ROWS))


@pytest.fixture
def frame(sheet):
    return pd.read_csv(sheet)


def loaded(*sources, errata=None):
    return [s.model_dump(exclude={"source"}) for s in load_stimuli(sources, errata).stimuli]


def with_lists(frame, kind):
    return frame.assign(
        **{c: [kind(json.loads(v)) for v in frame[c]] for c in ("Options", "SharedMem")}
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda f: f,
        lambda f: f.convert_dtypes(),
        lambda f: f.astype("category"),
        lambda f: f.astype(object).where(f.notna(), None),
        lambda f: f.astype({"id": "float32", "task": float, "rank": "float32"}),
        lambda f: f.set_index(["id", "task"]),
        lambda f: f.set_index("id", drop=False),
        lambda f: f.rename(columns=str.upper).rename(
            columns={"RANK": "rank", "LCKNOWS": "LcKnows"}
        ),
        lambda f: f.assign(**{"Unnamed: 0": f.index}),
        lambda f: f.reindex([0, 9, 1, 2]),
        lambda f: f.T.reset_index().T,
        lambda f: with_lists(f, list),
        lambda f: with_lists(f, np.array),
        lambda f: with_lists(f, lambda entries: (*entries, np.nan)),
    ],
)
def test_a_frame_gives_the_stimuli_of_its_file(sheet, frame, change):
    given = change(frame)
    before = given.copy(deep=True)
    assert loaded(given) == loaded(sheet)
    pd.testing.assert_frame_equal(given, before)


@pytest.mark.parametrize(("suffix", "read"), [(".csv", pd.read_csv), (".xlsx", pd.read_excel)])
def test_the_files_that_tomsim_writes(tmp_path, sheet, suffix, read):
    write_template(template := tmp_path / f"template{suffix}")
    convert([sheet, min(BATTERY.glob("*.yaml"))], converted := tmp_path / f"all{suffix}")
    for path in (template, converted):
        assert loaded(read(path)) == loaded(path)


def test_a_file_whose_name_gives_its_labels(tmp_path):
    frame = pd.read_csv(path := write_sheet(tmp_path / "IR_task1.csv"))
    with pytest.raises(InputError, match=r"^DataFrame: no column or index named id, task\. "):
        loaded(frame)
    frame = frame.assign(id="IR-1", task=1)
    assert loaded(frame)[0]["phenomenon"] == "unspecified"
    assert loaded(frame.assign(phenomenon="IR")) == loaded(path)


def test_frames_and_files_are_read_in_the_order_given(tmp_path, frame):
    other = write_sheet(tmp_path / "IR_task1.csv")
    stimuli = load_stimuli([frame[frame.id == 8], other, frame[frame.id == 7]]).stimuli
    assert [(s.item, s.source) for s in stimuli] == [
        ("8", "DataFrame 1, row 2"),
        ("IR-1", "IR_task1.csv, row 2"),
        ("7", "DataFrame 3, row 0"),
        ("7", "DataFrame 3, row 1"),
    ]


def test_columns_of_ones_own_may_have_any_name_and_value(frame):
    frame[2024], frame["tags"], frame["day"] = True, [["a"]] * 3, pd.Timestamp("2024-05-01")
    own = {"2024": "True", "tags": "['a']", "day": "2024-05-01"}
    assert own.items() <= loaded(frame)[0]["columns"].items()


def test_entries_of_a_list_are_kept_whole(frame):
    memories = ["- one, “two”, “three”", "it's\nfour"]
    scenario = loaded(frame.assign(SharedMem=[memories] * 3))[0]["scenario"]
    assert scenario["shared_memories"] == ("- one, “two”, “three”", "it's four")


def with_cell(column, value):
    return lambda f: f.assign(**{column: pd.Series([*f[column][:2], value], dtype=object)})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda f: f[f.id == 0], ": the frame is empty"),
        (lambda f: pd.DataFrame(), ": the frame is empty"),
        (lambda f: f.map(lambda _: None), ": there are no rows"),
        (lambda f: f.drop(columns="Options"), ": no column named Options"),
        (lambda f: pd.concat([f, f.task], axis=1), ": two columns are named task"),
        (lambda f: f.assign(**{"task.1": 2}), ": two columns are named task"),
        (lambda f: pd.DataFrame(np.zeros((1, 501))), ": more than 100,000 rows or 500 columns"),
        (with_cell("LcName", pd.NA), ", row 2, column LcName: the cell is empty"),
        (with_cell("task", 1.5), ", row 2, column task: “1.5” is not a task"),
        (with_cell("LcGoal", ["a"]), ", row 2, column LcGoal: expected a text, and found list"),
        (with_cell("Options", {"a", "b"}), ", row 2, column Options: expected a text or a list"),
        (with_cell("Options", [["a"], "b"]), ", row 2, column Options: expected a text or a list"),
        (with_cell("LcGoal", "\ud83d"), ", row 2, column LcGoal: the text holds half of a"),
        (with_cell("id", pd.Timestamp("2024-05-01")), ", row 2, column id: the spreadsheet has"),
        (lambda f: f.assign(LcName="").set_axis([*"xyz"])[1:], ", row y, column LcName: "),
        (lambda f: f.assign(LcName="").set_index(["id", "task"]), ", row (7, 1), column LcName"),
        (lambda f: pd.concat([f, f]), ", row 0 (iloc 0) and DataFrame, row 0 (iloc 3) are both"),
    ],
)
def test_faults_are_placed_by_index_label_and_column(frame, change, message):
    errors = [str(f) for f in survey([change(frame)]).findings if f.level == "error"]
    assert errors[0].startswith(f"DataFrame{message}")


def test_errata_may_be_a_frame(frame):
    errata = pd.DataFrame({"item": 7, "task": [1, None], "column": None, "old": ["noon", "hurry"]})
    first, second, _ = (s["scenario"] for s in loaded(frame, errata=errata.assign(new="mess")))
    assert (first["shared_memories"][1], second["shared_memories"][1]) == (
        "It is mess",
        "It is noon",
    )
    assert second["speaker"]["context"] == "Ada is in a mess"
    with pytest.raises(InputError, match=r"^errata DataFrame, row 0: old and new are the same"):
        loaded(frame, errata=errata.assign(new="noon"))


def simulations(source, sheet):
    stimuli = load_stimuli([sheet]).stimuli
    return list(CollectedAnswers([source], stimuli).simulations(stimuli, "graph").values())


def test_answers_may_be_a_frame(tmp_path, sheet):
    answers = pd.DataFrame(ANSWERS)
    answers.to_csv(path := tmp_path / "answers.csv", index=False)
    read = simulations(answers.set_index("item"), sheet)
    assert read == simulations(path, sheet)
    assert [(one.participant, one.agents["listener"].answer.option) for one in read] == [
        ("1", 0),
        ("1234567890123456", None),
        (None, 2),
    ]
    results = tomsim.score(sheet, path, out=tmp_path / "run")
    assert [one.id for one in simulations(results, sheet)] == [one.id for one in read]


def test_faults_in_answers_name_the_index_label(sheet):
    answers = pd.DataFrame(ANSWERS).iloc[[0, 0, 2]].set_axis([*"abc"])
    answers.loc["c", "role"] = "judge"
    with pytest.raises(InputError) as raised:
        simulations(answers, sheet)
    assert "DataFrame, row c, column role: expected speaker" in str(raised.value)
    assert "DataFrame, row b: row a already has" in str(raised.value)


def test_what_a_user_may_pass():
    frame = pd.DataFrame([ROW])
    assert as_sources("~/a.csv", "stimuli") == [Path.home() / "a.csv"]
    assert as_sources(map(Path, "ab"), "stimuli") == [Path("a"), Path("b")]
    assert as_sources(frame, "stimuli")[0] is frame is as_sources(("a", frame), "stimuli")[1]
    for wrong in (None, 3, b"a.csv", {"Sheet1": frame}, [ROW], [["a.csv"]]):
        with pytest.raises(InputError, match="stimuli: expected a path or a pandas DataFrame"):
            as_sources(wrong, "stimuli")
    with pytest.raises(InputError, match=r"answers: .* and found list"):
        as_source([frame], "answers")


def test_paths_need_no_pandas(sheet):
    code = (
        "import sys; from tomsim.files.frames import as_sources; "
        "from tomsim.stimuli.loading import load_stimuli; "
        "load_stimuli(as_sources(sys.argv[1], 'stimuli')); print('pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code, sheet], text=True) == "False\n"
