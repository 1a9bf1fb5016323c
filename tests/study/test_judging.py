import re

import pandas as pd
import pytest
from scripted import calls, obedient, records, summary, write_answers

import tomsim
from tomsim.models.interface import Answer
from tomsim.runs.store import RunStore


def foils(folder):
    with RunStore(folder) as store:
        return store.foils()


def telling_effects(model, notices):
    """Each effect names its agent, its story and its action; the judge checks what it `notices`."""

    def script(request, question):
        story = request.context.removeprefix("Premise: ")[:30]
        if question.key == "event":
            return Answer(text=re.search(r"decides to (.*)\.", request.context)[1][:12])
        if question.key.endswith("_effect"):
            action = re.search(r'event: "(.*)"', request.context)[1]
            name = question.opening.split()[0]
            return Answer(text=f"{name} feels <{story.lower()}> <{action.lower()}>")
        if question.kind == "rating":
            marks = dict(
                zip(("story", "action"), re.findall("<(.*?)>", question.preface), strict=True)
            )
            shown = {"story": story, "action": request.context.rpartition("chose:")[2]}
            return Answer(rating=5 if all(marks[n] in shown[n].lower() for n in notices) else 1)
        return None

    model.script = script


@pytest.mark.parametrize(
    ("notices", "easy", "hard", "warnings"),
    [((), 0.5, 0.5, 2), (("story",), 1, 0.5, 1), (("story", "action"), 1, 1, 1)],
)
def test_foils_show_what_a_judge_notices(tmp_path, model, notices, easy, hard, warnings):
    telling_effects(model, notices)
    tomsim.run(out=tmp_path, limit=8)
    found = summary(tmp_path)
    assert (found["judge_check"]["easy"]["auc"], found["judge_check"]["hard"]["auc"]) == (
        easy,
        hard,
    )
    assert len(found["judge_warnings"]) == warnings
    assert len(pd.read_csv(tmp_path / "effects.csv")) == 8 * 5 * 4


def test_easy_foils_get_the_storys_names_and_hard_ones_stay_in_the_item(tmp_path, model):
    model.script = lambda request, q: (
        Answer(text=f"{q.opening} {len(request.context)}.") if q.key.endswith("_effect") else None
    )
    tomsim.run(out=tmp_path, limit=6)
    by_id = {simulation.id: simulation for simulation in records(tmp_path)}
    assert len({foil.kind for foil in foils(tmp_path)}) == 3
    for foil in foils(tmp_path):
        own, donor = by_id[foil.simulation], by_id[foil.taken_from]
        assert (own.stimulus.item != donor.stimulus.item) == (foil.kind == "another_story")
        same_action = own.agents[foil.role].choice == donor.agents[foil.role].choice
        assert same_action == (foil.kind == "opposite_belief")
        for effect in foil.effects:
            assert effect.text.startswith(own.agents[effect.on].view.name)


def test_foils_fit_the_call_budget(tmp_path, server):
    def respond(body):
        code, content = obedient(body)
        message = content["choices"][0]["message"]
        message["content"] = message["content"].replace("Something", f"Thing {len(str(body))}")
        return code, content

    server.respond = respond
    tomsim.run(out=tmp_path, model="openai/some", base_url=server.url, limit=2)
    assert len(foils(tmp_path)) > 10
    assert len(server.bodies) / 10 <= 12
    assert sum(len(body["messages"][0]["content"]) for body in server.bodies) / 3 / 10 < 6000


def test_a_run_is_judged_again_in_a_copy_with_no_other_call(tmp_path, tomsim_command, server):
    first = tomsim.run(out="run", model="openai/one", base_url=server.url, limit=2)
    server.bodies.clear()
    server.respond = lambda body: (
        (401, {"error": "expired"}) if len(server.bodies) == 5 else obedient(body, rating=2)
    )
    command = (
        "judge",
        "run",
        "--model",
        "openai/two",
        "--base-url",
        server.url,
        "--concurrency",
        1,
    )
    code, text = tomsim_command(*command)
    assert (code, "judge was openai/one" in text) == (2, True)
    assert tomsim_command(*command, "--out", "copy")[0] == 1
    assert set(tomsim.load_results("copy")["coherence"].dropna()) == {2}
    assert tomsim_command(*command, "--out", "copy")[0] == 0
    assert {body["model"] for body in server.bodies} == {"two"}
    pd.testing.assert_frame_equal(tomsim.load_results("run"), first)
    second = tomsim.load_results("copy")
    assert (set(second["coherence"]), set(second["judge"])) == ({2}, {"openai/two"})
    assert list(second["known_effect"]) == list(first["known_effect"])
    assert all(calls(tmp_path / "copy", "event", "listener"))
    assert {c.model.name for c in calls(tmp_path / "copy", "judge", "listener")} == {"openai/two"}


def test_judging_later_gives_the_same_run(tmp_path, tomsim_command, model):
    whole = tomsim.run(out="whole", limit=2)
    tomsim.run(out="later", limit=2, until="action")
    assert "no effects to judge" in tomsim_command("judge", "later")[1]
    tomsim.run(out="later", limit=2, until="effects")
    assert tomsim_command("judge", "later")[0] == 0
    pd.testing.assert_frame_equal(tomsim.load_results("later"), whole)
    assert foils(tmp_path / "later") == foils(tmp_path / "whole")


@pytest.mark.real_model
def test_the_default_judge_tells_recorded_effects_from_another_storys(tmp_path, tomsim_command):
    rows = pd.read_csv(write_answers(tmp_path / "a.csv", lambda _: "gold", tasks="3", items=6))
    rows["known_effect"] = [
        "Ines is disappointed that Tomas may not play the piano any more tonight.",
        "Wanjiru leaves the oven on, and Matteo starts on the rolls for the school.",
        "Sunita learns that there is no flour, and gives up on the pancakes.",
        "Kwame lets the baby stay awake until the nurse has tested his hearing.",
        "Farid accepts a black coffee, since the milk has gone sour.",
        "Eilidh leaves the gate open so that the hay lorry can drive in.",
    ]
    rows.to_csv("a.csv", index=False)
    tomsim_command("score", "a.csv", "--out", "out")
    assert tomsim_command("judge", "out")[0] == 0
    assert summary(tmp_path / "out")["judge_check"]["easy"]["auc"] > 0.7
