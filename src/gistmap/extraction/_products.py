"""The parser's matrix products, on ONNX Runtime.

They are half of its time. spaCy's own BLIS can be four times slower, and OpenBLAS rounds a row
differently with its place in the batch, so that a parse would depend on its company.
"""

from typing import Any

import numpy as np
from thinc.api import NumpyOps

from gistmap.support.onnx import open_session


class Products(NumpyOps):  # type: ignore[misc]
    """Thinc's operations, but for `gemm`."""

    def __init__(self) -> None:
        super().__init__()
        self._session = open_session(_product_model(), threads=1)

    def gemm(
        self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False
    ) -> Any:
        x, y = x.T if trans1 else x, y.T if trans2 else y
        # A lone row would take another kernel, which rounds differently.
        rows = np.concatenate([x, x]) if len(x) == 1 else x
        product = self._session.run(None, {"x": rows, "y": y})[0][: len(x)]
        if out is not None:
            out[:] = product
        return product


def _product_model() -> bytes:
    """z = MatMul(x, y) on floats, by the field numbers of onnx.proto."""

    def field(number: int, value: int | bytes) -> bytes:
        if isinstance(value, int):
            return bytes([number << 3, value])
        return bytes([number << 3 | 2, len(value)]) + value

    x, y, z = (field(1, name) + field(2, field(1, field(1, 1))) for name in (b"x", b"y", b"z"))
    node = field(1, b"x") + field(1, b"y") + field(2, b"z") + field(4, b"MatMul")
    graph = field(1, node) + field(2, b"product") + field(11, x) + field(11, y) + field(12, z)
    return field(1, 7) + field(7, graph) + field(8, field(2, 13))  # IR version 7, opset 13.
