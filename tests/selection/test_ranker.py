import numpy as np
import pytest

from gistmap.errors import InputError
from gistmap.selection._ranker import Ranker
from gistmap.selection.training import COSTS, Topic, cross_validate, fit_ranker


def test_a_saved_ranker_loads(tmp_path):
    Ranker.shipped().save(tmp_path / "ranker.json")
    assert Ranker.load(tmp_path / "ranker.json") == Ranker.shipped()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "Cannot read"),
        (b"\xff\xfe\xfd", "damaged"),
        (b'{"format": 1, "bias": 0, "wei', "damaged"),
        (b"[]", "damaged"),
        (b'{"format": 1, "concepts": []}', "not a ranker"),
        (b'{"format": 1, "bias": 0, "weights": {}}', "damaged"),
        (b'{"format": 1, "bias": 0, "weights": {"frequency": NaN}}', "damaged"),
        (b'{"format": 1, "bias": "0", "weights": {"frequency": 1}}', "damaged"),
        (b'{"format": 1, "bias": 0, "weights": {"colour": 1}}', "no feature 'colour'"),
        (b'{"format": 2}', "newer gistmap"),
    ],
)
def test_a_bad_file_is_named(tmp_path, content, words):
    if content is not None:
        (tmp_path / "mine.json").write_bytes(content)
    with pytest.raises(InputError, match=words) as caught:
        Ranker.load(tmp_path / "mine.json")
    assert "mine.json" in str(caught.value)


def topic(seed, concepts=40):
    """Only "defined" tells which concepts are on the map."""
    frequency, degree, defined = np.random.default_rng(seed).normal(size=(3, concepts))
    features = {"frequency": frequency, "degree": degree, "defined": defined, "flat": 0 * degree}
    return Topic(features, defined > np.quantile(defined, 0.75))


@pytest.mark.parametrize("c", [COSTS[0], COSTS[-1]])
def test_scores_are_sharp_whatever_the_cost(c):
    unseen = topic(9)
    scores = fit_ranker([topic(0), topic(1)], c).score(unseen.features)
    assert scores[unseen.chosen].mean() > 0.7 > 0.3 > scores[~unseen.chosen].mean()


def test_one_pair_is_enough():
    tiny = topic(0, concepts=2)
    assert tiny.chosen[fit_ranker([tiny]).score(tiny.features).argmax()]


def test_a_topic_is_scored_by_the_others_alone():
    first = topic(0)
    assert min(cross_validate([first, topic(1)]).values()) > 0.8
    assert max(cross_validate([first, Topic(first.features, ~first.chosen)]).values()) < 0.5
