"""Chinese Whispers (Biemann, 2006): each node in turn takes its neighbours' commonest label."""

import numpy as np

from gistmap.grouping._kernels import Ints, Rows
from gistmap.support.compiling import kernel


def chinese_whispers(pairs: Rows, weights: Ints, rounds: int, rng: np.random.Generator) -> Rows:
    """Label the nodes of the graph with the (m, 2) edges `pairs`, in O(rounds * (n + m)).

    A node of weight w stands for w twins that are each other's neighbours. The paper leaves ties
    open; here a node keeps its label in a tie, so that the rounds come to rest.
    """
    n = len(weights)
    starts, neighbours = _adjacency(pairs, n)
    labels = np.arange(n, dtype=np.int32)
    connected = np.flatnonzero(np.diff(starts))
    for _ in range(rounds):
        if not _whisper(starts, neighbours, weights, rng.permutation(connected), labels):
            break
    return labels


@kernel
def _adjacency(pairs: Rows, n: int) -> tuple[Ints, Rows]:
    """The graph in CSR form: a node's neighbours are `neighbours[starts[node]:starts[node+1]]`."""
    starts = np.zeros(n + 1, np.int64)
    for node in pairs.ravel():
        starts[node] += 1
    starts = np.cumsum(starts)
    neighbours = np.empty(pairs.size, np.int32)
    for edge in range(len(pairs)):
        for end in range(2):
            node = pairs[edge, end]
            starts[node] -= 1
            neighbours[starts[node]] = pairs[edge, 1 - end]
    return starts, neighbours


@kernel
def _whisper(starts: Ints, neighbours: Rows, weights: Ints, order: Ints, labels: Rows) -> bool:
    """Run one round over the nodes in `order`, and tell whether a label changed."""
    votes = np.zeros(len(labels), np.int64)
    changed = False
    for node in order:
        around = neighbours[starts[node] : starts[node + 1]]
        own = best = labels[node]
        votes[own] = weights[node] - 1
        for other in around:
            votes[labels[other]] += weights[other]
        for other in around:
            if votes[labels[other]] > votes[best]:
                best = labels[other]
        for other in around:
            votes[labels[other]] = 0
        votes[own] = 0
        labels[node] = best
        changed |= best != own
    return changed
