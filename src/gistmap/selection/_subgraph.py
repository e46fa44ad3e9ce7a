"""Finds the best connected set of nodes, together with a tree that joins them."""

import heapq
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from gistmap.selection._features import Column
from gistmap.selection._graph import Pair

HUB_DEGREE = 6
HUB_PENALTY = 0.08
"""What each tree edge beyond `HUB_DEGREE` at one node costs, so that a star is a last resort."""

THEME_BONUS = 2.0
"""What it is worth to reach a theme, times that theme's share of the best nodes."""

_CANDIDATES_A_PLACE = 6
_SEARCH_NODES = 50
_LARGEST_PROGRAM = 150


Theme = tuple[set[int], float]


class Ration(NamedTuple):
    """Edges that may make up no more than a share of the tree."""

    edges: Collection[Pair] = ()
    share: float = 0.0


def best_tree(
    values: Column,
    edges: Mapping[Pair, float],
    size: int,
    ration: Ration,
    start: Sequence[Pair] = (),
    pinned: Collection[int] = (),
) -> list[Pair]:
    """The edges of the tree on `size` nodes with the greatest sum of node and edge values.

    If no tree that large is found, the largest is. An integer program searches the most valuable
    nodes and those of a greedy answer, which stands if the search finds no better. The search is
    limited by its count of nodes and never by time, so that it is repeatable.

    The answer holds the `pinned` nodes, given a tree that does to `start` from, however large.
    """
    graph = nx.Graph()
    graph.add_weighted_edges_from((a, b, value) for (a, b), value in edges.items())
    ranked = sorted(graph, key=lambda node: (-values[node], node))
    greedy: list[Pair] = []
    tried: set[int] = set()
    for root in start[0][:1] if start else ranked:
        if root not in tried and len(greedy) < max(size - 1, len(start)):
            tree = _grow(graph, values, root, size, ration, start)
            tried.update(*tree)
            greedy = max(greedy, tree, key=len)
    size = len(greedy) + 1
    if not 1 < size <= _LARGEST_PROGRAM:
        return sorted(greedy)
    wanted = {*ranked[: _CANDIDATES_A_PLACE * size], *(n for pair in greedy for n in pair)}
    among = {pair: value for pair, value in edges.items() if wanted.issuperset(pair)}
    joined = {node for pair in among for node in pair}
    nodes = [node for node in ranked if node in joined]
    themes = _themes(among, nodes[: 2 * size])
    solved = _solve(nodes, values, among, size, ration, themes, pinned) or greedy
    return sorted(max(greedy, solved, key=lambda tree: worth(tree, values, edges, themes)))


def worth(
    tree: Sequence[Pair], values: Column, edges: Mapping[Pair, float], themes: Sequence[Theme] = ()
) -> float:
    nodes, degrees = np.unique(tree, return_counts=True)
    crowding = HUB_PENALTY * np.maximum(degrees - HUB_DEGREE, 0).sum()
    reach = sum(bonus for members, bonus in themes if not members.isdisjoint(nodes.tolist()))
    return float(values[nodes].sum() + sum(edges[pair] for pair in tree) - crowding + reach)


def _themes(edges: Mapping[Pair, float], best: Sequence[int]) -> list[Theme]:
    """The best nodes of each community, and a bonus that grows with their number."""
    communities = nx.community.louvain_communities(nx.Graph(list(edges)), seed=0)
    leaders = (community.intersection(best) for community in communities)
    return [(nodes, THEME_BONUS * len(nodes) / len(best)) for nodes in leaders if nodes]


def _grow(
    graph: nx.Graph,
    values: Column,
    root: int,
    size: int,
    ration: Ration,
    start: Sequence[Pair] = (),
) -> list[Pair]:
    """Prim's algorithm, stopped at `size` nodes. A rationed edge waits until there is room."""
    tree = list(start)
    inside, rationed = {root}.union(*start), sum(pair in ration.edges for pair in start)
    free: list[tuple[float, int, Pair]] = []
    waiting: list[tuple[float, int, Pair]] = []
    node, fresh = root, sorted(inside)
    while len(inside) < size:
        for end, other, edge in graph.edges(fresh, data=True):
            pair = min(end, other), max(end, other)
            entry = -values[other] - edge["weight"], other, pair
            heapq.heappush(waiting if pair in ration.edges else free, entry)
        room = rationed + 1 <= ration.share * (len(tree) + 1)
        while node in inside:
            heaps = [heap for heap in (free, waiting if room else []) if heap]
            if not heaps:
                return tree
            _, node, pair = heapq.heappop(min(heaps, key=lambda heap: heap[0]))
        inside.add(node)
        fresh = [node]
        tree.append(pair)
        rationed += pair in ration.edges
    return tree


def _solve(
    nodes: Sequence[int],
    values: Column,
    edges: Mapping[Pair, float],
    size: int,
    ration: Ration,
    themes: Sequence[Theme],
    pinned: Collection[int] = (),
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
    in_theme = np.array([[node in members for node in nodes] for members, _ in themes], float)
    variables = {  # How many there are, their greatest value, whether it is whole, and their gain.
        "chosen": (n, 1, True, values[list(nodes)]),
        "root": (n, 1, True, 0),
        "excess": (n, size, False, -HUB_PENALTY),
        "arc": (2 * m, 1, True, np.tile(list(edges.values()), 2)),
        "flow": (2 * m, size, False, 0),
        "theme": (len(themes), 1, False, [bonus for _, bonus in themes]),
    }

    def rule(low: float, high: float, **blocks: Any) -> LinearConstraint:
        height = next(iter(blocks.values())).shape[0]
        row = [sparse.coo_array(blocks.get(name, (height, v[0]))) for name, v in variables.items()]
        return LinearConstraint(sparse.hstack(row), low, high)

    rules = [
        rule(size, size, chosen=total),
        rule(1, 1, root=total),
        rule(0, 0, chosen=-each, root=each, arc=into),  # The root, or else one parent.
        rule(0, 0, chosen=-each, root=size * each, flow=into - out_of),
        rule(-np.inf, 0, arc=(1 - size) * arcs, flow=arcs),
        rule(-np.inf, 0, chosen=-incidence(first).T, arc=either_way),
        rule(-np.inf, 0, chosen=-incidence(second).T, arc=either_way),
        rule(-np.inf, 0, chosen=-HUB_DEGREE * each, excess=-each, arc=into + out_of),
        rule(-np.inf, 0, chosen=-in_theme, theme=sparse.eye_array(len(themes))),
        rule(0, ration.share * (size - 1), arc=rationed),
        # The root is the first node chosen, which spares the search its mirror images.
        rule(-np.inf, 1, chosen=sparse.eye_array(*later.shape), root=later),
    ]
    if pinned:
        rules.append(rule(len(pinned), np.inf, chosen=np.isin([nodes], list(pinned)) * 1.0))
    widths, greatest, whole, gains = zip(*variables.values(), strict=True)
    result = milp(
        -np.concatenate(list(map(np.broadcast_to, gains, widths))),
        constraints=rules,
        integrality=np.repeat(whole, widths),
        bounds=Bounds(0, np.repeat(greatest, widths)),
        options={"node_limit": _SEARCH_NODES, "mip_rel_gap": 0.002},
    )
    if result.x is None:
        return None
    used = result.x[3 * n : 3 * n + 2 * m].reshape(2, m).sum(axis=0)
    return [pair for pair, share in zip(pairs, used, strict=True) if share > 0.5]
