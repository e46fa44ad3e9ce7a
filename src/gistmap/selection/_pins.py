"""Gets pinned concepts onto a map: finds the relations that a tree needs to hold them."""

from collections.abc import Collection, Mapping
from itertools import pairwise

import networkx as nx

from gistmap.selection._features import Column
from gistmap.selection._graph import Pair
from gistmap.selection._subgraph import Ration, best_tree

_LAST_RESORT = 3
"""How many sound relations a path would rather take than one from the reserve."""


def pinned_forest(
    values: Column,
    edges: Mapping[Pair, float],
    reserve: Mapping[Pair, float],
    size: int,
    ration: Ration,
    pinned: Collection[int],
) -> list[Pair]:
    """`best_tree`, but with every pinned node that has an edge, if only one in `reserve`.

    Pins that no path joins to the main tree get small trees of their own.
    """
    tree = best_tree(values, edges, size, ration)
    inside = {node for pair in tree for node in pair}
    if inside.issuperset(pinned) or not tree:
        return tree
    every = {**reserve, **edges}
    graph = nx.Graph()
    for pair, value in every.items():
        cost = (1 if pair in edges else _LAST_RESORT) + 1 / (1 + value)
        graph.add_edge(*pair, cost=cost)
    centre = max(sorted(inside), key=lambda node: values[node])
    islands: list[Pair] = []
    main: list[int] = []
    for component in nx.connected_components(graph):
        pins = sorted(component.intersection(pinned))
        if centre in component:
            main = pins
        elif pins:
            islands += _skeleton(graph, pins, None)
    room = size - len({node for pair in islands for node in pair})
    if not main:
        return islands + (best_tree(values, edges, room, ration) if islands else tree)
    skeleton = _skeleton(graph, [centre, *main], "cost")
    if len(skeleton) >= room:
        skeleton = _skeleton(graph, main, None)
    usable = {**edges, **{pair: every[pair] for pair in skeleton}}
    return islands + best_tree(values, usable, room, ration, skeleton, main)


def _skeleton(graph: nx.Graph, nodes: list[int], weight: str | None) -> list[Pair]:
    """A small tree through the nodes, nearest first. A lone node takes its best neighbour."""
    reached, wanted = {nodes[0]}, set(nodes) - {nodes[0]}
    if not wanted:
        wanted = {min(graph[nodes[0]].items(), key=lambda item: item[1]["cost"])[0]}
    tree: list[Pair] = []
    while wanted:
        lengths, paths = nx.multi_source_dijkstra(graph, sorted(reached), weight=weight)
        path = paths[min(wanted, key=lambda node: (lengths[node], node))]
        tree += [(min(step), max(step)) for step in pairwise(path)]
        reached.update(path)
        wanted -= reached
    return tree
