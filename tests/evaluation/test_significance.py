import numpy as np
import pytest
from scipy import stats

from gistmap.evaluation.significance import permutation_test, preference_test


@pytest.mark.parametrize("seed", range(3))
def test_the_exact_test_agrees_with_scipy_despite_ties(seed):
    first, second = np.random.default_rng(seed).integers(10, size=(2, 9)) / 10
    expected = stats.permutation_test([first - second], np.mean, permutation_type="samples")
    assert permutation_test(first, second) == pytest.approx(expected.pvalue)


def test_twenty_topics_are_exact():
    assert permutation_test([1] * 20, [0] * 20) == 2 / 2**20


def test_more_topics_are_sampled_repeatably():
    first, second = [1] * 20 + [0] * 10, [0] * 20 + [1] * 10
    p = permutation_test(first, second)
    assert p == permutation_test(first, second) == pytest.approx(preference_test(20, 10), abs=0.005)
    assert permutation_test([1] * 40, [0] * 40) > 0


@pytest.mark.parametrize("topics", [1, 5, 30])
def test_equal_systems_do_not_differ(topics):
    assert permutation_test([0.3] * topics, [0.3] * topics) == 1


def test_preferences():
    assert preference_test(9, 1) == preference_test(1, 9) == pytest.approx(22 / 1024)
    assert preference_test(0, 0) == preference_test(4, 4) == 1
