import json

import pytest
from scripted import summary, write_answers, write_sheet

import tomsim


@pytest.fixture
def scored(tmp_path):
    def score(name, choose, **options):
        answers = write_answers(tmp_path / f"{name}.csv", choose, **options)
        tomsim.score([], answers, out=tmp_path / name)
        return tmp_path / name

    return score


def test_runs_are_compared_on_complete_pairs_of_their_common_items(scored):
    blind = scored("blind", lambda _: "inform", items=12)
    able = scored(
        "able", lambda s: None if (s.item, s.task) == ("request-1", "2") else "gold", items=10
    )
    (pair,) = tomsim.compare([blind, able])["comparisons"]
    accuracy, shift = pair["contrasts"]["accuracy"], pair["contrasts"]["shift"]
    assert (accuracy["items"], accuracy["pairs"], accuracy["only_second"]) == (10, 49, 19)
    assert (accuracy["difference"], accuracy["p"]) == pytest.approx((19 / 49, 2 / 2**10))
    assert accuracy["p_adjusted"] == pytest.approx(2 * accuracy["p"])
    assert (shift["first"], shift["second"]) == (0, 1)
    assert pair["contrasts"]["task_1"]["p"] is None
    assert "10 of 60 answers in blind have no counterpart" in pair["warnings"][0]
    assert "0 in blind, 1 in able" in pair["warnings"][1]


def test_runs_that_differ_in_several_things_get_a_warning(tmp_path, model):
    options = {"limit": 2, "until": "action"}
    tomsim.run(out=tmp_path / "a", **options)
    tomsim.run(out=tmp_path / "b", beliefs="none", probe=True, **options)
    tomsim.run(out=tmp_path / "c", beliefs="none", seed=1, **options)
    pairs = tomsim.compare([tmp_path / name for name in "abc"])["comparisons"]
    assert [pair["differences"] for pair in pairs] == [["beliefs"], ["beliefs", "seed"], ["seed"]]
    assert pairs[0]["warnings"] == []
    assert "differ in beliefs and seed" in pairs[1]["warnings"][0]


def test_the_same_id_with_another_text_is_never_paired(tmp_path):
    def run(name, *rows):
        sheet = write_sheet(tmp_path / f"{name}-sheets/IR_task1.csv", *rows)
        tomsim.run(sheet, out=tmp_path / name, model="baseline/longest")
        return tmp_path / name

    other = {"IlcGoal": "Ben wants to leave"}
    first = run("first", {}, {})
    (pair,) = tomsim.compare([first, run("second", {}, other)])["comparisons"]
    assert pair["contrasts"]["accuracy"]["pairs"] == 1
    assert "differs between the runs: IR-2 task 1" in pair["warnings"][0]
    with pytest.raises(tomsim.InputError, match="same ids have other texts"):
        tomsim.compare([first, run("third", other, other)])
    tomsim.run(out=tmp_path / "battery", model="baseline/longest", limit=1)
    with pytest.raises(tomsim.InputError, match="no item and task in common"):
        tomsim.compare([first, tmp_path / "battery"])
    with pytest.raises(tomsim.InputError, match="each of them once"):
        tomsim.compare([first, first])


def test_the_command_prints_words_or_json(scored, tomsim_command):
    scored("able", lambda _: "gold", items=8)
    code, text = tomsim_command("compare", "able", "--tasks", "2,3")
    assert (code, "moves towards" in text, "task 2 to task 3" in text) == (0, True, True)
    assert json.loads(tomsim_command("compare", "able", "--json")[1])["runs"][0]["n"] == 40
    assert "has no task 7" in tomsim_command("compare", "able", "--tasks", "2,7")[1]


def test_benchmark_runs_are_compared_with_each_other_only(scored, tomsim_command):
    for name, *options in [("a",), ("b", "--no-filter"), ("c", "--seed", 1)]:
        tomsim_command(
            "bench", "structures", "--model", "symbolic", "--limit", 9, "--out", name, *options
        )
    (pair,) = tomsim.compare(["a", "b"])["comparisons"]
    assert (pair["differences"], pair["contrasts"]["with"]["pairs"]) == (["filter"], 9)
    assert tomsim_command("compare", "a", "b")[0] == 0
    assert "other data" in tomsim_command("compare", "a", "c")[1]
    code, text = tomsim_command("compare", "a", scored("d", lambda _: "gold", items=1))
    assert (code, "a benchmark" in text) == (2, True)


def test_the_command_says_each_verdict_once(scored, tomsim_command):
    scored("able", lambda _: "gold", items=20)
    text = " ".join(tomsim_command("compare", "able")[1].split())
    assert text.count("The data show a rise in:") == 1
    assert text.count("nor that there is none") == text.count("four times in five") == 1
    assert "after correction for" not in text


def test_a_finding_whose_interval_includes_zero_is_explained(scored):
    for kind, is_explained in (("wait", True), ("gold", False)):
        folder = scored(kind, lambda _, kind=kind: kind, tasks="1", items=10)
        tests = summary(folder)["baseline_tests"].values()
        shown = [one["interval"] for one in tests if one["p_adjusted"] < 0.05]
        assert shown and any(low < 0 < high for low, high in shown) == is_explained
        assert ("can include zero" in (folder / "report.html").read_text()) == is_explained
