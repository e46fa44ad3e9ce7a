import numpy as np
import pytest

from gistmap.grouping import _buckets, _windows, link
from gistmap.grouping._hashing import gaussian_hashes, random_rotation, rotation_hashes
from gistmap.grouping._threads import Pool


def rng():
    return np.random.default_rng(0)


def all_rows(vectors):
    return np.arange(len(vectors), dtype=np.int32)


def search(vectors, threshold, recall=0.95):
    kinds = np.zeros(len(vectors), np.int64)
    with Pool(2) as pool:
        return _buckets.find_neighbours(
            vectors, all_rows(vectors), kinds, threshold, recall, rng(), pool
        )


def distinct(pairs):
    found = {(min(pair), max(pair)) for pair in pairs.tolist()}
    assert len(found) == len(pairs)
    return found


def pairs_where(table):
    return distinct(np.argwhere(np.triu(table, 1)))


def distances(hashes):
    return np.bitwise_count(hashes[:, None] ^ hashes).sum(axis=2)


@pytest.mark.parametrize("dimensions", [3, 384, 700])
@pytest.mark.parametrize("family", ["gaussian", "rotation"])
def test_hamming_distance_tracks_the_angle(clusters, family, dimensions):
    vectors = clusters(200, size=40, dimensions=dimensions, seed=1)
    if family == "gaussian":
        hashes = gaussian_hashes(vectors, all_rows(vectors), 512, rng())
    else:
        rotation = random_rotation(dimensions, rng())
        hashes = rotation_hashes(vectors, all_rows(vectors), 0 * vectors[0], rotation)
    errors = distances(hashes) / 512 - np.arccos(np.clip(vectors @ vectors.T, -1, 1)) / np.pi
    assert abs(errors).mean() < 0.025
    assert abs(errors).max() < 0.1


@pytest.mark.parametrize(
    ("n", "offset", "threshold", "recall", "share"),
    [
        (800, 0.4, 0.7, 0.95, 1),
        (3000, 0.4, 0.7, 1, 1),
        (5000, 0.4, 0.5, 0.95, 0.95),
        (5000, 0.4, 0.7, 0.95, 0.95),
        (5000, 0.4, 0.89, 0.95, 0.95),
        (5000, 3.0, 0.96, 0.95, 0.95),
    ],
)
def test_search_agrees_with_exact_search(clusters, n, offset, threshold, recall, share):
    vectors = clusters(n, offset=offset)
    cosines = vectors @ vectors.T
    found = search(vectors, threshold, recall)
    true = pairs_where(cosines >= threshold)
    assert len(true & distinct(found.pairs)) >= share * len(true) > 100
    assert found.cosines.min() > threshold - 1e-4
    np.testing.assert_allclose(found.cosines, cosines[tuple(found.pairs.T)], atol=1e-5)


def test_pairs_right_at_the_threshold_are_found():
    basis = np.linalg.qr(rng().normal(size=(4000, 96, 2)))[0]
    turned = basis @ [0.701, np.sqrt(1 - 0.701**2)]
    vectors = np.vstack([basis[..., 0], turned]).astype(np.float32)
    assert len(search(vectors, 0.7).pairs) >= 0.95 * 4000


def test_a_dense_clump_keeps_to_the_budget_of_pairs_and_stays_whole(monkeypatch):
    monkeypatch.setattr(_buckets, "MAX_PAIRS", 100_000)
    vectors = np.float32(0.125 + rng().normal(0, 0.005, (10_000, 64)))
    assert len(search(vectors, 0.89).pairs) <= 110_000
    assert not link(vectors, 0.89).groups.any()


def test_a_clump_too_dense_to_search_is_reported(monkeypatch, caplog):
    monkeypatch.setattr(_buckets, "_CHECKS", 0)
    link(1 + rng().normal(0, 0.4, (2100, 384)), 0.89)
    assert not caplog.text  # So few are left that they are compared exactly.
    link(1 + rng().normal(0, 0.4, (6000, 384)), 0.89)
    assert "too close together" in caplog.text


@pytest.mark.parametrize("bits", [17, 200, 300])
def test_windows_that_span_all_rows_find_every_pair_that_the_hashes_pass(clusters, bits):
    vectors = clusters(500)
    hashes = gaussian_hashes(vectors, all_rows(vectors), bits, rng())
    with Pool(2) as pool:
        pairs = _windows.window_pairs(hashes, 0.89, bits, 3, 500, rng(), pool)
    assert distinct(pairs) == pairs_where(np.cos(distances(hashes) / bits * np.pi) >= 0.89)


def test_windows_follow_the_papers_steps(clusters):
    vectors = clusters(400)
    hashes = gaussian_hashes(vectors, all_rows(vectors), 40, rng())
    bits = np.unpackbits(hashes.view(np.uint8), axis=1, bitorder="little")
    close, expected, draw = np.cos(distances(hashes) / 40 * np.pi) >= 0.8, set(), rng()
    for _ in range(4):
        permuted = bits[:, draw.permutation(40)].tolist()
        order = sorted(range(400), key=permuted.__getitem__)
        for place, a in enumerate(order):
            expected |= {(min(a, b), max(a, b)) for b in order[place + 1 :][:5] if close[a, b]}
    with Pool(2) as pool:
        assert distinct(_windows.window_pairs(hashes, 0.8, 40, 4, 5, rng(), pool)) == expected


def test_easy_pairs_end_the_search_early_but_do_not_crowd_out_the_hard_ones():
    basis = np.linalg.qr(rng().normal(size=(2000, 96, 2)))[0]
    turned = basis @ [0.701, np.sqrt(1 - 0.701**2)]
    twins = rng().permuted(basis[:500, :, 0], axis=1).repeat(20, axis=0)
    vectors = np.vstack([basis[..., 0], turned, twins]).astype(np.float32)
    hard = (search(vectors, 0.7).pairs < 4000).all(axis=1).sum()
    assert 0.78 * 2000 <= hard < 0.95 * 2000
