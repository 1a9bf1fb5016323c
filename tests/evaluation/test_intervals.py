import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit
from scipy.stats import mannwhitneyu, norm
from statsmodels.stats.proportion import proportion_confint

from tomsim.evaluation.intervals import (
    auc,
    auc_interval,
    cluster_totals,
    difference_interval,
    share_interval,
    standard_error,
)

TRIALS = 1000


def test_independent_answers_give_wilsons_interval():
    for right, size in [(0, 20), (20, 20), (70, 200)]:
        found = share_interval(np.arange(size) < right, np.arange(size))
        assert found == pytest.approx(proportion_confint(right, size, method="wilson"), abs=1e-3)


def test_the_standard_error_is_statsmodels_clustered_one():
    random = np.random.default_rng(0)
    items = random.integers(30, size=200)
    values = random.normal(size=30)[items] + random.normal(size=200)
    fit = sm.OLS(values, np.ones(200)).fit(cov_type="cluster", cov_kwds={"groups": items})
    assert standard_error(*cluster_totals(values, items)) == pytest.approx(fit.bse[0])


def test_one_pair_to_an_item_gives_bonett_and_prices_interval():
    up, down, size = 40, 25, 400
    differences = np.repeat([1, -1, 0], [up, down, size - up - down])
    one, other = (up + 1) / (size + 2), (down + 1) / (size + 2)
    half = 1.96 * np.sqrt((one + other - (one - other) ** 2) / (size + 2))
    expected = (one - other - half, one - other + half)
    assert difference_interval(differences, np.arange(size)) == pytest.approx(expected, abs=5e-4)
    assert difference_interval([1, 0], ["one", "one"]) is None


def test_copies_of_the_answers_change_no_interval():
    outcomes, items = np.random.default_rng(1).random(100) < 0.4, np.arange(100) // 5
    copies = np.tile(outcomes, 10), np.tile(items, 10)
    assert share_interval(*copies, 100) == pytest.approx(share_interval(outcomes, items))
    assert difference_interval(*copies, 10) == pytest.approx(difference_interval(outcomes, items))


def answers(random, items, answers_each, level, spread):
    """Items differ in difficulty, so that their answers are correlated."""
    chances = expit(level + spread * random.normal(size=(items, 1)))
    return (random.random((items, answers_each)) < chances).astype(float)


def true_share(level, spread):
    return expit(level + spread * norm.ppf(np.linspace(0.0005, 0.9995, 1000))).mean()


DESIGNS = [
    (8, 5, 0, 1),
    (8, 1, 2, 0),
    (32, 20, 2, 2),
    (64, 5, 0, 0),
    (64, 15, -1, 3),
    (56, 1, -3, 1),
]


@pytest.mark.parametrize(("items", "each", "level", "spread"), DESIGNS)
def test_share_intervals_cover_the_truth(items, each, level, spread):
    random, truth = np.random.default_rng(2), true_share(level, spread)
    clusters = np.arange(items * each) // each
    drawn = (answers(random, items, each, level, spread).ravel() for _ in range(TRIALS))
    covered = [low <= truth <= high for low, high in (share_interval(d, clusters) for d in drawn)]
    assert np.mean(covered) >= 0.93


@pytest.mark.parametrize(("items", "failing"), [(8, 0.15), (12, 0.1), (32, 0.05)])
def test_share_intervals_allow_for_items_that_always_fail(items, failing):
    random, truth, clusters = (
        np.random.default_rng(5),
        0.95 * (1 - failing),
        np.arange(items * 5) // 5,
    )
    chances = 0.95 * (random.random((TRIALS, items, 1)) > failing)
    bounds = [
        share_interval(one.ravel(), clusters) for one in random.random((TRIALS, items, 5)) < chances
    ]
    assert np.mean([low <= truth <= high for low, high in bounds]) >= 0.93


@pytest.mark.parametrize(("items", "each", "level", "spread"), DESIGNS)
def test_difference_intervals_cover_the_truth(items, each, level, spread):
    random = np.random.default_rng(3)
    truth = true_share(level + 1, spread) - true_share(level, spread)
    clusters, covered = np.arange(items * each) // each, []
    for _ in range(TRIALS):
        first, second = (answers(random, items, each, level + n, spread) for n in (0, 1))
        low, high = difference_interval((second - first).ravel(), clusters)
        covered.append(low <= truth <= high)
    assert np.mean(covered) >= 0.93


def test_auc_is_mann_and_whitneys_and_its_interval_covers_the_truth():
    random = np.random.default_rng(4)
    higher, lower = random.integers(2, 6, 40), random.integers(1, 5, 30)
    assert auc(higher, lower) == pytest.approx(mannwhitneyu(higher, lower).statistic / 1200)
    for size, gap in [(10, 0), (10, 2.5), (60, 1.5)]:
        areas = [auc(random.normal(gap, 1, size), random.normal(0, 1, size)) for _ in range(TRIALS)]
        bounds = np.array([auc_interval(area, size) for area in areas])
        truth = norm.cdf(gap / np.sqrt(2))
        assert np.mean((bounds[:, 0] <= truth) & (truth <= bounds[:, 1])) >= 0.93
