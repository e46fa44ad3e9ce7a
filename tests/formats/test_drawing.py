import struct
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from gistmap.formats import draw_svg
from gistmap.formats._drawing import compose
from gistmap.formats._drawing.layout import _separate
from gistmap.formats._drawing.text import typeset
from gistmap.formats._drawing.themes import NEUTRAL, THEMES, find_themes
from gistmap.formats._plain import one_line
from gistmap.formats._printing import _render, draw_png
from gistmap.records import Concept, ConceptMap, Relation


def assert_boxes_are_apart_and_inside(scene):
    boxes = [item.box for item in scene.nodes + scene.arrows]
    for box in boxes:
        assert box.width / 2 < box.centre.x < scene.width - box.width / 2
        assert box.height / 2 < box.centre.y < scene.height - box.height / 2
    for a, b in combinations(boxes, 2):
        assert (
            abs(a.centre.x - b.centre.x) > (a.width + b.width) / 2
            or abs(a.centre.y - b.centre.y) > (a.height + b.height) / 2
        )


def cross(first, second):
    def side(a, b, c):
        return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x)

    return all(side(*a, b[0]) != side(*a, b[1]) for a, b in [(first, second), (second, first)])


@pytest.mark.parametrize("size", [10, 25, 60])
def test_typical_maps_fill_a_screen_with_few_crossings(typical, size):
    scene = compose(typical(size))
    assert_boxes_are_apart_and_inside(scene)
    assert 1.3 < scene.width / scene.height < 2
    legs = [leg for arrow in scene.arrows for leg in arrow.legs]
    assert sum(cross(*pair) for pair in combinations(legs, 2)) <= size / 5


def test_25_concepts_are_legible_on_a_laptop(typical):
    scene = compose(typical(25))
    scale = min(1440 / scene.width, 800 / scene.height)
    assert min(arrow.box.text.size for arrow in scene.arrows) * scale >= 14


@pytest.mark.parametrize(
    ("size", "links"),
    [
        pytest.param(1, [], id="one concept"),
        pytest.param(4, [], id="no relations"),
        pytest.param(1, [(0, 0), (0, 0)], id="loops"),
        pytest.param(2, [(0, 1), (0, 1), (1, 0)], id="parallel"),
        pytest.param(5, [(0, 1), (2, 3)], id="islands"),
        pytest.param(25, [(0, i) for i in range(1, 25)], id="star"),
        pytest.param(7, list(combinations(range(7), 2)), id="complete"),
    ],
)
def test_no_shape_of_graph_makes_boxes_overlap(size, links):
    concepts = tuple(Concept(i, f"concept {i}") for i in range(size))
    relations = tuple(Relation(a, b, "is linked to") for a, b in links)
    assert_boxes_are_apart_and_inside(compose(ConceptMap(concepts, relations)))


def test_importance_shows_as_size(bees):
    first, second, third = (node.box.text.size for node in compose(bees).nodes)
    assert first > second > third


def test_only_implied_relations_are_dashed(bees):
    paths = ElementTree.fromstring(draw_svg(bees)).findall(".//{*}path")
    assert ["stroke-dasharray" in path.attrib for path in paths] == [False, True]


def test_clusters_share_a_theme():
    links = [(0, 1), (1, 2), (0, 2), (2, 3), (3, 4), (4, 5), (3, 5)]
    assert find_themes(7, links) == [THEMES[0]] * 3 + [THEMES[1]] * 3 + [NEUTRAL]


@pytest.mark.parametrize(
    ("label", "lines"),
    [
        ("", ("",)),
        ("photophosphorylation", ("photophosphorylation",)),
        ("Year of the Four Emperors", ("Year of the", "Four Emperors")),
        ("光合作用" * 6, ("光合作用" * 2,) * 3),
    ],
)
def test_labels_break_into_even_lines(label, lines):
    assert typeset(label, 16, ems=6.5).lines == lines


def test_labels_stay_text_in_svg(awkward):
    groups = ElementTree.fromstring(draw_svg(awkward)).findall("{*}g[@class='concept']")
    shown = [" ".join(group.itertext()) for group in groups]
    assert shown == [one_line(concept.label) for concept in awkward.concepts]


def test_labels_stay_text_in_graphviz(awkward):
    """PNG and PDF hold only shapes, so ask the same renderer for SVG."""
    scene = compose(awkward)
    texts = ElementTree.fromstring(_render(scene, "svg", dpi=72)).findall(".//{*}text")
    lines = [line for item in scene.arrows + scene.nodes for line in item.box.text.lines]
    assert [text.text for text in texts] == lines


def test_png_is_the_whole_scene_at_double_size(bees):
    scene = compose(bees)
    size = struct.unpack(">II", draw_png(bees)[16:24])
    assert size == pytest.approx((2 * scene.width, 2 * scene.height), abs=2)


def test_boxes_left_in_a_heap_are_parted():
    centres, halves = np.zeros((12, 2)), np.full((12, 2), 10.0)
    _separate(centres, halves)
    assert all(abs(a - b).max() > 20 for a, b in combinations(centres, 2))
