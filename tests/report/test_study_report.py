"""The report by model and condition, of a study and of several folders."""

import json
import re
from dataclasses import replace
from itertools import combinations

import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from scene_listeners import write_scenes
from scripted import option, write_rows

import tomsim
from tomsim.report import charts
from tomsim.report.chart_layout import fitted, width_of
from tomsim.stimuli.loading import load_stimuli
from tomsim.study import simulation_study
from tomsim.study.comparing import load_run
from tomsim.study.run_labels import InStudy, label_runs

BATTERY = load_stimuli()
STIMULI = BATTERY.select(["3", "5"], 10)
REAL_CHART = charts._chart
SETTINGS = {"until": "action", "personas": False, "listener_only": True, "tasks": [3, 5]}
MARKUP = r"<b>$\frac$ 50% & an extremely long name of a model that goes on and on and on"


@pytest.fixture(autouse=True)
def battery_read_once(monkeypatch):
    monkeypatch.setattr(
        simulation_study, "load_stimuli", lambda p, *a: load_stimuli(p, *a) if p else BATTERY
    )


def study(folder, models, conditions, **settings):
    design = {"models": models, "conditions": conditions}
    design["settings"] = SETTINGS | {"limit": 2} | settings
    folder.with_suffix(".yaml").write_text(json.dumps(design))
    return tomsim.run_study(folder.with_suffix(".yaml"), out=folder)


def answers(folder, kind_of, people=(None,), stimuli=STIMULI[:4], **options):
    rows = [
        {"item": s.item, "task": s.task, "choice": option(s, kind_of(s, person))}
        | ({} if person is None else {"participant": person})
        for s in stimuli
        for person in people
    ]
    tomsim.score([], write_rows(folder.with_suffix(".csv"), rows), out=folder, **options)
    return folder


def table(folder, name):
    return pd.read_csv(folder / f"tables/{name}.csv", dtype={"task": str})


def test_a_study_leads_with_the_shift_and_its_tables_agree_with_its_rows(
    tmp_path, model, quick_rounds
):
    conditions = {"nested": {}, "control": {"beliefs": "first-order"}}
    rows = study(out := tmp_path / "s", ["hf/org/small", "baseline/longest"], conditions, limit=9)
    rows = rows[rows["role"] == "listener"].astype({"task": str})
    page = (out / "report.html").read_text()
    names = ("shift", "by_model_and_task", "by_model_and_phenomenon", "action_kinds_by_model")
    drawn = re.findall(r'href="charts/(\w+)\.svg"', page)
    assert drawn[0] == "shift" and tuple(name for name in drawn if name in names) == names
    assert "withheld in 2 control runs" in page and "not all" not in page
    assert list(table(out, "runs").iloc[1][:3]) == ["small/control", "small", "control"]

    literal = rows.assign(n=rows["choice_kind"] == "literal").groupby(["run", "task"])["n"].mean()
    shifts = table(out, "shift").set_index("run")
    accuracies = table(out, "by_model_and_task").set_index("run")
    for run, own in rows.groupby("run"):
        assert shifts["shift"][run] == pytest.approx(literal[run, "5"] - literal[run, "3"])
        fifth = own.loc[own["task"] == "5", "correct"].mean()
        assert accuracies["task_5_accuracy"][run] == pytest.approx(fifth)
    for cell in table(out, "by_model_and_phenomenon_cells").itertuples():
        own = rows[(rows["run"] == cell.run) & (rows["phenomenon"] == cell.phenomenon)]
        chose = (own["choice_kind"] == "literal").groupby(own["task"]).mean()
        expected = (own["correct"].mean(), chose["5"] - chose["3"], own["item"].nunique())
        assert (cell.accuracy, cell.shift, cell.shift_items) == pytest.approx(expected)
    kinds = table(out, "action_kinds_by_model").set_index(["run", "task"])["chose_wait"]
    waits = (rows["choice_kind"] == "wait").groupby([rows["run"], rows["task"]]).sum()
    assert kinds.to_dict() == waits.to_dict()
    assert "Task 3 & Task 5" in (out / "tables/by_model_and_task.tex").read_text()


def test_people_stand_last_with_an_interval_that_counts_them(tmp_path):
    def half(stimulus, person):
        return "gold" if person < 2 else "inform"

    def backwards(stimulus, _):
        return "literal" if stimulus.task == "3" else "inform"

    folders = [
        answers(tmp_path / "people", half, range(4), STIMULI, participants="same"),
        answers(tmp_path / "right", lambda *_: "gold", stimuli=STIMULI),
        answers(tmp_path / "wrong", backwards, stimuli=STIMULI[:-2]),
    ]
    found = tomsim.compare(folders, out=tmp_path / "all")
    shifts = table(tmp_path / "all", "shift")
    assert shifts[["model", "shift"]].values.tolist() == [
        ["answers/right", 1],
        ["answers/wrong", -1],
        ["People", 0.5],
    ]
    by_item = found["runs"][0]["contrasts"]["shift_3_to_5"]["interval"]
    beside = found["comparisons"][0]["against_people"]["shifts"][0]["interval"]
    assert list(shifts.iloc[2][["shift_interval_low", "shift_interval_high"]]) == pytest.approx(
        beside
    )
    assert beside[0] < 0 < by_item[0]
    page = (tmp_path / "all/report.html").read_text()
    assert re.search("In 1 of 2 runs of models, [^<]* calls for: answers/right", page)
    assert "moves away from that action in answers/wrong" in page
    assert "People (4 participants) shift by +50.0 points" in page
    assert "do not all rest on the same items" in page


def test_joined_folders_share_a_name_only_for_the_same_thing(tmp_path, model, quick_rounds):
    tomsim.run(out=tmp_path, limit=1, progress=False, **SETTINGS)
    usual = load_run(tmp_path, "")

    def run(name, model=None, **changes):
        identity = usual.settings.model.model_copy(update=model or {})
        return replace(
            usual, name=name, settings=replace(usual.settings, model=identity, **changes)
        )

    rule = {"name": "baseline/longest", "chooses_by": "rule"}
    expected = [
        (run("a/ours/usual"), "ours", "usual (a)"),
        (run("a/ours/other", reasoning="cot"), "ours", "other (a)"),
        (run("a/rule/other", rule, reasoning="cot"), "rule", "other (a)"),
        (run("b/ours/other", framing="plain"), "ours", "other (b)"),
        (run("b/rule/other", rule, framing="plain"), "rule", "other (b)"),
        (run("again"), "ours", "usual (again)"),
        (run("one", {"name": "hf/org/large"}, reasoning="cot"), "large (one)", "other (a)"),
        (run("two", {"name": "hf/org/large", "revision": "new"}), "large (two)", "usual"),
    ]
    runs = [one for one, *_ in expected]
    cells = {one.name: InStudy(*one.name.split("/")) for one in runs if "/" in one.name}
    found = [(label.model, label.condition) for label in label_runs(runs, cells)]
    assert found == [(model, condition) for _, model, condition in expected]
    loose = label_runs([run("x"), run("y", beliefs="none")], {})
    assert [(label.model, label.condition, label.is_control) for label in loose] == [
        ("scripted", "beliefs: graph", False),
        ("scripted", "beliefs: none", True),
    ]


def test_tasks_and_scenes_are_joined_but_never_pooled(tmp_path, model):
    scenes = write_scenes(tmp_path / "scenes.yaml", items=2)
    options = {"until": "action", "personas": False, "listener_only": True, "progress": False}
    tomsim.run(scenes, out=tmp_path / "scenes", **options)
    folders = [answers(tmp_path / "tasks", lambda *_: "gold"), tmp_path / "scenes"]
    with pytest.raises(tomsim.InputError, match="no item and task in common"):
        tomsim.compare(folders)
    tomsim.compare(folders, out=(out := tmp_path / "all"))
    assert "no item and task in common" in (out / "report.html").read_text()
    runs = [list(table(out, name)["run"]) for name in ("shift", "scenes_shift")]
    assert runs == [["tasks"], ["scenes"]]
    assert list(table(out, "by_model_and_level_cells")["n"]) == [6, 6]

    third = [one for one in STIMULI if one.task == "3"]
    tomsim.compare(answers(tmp_path / "third", lambda *_: "gold", stimuli=third), out=out)
    assert "No run has a shift" in (out / "report.html").read_text()
    assert not [*out.glob("*/*shift*"), *out.glob("*/*level*"), *out.glob("*/scenes_*")]


def test_a_new_report_removes_its_own_earlier_files_and_none_of_the_users(tmp_path, model):
    scenes = write_scenes(tmp_path / "scenes.yaml", items=2)
    options = {"until": "action", "personas": False, "listener_only": True, "progress": False}
    for way in ("text", "history"):
        tomsim.run(scenes, out=tmp_path / way, beliefs=way, **options)
    people = answers(tmp_path / "people", lambda _, n: ("gold", "wait")[n % 2], range(4))
    rule = answers(tmp_path / "rule", lambda *_: "gold")
    tomsim.compare([people, rule, tmp_path / "text", tmp_path / "history"], out=tmp_path / "all")
    ours = set((tmp_path / "all").glob("*/*"))
    assert {"ways_1_tests", "people_1_shifts", "scenes_shift"} <= {path.stem for path in ours}
    own = {path.with_suffix(end) for path in ours for end in (".eps", f"{path.suffix}.bak")}
    own |= {path.with_stem(f"{path.stem}_final") for path in ours}
    own |= {tmp_path / "all" / name for name in ("charts/within_runs.svg", "mixed/lme4.csv")}
    for path in own:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")

    third = answers(tmp_path / "third", lambda *_: "gold", stimuli=STIMULI[:1])
    left = {}
    for name in ("all", "fresh"):
        tomsim.compare(third, out=tmp_path / name)
        paths = set((tmp_path / name).glob("*/*")) - own
        left[name] = {path.relative_to(tmp_path / name) for path in paths}
    assert {path.read_text() for path in own} == {"mine"}
    assert left["all"] == left["fresh"]


def test_a_run_with_no_readable_answer_keeps_its_row(tmp_path):
    folders = [
        answers(tmp_path / "right", lambda *_: "gold"),
        answers(tmp_path / "blank", lambda s, _: "gold" if s.task == "3" else None),
    ]
    tomsim.compare(folders, out=tmp_path / "all")
    assert list(table(tmp_path / "all", "shift")["shift"].isna()) == [False, True]
    assert "readable answers in answers/blank" in (tmp_path / "all/report.html").read_text()


def stray_texts(figure):
    """Lists the texts that leave the figure or run into each other."""
    figure.draw_without_rendering()
    hidden = [axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)]
    ticks = {text for axis in hidden for text in axis.findobj(Text)}
    shown = [text for text in figure.findobj(Text) if text not in ticks]
    for axis in filter(lambda axis: axis.get_visible(), hidden):
        low, high = sorted(axis.get_view_interval())
        places = zip(axis.get_majorticklocs(), axis.get_majorticklabels(), strict=False)
        shown += [axis.label, *(text for place, text in places if low <= place <= high)]
    boxes = [(t.get_text(), t.get_window_extent().padded(-2)) for t in shown if t.get_text()]
    outside = [text for text, box in boxes if figure.bbox.count_contains(box.corners()) < 4]
    return outside + [(a, b) for (a, one), (b, two) in combinations(boxes, 2) if one.overlaps(two)]


def test_no_text_of_a_chart_is_cut_or_covered_in_either_width(tmp_path, monkeypatch, model):
    study(tmp_path / "s", [{"model": "hf/a", "name": MARKUP}], {MARKUP: {}, "b": {"seed": 1}})
    people = answers(tmp_path / "people", lambda s, n: ["gold", "wait"][n % 2], range(3), STIMULI)
    faults, sizes = {}, []

    def inspect(figure, file, format, **_):
        if format == "png":
            sizes.append(figure.get_figwidth())
            faults[len(sizes)] = stray_texts(figure)

    monkeypatch.setattr(charts, "_chart", REAL_CHART)
    monkeypatch.setattr(Figure, "savefig", inspect)
    tomsim.compare([tmp_path / "s", people], out=tmp_path / "all")
    assert sizes == [6.5, 3.25] * 6 and not any(faults.values()), faults
    assert "<b>" not in (tmp_path / "all/report.html").read_text()


@pytest.mark.charts
def test_a_chart_is_saved_alike_in_three_formats_and_two_widths():
    first, second = (
        charts.drawn("a", "A line", 2, lambda axes: axes.plot((0, 1))).files() for _ in range(2)
    )
    assert first == second and len(first) == 6
    for name, inches in (("a", 6.5), ("a-one-column", 3.25)):
        assert f'width="{inches * 72:g}pt"' in first[f"{name}.svg"].decode()
        assert f"/MediaBox [ 0 0 {inches * 72:g} ".encode() in first[f"{name}.pdf"]
        assert b"/Type3" not in first[f"{name}.pdf"]
        assert int.from_bytes(first[f"{name}.png"][16:20]) == inches * 300


def test_long_names_stay_distinct_by_their_ends():
    names = [fitted(f"{MARKUP}-{size}", 1, 2) for size in ("8B", "70B")]
    assert names[0] != names[1] and max(map(width_of, names)) <= 1


def test_pooled_tables_warn_where_runs_have_different_tasks(tmp_path):
    every = answers(tmp_path / "a", lambda *_: "inform", stimuli=BATTERY.select(None, 2))
    two = answers(tmp_path / "b", lambda *_: "inform")
    tomsim.compare([every, two], out=tmp_path / "both")
    for name in ("by_run", "by_model_and_phenomenon"):
        assert "have different tasks" in (tmp_path / f"both/tables/{name}.tex").read_text()


def test_a_name_breaks_after_an_underscore():
    assert fitted("removed_informed", 0.9, 3) == "removed_\ninformed"
