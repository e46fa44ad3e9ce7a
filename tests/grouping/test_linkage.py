import numpy as np
import pytest
from scipy.cluster import hierarchy

from gistmap.errors import InputError
from gistmap.grouping import Marks, link
from gistmap.grouping._rows import renumber


def at_angles(*degrees):
    return np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("threshold", [0.5, 0.7, 0.9])
def test_average_link_agrees_with_scipy(clusters, seed, threshold):
    vectors = clusters(120, size=10, dimensions=8, seed=seed)
    tree = hierarchy.linkage(vectors, "average", "cosine")
    result = link(vectors, threshold)
    assert (result.groups == renumber(hierarchy.fcluster(tree, 1 - threshold, "distance"))).all()
    np.testing.assert_allclose(result.cosines, 1 - tree[: len(result.cosines), 2], atol=1e-5)


def test_merges_replay_to_the_groups(clusters):
    vectors = clusters(3000)
    result = link(vectors, 0.7)
    labels = np.arange(3000)
    for (a, b), cosine in zip(result.merges, result.cosines, strict=True):
        left, right = labels == labels[a], labels == labels[b]
        assert labels[a] != labels[b]
        assert abs((vectors[left] @ vectors[right].T).mean() - cosine) < 1e-5
        labels[right] = labels[a]
    assert (renumber(labels) == result.groups).all()


def test_a_neutral_row_does_not_bridge_opposites():
    marks = Marks.of([(0, 7, 0), (2, 7, 1)])
    assert link(at_angles(0, 6, 10), 0.7, marks=marks).groups.tolist() == [0, 1, 1]


def test_equal_sides_and_other_axes_are_no_obstacle():
    marks = Marks.of([(0, 7, 0), (1, 7, 0), (2, 8, 1)])
    assert not link(at_angles(0, 6, 10), 0.7, marks=marks).groups.any()


@pytest.mark.parametrize("n", [400, 4000])
def test_constraints_hold_for_whole_groups(clusters, n):
    rng = np.random.default_rng(0)
    kinds = rng.integers(2, size=n)
    marks = Marks(rng.integers(n, size=n), rng.integers(3, size=n), rng.integers(2, size=n))
    groups = link(clusters(n, size=30), 0.7, kinds=kinds, marks=marks).groups
    assert np.bincount(groups).max() > 5
    assert len(set(zip(groups, kinds, strict=True))) == groups.max() + 1
    for axis in range(3):
        left, right = (marks.rows[(marks.axes == axis) & (marks.sides == s)] for s in (0, 1))
        assert not ((groups[left, None] == groups[right]) & (left[:, None] != right)).any()


def test_given_groups_outrank_constraints_and_count_in_the_mean():
    marks = Marks.of([(0, 0, 0), (1, 0, 1)])
    result = link(at_angles(0, 90, 1), 0.9, start=[5, 5, 3], kinds=[0, 1, 0], marks=marks)
    assert result.groups.tolist() == [0, 0, 1]
    assert not len(result.merges)


def test_a_zero_vector_follows_its_given_group_and_does_not_dilute_it():
    result = link([[0, 0], [1, 0], [1, 0], [0, 0]], 0.99, start=[0, 0, 1, 2])
    assert result.groups.tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize(
    "options", [{"kinds": [0]}, {"start": [0.5, 1]}, {"marks": Marks.of([(2, 0, 0)])}]
)
def test_constraints_that_do_not_fit_the_rows_are_errors(options):
    with pytest.raises(InputError, match=next(iter(options))):
        link(np.eye(2), 0.7, **options)
