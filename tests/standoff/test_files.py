"""Users' scenario files, and settings that cannot be run."""

import re

import pytest
from scripted import SAMPLES

from tomsim import InputError
from tomsim.standoff import gymnasium_env, parallel_env

SAMPLE = SAMPLES / "standoff-format-1.yaml"
START = "format: 1\nscenarios:\n  own:\n"


def test_a_format_1_file_is_read_whole(games):
    for game in games("second_thoughts", "patient", file=SAMPLE):
        assert (game.account.boxes, game.account.steps) == (4, 18)
        assert game.opponent_box != game.small
        assert game.optimal is not False
        assert game.reward in (10, 2, -1)
    assert {game.box == game.big for game in games("who_saw", file=str(SAMPLE))} == {True, False}
    played = {game.scenario for game in games("mine", file=SAMPLE)}
    assert played == {"second_thoughts", "who_saw", "swapped"}
    assert gymnasium_env("corridor", file=SAMPLE).reset(seed=0)[0].shape == (15, 15, 22)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scenario": "stage4"}, "scenario: there is no scenario 'stage4'. Scenarios: tutorial"),
        ({"scenario": []}, "scenario: name at least one"),
        ({"scenario": 3}, "scenario: expected a name"),
        ({"variant": "gase"}, "variant: there is no 'gase'"),
        ({"variant": {"box": 3}}, "variant: box: there is no such field. Fields: boxes"),
        ({"variant": {"boxes": 1}}, "boxes: input should be greater than or equal to 2"),
        ({"variant": {"delay": -1}}, "delay: input should be greater"),
        ({"variant": {"opponent_prefers": "huge"}}, "opponent_prefers: input should be 'big'"),
        ({"variant": {"opponent_prefers": []}}, "opponent_prefers: the list is empty"),
        ({"variant": {"boxes": 2}}, "moved with variant {'boxes': 2}: 'move first' cannot happen"),
        ({"variant": {"opponents": 0}}, "'obscure' cannot happen: it needs opponents to be 1"),
        ({"variant": {"opponents": 4}}, "opponents: the cages of 4 need a room of 7 boxes"),
        ({"variant": ["gaze", "wall"]}, "ignorance: variant gaze makes it gaze, and variant wall"),
        ({"scenario": "stage1", "variant": "several_opponents"}, "scenario stage1 makes it 0"),
        ({"scenario": "stage1", "variant": "shared_reward"}, "anticipation: a dominant subject"),
        ({"scenario": "tutorial", "variant": "more_boxes"}, "boxes: cannot be set in a room"),
        ({"variant": ["second_goal", "dominant_subject"]}, "goals: a second goal needs"),
        ({"variant": ["leading", "several_opponents"]}, "decisions: a dominant subject would"),
        ({"variant": ["leading", "avoidant"]}, "prefers empty boxes has no treat"),
        ({"variant": ["distractions", {"boxes": 4}]}, "distractions need one"),
        ({"variant": {"rewards": {"big": 100, "small": 33}}}, "more than 5 times small (33)"),
        ({"variant": {"rewards": {"empty": 0}}}, "rewards: empty must be below 0"),
        ({"variant": {"rewards": {"big": -1}}}, "rewards: big and small must be above 0"),
        ({"variant": {"rewards": {"contested": 0}}}, "rewards: contested must be below empty"),
        ({"variant": {"rewards": {"no_choice": 0}}}, "rewards: no_choice must not be above"),
        ({"variant": {"rewards": {"big": float("nan")}}}, "big: input should be a finite"),
        ({"view": "top"}, "view: expected 'egocentric' or 'allocentric', and got 'top'"),
        ({"view_size": 7}, "view_size: expected an odd number from 15"),
        ({"view_size": 16}, "view_size: expected an odd number"),
        ({"observation": "text"}, "observation: expected"),
        ({"moves": "diagonal"}, "moves: expected"),
        ({"opponent": "random"}, "opponent: expected"),
        ({"render_mode": "human"}, "render_mode: expected"),
        ({"file": "absent.yaml"}, "absent.yaml: No such file"),
    ],
)
def test_impossible_settings_are_named_with_their_cause(options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parallel_env(**options)


def test_gymnasium_refuses_a_second_agent():
    with pytest.raises(InputError, match="opponent: Gymnasium has one agent"):
        gymnasium_env(opponent="agent")


def listed(*events):
    return START + "    schedule:\n" + "".join(f"      - {event}\n" for event in events)


def drawn(*rows, events="bait big"):
    return START + f"    schedule: [{events}]\n    map: |\n" + "".join(f"      {r}\n" for r in rows)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "starts with 'format: 1'"),
        ("format: 2", "has format 2, and this tomsim reads format 1"),
        ("format: 1\nscenario: {}", "line 2: scenario: there is no such field"),
        ("format: 1\nscenarios: [a]", "line 2: scenarios: expected lines of the form"),
        ("format: 1\nscenarios:\n  a b: {}", "line 3: a b: a name is a letter"),
        ("format: 1\nscenarios:\n  moved: {}", "line 3: the name 'moved' is taken"),
        ("format: 1\nvariants:\n  gaze: {}", "line 3: the name 'gaze' is taken"),
        ("format: 1\nvariants:\n  v: {boxes: many}", "line 3: boxes: input should be a valid int"),
        ("format: 1\ngroups:\n  own: [gone]", "line 3: there is no scenario 'gone'"),
        ("format: 1\ngroups:\n  own: [own]", "line 3: there is no scenario 'own'"),
        (START + "    events: []", "line 4: events: there is no such field. Fields: schedule"),
        (START + "    schedule: bait big", "line 4: schedule: input should be a valid list"),
        (START + "    settings: {}", "line 3: scenario own: give either 'schedule' or 'one_of'"),
        (START + "    one_of:\n    - [bait big]\n    - [move big]", "line 6: scenario own: 'move"),
        (listed("bait big", "hide"), "line 6: scenario own: 'hide' is no event"),
        (listed("bait"), "line 5: scenario own: 'bait' is not of the form 'bait TREAT"),
        (listed("bait big", "bait second"), "line 6: scenario own: 'bait second' cannot happen"),
        (listed("bait first", "remove big"), "the big treat may be in no box"),
        (listed("bait big in vacated"), "there may be no vacated box"),
        (listed("bait big", "swap big with other"), "the other treat may be in no box"),
        (listed("bait big", "obscure 2"), "it needs opponents to be 2 or more"),
        (listed("wait 3"), "the schedule baits no treat"),
        (drawn("####", "#SB#", "###"), "line 5: scenario own: map: it needs rows that are all"),
        (drawn("####", "#SB.", "####"), "needs a wall (#) all round"),
        (drawn("####", "#SX#", "####"), "'X' is no tile"),
        (drawn("####", "#.B#", "####"), "needs a start for the subject"),
        (drawn("####", "#S.#", "####"), "needs 1 to 16 boxes"),
        (drawn("#####", "#S?B#", "#####"), "row 2, column 4 cannot be reached"),
        (drawn("#####", "#SBO#", "#####", events="obscure"), "a map has no cages"),
        (drawn("####", "#SB#", "####", events="bait big, bait small"), "may be full"),
    ],
)
def test_a_fault_in_a_file_is_named_with_its_line(tmp_path, text, message):
    file = tmp_path / "own.yaml"
    file.write_text(text)
    with pytest.raises(InputError, match=re.escape(message)) as raised:
        parallel_env("own", file=file)
    assert str(raised.value).startswith(str(file))
