"""The comparison in which both searches spend their time: one hash against many, with SIMD.

Hashes are laid out a plane per word, so that one load fetches the same word of several rows.
numba's own vectoriser gives up on runs as short as a bucket, hence a few lines of portable LLVM.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from gistmap.grouping._kernels import Words

LANES = 16
"""Rows compared at once. Planes need this many spare columns after the last row."""

_llvm: Any = cgutils  # It has no annotations.


def sifter(words: int) -> Callable[[Words, int, int, int], int]:
    """Make `sift(planes, a, first, cut)` for kernels, reading the first `words` planes.

    Bit i of its result is set if column `first + i` differs from column `a` in at most `cut`
    bits, for i below `LANES`.
    """
    lanes = ir.VectorType(ir.IntType(64), LANES)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, a, first, cut = arguments
        planes = context.make_array(signature.args[0])(context, builder, array)
        count_bits = _llvm.get_or_insert_function(
            builder.module, ir.FunctionType(lanes, [lanes]), f"llvm.ctpop.v{LANES}i64"
        )

        def at(word: int, column: Any) -> Any:
            index = [lanes.element(word), column]
            return _llvm.get_item_pointer(context, builder, signature.args[0], planes, index)

        def spread(value: Any) -> Any:
            one = builder.insert_element(lanes(None), value, ir.IntType(32)(0))
            return builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), LANES)(None))

        distances = lanes(None)
        for word in range(words):
            theirs = builder.load(builder.bitcast(at(word, first), lanes.as_pointer()), align=8)
            differences = builder.xor(theirs, spread(builder.load(at(word, a))))
            distances = builder.add(distances, builder.call(count_bits, [differences]))
        near = builder.icmp_signed("<=", distances, spread(cut))
        return builder.zext(builder.bitcast(near, ir.IntType(LANES)), lanes.element)

    def sift(context: Any, planes: Any, a: Any, first: Any, cut: Any) -> Any:
        return numba.int64(planes, *3 * [numba.int64]), generate

    return cast(Any, intrinsic)(sift)  # type: ignore[no-any-return]
