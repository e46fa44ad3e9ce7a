"""Clusters of closely linked concepts, and the colours of a drawing."""

from collections.abc import Sequence
from typing import NamedTuple


class Theme(NamedTuple):
    fill: str
    outline: str


PAPER = "#ffffff"
INK = "#17202b"
RELATION_INK = "#39434f"
LINE = "#7d8794"

# Tints of Okabe and Ito's colour-blind-safe hues, the most distinct first. Colour only repeats
# what the arrows say, so nothing is lost in grey print.
THEMES = (
    Theme("#b3d8f5", "#0072b2"),
    Theme("#fbd38d", "#b87c00"),
    Theme("#a8d9c3", "#008a64"),
    Theme("#fbe6f1", "#b45f90"),
    Theme("#fdfac8", "#989018"),
    Theme("#eaa787", "#c05400"),
    Theme("#b5aae0", "#5b4ba6"),
)
NEUTRAL = Theme("#eceef1", "#7d8794")


def find_themes(count: int, links: Sequence[tuple[int, int]]) -> list[Theme]:
    """A theme for each of `count` concepts, by greedy modularity, which has no randomness.

    Colours go out in the concepts' order, so the most important concept is always blue.
    """
    import networkx as nx

    graph = nx.empty_graph(count)
    graph.add_edges_from(sorted(links))
    communities = nx.community.greedy_modularity_communities(graph)
    if len(communities) > len(THEMES) and nx.is_connected(graph):
        communities = nx.community.greedy_modularity_communities(graph, best_n=len(THEMES))
    clusters = sorted((members for members in communities if len(members) > 1), key=min)
    themes = {
        member: theme
        for members, theme in zip(clusters, THEMES, strict=False)
        for member in members
    }
    return [themes.get(index, NEUTRAL) for index in range(count)]
