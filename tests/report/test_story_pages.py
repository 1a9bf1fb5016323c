"""What a log and an item's page say, in their files and in Chromium."""

import html
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from report.test_browser import browser, page  # noqa: F401
from scripted import ROW, records, write_answers, write_sheet

import tomsim
from tomsim.report import labels
from tomsim.report.differences import ComparedRow, TaggedLine
from tomsim.report.log_pages import gold_doubts
from tomsim.report.titles import condition_title
from tomsim.runs.records import SimulationJob
from tomsim.runs.settings import SimulationSettings
from tomsim.runs.store import RunStore
from tomsim.stimuli.items import FIRST_RULES
from tomsim.stimuli.loading import load_stimuli
from tomsim.stimuli.minds import Minds

# ruff: noqa: F811

BY_RULE = {"model": "baseline/longest"}
KNOWS = "Ada knows that the toner has run out"


def text_of(path):
    """A page's text without its script's source, with a line break after each block."""
    source = re.sub(r"(?s)<(style|script|template)\b.*?</\1>", "", path.read_text())
    source = re.sub(r'<span class="line">|</(p|li|h\d|d[dt]|t[dh])>', "\0", source)
    text = " ".join(html.unescape(re.sub(r"<[^>]+>", "", source)).split())
    return re.sub(r" ?\0[ \0]*", "\n", text)


def unrun(stimulus):
    return SimulationJob(stimulus=stimulus).record(
        Minds(stimulus.scenario), stage="action", agents={}
    )


def row_of(*texts):
    return ComparedRow("story", "Setting", [(TaggedLine(text),) if text else () for text in texts])


def marks(row, place, other):
    stretches = (one for line, _ in row.stretches(place) for one in line)
    return "".join(f"[{t}]" if row.wordings[other] in lacked else t for t, lacked in stretches)


@pytest.mark.parametrize(
    ("ours", "theirs", "marked"),
    [
        ("Ada doesn't know it is late.", "Ada knows it is late.", "Ada [doesn't know] it is late."),
        ("It is late?", "It is late.", "It is late[?]"),
        ("It is  late.", "It is late", "It is  late."),
        ("Ben left the room at noon.", "", "[Ben left the room at noon.]"),
        ("Ben left the room at noon", "Ada fed the cat", "[Ben left the room at noon]"),
        ("小明不知道门开着。", "小明知道门开着。", "小明[不]知道门开着。"),
    ],
)
def test_the_words_that_differ_are_marked(ours, theirs, marked):
    assert marks(row_of(ours, theirs), 0, 1) == marked


@given(st.lists(st.text("ab .?\n门", max_size=12), min_size=2, max_size=4))
def test_marking_loses_no_text_and_leaves_no_difference_unmarked(texts):
    row = row_of(*texts)
    for place in set(row.wordings):
        shown = re.sub(r"[\[\]\s]", "", marks(row, place, place))
        assert shown == "".join(texts[place].split())
    words = [re.sub(r"\s", "", text.strip().removesuffix(".")) for text in texts]
    if words[0] != words[1]:
        assert "[" in marks(row, 0, 1) + marks(row, 1, 0)


def test_a_log_leads_with_the_listener_and_names_roles_kinds_and_the_judge(tmp_path, model):
    tomsim.run(out=tmp_path, items=["request-5"], tasks=[5])
    text = text_of(tmp_path / "logs/request-5_task5_repeat1.html")
    assert "request-5, task 5: each knows that the other knows" in text
    for section in ("cappuccino", "What each of them knew", "What they chose", "What followed"):
        rest = text.partition(section)[2]
        assert rest.index("Oksana, the listener") < rest.index("Farid, the speaker")
    assert re.search(r"one summer in Rome literal reading( chosen)? gold\n", text)
    assert "black today informs" in text
    assert "the judge, the model hf/scripted" in text
    assert "from 1 (not at all) to 5 (fully)" in text
    assert "guess" not in text


def test_every_task_of_the_battery_has_its_designs_title():
    stimuli = load_stimuli().select(["*"], None)
    assert {condition_title(unrun(one)) == labels.TASKS[one.task] for one in stimuli} == {True}


@pytest.mark.parametrize(
    ("task", "cells", "title"),
    [
        (1, {}, "only the listener knows"),
        (2, {}, "first-order belief"),
        (3, {}, "first-order belief"),
        (3, {"LcSpecificMem": KNOWS}, "both know"),
        (3, {"LcSpecificMem": "Ada knows that the lift is broken"}, "first-order belief"),
        (3, {"LcSpecificMem": f"{KNOWS}. Ada doesn't know who used it up"}, "first-order belief"),
        (4, {"Explicit_belief_illocutor": f"Ben thinks that {KNOWS}"}, "second-order belief"),
    ],
)
def test_a_title_says_who_knows_only_if_the_story_agrees(tmp_path, task, cells, title):
    (stimulus,) = load_stimuli([write_sheet(tmp_path / f"IR_task{task}.csv", cells)]).stimuli
    assert condition_title(unrun(stimulus)) == title


def test_no_title_in_the_study_says_that_someone_ignorant_knows(study):
    ignorant = re.compile(r"unaware|n['’]t (know|remember|understand)|not sure")
    claims = 0
    for stimulus in load_stimuli([study / "stimuli"]).select(["3", "5"], None):
        if "know" in condition_title(unrun(stimulus)):
            claims += 1
            people = (stimulus.scenario.speaker, stimulus.scenario.listener)
            assert not any(ignorant.search(one.private_memory) for one in people), stimulus.source
    assert claims > 10


def test_a_guessed_or_missing_gold_is_flagged_in_new_and_in_older_stores(tmp_path):
    typo, unknown = "To say that the printer is jamed", "To dance"
    rows = [{"Illocutor_answer": gold} for gold in (typo, unknown, ROW["Illocutor_answer"])]
    out = tmp_path / "out"
    tomsim.run(write_sheet(tmp_path / "IR_task1.csv", *rows), out=out, **BY_RULE)
    for pages in ("logs/IR-{}_task1_repeat1.html", "items/IR-{}_repeat1.html"):
        guessed, missing, exact = (text_of(out / pages.format(n)) for n in (1, 2, 3))
        assert f"gold is a guess. In the stimuli, the gold “{typo}” is taken as a typo" in guessed
        assert "guessed gold" in guessed
        assert f"gold is missing. In the stimuli, the gold “{unknown}” matches no" in missing
        assert "In the stimuli" not in exact
    with RunStore(out) as store:
        doubts = gold_doubts(store, replace(store.settings(SimulationSettings), rules=FIRST_RULES))
    for one in records(out):
        older = one.stimulus.model_copy(update={"gold_doubts": {}})
        assert doubts(older) == one.stimulus.gold_doubts


def test_sentences_with_no_full_stop_stay_apart(tmp_path):
    nested = "Ben knows that Ada doesn't know that the toner has run out"
    write_sheet(tmp_path / "in/IR_task1.csv", {"SharedMem": '["It rains", "It is noon"]'})
    write_sheet(tmp_path / "in/IR_task4.csv", {"Explicit_belief_illocutor": nested})
    tomsim.run(tmp_path / "in", out=tmp_path / "out", beliefs="text", **BY_RULE)
    for file in ("logs/IR-1_task4_repeat1.html", "items/IR-1_repeat1.html"):
        lines = text_of(tmp_path / "out" / file).splitlines()
        assert {nested, ROW["IlcSpecificMem"], "Ada and Ben share an office"} <= set(lines)


def test_a_first_order_run_shows_what_it_withheld(tmp_path):
    tomsim.run(out=tmp_path, items=["request-5"], tasks=[3, 5], beliefs="first-order", **BY_RULE)
    for file in ("logs/request-5_task5_repeat1.html", "items/request-5_repeat1.html"):
        text = text_of(tmp_path / file)
        assert "This run withheld each character’s beliefs about the other" in text
        assert re.search(r"Oksana knows that Farid knows [^\n]* not shown\n", text)
        assert re.search(r"Oksana found out [^\n]* sour\.\n", text)


def test_items_link_to_their_neighbours_in_the_runs_order_and_the_same_repeat(tmp_path):
    sheet = write_sheet(tmp_path / "IR_task1.csv", {"id": "b"}, {"id": "c"}, {"id": "a"})
    tomsim.run(sheet, out=tmp_path / "run", repeats=2, **BY_RULE)
    answers = write_answers(tmp_path / "a.csv", lambda _: "gold", "35", 2, participant="1")
    others = write_answers(tmp_path / "b.csv", lambda _: "wait", "35", 2, participant="2")
    tomsim.score([], [answers, others], out=tmp_path / "people")

    def links(file):
        return dict(re.findall(r'rel="(\w+)" href="([^"]+)"', (tmp_path / file).read_text()))

    assert links("run/items/b_repeat1.html") == {"next": "c_repeat1.html"}
    assert links("run/items/c_repeat2.html") == {"prev": "b_repeat2.html", "next": "a_repeat2.html"}
    assert links("people/items/request-2.html") == {"prev": "request-1.html"}
    assert "<mark>Tomas knows that Ines" in (tmp_path / "people/items/request-1.html").read_text()


def follow(page, link):
    with page.expect_navigation():
        page.get_by_role("link", name=link, exact=True).first.click()


def test_any_two_tasks_stand_side_by_side_on_a_phone_and_lead_back_to_the_list(tmp_path, page):
    tomsim.run(out=tmp_path, items=["request-5", "request-6"], **BY_RULE)
    page.goto((tmp_path / "report.html").as_uri() + "?task=5")
    rows = page.locator("#list tbody td:first-child")
    listed = rows.all_inner_texts()
    follow(page, "Log")
    sizes = "nodes => nodes.map(node => parseFloat(getComputedStyle(node).fontSize))"
    assert min(page.locator(".beliefs :is(b, i, span)").evaluate_all(sizes)) >= 14
    follow(page, "Task 3")
    follow(page, "Side by side")
    marks, columns = page.locator("#pair mark"), page.locator("#pair thead strong")
    assert page.text_content("#all mark >> nth=2").endswith("has gone sour.")
    assert columns.all_inner_texts() == ["Task 3", "Task 5"]
    assert marks.all_inner_texts() == [
        "Oksana knows that Farid knows that the only milk in the flat has gone sour.",
        "Farid knows that Oksana knows that the only milk in the flat has gone sour.",
    ]
    assert "found out" not in page.inner_text("#pair")
    page.click("#pair .alike summary")
    assert "found out" in page.inner_text("#pair .alike")
    page.get_by_label("Left column").select_option("2")
    page.get_by_label("Right column").select_option("1")
    assert marks.all_inner_texts()[2:] == ["noticed at dawn", "doesn't know"]
    left, right = (columns.nth(n).bounding_box() for n in (0, 1))
    assert left["y"] == right["y"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    follow(page, "Next item: request-6")
    assert page.inner_text("h1").startswith("request-6")
    assert columns.all_inner_texts() == ["Task 2", "Task 1"]
    follow(page, "Task 2")
    page.go_back()
    assert columns.all_inner_texts() == ["Task 2", "Task 1"]
    follow(page, "Task 1")
    follow(page, "← Report")
    assert rows.all_inner_texts() == listed == ["request-5", "request-6"]

    log = (tmp_path / "logs/request-5_task1_repeat1.html").as_uri()
    for state in ("../other.html", "javascript:void(0)", "a#b"):
        page.goto(f"{log}?back={state.replace('#', '%23')}")
        target = page.get_by_role("link", name="← Report").evaluate("a => a.href")
        assert target.partition("?")[0] == (tmp_path / "report.html").as_uri()
