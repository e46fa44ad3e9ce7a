"""Finds the best connected set of nodes, together with a tree that joins them."""

import heapq
from collections.abc import Mapping, Sequence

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


def best_tree(values: Column, edges: Mapping[Pair, float], size: int) -> list[Pair]:
    """The edges of the tree on `size` nodes with the greatest sum of node and edge values.

    If no component is that large, the tree spans the largest. An integer program searches the
    most valuable nodes and those of a greedy answer, which stands if the search finds no better.
    The search is limited by its count of nodes and never by time, so that it is repeatable.
    """
    graph = nx.Graph()
    graph.add_weighted_edges_from((a, b, value) for (a, b), value in edges.items())
    components = list(nx.connected_components(graph))
    size = min(size, max(map(len, components)))
    ranked = sorted(
        (node for part in components if len(part) >= size for node in part),
        key=lambda node: (-values[node], node),
    )
    trees = [_grow(graph, values, ranked[0], size)]
    if size <= _LARGEST_PROGRAM:
        wanted = {*ranked[: _CANDIDATES_A_PLACE * size], *(n for pair in trees[0] for n in pair)}
        nodes = [node for node in ranked if node in wanted]
        among = {pair: value for pair, value in edges.items() if wanted.issuperset(pair)}
        if solved := _solve(nodes, values, among, size):
            trees.append(solved)
    return sorted(max(trees, key=lambda tree: worth(tree, values, edges)))


def worth(tree: Sequence[Pair], values: Column, edges: Mapping[Pair, float]) -> float:
    nodes, degrees = np.unique(tree, return_counts=True)
    crowding = np.maximum(degrees - HUB_DEGREE, 0).sum()
    return float(values[nodes].sum() + sum(edges[pair] for pair in tree) - HUB_PENALTY * crowding)


def _grow(graph: nx.Graph, values: Column, root: int, size: int) -> list[Pair]:
    """Prim's algorithm, stopped at `size` nodes."""
    tree: list[Pair] = []
    inside: set[int] = set()
    frontier = [(0.0, root, root)]
    while len(inside) < size:
        _, node, parent = heapq.heappop(frontier)
        if node in inside:
            continue
        inside.add(node)
        if node != parent:
            tree.append((min(node, parent), max(node, parent)))
        for other, edge in graph[node].items():
            heapq.heappush(frontier, (-values[other] - edge["weight"], other, node))
    return tree


def _solve(
    nodes: Sequence[int], values: Column, edges: Mapping[Pair, float], size: int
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
