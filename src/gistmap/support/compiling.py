"""How gistmap compiles its inner loops."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

_F = TypeVar("_F", bound=Callable[..., Any])


def compiled(function: _F, **options: Any) -> _F:
    """Compile `function` on first use, and keep the machine code on disk if there is a place."""
    jit: Any = numba.njit
    try:
        return cast(_F, jit(cache=True, **options)(function))
    except RuntimeError:  # Neither the package's folder nor the user's cache is writable.
        return cast(_F, jit(**options)(function))


def kernel(function: _F) -> _F:
    """`compiled`, free of the GIL. Sums may be reordered for SIMD, once, at compile time."""
    return compiled(function, nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")
