"""Finds the best connected set of nodes, together with a tree that joins them."""

import heapq
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import networkx as nx
import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from gistmap.selection.features import Column
from gistmap.selection.graph import Pair

HUB_DEGREE = 6
HUB_PENALTY = 0.08
"""What each tree edge beyond `HUB_DEGREE` at one node costs, so that a star is a last resort."""

_CANDIDATES_A_PLACE = 6
_SEARCH_NODES = 50
_LARGEST_PROGRAM = 150


class Ration(NamedTuple):
    """Edges that may make up no more than a share of the tree."""

    edges: Collection[Pair] = ()
    share: float = 0.0


def best_tree(values: Column, edges: Mapping[Pair, float], size: int, ration: Ration) -> list[Pair]:
    """The edges of the tree on `size` nodes with the greatest sum of node and edge values.

    If no tree that large is found, the largest is. An integer program searches the most valuable
    nodes and those of a greedy answer, which stands if the search finds no better. The search is
    limited by its count of nodes and never by time, so that it is repeatable.
    """
    graph = nx.Graph()
    graph.add_weighted_edges_from((a, b, value) for (a, b), value in edges.items())
    ranked = sorted(graph, key=lambda node: (-values[node], node))
    greedy: list[Pair] = []
    tried: set[int] = set()
    for root in ranked:
        if root not in tried and len(greedy) < size - 1:
            tree = _grow(graph, values, root, size, ration)
            tried.update(*tree)
            greedy = max(greedy, tree, key=len)
    trees, size = [greedy], len(greedy) + 1
    if 1 < size <= _LARGEST_PROGRAM:
        wanted = {*ranked[: _CANDIDATES_A_PLACE * size], *(n for pair in greedy for n in pair)}
        among = {pair: value for pair, value in edges.items() if wanted.issuperset(pair)}
        joined = {node for pair in among for node in pair}
        if solved := _solve([n for n in ranked if n in joined], values, among, size, ration):
            trees.append(solved)
    return sorted(max(trees, key=lambda tree: worth(tree, values, edges)))


def worth(tree: Sequence[Pair], values: Column, edges: Mapping[Pair, float]) -> float:
    nodes, degrees = np.unique(np.array(tree, int), return_counts=True)
    crowding = np.maximum(degrees - HUB_DEGREE, 0).sum()
    return float(values[nodes].sum() + sum(edges[pair] for pair in tree) - HUB_PENALTY * crowding)


def _grow(graph: nx.Graph, values: Column, root: int, size: int, ration: Ration) -> list[Pair]:
    """Prim's algorithm, stopped at `size` nodes. A rationed edge waits until there is room."""
    tree: list[Pair] = []
    inside, rationed = {root}, 0
    free: list[tuple[float, int, Pair]] = []
    waiting: list[tuple[float, int, Pair]] = []
    node = root
    while len(inside) < size:
        for other, edge in graph[node].items():
            pair = min(node, other), max(node, other)
            entry = -values[other] - edge["weight"], other, pair
            heapq.heappush(waiting if pair in ration.edges else free, entry)
        room = rationed + 1 <= ration.share * (len(tree) + 1)
        while node in inside:
            heaps = [heap for heap in (free, waiting if room else []) if heap]
            if not heaps:
                return tree
            _, node, pair = heapq.heappop(min(heaps, key=lambda heap: heap[0]))
        inside.add(node)
        tree.append(pair)
        rationed += pair in ration.edges
    return tree


def _solve(
    nodes: Sequence[int], values: Column, edges: Mapping[Pair, float], size: int, ration: Ration
) -> list[Pair] | None:
    """A single-commodity flow: the root sends one unit to each chosen node, along chosen arcs."""
    pairs = list(edges)
    n, m = len(nodes), len(pairs)
    place = {node: at for at, node in enumerate(nodes)}
    first, second = np.array([(place[a], place[b]) for a, b in pairs]).T

    def incidence(ends: np.ndarray) -> sparse.csr_array:
        return sparse.csr_array((np.ones(len(ends)), (ends, np.arange(len(ends)))), (n, len(ends)))

    into, out_of = incidence(np.r_[second, first]), incidence(np.r_[first, second])
    each, arcs, total = sparse.eye_array(n), sparse.eye_array(2 * m), np.ones((1, n))
    either_way = sparse.hstack([sparse.eye_array(m)] * 2)
    rationed = np.array([[pair in ration.edges for pair in pairs] * 2], float)
    later = sparse.csr_array(np.triu(np.ones((min(size, n), n)), 1))
    # Columns: node is chosen, node is the root, node's excess degree, arc is chosen, arc's flow.
    rules = [
        ([total, None, None, None, None], size, size),
        ([None, total, None, None, None], 1, 1),
        ([-each, each, None, into, None], 0, 0),  # A chosen node is the root or has one parent.
        ([-each, size * each, None, None, into - out_of], 0, 0),
        ([None, None, None, (1 - size) * arcs, arcs], -np.inf, 0),
        ([-incidence(first).T, None, None, either_way, None], -np.inf, 0),
        ([-incidence(second).T, None, None, either_way, None], -np.inf, 0),
        ([-HUB_DEGREE * each, None, -each, into + out_of, None], -np.inf, 0),
        ([None, None, None, rationed, None], 0, ration.share * (size - 1)),
        # The root is the first node chosen, which spares the search its mirror images.
        ([sparse.eye_array(*later.shape), later, None, None, None], -np.inf, 1),
    ]
    blocks = [[None if b is None else sparse.coo_array(b) for b in row] for row, _, _ in rules]
    heights = [next(block.shape[0] for block in row if block is not None) for row in blocks]
    low, high = (np.repeat([rule[side] for rule in rules], heights) for side in (1, 2))
    widths = [n, n, n, 2 * m, 2 * m]
    gains = [values[list(nodes)], np.zeros(n), np.full(n, -HUB_PENALTY)]
    gains += [np.tile(list(edges.values()), 2), np.zeros(2 * m)]
    result = milp(
        -np.concatenate(gains),
        constraints=LinearConstraint(sparse.block_array(blocks), low, high),
        integrality=np.repeat([1, 1, 0, 1, 0], widths),
        bounds=Bounds(0, np.repeat([1, 1, size, 1, size], widths)),
        options={"node_limit": _SEARCH_NODES, "mip_rel_gap": 0.002},
    )
    if result.x is None:
        return None
    used = result.x[3 * n : 3 * n + 2 * m].reshape(2, m).sum(axis=0)
    return [pair for pair, share in zip(pairs, used, strict=True) if share > 0.5]
