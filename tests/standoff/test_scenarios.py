"""The scenarios against theory. Expected boxes come from the published table, not from tomsim."""

from collections import Counter
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tomsim import InputError
from tomsim.standoff import parallel_env
from tomsim.standoff.scripts import Covering, Handling
from tomsim.standoff.subjects import RULES, Subject


def handlings(game):
    return [act for act in game.script.acts if isinstance(act, Handling)]


def all_but(box):
    return tuple(other for other in range(5) if other != box)


def partially_uninformed(game):
    is_first_obscured = isinstance(game.script.acts[0], Covering)
    was_big_obscured = is_first_obscured == (game.script.treats.first == "big")
    return (game.big if was_big_obscured else game.small,)


TABLE = {
    "stage1": lambda g: (g.big,),
    "stage2": lambda g: (g.small,),
    "informed_control": lambda g: (g.small,),
    "partially_uninformed": partially_uninformed,
    "removed_informed": lambda g: all_but(g.small if g.big is None else g.big),
    "removed_uninformed": lambda g: (g.small,) if g.big is None else all_but(g.big),
    "moved": lambda g: (g.small,),
    "replaced": lambda g: (g.script.treats.box_of(g.script.treats.first),),
    "misinformed": lambda g: (g.small if g.big == handlings(g)[1].treats.big else g.big,),
    "swapped": lambda g: (g.big,),
}
# Whether a rule is optimal in an episode. Always big is so where the table's best box holds it.
SUCCEEDS = {
    "beliefs": lambda g: True,
    "big": lambda g: (g.small if g.big is None else g.big) in TABLE[g.scenario](g),
    # It fails just where a false belief draws the dominant to a change that it did not see.
    "seen": lambda g: {
        "replaced": g.script.treats.first == "big",
        "removed_uninformed": g.big is not None,
    }.get(g.scenario, True),
    "random": lambda g: g.box in TABLE[g.scenario](g),
}


@pytest.mark.parametrize("rule", SUCCEEDS)
def test_the_best_choice_is_the_tables_and_each_subject_fails_where_theory_says(games, rule):
    played = games(list(TABLE), choose=rule, seeds=range(200))
    assert {game.scenario for game in played} == set(TABLE)
    for game in played:
        assert game.best_boxes == TABLE[game.scenario](game)
        assert game.optimal is SUCCEEDS[rule](game)
    assert all(game.optimal for game in played) == (rule == "beliefs")
    if rule == "random":
        chance = fmean(len(game.best_boxes) / 5 for game in played)
        assert fmean(game.optimal for game in played) == pytest.approx(chance, abs=0.08)


def test_the_schedules_open_the_boxes_that_they_should(games):
    for game in games("replaced"):
        first, move, second = handlings(game)
        assert first.opened == move.opened[:1] == second.opened == (game.opponent_box,)
    for game in games("moved"):
        baited = handlings(game)[1].treats
        assert game.big != baited.big
        assert game.small != baited.small
    for game in games("swapped"):
        baited = handlings(game)[1].treats
        assert (game.big, game.small) == (baited.small, baited.big)


def test_treats_and_guesses_are_spread_over_the_boxes_and_a_guess_is_undetermined(games):
    played = games("uninformed", seeds=range(150))
    assert {(game.best_boxes, game.optimal) for game in played} == {((), None)}
    for what in ("big", "small", "opponent_box"):
        counts = Counter(getattr(game, what) for game in played)
        assert sorted(counts) == list(range(5))
        assert min(counts.values()) > 15
    assert 15 < sum(game.opponent_box == game.big for game in played) < 45


def test_the_rewards_follow_the_papers_rules(games):
    for boxes in (2, 5, 16):
        (big,) = games("stage1", {"boxes": boxes}, seeds=[0])
        (small,) = games("stage2", {"boxes": boxes}, seeds=[0])
        assert big.reward > boxes * small.reward > 0
    (game,) = games("stage2", seeds=[0])
    pays = {box: games("stage2", choose=box, seeds=[0])[0].reward for box in (*range(5), None)}
    empty = next(box for box in range(5) if box not in (game.big, game.small))
    assert pays[None] < pays[game.big] < pays[empty] < 0 < pays[game.small]
    assert -pays[empty] < pays[game.small]


@pytest.mark.parametrize("rule", RULES)
def test_a_subject_needs_nothing_but_its_observations(games, rule):
    """Recorded observations, with the environment gone, lead it to the same boxes."""
    for game in games("stage3", "several_opponents", choose=rule, seeds=range(10)):
        found = []
        subject = Subject(
            lambda account, found=found: found.append(RULES[rule](account)), "directed"
        )
        for observation in game.seen_before_choice:
            subject(observation.copy())
        assert len(found) == 1
        assert found[0] == RULES[rule](game.account)
        assert game.box in found[0]


def test_the_belief_subject_is_misled_by_altered_observations(games):
    """With the obscuring cut out of what it sees, it takes the swap for a witnessed one."""
    for game in games("swapped", "blindfold"):
        channel = parallel_env().channels.index("blindfold")
        subject = Subject(lambda account, g=game: setattr(g, "misled", account), "directed")
        for observation in game.seen_before_choice:
            observation[..., channel] = 0
            subject(observation)
        assert game.box == game.big
        assert RULES["beliefs"](game.misled) == [game.small]


EVENTS = [
    *("swap either with any", "move either", "remove either", "show either", "show empty"),
    *("obscure", "obscure all", "obscure released by gaze", "obscure 1 by glass", "reveal"),
    *("obscure by blindfold", "obscure by wall", "reveal released", "bait either", "wait 2"),
]
SETTINGS = st.fixed_dictionaries(
    {},
    optional={
        "boxes": st.integers(2, 7),
        "opponents": st.integers(1, 3),
        "dominant": st.just("subject"),
        "anticipation": st.just("positive"),
        "decisions": st.just("visible"),
        "opponent_prefers": st.sampled_from(["small", "empty", ["big", "small", "empty"]]),
        "subject_prefers": st.sampled_from(["small", "empty"]),
        "goals": st.just(2),
        "subject_sees_inside": st.just(True),
    },
)


@settings(max_examples=100)
@given(
    st.lists(st.sampled_from(EVENTS), max_size=6),
    SETTINGS,
    st.sampled_from(["directed", "cardinal"]),
    st.integers(0, 10**6),
)
def test_in_any_scenario_the_best_boxes_pay_most_and_beliefs_find_one(
    games, tmp_path_factory, events, variant, moves, seed
):
    """Three accounts must agree: the script's, the gridworld's with its puppet, and the graphs'."""
    file = tmp_path_factory.getbasetemp() / "any.yaml"
    file.write_text(f"format: 1\nscenarios:\n  any:\n    schedule: {['bait first', *events]}\n")
    options = {"seeds": [seed], "file": file, "moves": moves}
    try:
        (game,) = games("any", variant, **options)
    except InputError:
        return
    assert game.opponent_box is not None
    assert game.optimal is not False
    boxes = range(game.account.boxes)
    pays = [games("any", variant, choose=box, **options)[0].reward for box in boxes]
    assert all(pays[box] == max(pays) for box in game.best_boxes)
