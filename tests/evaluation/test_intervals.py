import pytest
from scipy import stats

from tomsim.evaluation.intervals import difference_interval, share_interval

OUTCOMES = [1] * 30 + [0] * 10


def test_independent_answers_give_about_wilsons_interval():
    wilson = stats.binomtest(30, 40).proportion_ci(method="wilson")
    assert share_interval(OUTCOMES, range(40)) == pytest.approx(wilson, abs=0.003)


@pytest.mark.parametrize("outcomes", [OUTCOMES, [1] * 40])
def test_copies_of_an_answer_add_no_certainty(outcomes):
    once = share_interval(outcomes, range(40))
    assert share_interval(outcomes * 6, list(range(40)) * 6) == pytest.approx(once)


def test_paired_differences_give_students_interval():
    differences = [1, 0, 0, 1, -1, 0, 1, 0, 0, 1]
    expected = stats.ttest_1samp(differences, 0).confidence_interval()
    assert difference_interval(differences * 2, list(range(10)) * 2) == pytest.approx(expected)
    assert difference_interval([0, 0], [1, 2]) is None
