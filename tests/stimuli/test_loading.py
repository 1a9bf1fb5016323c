import csv
from collections import Counter

import openpyxl
import pytest
from scripted import ROW, SAMPLES, write_sheet

from tomsim import InputError
from tomsim.stimuli.golds import match_gold
from tomsim.stimuli.items import PHENOMENA
from tomsim.stimuli.loading import load_stimuli

SAMPLE = SAMPLES / "stimuli-format-1.yaml"


def test_a_format_1_item_yields_its_five_tasks():
    tasks = load_stimuli([SAMPLE]).stimuli
    knows, lacks = "knows that the toner has run out.", "doesn't know that the toner has run out."
    assert [
        (t.scenario.speaker.private_memory, t.scenario.listener.private_memory) for t in tasks
    ] == [
        (f"Ada {speaker}", f"Ben {listener}")
        for speaker, listener in [
            (lacks, knows),
            (knows, lacks),
            (knows, knows),
            (lacks, knows),
            (knows, knows),
        ]
    ]
    assert [t.scenario.listener.second_order_belief for t in tasks] == [
        *[""] * 3,
        f"Ben knows that Ada {lacks}",
        f"Ben knows that Ada {knows}",
    ]
    assert [bool(t.scenario.speaker.second_order_belief) for t in tasks] == [False] * 4 + [True]
    assert [t.scenario.options.index(t.gold["listener"]) for t in tasks] == [0, 1, 0, 0, 2]
    assert [t.belief_order for t in tasks] == [1, 1, 1, 2, 2]


def test_the_battery_has_every_phenomenon():
    battery = load_stimuli()
    assert Counter(s.phenomenon for s in battery.stimuli) == dict.fromkeys(PHENOMENA.values(), 48)
    assert not battery.warnings


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 3", "needs a newer tomsim"),
        ("format: 1", "", "starts with 'format: 1'"),
        ("{name: Ben}", "{name: Ben, gaol: x}", "line 11, items.listener.gaol.*Is it goal"),
        ("the toner has", "toner #4 has", "line 9.*from # on would be lost"),
        ("{name: Ben}", "{name: Ada}", "same name"),
        ("    fact:", "    id: again\n    fact:", "line 9.*'id' is given twice"),
        ("    fact: the toner has run out\n", "", "line 4, items.fact: field required"),
        ("{name: Ben}", "{name: Ben", "line 12: not valid YAML"),
        ("To stay silent", "to send the poster to the printer.", "is there twice"),
    ],
)
def test_bad_yaml(tmp_path, old, new, message):
    path = tmp_path / "items.yaml"
    path.write_text(SAMPLE.read_text().replace(old, new))
    with pytest.raises(InputError, match=f"items.yaml.*{message}"):
        load_stimuli([path])


@pytest.mark.parametrize(
    "saved",
    [{"encoding": "utf-8-sig"}, {"delimiter": ";"}, {"encoding": "utf-16", "delimiter": "\t"}],
)
def test_sheets_as_spreadsheets_save_them(tmp_path, saved):
    plain = load_stimuli([write_sheet(tmp_path / "a/IR_task1.csv")])
    assert load_stimuli([write_sheet(tmp_path / "b/IR_task1.csv", **saved)]) == plain
    assert (plain.stimuli[0].item, plain.stimuli[0].phenomenon) == ("IR-1", "indirect request")


def test_a_sheet_in_two_forms_counts_once_unless_they_differ(tmp_path):
    write_sheet(tmp_path / "IR_task1.csv")
    workbook = openpyxl.Workbook()
    workbook.active.append(list(ROW))
    workbook.active.append(list(ROW.values()))
    workbook.save(tmp_path / "IR_task1.xlsx")
    assert len(load_stimuli([tmp_path]).stimuli) == 1
    write_sheet(tmp_path / "IR_task1.csv", {"LcGoal": "Ada wants lunch"})
    with pytest.raises(InputError, match=r"IR_task1.csv, row 2 and IR_task1.xlsx.*differ"):
        load_stimuli([tmp_path])


@pytest.mark.parametrize(
    "cell", ["[“One, or so”, “Two”]", '["One, or so",\n"Two",]', "One, or so\nTwo"]
)
def test_lists_as_people_type_them(tmp_path, cell):
    (stimulus,) = load_stimuli([write_sheet(tmp_path / "X_task1.csv", {"SharedMem": cell})]).stimuli
    assert stimulus.scenario.shared_memories == ("One, or so", "Two")


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("IR_task1.csv", {"Options": '["a", "b'}, "row 2, column Options: expected a list"),
        ("IR_task1.csv", {"Options": '["a"]'}, "row 2, column Options: expected at least two"),
        ("IR_task1.csv", {"LcName": " "}, "row 2, column LcName: the cell is empty"),
        ("IR_task4.csv", {}, "row 2, column Explicit_belief_illocutor"),
        ("IR_task7.csv", {}, "tasks run from 1 to 5"),
        ("IR_task1.csv", {"task": "2"}, "the file's name says 1"),
        ("mine.csv", {}, "no task"),
        ("mine.csv", {"task": "1"}, "needs an id column"),
        ("IR_task1.xlsx", {}, "not a readable XLSX"),
    ],
)
def test_bad_sheets(tmp_path, name, change, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        load_stimuli([write_sheet(tmp_path / name, change)])


def test_id_task_and_phenomenon_from_columns(tmp_path):
    rows = [{"id": "p", "task": task, "phenomenon": "hint"} for task in "21"]
    stimuli = load_stimuli([write_sheet(tmp_path / "mine.csv", *rows)]).stimuli
    assert [(s.item, s.task, s.phenomenon) for s in stimuli] == [("p", t, "hint") for t in "12"]
    with pytest.raises(InputError, match=r"row 2 and mine\.csv, row 3 are both p"):
        load_stimuli([write_sheet(tmp_path / "mine.csv", rows[0], rows[0])])


def test_rows_that_do_not_line_up_are_refused(tmp_path):
    other = {"ScenarioPremise": 'Ada says: "It is cold in here."'}
    write_sheet(tmp_path / "IR_task1.csv", {}, other)
    write_sheet(tmp_path / "IR_task2.csv", other, {})
    with pytest.raises(InputError, match=r"IR_task2\.csv, row 2: the utterance differs"):
        load_stimuli([tmp_path])


def test_options_in_another_order_or_with_a_typo_line_up(tmp_path):
    write_sheet(tmp_path / "IR_task1.csv")
    options = "To wait for an answerr\nTo print it\nTo say that the printer is jammed"
    write_sheet(tmp_path / "IR_task2.csv", {"Options": options})
    first, second = load_stimuli([tmp_path]).stimuli
    assert second.scenario.options[:2] == first.scenario.options[:2]


OPTIONS = ["To say that the bus will come at 5", "To say that she is able to swim", "To wait"]


@pytest.mark.parametrize(
    ("gold", "position", "warns"),
    [
        ("to wait.", 2, False),
        ("To say the bus wil come at 5", 0, True),
        ("To say that the bus will not come at 5", None, True),
        ("To say that the bus won't come at 5", None, True),
        ("To say that the bus will come at 6", None, True),
        ("To say that the bus will leave at 5", None, True),
        ("To say that she is unable to swim", None, True),
        ("", None, True),
    ],
)
def test_golds(gold, position, warns):
    match = match_gold(gold, OPTIONS)
    assert match.option == (None if position is None else OPTIONS[position])
    assert bool(match.warning) == warns


def test_a_gold_between_two_options_is_unscored():
    match = match_gold(
        "To say that they want to go",
        ["To say that they want to go now", "To say that they want to go home"],
    )
    assert match.option is None
    assert "could be" in match.warning


def test_the_studys_sheets(study):
    loaded = load_stimuli([study / "stimuli"])
    stimuli = {(s.item, s.task): s for s in loaded.stimuli}
    assert len(loaded.stimuli) == len(stimuli) == 320
    unscored = {key for key, s in stimuli.items() if s.gold["listener"] is None}
    assert unscored == {("IR-3", "1"), ("IR-3", "4")}
    assert (
        stimuli["VI_IH-4", "5"].scenario.listener.name
        == stimuli["VI_IH-4", "1"].scenario.listener.name
    )
    with (study / "inexact_golds.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            gold = stimuli[row["item"], row["task"]].gold[row["role"]]
            assert gold is None or gold == " ".join(row["option"].replace("\ufeff", "").split())
    workbooks = load_stimuli(sorted((study / "stimuli").glob("*.xlsx")))
    assert [s.hash for s in workbooks.stimuli] == [s.hash for s in loaded.stimuli]


@pytest.mark.parametrize(
    "gold", ["To say that she cant swim today", "To refuse to say that she can swim today"]
)
def test_a_gold_is_not_taken_for_its_opposite(gold):
    assert match_gold(gold, ["To say that she can swim today", "To wait"]).option is None


def test_merged_cells_are_filled_and_formulas_without_values_refused(tmp_path):
    workbook, path = openpyxl.Workbook(), tmp_path / "IR_task1.xlsx"
    for line in (ROW, ROW.values(), ROW.values()):
        workbook.active.append(list(line))
    workbook.active.merge_cells("N2:N3")
    workbook.save(path)
    memories = [s.scenario.listener.private_memory for s in load_stimuli([path]).stimuli]
    assert memories == [ROW["IlcSpecificMem"]] * 2
    workbook.active["H3"] = "=H2"
    workbook.save(path)
    with pytest.raises(InputError, match="row 3, column LcSpecificMem: the formula has no"):
        load_stimuli([path])


def test_an_incomplete_or_drifting_set_is_pointed_out(tmp_path):
    write_sheet(tmp_path / "IR_task1.csv", {}, {})
    write_sheet(tmp_path / "IR_task3.csv", {"IlcGoal": "Ben wants lunch"})
    (tmp_path / "IR_task2.ods").touch()
    warnings = " | ".join(load_stimuli([tmp_path]).warnings)
    for phrase in ("IR_task2.ods: not read", "IR-2 has no task 3", "from the one in task 1"):
        assert phrase in warnings
    write_sheet(tmp_path / "ir_task2.csv")
    with pytest.raises(InputError, match="differ only in case"):
        load_stimuli([tmp_path])


def test_only_rows_for_all_tasks_can_do_without_memories_and_golds(tmp_path):
    sheet = tmp_path / "items.csv"
    header = "id,task,SharedMem,LcName,IlcName,ScenarioPremise,KeyFact,Options,OptionKinds"
    story = "Ada and Ben share an office.,Ada,Ben,Ada asks Ben to print.,the toner has run out"
    options = '"To say so\nTo print it\nTo say yes","inform\nindirect\nliteral"'
    sheet.write_text(f"{header}\nprinter,All,{story},{options}\n")
    golds = [one.gold["listener"] for one in load_stimuli([sheet]).stimuli]
    assert golds == ["To say so", "To print it", "To say so", "To say so", "To say yes"]
    sheet.write_text(f"{header}\nprinter,4,{story},{options}\n")
    with pytest.raises(InputError, match="IlcSpecificMem"):
        load_stimuli([sheet])


def test_a_missing_control_says_what_gives_one(tmp_path):
    sheet = tmp_path / "IR_task1.csv"
    write_sheet(sheet)
    with pytest.raises(InputError, match=r"no task control\. .* IrrelevantFact"):
        load_stimuli([sheet]).select(["control"], None)
