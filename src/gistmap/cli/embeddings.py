"""The file behind `--embeddings`."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistmap.errors import InputError
from gistmap.tables import Table

_BLOCK = 8192


def load_embeddings(path: Path, table: Table) -> NDArray[Any]:
    """Map a .npy file with one finite vector for each row of `table`."""
    fix = "save one array of numbers with numpy.save"
    try:
        matrix = np.load(path, mmap_mode="r", allow_pickle=False)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    except Exception as error:  # NumPy lets its header's tokenizer and zipfile raise their own.
        raise InputError(f"{path}: damaged, or not a .npy file of numbers; {fix}.") from error
    if not isinstance(matrix, np.ndarray):
        matrix.close()
        raise InputError(f"{path}: an archive of arrays; {fix}.")
    if matrix.ndim != 2 or matrix.dtype.kind not in "fiu" or not matrix.shape[1]:
        raise InputError(f"{path}: {matrix.dtype} of shape {matrix.shape}; {fix}, a vector a row.")
    if len(matrix) != len(table):
        raise InputError(
            f"{path} has {len(matrix):,} vectors but {table.name} has {len(table):,} rows; "
            "give one for each row, not counting the header and empty rows."
        )
    for start in range(0, len(matrix), _BLOCK):
        finite = np.isfinite(matrix[start : start + _BLOCK]).all(axis=1)
        if not finite.all():
            row = start + int(finite.argmin())
            raise InputError(
                f"{path}: NaN or infinity in row {row + 1} (for line {table.lines[row]} of "
                f"{table.name}); use zeros for a phrase that has no vector."
            )
    return matrix
