import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistmap.extraction._products import Products

RANDOM = np.random.default_rng(0)
ROWS = RANDOM.standard_normal((300, 288), np.float32)
WEIGHTS = RANDOM.standard_normal((50, 288), np.float32)


@pytest.fixture(scope="module")
def gemm():
    return Products().gemm


def test_products_are_numpys(gemm):
    out = np.empty((300, 50), np.float32)
    gemm(ROWS.T, WEIGHTS, out, trans1=True, trans2=True)
    np.testing.assert_allclose(out, ROWS @ WEIGHTS.T, atol=1e-4)


@given(start=st.integers(0, 299), length=st.integers(0, 3) | st.integers(0, 300))
def test_a_row_rounds_the_same_in_any_company(gemm, start, length):
    some = slice(start, start + length)
    alone, together = gemm(ROWS[some], WEIGHTS, trans2=True), gemm(ROWS, WEIGHTS, trans2=True)
    np.testing.assert_array_equal(alone, together[some])
