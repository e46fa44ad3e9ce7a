"""The self-sizing neighbour search: bucket rows by bands of their hash, then check the cosine."""

from functools import partial
from typing import NamedTuple

import numpy as np

from gistmap.grouping._hashing import WORDS, random_rotation, rotation_hashes
from gistmap.grouping._kernels import (
    MAX_PAIRS,
    ROUNDING,
    Flags,
    Floats,
    Ints,
    Rows,
    Words,
    dot,
    lowest_bit,
    popcount,
)
from gistmap.grouping._planning import EXACT_ROWS, SIFT_WORDS, first_band, plan_search
from gistmap.grouping._sifting import LANES, sifter
from gistmap.grouping._threads import Pool
from gistmap.progress import Progress, silent
from gistmap.support.compiling import kernel

_CROWD = 256  # So many new neighbours in one bucket mean that a row is in a dense clump.
_CHECKS = 100_000_000  # Cosines a band, or a clump just under the threshold would be quadratic.
_CHUNK = 512  # Rows fetched at once, so that their cache misses overlap.
_BANDS_AT_ONCE = 4  # Fixed, because a sort sees who was crowded when its batch began.

# A sort key holds, from the top: the bucket (31 bits), whether the row is crowded, the row (32).
_BUCKET = np.uint64(33)
_CROWDED = np.uint64(32)
_ROW = np.uint64(2**32 - 1)
_MIXER = np.uint64(0x9E3779B97F4A7C15)

_sift = sifter(SIFT_WORDS)


class Neighbours(NamedTuple):
    """Distinct (m, 2) pairs of rows, their (m,) cosines, and the rows that gave up early."""

    pairs: Rows
    cosines: Floats
    crowded: Rows


class _Limits(NamedTuple):
    """The tests that a pair must pass, and how much a row may find and check in one band."""

    short_cut: int
    full_cut: int
    threshold: float
    hits: int
    checks: int


def find_neighbours(
    vectors: Floats,
    rows: Rows,
    kinds: Ints,
    threshold: float,
    recall: float,
    rng: np.random.Generator,
    pool: Pool,
    progress: Progress = silent,
) -> Neighbours:
    """Among the unit `vectors[rows]`, find the pairs of equal kind with a cosine of `threshold`.

    Every pair returned is true, and they are `recall` or more of all the true pairs.
    The exception is a dense clump, whose pairs are too many to list: there a row stops looking
    after a few hundred neighbours (fewer as `MAX_PAIRS` nears) and is reported as crowded.

    Unlike the paper's fixed window, whole buckets are compared, so recall can be planned.
    """
    n = len(rows)
    rotation = random_rotation(vectors.shape[1], rng)
    plan = plan_search(vectors, rows, threshold, recall, rotation, rng)
    centre, masks, short_cut, full_cut, _ = plan
    hashes = _cache_aligned(n)
    np.concatenate(
        pool.split(lambda part: rotation_hashes(vectors, rows[part], centre, rotation), n),
        out=hashes,
    )
    columns, kinds = np.ascontiguousarray(hashes.T), kinds[rows]
    crowded = np.zeros(n, np.bool_)

    def sort(band: int) -> Words:
        keys = _sort_keys(columns[band % WORDS], masks[band], kinds, crowded)
        keys.sort()
        return keys

    def scan(keys: Words, bands: Words, limits: _Limits, part: slice) -> tuple[Rows, Floats]:
        buckets = keys[_bucket_edge(keys, part.start) : _bucket_edge(keys, part.stop)]
        return _scan(buckets, hashes, vectors, rows, kinds, bands, limits, crowded)

    found: list[tuple[Rows, Floats]] = []
    finds: list[int] = []
    exact = n <= EXACT_ROWS or recall == 1
    checks = n if exact else max(_CROWD, _CHECKS // n)
    for first in range(0, len(masks), _BANDS_AT_ONCE):
        batch = range(len(masks))[first : first + _BANDS_AT_ONCE]
        for band, keys in zip(batch, pool.each(sort, batch), strict=True):
            hits = n if exact else max(1, min(_CROWD, (MAX_PAIRS - sum(finds)) // n))
            limits = _Limits(short_cut, full_cut, threshold - ROUNDING, hits, checks)
            # A row is in one bucket of a band, so no two threads touch the same row.
            parts = pool.split(partial(scan, keys, masks[: band + 1], limits), n)
            finds.append(sum(len(pairs) for pairs, _ in parts))
            found += parts
            progress("Finding neighbours", band + 1, len(masks))
        if plan.suffices(finds, recall):
            progress("Finding neighbours", len(masks), len(masks))
            break
    pairs, cosines = map(np.concatenate, zip(*found, strict=True))
    return Neighbours(pairs, cosines, rows[crowded])


def _cache_aligned(n: int) -> Words:
    """Room for n hashes, placed so that fetching one touches one cache line."""
    block = np.empty((n + 1) * WORDS, np.uint64)
    skip = -block.ctypes.data % 64 // 8
    return block[skip : skip + n * WORDS].reshape(n, WORDS)


@kernel
def _sort_keys(words: Words, mask: np.uint64, kinds: Ints, crowded: Flags) -> Words:
    """Keys that sort rows by bucket. Crowded rows come last, where the others still find them."""
    keys = np.empty(len(words), np.uint64)
    for row in range(len(words)):
        mixed = ((words[row] & mask) + np.uint64(kinds[row]) * _MIXER) * _MIXER
        bucket = (mixed ^ mixed >> _BUCKET) * _MIXER >> _BUCKET
        keys[row] = bucket << _BUCKET | np.uint64(crowded[row]) << _CROWDED | np.uint64(row)
    return keys


@kernel
def _bucket_edge(keys: Words, place: int) -> int:
    """The first place, from `place` on, where a bucket begins or the keys end."""
    while 0 < place < len(keys) and keys[place] >> _BUCKET == keys[place - 1] >> _BUCKET:
        place += 1
    return place


@kernel
def _scan(
    keys: Words,
    hashes: Words,
    vectors: Floats,
    rows: Rows,
    kinds: Ints,
    bands: Words,
    limits: _Limits,
    crowded: Flags,
) -> tuple[Rows, Floats]:
    """Compare the rows within each bucket of the last of `bands`, by ever dearer tests.

    A pair belongs to the first band in which it agrees. The hashes alone tell which that is, so
    each cosine is computed once, with no record of the pairs seen.
    """
    pairs, cosines = [], []
    planes = np.empty((SIFT_WORDS, len(keys) + LANES), np.uint64)  # Only the heads are touched.
    difference = np.empty((1, WORDS), np.uint64)
    band, start, fetched, stop = len(bands) - 1, 0, 0, 0
    for a in range(len(keys)):
        if a == fetched:
            start, fetched = a, _bucket_edge(keys, min(a + _CHUNK, len(keys)))
            for b in range(start, fetched):
                for word in range(SIFT_WORDS):
                    planes[word, b - start] = hashes[keys[b] & _ROW, word]
        if a == stop:
            stop = _bucket_edge(keys, a + 1)
        i, hits, checks = keys[a] & _ROW, 0, 0
        for first in range(a + 1, stop, LANES):
            near = _sift(planes, a - start, first - start, limits.short_cut)
            near &= (1 << min(stop - first, LANES)) - 1
            while near and not crowded[i]:
                j, distance = keys[first + lowest_bit(near)] & _ROW, 0
                near &= near - 1
                for word in range(WORDS):
                    difference[0, word] = hashes[i, word] ^ hashes[j, word]
                    distance += popcount(difference[0, word])
                if distance > limits.full_cut or first_band(difference, 0, bands) != band:
                    continue
                cosine = dot(vectors, rows[i], vectors, rows[j])
                checks += 1
                if cosine >= limits.threshold and kinds[i] == kinds[j]:
                    pairs.append(rows[i])
                    pairs.append(rows[j])
                    cosines.append(cosine)
                    hits += 1
                if hits == limits.hits or checks == limits.checks:
                    crowded[i] = True
            if crowded[i]:
                break
    return np.array(pairs, np.int32).reshape(-1, 2), np.array(cosines, np.float32)
