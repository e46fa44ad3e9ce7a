"""Size the bucket search for the data at hand, by trying its choices on a sample.

A band is a mask over one word of the hash: band i reads word i % WORDS. Two rows are compared if
they agree on all the bits of some band. Wide bands make small buckets, but more bands are needed.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistmap.grouping._hashing import WORDS, rotation_hashes
from gistmap.grouping._kernels import Floats, Ints, Rows, Words
from gistmap.support.compiling import kernel

EXACT_ROWS = 2048
"""Up to this many rows, every pair is compared."""

SIFT_WORDS = 3
"""How much of a hash the first test reads: enough to dismiss nearly every stranger."""

_PROBES = 2048
_MAX_BANDS = 1024
_MARGIN = 0.75  # The share of the allowed misses to aim at. The rest is for bad luck.
_HARD_MISSES = 4  # However many pairs are easy, the hardest may miss only so many times more.
_ROW_COST = 60  # Sorting and fetching a row for one band, in comparisons of two hashes.


class Plan(NamedTuple):
    """How to hash, which rows to compare, and which pairs deserve an exact cosine."""

    centre: Floats
    masks: Words
    short_cut: int  # The largest Hamming distance let through, on the first `SIFT_WORDS`
    full_cut: int  # and on the whole hash.
    missed: NDArray[np.float64]  # The share of pairs at the threshold unfound by 0, 1, 2... bands.

    def suffices(self, finds: list[int], recall: float) -> bool:
        """Whether bands that found so many new pairs each have reached `recall` overall.

        No true pair is harder to find than one at the threshold. So the yield of the latest bands,
        scaled as it would be for such pairs, is a high estimate of the number still missing.
        """
        done = len(finds)
        since = done * 2 // 3
        left, lately = self.missed[done], self.missed[since] - self.missed[done]
        if left > _HARD_MISSES * (1 - recall) or sum(finds) < _PROBES:
            return False
        return bool(sum(finds[since:]) * left < _MARGIN * (1 - recall) * sum(finds) * lately)


def plan_search(
    vectors: Floats,
    rows: Rows,
    threshold: float,
    recall: float,
    rotation: Floats,
    rng: np.random.Generator,
) -> Plan:
    """The cheapest plan that finds `recall` of the pairs whose cosine is exactly `threshold`.

    Those are the hardest pairs, so the search can usually stop early: see `Plan.suffices`. The
    cost of planning does not grow with n.
    """
    origin = np.zeros(vectors.shape[1], np.float32)
    # One bucket and no cuts: the exact search.
    best = Plan(origin, np.zeros(1, np.uint64), 64 * SIFT_WORDS, 64 * WORDS, np.ones(2))
    if len(rows) <= EXACT_ROWS or recall == 1:
        return best

    sample = vectors[rng.choice(rows, _PROBES, replace=False)]
    partners = _partners(sample, threshold, rng)
    positions = rng.permuted(np.tile(np.arange(64, dtype=np.uint64), (_MAX_BANDS, 1)), axis=1)
    bits = np.uint64(1) << positions.T
    masks_by_width = np.cumsum(bits, axis=0) - bits  # Row w: each band's first w bits.
    misses = _MARGIN * (1 - recall)
    everyone = np.arange(_PROBES, dtype=np.int32)
    lowest = np.inf

    # Centring evens out the buckets of lopsided vectors, but tears apart a clump at the centre.
    for centre in (origin, sample.mean(axis=0)):
        hashes = rotation_hashes(sample, everyone, centre, rotation)
        differences = hashes ^ rotation_hashes(partners, everyone, centre, rotation)
        counts = np.bitwise_count(differences)
        short, full = counts[:, :SIFT_WORDS].sum(axis=1), counts.sum(axis=1)
        short_cut = int(np.quantile(short, 1 - misses / 4)) + 1
        full_cut = int(np.quantile(full, 1 - misses / 3))
        passed = differences[(short <= short_cut) & (full <= full_cut)]
        needed = min(int(_PROBES * (1 - misses)), len(passed) - 1)
        for width in (0, *range(4, 24), *range(24, 64, 4)):
            masks = np.ascontiguousarray(masks_by_width[width])
            firsts = np.sort(_first_bands(passed, masks))
            bands = firsts[needed] + 1
            if bands > _MAX_BANDS or bands * _ROW_COST > lowest:
                break
            cost = bands * (_ROW_COST + _collision_rate(hashes, masks) * len(rows) / 2)
            if cost < lowest:
                missed = 1 - firsts.searchsorted(np.arange(bands + 1)) / _PROBES
                lowest, best = cost, Plan(centre, masks[:bands], short_cut, full_cut, missed)
    return best


@kernel
def first_band(differences: Words, row: int, masks: Words) -> int:
    """The first band in which a pair agrees, given the XOR of its hashes; else `len(masks)`."""
    for band in range(len(masks)):
        if not differences[row, band % WORDS] & masks[band]:
            return band
    return len(masks)


@kernel
def _first_bands(differences: Words, masks: Words) -> Ints:
    bands = np.empty(len(differences), np.int64)
    for row in range(len(differences)):
        bands[row] = first_band(differences, row, masks)
    return bands


def _partners(sample: Floats, cosine: float, rng: np.random.Generator) -> Floats:
    """Turn each unit row towards another until its cosine with its old self is `cosine`."""
    noise = rng.standard_normal(sample.shape[1], np.float32)  # Gives equal rows a way to turn.
    away = np.roll(sample, 1, axis=0) + 1e-4 * noise
    away -= np.einsum("ij,ij->i", away, sample)[:, None] * sample
    away /= np.maximum(np.linalg.norm(away, axis=1, keepdims=True), 1e-12)
    partners: NDArray[Any] = cosine * sample + (1 - cosine**2) ** 0.5 * away
    return partners.astype(np.float32, copy=False)


def _collision_rate(hashes: Words, masks: Words) -> float:
    """The share of all pairs that one band puts in a bucket together."""
    keys = (hashes & masks[:WORDS]).T
    sizes = np.concatenate([np.unique(band, return_counts=True)[1] for band in keys])
    return float(sizes @ (sizes - 1)) / (WORDS * len(hashes) * (len(hashes) - 1))
