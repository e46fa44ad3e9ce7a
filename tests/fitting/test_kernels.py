import tracemalloc
from itertools import permutations

import numpy as np
import pytest

from gistmap.fitting import Graph, _graph, default_gammas, fit_jointly, retrofit, whiten
from gistmap.support.rows import normalise

N = 30


@pytest.fixture(params=range(5))
def rng(request):
    return np.random.default_rng(request.param)


def unit(rng, rows=N, width=20):
    matrix = rng.standard_normal((rows, width), np.float32)
    normalise(matrix)
    return matrix


def after(kernel, matrix, *arguments, **options):
    kernel(matrix := matrix.copy(), *arguments, **options)
    return matrix


def links(rng, count=40):
    return rng.integers(N, size=(count, 2))


def classes(rng):
    """Overlapping, and with repeats."""
    return np.column_stack([rng.integers(6, size=25), rng.integers(N, size=25)])


def adjacency(links=(), classes=()):
    counts = np.zeros((N, N))
    for i, j in links:
        counts[i, j] = i != j
    for number in {number for number, _ in classes}:
        for i, j in permutations({row for own, row in classes if own == number}, 2):
            counts[i, j] += 1
    return counts


def means(counts):
    return counts / counts.sum(axis=1, keepdims=True).clip(1)


@pytest.mark.parametrize(("alpha", "gamma"), [(1, 1), (1, 0.5), (0.4, 2), (1, 0)])
def test_retrofitting_solves_its_linear_system(rng, alpha, gamma):
    given, layer = unit(rng), (links(rng), classes(rng))
    beta = means(adjacency(*layer))
    system = np.diag(alpha + gamma * beta.sum(axis=1)) - gamma * beta
    fitted = after(retrofit, given, Graph.of(N, *layer), gamma, alpha, iterations=100)
    np.testing.assert_allclose(fitted, np.linalg.solve(system, alpha * given), atol=1e-5)


def test_joint_fitting_follows_its_formula(rng):
    given, fine, coarse, opposed = unit(rng), links(rng, 90), classes(rng), links(rng, 60)
    allowed = adjacency(opposed) + adjacency(opposed).T == 0
    pull = 2 * means(adjacency(fine) * allowed) + 0.5 * means(adjacency((), coarse) * allowed)
    pull -= 0.3 * (1.5 + pull.sum(axis=1, keepdims=True)) * means(adjacency(opposed))
    expected = given
    for _ in range(4):
        expected = 1.5 * given + pull @ expected
        expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    graphs = [Graph.of(N, fine), Graph.of(N, classes=coarse)]
    fitted = after(fit_jointly, given, graphs, [2, 0.5], Graph.of(N, opposed), 1.5, 4)
    np.testing.assert_allclose(fitted, expected, atol=1e-5)


def jointly(matrix, graph):
    fit_jointly(matrix, [graph], [1])


@pytest.mark.parametrize("kernel", [retrofit, jointly])
class TestEitherKernel:
    def test_classes_equal_their_listed_pairs(self, rng, kernel):
        given, members = unit(rng), np.column_stack([rng.integers(8, size=N), np.arange(N)])
        listed = np.argwhere(adjacency(classes=members))
        np.testing.assert_allclose(
            after(kernel, given, Graph.of(N, classes=members)),
            after(kernel, given, Graph.of(N, listed)),
            atol=1e-6,
        )

    def test_the_order_of_rows_does_not_matter(self, rng, kernel):
        given, pairs, order = unit(rng), links(rng), rng.permutation(N)
        np.testing.assert_allclose(
            after(kernel, given[order], Graph.of(N, order.argsort()[pairs])),
            after(kernel, given, Graph.of(N, pairs))[order],
            atol=1e-6,
        )

    def test_strips_of_columns_change_nothing(self, rng, kernel, monkeypatch):
        given, graph = unit(rng), Graph.of(N, links(rng), classes(rng))
        whole = after(kernel, given, graph)
        monkeypatch.setattr(_graph, "_STRIP", 1)
        np.testing.assert_allclose(after(kernel, given, graph), whole, atol=1e-6)

    def test_an_empty_layer_changes_nothing(self, rng, kernel):
        given = unit(rng)
        assert np.array_equal(after(kernel, given, Graph.of(N)), given)

    def test_one_class_of_every_row_needs_little_more_than_one_copy(self, kernel, monkeypatch):
        monkeypatch.setattr(_graph, "_STRIP", 1)
        matrix = unit(np.random.default_rng(0), 5000, 200)
        members = np.column_stack([np.zeros(5000, int), np.arange(5000)])
        tracemalloc.start()
        kernel(matrix, Graph.of(5000, classes=members))
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert peak < 1.5 * matrix.nbytes


def test_gammas_are_the_papers_and_go_on_falling():
    assert [default_gammas(n) for n in (1, 2, 4)] == [[1], [1, 0.7], [1, 0.7, 0.5, 0.35]]


def test_whitening_gives_the_cosines_of_pca_whitening(rng):
    given = after(normalise, unit(rng, 300, 6) * np.arange(1, 7, dtype=np.float32) + 2)
    expected = np.linalg.svd(given - given.mean(axis=0, dtype=float), full_matrices=False).U
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    white = after(whiten, given)
    np.testing.assert_allclose(white @ white.T, expected @ expected.T, atol=1e-4)


def test_whitening_leaves_zero_rows_and_empty_directions_empty(rng):
    given = unit(rng, 200, 5)
    given[7] = given[:, 2] = 0
    assert whiten(given)
    assert not given[7].any()
    np.testing.assert_allclose(given[:, 2], 0, atol=1e-6)


def test_few_or_identical_rows_are_not_whitened(rng):
    for given in unit(rng, 150, 20), unit(rng, 1, 4).repeat(200, axis=0):
        assert not whiten(same := given.copy())
        assert np.array_equal(same, given)
