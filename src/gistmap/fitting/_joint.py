"""Fitting to all layers at once, and away from opposites. The paper leaves both to future work."""

from collections.abc import Sequence

import numpy as np

from gistmap.fitting._graph import Graph, Pull
from gistmap.support.rows import Matrix, normalise

REPULSION = 0.3
"""As a share of all that holds a row, so that opposites never outweigh the rest."""


def fit_jointly(
    matrix: Matrix,
    graphs: Sequence[Graph],
    weights: Sequence[float],
    opposites: Graph | None = None,
    alpha: float = 1.0,
    iterations: int = 10,
) -> None:
    """Fit (n, k) unit vectors in place, by repeating for all rows at once

        q = unit(α q̂ + Σ weight × mean of neighbours in a layer - r × mean of opposites)

    where q̂ is the row as given, and r is REPULSION × (α + the weights of the row's layers).
    Opposites are first taken out of the layers, because paraphrase lists are full of them.
    Staying on the sphere keeps a word with many neighbours from shrinking towards their mean,
    and so from counting for less with them.

    An iteration costs O(k × (links + class members)). Memory is one copy of the rows that move.
    """
    pull = Pull(graphs, weights) if opposites is None else _repel(graphs, weights, opposites, alpha)
    fitted = matrix[pull.rows]
    for _ in range(iterations):
        for strip in pull.strips(matrix.shape[1]):
            pulled = pull(fitted[:, strip])
            pulled += alpha * matrix[pull.rows, strip]
            fitted[:, strip] = pulled
        normalise(fitted)
    matrix[pull.rows] = fitted


def _repel(
    graphs: Sequence[Graph], weights: Sequence[float], opposites: Graph, alpha: float
) -> Pull:
    graphs = [graph.without(opposites) for graph in graphs]
    hold = alpha + sum(w * (graph.degrees() > 0) for graph, w in zip(graphs, weights, strict=True))
    return Pull([*graphs, opposites], [*weights, np.asarray(-REPULSION * hold, np.float32)])
