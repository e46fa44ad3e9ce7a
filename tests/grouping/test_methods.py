import subprocess
import sys

import numpy as np
import pytest

from gistmap.errors import InputError, UsageError
from gistmap.grouping import link, partition
from gistmap.grouping._rows import renumber

every_method = pytest.mark.parametrize("method", ["lsh-link", "lsh-cw", "lsh"])
by_cosine = pytest.mark.parametrize("method", ["lsh-link", "lsh-cw"])


def groups_by(vectors, method="lsh-link", threshold=None, **options):
    if method == "lsh-link":
        return link(vectors, 0.7 if threshold is None else threshold, **options).groups
    return partition(vectors, method, threshold, **options)


@every_method
@pytest.mark.parametrize("n", [0, 1, 2, 300, 5000])
def test_groups_are_numbered_in_order_of_appearance(clusters, method, n):
    groups = groups_by(clusters(n), method)
    assert groups.shape == (n,)
    assert list(dict.fromkeys(groups)) == list(range(len(set(groups))))


@every_method
@pytest.mark.parametrize("n", [300, 7000])
def test_row_order_and_threads_do_not_matter(clusters, method, n):
    vectors = clusters(n)
    vectors[:50] = vectors[50:100]
    order = np.random.default_rng(1).permutation(n)
    groups = groups_by(vectors, method, threads=1)
    assert 1 < groups.max() < n - 55
    assert (groups_by(vectors[order], method, threads=3) == renumber(groups[order])).all()


@by_cosine
@pytest.mark.parametrize("dimensions", [32, 600])
def test_clear_clusters_are_recovered_whatever_the_rows_lengths(method, dimensions):
    rng = np.random.default_rng(0)
    truth = rng.integers(300, size=2500)
    vectors = rng.normal(size=(300, dimensions))[truth] + rng.normal(0, 0.05, (2500, dimensions))
    vectors = (vectors * 10 ** rng.uniform(-25, 25, (2500, 1))).astype(np.float32)
    before = vectors.copy()
    assert (groups_by(vectors, method, 0.95) == renumber(truth)).all()
    assert (vectors == before).all()


@every_method
def test_zero_vectors_stay_alone(method):
    assert groups_by([[0, 0], [1, 2], [0, 0], [2, 4]], method).tolist() == [0, 1, 2, 1]
    assert groups_by(np.zeros((3, 4)), method).tolist() == [0, 1, 2]


@every_method
def test_equal_rows_reach_a_threshold_of_one(clusters, method):
    vectors = clusters(1500, size=1)
    groups = groups_by(np.vstack([vectors, vectors]), method, 1)
    assert (groups[:1500] == groups[1500:]).all()


@by_cosine
def test_dense_clumps_that_are_close_become_one_group(method):
    vectors = np.repeat([[1, 0, 0], [1, 0.1, 0], [0, 0, 1]], 1500, axis=0)
    assert groups_by(vectors, method).tolist() == [0] * 3000 + [1] * 1500


def test_lsh_splits_groups_as_the_hash_grows_and_ignores_the_threshold(clusters):
    vectors = clusters(1000)
    coarse, fine = groups_by(vectors, "lsh", bits=4), groups_by(vectors, "lsh", 0.1)
    assert coarse.max() < 2**4 < fine.max()
    assert len(set(zip(coarse, fine, strict=True))) == fine.max() + 1
    assert (fine == groups_by(vectors, "lsh", bits=17)).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"threshold": 0}, "threshold"),
        ({"threshold": float("nan"), "method": "lsh-cw"}, "threshold"),
        ({"recall": 95}, "recall"),
        ({"bits": 0, "method": "lsh-cw"}, "bits"),
        ({"threads": 0}, "threads"),
    ],
)
def test_a_wrong_call_is_named(options, message):
    with pytest.raises(UsageError, match=message):
        groups_by(np.eye(2), **options)


@pytest.mark.parametrize(
    ("vectors", "message"),
    [([1, 2], "shape"), ([[1, 2], [np.nan, 0]], "vector 1"), ([["a"]], "numbers")],
)
def test_bad_vectors_are_named(vectors, message):
    with pytest.raises(InputError, match=message):
        groups_by(vectors)


def test_kernels_compile_where_no_cache_can_be_kept():
    from gistmap.support.compiling import kernel

    assert kernel(eval("lambda x: x + 1"))(1) == 2  # With no source file, numba finds no place.


def test_grouping_does_not_import_spacy():
    check = "import sys, gistmap.grouping; assert 'spacy' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
