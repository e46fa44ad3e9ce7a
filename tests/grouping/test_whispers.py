from itertools import combinations

import numpy as np

from gistmap.grouping._rows import renumber
from gistmap.grouping._whispers import chinese_whispers


def whisper(edges, weights):
    pairs, rng = np.array(edges, np.int32), np.random.default_rng(0)
    return renumber(chinese_whispers(pairs, np.array(weights), 20, rng)).tolist()


def test_one_edge_does_not_join_two_cliques():
    edges = [*combinations(range(6), 2), *combinations(range(6, 12), 2), (5, 6)]
    assert whisper(edges, [1] * 13) == [0] * 6 + [1] * 6 + [2]


def test_twins_vote_once_each():
    assert whisper([(0, 1), (1, 2)], [5, 1, 9]) == [0, 1, 1]
