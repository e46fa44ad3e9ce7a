"""How gistmap compiles its inner loops."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

_F = TypeVar("_F", bound=Callable[..., Any])


def kernel(function: _F) -> _F:
    """Compile `function` on first use, free of the GIL, and keep the machine code on disk.

    Sums may be reordered, which lets them use SIMD; the order is fixed at compile time.
    """
    options = {"nogil": True, "fastmath": {"reassoc", "contract"}, "error_model": "numpy"}
    jit: Any = numba.njit
    try:
        return cast(_F, jit(cache=True, **options)(function))
    except RuntimeError:  # Neither the package's folder nor the user's cache is writable.
        return cast(_F, jit(**options)(function))
