from itertools import product

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree

from gistmap.errors import InputError, UsageError
from gistmap.grouping._local_search import local_search
from gistmap.grouping._pair_features import BLOCK_ROWS, pair_features
from gistmap.grouping._pairwise import MAX_PHRASES, Classifier, group_pairwise
from gistmap.lexicons import load_wordnet

WORDS = ["car", "automobile", "red", "sleep", "loan", "credit", "river", "stream", "bank", "42"]
ALL = slice(None)


@pytest.fixture(params=["pairwise", "pairwise-cosine"])
def wordnet(request):
    return load_wordnet() if request.param == "pairwise" else None


def random_gains(n, seed, shift=0.0):
    upper = np.triu(np.random.default_rng(seed).uniform(-0.5, 0.5, (n, n)) + shift, 1)
    return (upper + upper.T).astype(np.float32)


def random_phrases(n, seed):
    rng = np.random.default_rng(seed)
    phrases = [" ".join(rng.choice(WORDS, rng.integers(1, 4))) for _ in range(n)]
    vectors = rng.normal(size=(n // 4, 16))[rng.integers(n // 4, size=n)]
    vectors += 0.4 * rng.normal(size=vectors.shape)
    return phrases, (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


def together(labels):
    return np.equal.outer(labels, labels)


def total(gains, labels):
    return gains[together(labels)].sum(dtype=float)


def closure(links):
    return connected_components(links, directed=False)[1]


def plain_search(gains):
    """The same search, scoring each trial afresh."""
    links = minimum_spanning_tree(np.where(gains > 0, 1 - gains.astype(float), 0)).toarray() > 0
    numbers = np.arange(links.size).reshape(links.shape)
    while True:
        trials = [links, *(links & (numbers != number) for number in numbers[links])]
        best = max(trials, key=lambda trial: total(gains, closure(trial)))
        if best is links:
            return closure(links)
        links = best


@pytest.mark.parametrize("seed", range(30))
def test_the_search_never_falls_below_the_closure_and_only_splits_it(seed):
    gains = random_gains(5 + 3 * seed, seed, shift=-0.015 * seed)
    labels, start = local_search(gains), closure(gains > 0)
    assert total(gains, labels) >= total(gains, start)
    assert together(start)[together(labels)].all()


@pytest.mark.parametrize("seed", range(30))
def test_running_totals_take_the_steps_that_fresh_scores_take(seed):
    gains = random_gains(2 + seed, seed, shift=-0.1)
    assert (together(local_search(gains)) == together(plain_search(gains))).all()


def test_the_search_is_near_brute_force_on_tiny_cases():
    partitions = [np.array(labels) for labels in product(*map(range, range(1, 6)))]
    cases = [random_gains(5, seed) for seed in range(100)]
    found = np.array([total(gains, local_search(gains)) for gains in cases])
    best = np.array([max(total(gains, labels) for labels in partitions) for gains in cases])
    assert (found <= best).all()
    assert np.isclose(found, best).mean() >= 0.7
    assert found.sum() >= 0.9 * best.sum()


def test_one_false_link_does_not_join_two_groups():
    truth = together([0, 0, 0, 1, 1, 1])
    gains = np.where(truth, 0.2, -0.2).astype(np.float32)
    gains[2, 3] = gains[3, 2] = 0.5
    assert (together(local_search(gains)) == truth).all()


@pytest.mark.parametrize("seed", range(3))
def test_the_result_is_a_partition_whatever_the_order(wordnet, seed):
    phrases, vectors = random_phrases(60, seed)
    groups = group_pairwise(phrases, vectors, wordnet)
    assert groups.shape == (60,)
    assert list(dict.fromkeys(groups)) == list(range(groups.max() + 1))
    assert 1 < groups.max() + 1 < 60
    backwards = group_pairwise(phrases[::-1], vectors[::-1], wordnet)[::-1]
    assert (together(groups) == together(backwards)).all()


def test_blocks_give_the_scores_of_the_whole():
    n = BLOCK_ROWS + 40
    features = pair_features(*random_phrases(n, 0), load_wordnet())
    classifier = Classifier.shipped("pairwise")
    odds = sum(weight * features[name](ALL, ALL) for name, weight in classifier.weights.items())
    expected = 1 / (1 + np.exp(-odds - classifier.bias)) - 0.5
    np.fill_diagonal(expected, 0)
    gains = classifier.gains(features, n, 0.5)
    assert (gains == gains.T).all()
    np.testing.assert_allclose(gains, expected, atol=1e-5)


@pytest.mark.parametrize(
    ("name", "a", "b", "expected"),
    [
        ("edit", "color", "Colour", 5 / 6),
        ("stems", "sleeping habits", "sleep", 1 / 2),
        ("wordnet", "red cars", "red automobile", 1),
        ("wordnet", "adenosine triphosphate", "ATP", 1),
        ("wordnet", "river", "stream", 1 / 2),
        ("wordnet", "xqz loan", "xqz", 3 / 4),
        ("wordnet", "river", "loan", 0),
        ("lsa", "bank loan", "loan bank", 1),
        ("lsa", "bank loan", "river", 0),
    ],
)
def test_features(name, a, b, expected):
    scores = pair_features([a, b], np.eye(2, dtype=np.float32), load_wordnet())[name](ALL, ALL)
    np.testing.assert_allclose(scores, [[1, expected], [expected, 1]], atol=1e-6)


def test_a_row_of_zeros_stays_alone(wordnet):
    vectors = [[0, 0], [1, 0], [0, 0], [1, 0]]
    assert group_pairwise(4 * ["car"], vectors, wordnet, 1e-9).tolist() == [0, 1, 2, 1]


@pytest.mark.parametrize("phrases", [[], ["car"], [""], ["", "?", "睡眠", "a " * 10_000]])
def test_odd_phrases(wordnet, phrases):
    n = len(phrases)
    assert group_pairwise(phrases, np.eye(n, 4), wordnet).tolist() == list(range(n))


def test_too_many_phrases_are_refused_with_advice():
    assert MAX_PHRASES >= 13_572  # The paper's largest set.
    n = MAX_PHRASES + 1
    with pytest.raises(UsageError, match=r"at most 20,000 .* lsh-link"):
        group_pairwise(n * ["car"], np.ones((n, 1)), None)


def test_wrong_calls_are_named():
    with pytest.raises(UsageError, match="threshold"):
        group_pairwise(["car"], [[1]], None, 0)
    with pytest.raises(InputError, match="2 phrases"):
        group_pairwise(["car", "bus"], [[1]], None)
    with pytest.raises(InputError, match="NaN"):
        group_pairwise(["car"], [[np.nan]], None)
