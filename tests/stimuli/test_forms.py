import json
from pathlib import Path

import openpyxl
import pytest
from scripted import ROW, SAMPLES, write_sheet

import tomsim
from tomsim import InputError
from tomsim.stimuli.item_form import json_schema
from tomsim.stimuli.loading import load_stimuli
from tomsim.stimuli.minds import Minds
from tomsim.stimuli.views import agent_view

SAMPLE = SAMPLES / "stimuli-format-1.yaml"
CONDITIONS = SAMPLES / "stimuli-format-1-conditions.yaml"
WAIT = "      wait: To stay silent"


def edited(tmp_path, sample, old, new):
    assert old in sample.read_text()
    (path := tmp_path / "items.yaml").write_text(sample.read_text().replace(old, new))
    return path


def test_conditions_of_ones_own():
    loaded = load_stimuli([CONDITIONS])
    assert [(s.item, s.task, s.belief_order) for s in loaded.select(None, None)] == [
        ("1.0", "1", 1),
        ("1.0", "2", 1),
        ("1.0", "third-order", 3),
        ("door", "1", 1),
        ("door", "direct", 1),
    ]
    first, _, third, _, direct = loaded.stimuli
    assert (first.scenario.listener.name, first.option_kinds) == ("No", ("inform", "indirect"))
    assert third.gold == {"speaker": None, "listener": "To send the poster to the printer"}
    assert third.columns == first.columns | {"register": "formal"} != first.columns
    assert "Fetch" in direct.scenario.utterance


def test_conditions_of_ones_own_are_run(tmp_path, model):
    results = tomsim.run(CONDITIONS, out=tmp_path, until="action")
    orders = dict(zip(results["task"], results["belief_order"], strict=True))
    assert orders == {"1": 1, "2": 1, "third-order": 3, "direct": 1}


@pytest.mark.parametrize(
    ("belief", "chain"),
    [
        ("No knows that Ada thinks that No doesn't know that", ("No", "Ada", "No")),
        ("No knows that Ada doesn't know that No knows that", ("No", "Ada")),
    ],
)
def test_a_third_order_belief_reaches_only_one_who_knows_the_fact(tmp_path, belief, chain):
    path = edited(
        tmp_path, CONDITIONS, "No knows that Ada thinks that No doesn't know that", belief
    )
    scene = load_stimuli([path]).stimuli[2].scenario
    beliefs = Minds(scene).beliefs
    sentence = f"{belief} the toner has run out."
    assert sentence in [edge.sentence for edge in beliefs.graph(chain).edges]
    assert beliefs.graph(("No", "Ada")).stance("the toner has run out") == "no information"
    assert agent_view(scene, beliefs, "listener", "graph", ()).nested_beliefs == (sentence,)
    assert agent_view(scene, beliefs, "listener", "first-order", ()).nested_beliefs == ()
    path.write_text(path.read_text().replace("based_on: 3", "based_on: 2"))
    scene = load_stimuli([path]).stimuli[2].scenario
    assert agent_view(scene, Minds(scene).beliefs, "listener", "graph", ()).nested_beliefs == ()


def test_up_to_eight_options(tmp_path):
    more = "".join(f"\n      extra-{n}: To count to {n}" for n in range(4))
    (first, *_) = load_stimuli([edited(tmp_path, SAMPLE, WAIT, WAIT + more)]).stimuli
    assert first.option_kinds == ("inform", "indirect", "literal", "wait", *["other"] * 4)
    with pytest.raises(InputError, match=r"line 12, options: .*at most 8, and found 9"):
        load_stimuli([edited(tmp_path, SAMPLE, WAIT, f"{WAIT}{more}\n      last: To go")])


BOMB = "".join(f"\nx{n + 1}: &x{n + 1} [{f'*x{n}, ' * 9}]" for n in range(9))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("        belief_order: 3\n", "", "third-order.belief_order: .*needs the order"),
        ("based_on: 3", "based_on: 5", "needs an option of the kind “literal”"),
        ("    tasks: [1, 2]\n", "", "line 4.*list the tasks to run"),
        ("third-order:", "third order:", "line 19.*letters, digits and hyphens"),
        ("third-order:", "6:", "tasks run from 1 to 5"),
        ("wait: none", "wiat: To wait", "line 14.*is this wait"),
        ("{gold: To fetch a coat}", "{}", "direct.listener.gold: field required"),
        ("register: informal", "register: informal, rude", "'rude' has no value"),
        ("phenomenon: hint", "phenomenon: !hint now", "would be lost"),
        ("[To shut the door,", "[[To shut the door],", "items.options: expected a text"),
        ("  - id: door", "---\nitems:\n  - id: door", "a second document"),
        ("[1, 2]", "[" * 30 + "]" * 30, "nested more than 20 deep"),
        ("format: 1", f"format: 1\nx0: &x0 a{BOMB}", "more than 3,000,000 values"),
        ("To agree", "x" * 10_001, "more than 10,000 characters"),
        ("Fay knows that", "Fay knows Eve knows " * 400, "more than 300 words"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_items(tmp_path, old, new, message):
    with pytest.raises(InputError, match=f"items.yaml.*{message}"):
        load_stimuli([edited(tmp_path, CONDITIONS, old, new)])


def test_anchors_and_merge_keys(tmp_path):
    text = SAMPLE.read_text().replace("  - id:", "  - &first\n    id:")
    (path := tmp_path / "items.yaml").write_text(f"{text}  - <<: *first\n    id: copy\n")
    stimuli = load_stimuli([path]).stimuli
    assert (stimuli[5].item, stimuli[5].scenario) == ("copy", stimuli[0].scenario)


def test_the_published_schema_is_current():
    published = Path(__file__).parents[2] / "docs/stimuli.schema.json"
    assert json.loads(published.read_text()) == json_schema()


def test_columns_of_ones_own(tmp_path):
    path = write_sheet(tmp_path / "X_task1.csv", {"Register": "formal", "own: task": "a", "": "?"})
    loaded = load_stimuli([path])
    assert loaded.stimuli[0].columns == {"Register": "formal", "task": "a"}
    assert "the column has no name" in loaded.warnings[0]
    path.write_text(path.read_text().replace("IlcGoal", "IlcGoals"))
    with pytest.raises(InputError, match="column IlcGoals: is this IlcGoal"):
        load_stimuli([path])


def test_a_worksheet_for_each_task(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Some notes"])
    for title in ("Task 1", "task2"):
        sheet = book.create_sheet(title)
        for line in (ROW, ROW.values()):
            sheet.append(list(line))
    book.save(path := tmp_path / "IR.xlsx")
    (tmp_path / "~$IR.xlsx").write_bytes(b"lock")
    loaded = load_stimuli([tmp_path])
    assert [(s.item, s.task) for s in loaded.stimuli] == [("IR-1", "1"), ("IR-1", "2")]
    assert loaded.stimuli[1].source == "IR.xlsx, worksheet task2, row 2"
    assert ["worksheet Sheet is not read" in warning for warning in loaded.warnings] == [True]
    book["task2"]["C1"] = "Choices"
    book.save(path)
    with pytest.raises(InputError, match="worksheet task2, row 1: no column named Options"):
        load_stimuli([path])


@pytest.mark.parametrize("change", [{"LcGoal": "Ada doesnâ€™t mind"}, {"LcName": "???"}])
def test_text_that_an_earlier_save_garbled_is_pointed_out(tmp_path, change):
    (warning,) = load_stimuli([write_sheet(tmp_path / "X_task1.csv", change)]).warnings
    assert "wrong encoding" in warning


def test_warnings_about_rows_that_are_not_run_are_left_out(tmp_path):
    write_sheet(tmp_path / "X_task1.csv")
    write_sheet(tmp_path / "X_task2.csv", {"Illocutor_answer": "To sing"})
    loaded = load_stimuli([tmp_path])
    assert [len(loaded.warnings_about(loaded.select([task], None))) for task in "12"] == [0, 1]
