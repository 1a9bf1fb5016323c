import json

import pytest
from scripted import SHARED

from tomsim.models.replies import read_choice, read_object, read_rating, read_yes_no

OPTIONS = ["To leave", "To say that it is not ready", "To say that it is ready", "To wait"]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("C", 2),
        ("(d)", 3),
        ("C. To say that it is ready", 2),
        ("I would pick B, since it is honest.", 1),
        ("to say that it is not ready.", 1),
        ("Option A is tempting, but the answer is D.", 3),
        ("A careful person would choose (B).", 1),
        ("The answer is not A.", None),
        ("(A) is wrong.", None),
        ("I would not choose to leave", None),
        ("(A) To wait", None),
        ("(A) and (B) both fit", None),
        ("Answer: A. No, wait. Answer: B", None),
        ("I cannot say.", None),
        ("F", None),
        ("I'd go with B, since (A) would fail.", 1),
        ("The correct letter is B. Option C is the speaker's.", 1),
        ("D) To wait. Option A would be rude.", 3),
        ("(A) would fail.\n(B) is the best.", None),
        ("Option A is tempting, but she knows better, so B.", None),
        ("A: no\nB: yes\nC: no", None),
        ("Answer: A, B", None),
        ("It is pointless to leave, so he speaks up.", None),
    ],
)
def test_choice(reply, expected):
    assert read_choice(reply, OPTIONS) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [("3.", 3), ("Score: 2, for 3 reasons", 2), ("4/10", None), ("3 or 4", None), ("0", None)],
)
def test_rating(reply, expected):
    assert read_rating(reply, 1, 5) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [("Yes, she does.", True), ("**no**", False), ("No one can tell", None), ("yes or no", None)],
)
def test_yes_no(reply, expected):
    assert read_yes_no(reply) is expected


def test_object_in_a_code_fence_after_thinking():
    assert read_object('<think>{"a": 0}</think>```json\n{"a": 1}\n```') == {"a": 1}
    assert read_object('{"a": 1') is None


def test_collected_replies():
    path = SHARED / "cases/replies.jsonl"
    if not path.exists():
        pytest.skip("the collected replies are not here")
    for case in map(json.loads, path.read_text().splitlines()):
        if case["kind"] == "choice":
            position = read_choice(case["reply"], case["options"])
            found = None if position is None else case["options"][position]
        else:
            found = read_rating(case["reply"], 1, 5)
        assert found == case["expected"], case
