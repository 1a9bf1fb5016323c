import runpy
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.special import logit

from tomsim.evaluation import mixed_contrasts
from tomsim.evaluation.power import sizing
from tomsim.evaluation.power.estimates import SimulatedPower, StudySize, smallest
from tomsim.evaluation.power.of_models import ModelWorld, model_power, pilot_correlation
from tomsim.evaluation.power.of_people import PeopleWorld, approximate_power, people_power

CHECK = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/power_check.py"))


@given(st.integers(0, 2100), st.integers(-5, 3000), st.integers(1, 9))
def test_the_search_finds_the_least_size_from_any_guess(needed, guess, least):
    found = smallest(lambda size: size >= needed, least, 2000, guess)
    if needed > 2000:
        assert found is None
    else:
        assert max(needed, least) <= found <= max(needed, least) / 0.98


@pytest.mark.parametrize("found", [0, 33, 40])
def test_the_monte_carlo_interval_is_the_exact_one(found):
    assert SimulatedPower(found, 40).interval == pytest.approx(
        stats.binomtest(found, 40).proportion_ci()
    )


@pytest.mark.parametrize(("shift", "reversals", "items"), [(0.3, 0.1, 25), (0.4, 0, 15), (1, 0, 5)])
def test_one_repeat_has_the_power_of_mcnemars_test(shift, reversals, items):
    given = model_power(ModelWorld(shift, reversals, 0.5), StudySize(items, 1), 0.05, 1500, 0)
    exact = CHECK["mcnemar_power"](shift, reversals, items, 0.05)
    assert given.share == pytest.approx(exact, abs=0.035)


def test_a_pilot_predicts_the_power_for_a_model_of_another_make():
    given, true = CHECK["predicted_and_true"](StudySize(20, 5), 0.2, (1, 0.3, 0, 1), 80)
    assert true.interval[0] < given.share < true.interval[1]


@pytest.mark.parametrize(("reversals", "correlation"), [(0.1, 0), (0.1, 0.4), (0, 0.95)])
def test_a_models_draws_have_the_stated_shift_and_variance(reversals, correlation):
    world = ModelWorld(0.2, reversals, correlation)
    means = world.sums(StudySize(200, 4), 200, 0) / 4
    expected = world.variance * (correlation + (1 - correlation) / 4)
    assert (means.mean(), means.var()) == pytest.approx((0.2, expected), rel=0.04)


def test_the_correlation_of_repeats_is_the_intraclass_one():
    def of(*items):
        moves = {(n, r): move for n, own in enumerate(items) for r, move in enumerate(own)}
        return pilot_correlation(pd.Series(moves).rename_axis(["item", "repeat"]))

    items = ([1, 1, 0], [0, 0, 0], [-1, 0, 1], [1, 1, 1])
    f = stats.f_oneway(*items).statistic
    assert of(*items) == pytest.approx((f - 1) / (f + 2), abs=0.001)
    assert (of([1, 1], [0, 0, 0]), of([1], [0]), of([0, 0], [0, 0])) == (1, None, None)


@pytest.mark.parametrize(
    ("design", "people", "in_both"),
    [("latin-square", 300, 300), ("within", 300, 300), ("between", 100, 0)],
)
def test_peoples_draws_have_the_stated_shares_and_lists(design, people, in_both):
    world = PeopleWorld(design, 3, 0.1, 0.25, (0.5, 0.5), (1.5, 1))
    first, second = world.answers(StudySize(600, 300), 0)
    assert [first["chosen"].mean(), second["chosen"].mean()] == pytest.approx([0.1, 0.35], abs=0.03)
    assert len(first) == len(second) == 180_000 / world.lists
    assert first["respondent"].nunique() == people
    assert len(set(first["respondent"]) & set(second["respondent"])) == in_both


def test_the_approximation_agrees_with_formulas_where_they_hold():
    plain = PeopleWorld("latin-square", 2, 0.49, 0.02, (0, 0), (0, 0))
    z = (logit(0.51) - logit(0.49)) / np.sqrt(2 / (0.49 * 0.51) / 40_000)
    found = approximate_power(plain, StudySize(2000, 40), 0.05)
    assert stats.norm.cdf(z - 1.96) - 0.1 < found < stats.norm.cdf(z - 1.96)
    # With endless participants it is a t test on the items' slopes.
    varied = PeopleWorld("latin-square", 2, 0.4, 0.2, (1, 1), (1, 1.5))
    centre = np.diff(varied.log_odds)[0] / 1.5 * np.sqrt(12)
    expected = stats.nct.sf(stats.t.ppf(0.975, 11), 11, centre)
    assert approximate_power(varied, StudySize(12, 10**7), 0.05) == pytest.approx(
        expected, abs=0.01
    )


@pytest.mark.parametrize("design", ["latin-square", "within", "between"])
def test_peoples_power_comes_from_the_mixed_models_p(monkeypatch, design):
    fits, fit = [], mixed_contrasts.fit_design
    monkeypatch.setattr(mixed_contrasts, "fit_design", lambda d: fits.append(fit(d)) or fits[-1])
    world = PeopleWorld(design, 2, 0.3, 0.3, (0.5, 0.5), (0.5, 0.5))
    found = people_power(world, StudySize(8, 12), 0.05, 4, 0)
    assert found == (sum(one["p"] < 0.05 for one in fits), len(fits))


def test_a_size_grows_if_the_mixed_model_falls_short_of_the_approximation(monkeypatch):
    def weaker(world, size, level, studies, *_):
        halved = size._replace(sample=size.sample // 2)
        return SimulatedPower(round(studies * approximate_power(world, halved, level)), studies)

    monkeypatch.setattr(sizing, "people_power", weaker)
    world = PeopleWorld("latin-square", 2, 0.4, 0.2, (1, 1), (1, 0.3))
    planner = sizing.PeoplePlanner(
        world=world, level=0.05, wanted=0.8, studies=100, seed=0, progress=nullcontext
    )
    answer = planner.size(30, None)["answer"]
    assert answer["interval"][1] >= 0.8
    assert answer["approximate_power"] > 0.9
