"""Retrofitting (Faruqui et al. 2015), which structural fitting (Lee et al. 2017) repeats."""

import numpy as np

from gistmap.fitting._graph import Graph, Pull
from gistmap.support.rows import Matrix


def default_gammas(layers: int) -> list[float]:
    """The paper's 1, 0.7 and 0.5, in order of application. Further layers go on by 0.7 each."""
    return [1.0, 0.7, *(0.5 * 0.7**extra for extra in range(layers - 2))][:layers]


def retrofit(
    matrix: Matrix, graph: Graph, gamma: float = 1.0, alpha: float = 1.0, iterations: int = 10
) -> None:
    """Fit the (n, k) `matrix` to one layer in place: lines 3 to 5 of the paper's Algorithm 1.

    With β = 1/degree, each row that has neighbours repeats
    q = (α q̂ + γ × mean of its neighbours) / (α + γ), where q̂ is the row as given. The error
    shrinks by γ / (α + γ) an iteration, and each costs O(k × (links + class members)).

    All rows move at once, where the paper moves them in turn. Both reach the same solution, and
    this way the order of the rows does not matter.
    """
    share = gamma / (alpha + gamma)
    pull = Pull([graph], [share])
    own_share = np.where(graph.degrees()[pull.rows, None] > 0, np.float32(1 - share), np.float32(1))
    for strip in pull.strips(matrix.shape[1]):
        fitted = matrix[pull.rows, strip]
        anchors = own_share * fitted
        for _ in range(iterations):
            fitted = pull(fitted)
            fitted += anchors
        matrix[pull.rows, strip] = fitted
