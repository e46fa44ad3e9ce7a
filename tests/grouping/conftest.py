import numpy as np
import pytest


@pytest.fixture
def clusters():
    """Make lopsided, clumpy unit vectors, as phrases give: neighbours at every cosine."""

    def make(n, size=5, dimensions=96, offset=0.4, seed=0):
        rng = np.random.default_rng(seed)
        centres = rng.normal(offset, size=(max(1, n // size), dimensions))
        noise = rng.uniform(0.1, 0.9, (n, 1)) * rng.normal(size=(n, dimensions))
        vectors = centres[rng.integers(len(centres), size=n)] + noise
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)

    return make
