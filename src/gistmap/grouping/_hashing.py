"""Random-hyperplane hashes (Charikar, 2002), packed 64 bits to a word.

Each bit tells the side of one hyperplane, so the share of bits in which two hashes differ
estimates the angle between their vectors, over pi.
"""

import numpy as np

from gistmap.grouping._kernels import ROUNDING, Floats, Rows, Words, dot
from gistmap.support.compiling import kernel

WORDS = 8
"""The length of a rotation hash: 512 bits, one cache line."""

_BLOCK = 1024


def gaussian_hashes(vectors: Floats, rows: Rows, bits: int, rng: np.random.Generator) -> Words:
    """The paper's hash of `vectors[rows]`: `bits` independent normal hyperplanes.

    Returns (rows, words), padded with zeros to at least two words. Costs O(bits * k) a row.
    """
    planes = rng.standard_normal((bits, vectors.shape[1]), np.float32)
    planes /= np.linalg.norm(planes, axis=1, keepdims=True)
    hashes = np.zeros((len(rows), max(2, -(-bits // 64))), np.uint64)
    for start in range(0, len(rows), _BLOCK):
        block = vectors[rows[start : start + _BLOCK]]
        products = block @ planes.T
        _settle(products, block, planes)
        sides = np.packbits(products >= 0, axis=1, bitorder="little")
        hashes.view(np.uint8)[start : start + _BLOCK, : sides.shape[1]] = sides
    return hashes


def random_rotation(dimensions: int, rng: np.random.Generator) -> Floats:
    """The (2, size) random signs that define a rotation; size is a power of two, 512 or more."""
    size = max(64 * WORDS, 1 << (dimensions - 1).bit_length())
    return rng.choice(np.array([-1, 1], np.float32), (2, size))


@kernel
def rotation_hashes(vectors: Floats, rows: Rows, centre: Floats, rotation: Floats) -> Words:
    """Hash `vectors[rows] - centre` to (rows, WORDS) by the signs of its rotated coordinates.

    Two rounds of sign flips and a Hadamard transform act as a random rotation (Andoni et al.,
    2015, use three). That costs O(k log k) a row, and orthogonal hyperplanes estimate an angle more
    closely than independent ones.
    """
    hashes = np.empty((len(rows), WORDS), np.uint64)
    size = rotation.shape[1]
    values, spare = np.empty(size, np.float32), np.empty(size, np.float32)
    for i, row in enumerate(rows):
        values[:] = 0
        for k in range(len(centre)):
            values[k] = vectors[row, k] - centre[k]
        for signs in rotation:
            for k in range(size):
                values[k] *= signs[k]
            span = 1
            while span < size:
                _butterflies(values, spare)
                values, spare = spare, values
                span *= 2
        for word in range(WORDS):
            packed = np.uint64(0)
            for bit in range(64):
                packed |= np.uint64(values[64 * word + bit] >= 0) << np.uint64(bit)
            hashes[i, word] = packed
    return hashes


@kernel
def _butterflies(source: Floats, target: Floats) -> None:
    """One stage of a Hadamard transform, in the form in which all stages are the same SIMD loop."""
    half = len(source) // 2
    for k in range(half):
        target[2 * k] = source[k] + source[half + k]
        target[2 * k + 1] = source[k] - source[half + k]


@kernel
def _settle(products: Floats, vectors: Floats, planes: Floats) -> None:
    """Recompute the products nearest to zero, which BLAS rounds differently with its threads."""
    for row in range(len(vectors)):
        doubts = 0
        for bit in range(len(planes)):
            doubts += abs(products[row, bit]) < ROUNDING
        for bit in range(len(planes) if doubts else 0):
            if abs(products[row, bit]) < ROUNDING:
                products[row, bit] = dot(vectors, row, planes, bit)
