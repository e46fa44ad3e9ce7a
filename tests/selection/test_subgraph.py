from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from gistmap.selection import _subgraph as subgraph
from gistmap.selection._subgraph import Ration, best_tree, worth


def random_problem(seed, nodes=11, edges=16):
    rng = np.random.default_rng(seed)
    graph = nx.gnm_random_graph(nodes, edges, seed=seed)
    return rng.random(nodes) ** 2, {tuple(sorted(e)): rng.random() / 2 for e in graph.edges}


def brute_force(values, edges, size):
    graph = nx.Graph([(a, b, {"weight": value}) for (a, b), value in edges.items()])
    parts = (graph.subgraph(nodes) for nodes in combinations(graph, size))
    return max(
        values[list(part)].sum() + nx.maximum_spanning_tree(part).size("weight")
        for part in parts
        if nx.is_connected(part)
    )


@pytest.mark.parametrize("seed", range(15))
def test_the_tree_is_the_best_there_is(seed, monkeypatch):
    monkeypatch.setattr(subgraph, "THEME_BONUS", 0)
    values, edges = random_problem(seed)
    tree = best_tree(values, edges, 5, Ration())
    assert nx.is_tree(nx.Graph(tree))
    assert worth(tree, values, edges) == pytest.approx(brute_force(values, edges, 5), rel=0.003)


def test_the_largest_component_is_used_when_none_is_large_enough():
    edges = {(0, 1): 0.5, (2, 3): 0.1, (3, 4): 0.1}
    assert best_tree(np.array([1, 1, 0.1, 0.1, 0.1]), edges, 25, Ration()) == [(2, 3), (3, 4)]


def test_the_greedy_tree_stands_when_the_solver_finds_nothing(monkeypatch):
    monkeypatch.setattr(subgraph, "_solve", lambda *_: None)
    tree = nx.Graph(best_tree(*random_problem(0, 40, 90), 12, Ration()))
    assert nx.is_tree(tree)
    assert len(tree) == 12


@pytest.mark.parametrize("seed", range(5))
def test_rationed_edges_keep_to_their_share(seed):
    values, edges = random_problem(seed, 30, 70)
    tempting = dict.fromkeys(list(edges)[::2], 5.0)
    tree = best_tree(values, edges | tempting, 9, Ration(tempting, 0.25))
    assert (len(tree), len(tempting.keys() & tree)) == (8, 2)


def test_a_second_theme_outweighs_a_slightly_better_node_of_the_first():
    cliques = [*combinations(range(5), 2), *combinations(range(5, 10), 2), (0, 5)]
    values = np.array([1, 1, 1, 1, 1, 0.9, 0.9, 0.9, 0.9, 0.9])
    assert (0, 5) in best_tree(values, dict.fromkeys(cliques, 0.5), 4, Ration())
