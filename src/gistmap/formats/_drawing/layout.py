"""Where each box goes.

Graphviz finds the overall shape, but its pictures are mostly air: fitted to a screen, their text
is tiny. So its best sketches are squeezed into a frame the shape of a screen and annealed until
the boxes fit, and the cheapest result wins. Effort is counted in moves, never in time.
"""

import math
from functools import lru_cache

import numpy as np
import pygraphviz

from gistmap.formats._drawing.annealing import Floats, Ints, anneal, count_crossings

Pairs = tuple[tuple[float, float], ...]

_ASPECT = 1.65
_ROOM = 40  # what a box needs around it, in points, for arrows and air
_SLACK = 1.5  # the frame's area, over that of the boxes with their room
_GAP = 4  # the least distance between two boxes
_SKETCHES = 12
_FINALISTS = 4
_SWEEPS = 120
_FULL_EFFORT = 150  # boxes; a sweep's cost is quadratic, so larger maps get less effort


@lru_cache(maxsize=8)  # one map is often written in several formats
def arrange(sizes: Pairs, links: tuple[tuple[int, int], ...]) -> Pairs:
    """The centres of boxes of these widths and heights, in a picture that starts at (0, 0).

    The concepts' boxes come first, then one label's box for each link between two concepts.
    """
    halves = np.array(sizes, dtype=np.float64) / 2
    ends = np.array(links, dtype=np.int64).reshape(-1, 2)
    concepts = len(sizes) - len(links)
    labels = np.arange(concepts, len(sizes))
    legs = np.column_stack([ends[:, 0], labels, ends[:, 1], labels]).reshape(-1, 2)
    frame = _frame(halves, len(links) / concepts)
    effort = min(1, (_FULL_EFFORT / len(sizes)) ** 2)

    sketches = [_sketch(concepts, ends, seed) for seed in range(math.ceil(_SKETCHES * effort))]
    sketches.sort(key=lambda sketch: count_crossings(sketch, ends))
    sweeps = math.ceil(_SWEEPS * min(1, _FINALISTS * effort))
    results = []
    for seed, sketch in enumerate(sketches[: math.ceil(_FINALISTS * effort)]):
        places = _fit(sketch, frame - 2 * halves.max(axis=0))
        centres = np.vstack([places, places[ends].mean(axis=1)])
        cost = anneal(centres, halves, legs, frame / 2, sweeps, seed)
        results.append((cost, centres))

    _, centres = min(results, key=lambda result: result[0])
    _separate(centres, halves)
    centres -= (centres - halves).min(axis=0)
    return tuple((x, y) for x, y in centres.tolist())


def _frame(halves: Floats, links_per_concept: float) -> Floats:
    """Dense maps and large maps have longer arrows, which need more room."""
    slack = _SLACK * max(1, links_per_concept / 1.2) * max(1, math.sqrt(len(halves) / _FULL_EFFORT))
    area = (2 * halves + _ROOM).prod(axis=1).sum() * slack
    screen = np.sqrt(area * np.array([_ASPECT, 1 / _ASPECT]))
    frame: Floats = np.maximum(screen, 2 * halves.max(axis=0) + _ROOM)
    return frame


def _sketch(count: int, ends: Ints, seed: int) -> Floats:
    """Concepts as points, by stress majorisation from a random start."""
    graph = pygraphviz.AGraph(start=seed + 1, mode="major")
    graph.add_nodes_from(range(count), shape="point", label="")
    graph.add_edges_from(ends.tolist())
    graph.layout("neato")
    return np.array([node.attr["pos"].split(",") for node in graph.nodes()], dtype=np.float64)


def _fit(points: Floats, size: Floats) -> Floats:
    """Turn the points' long axis to the horizontal and stretch them to `size`, about (0, 0)."""
    x, y = (points - points.mean(axis=0)).T
    angle = math.atan2(2 * (x * y).sum(), (x * x - y * y).sum()) / 2
    cos, sin = math.cos(angle), math.sin(angle)
    turned = np.column_stack([x * cos + y * sin, y * cos - x * sin])
    low, high = turned.min(axis=0), turned.max(axis=0)
    # Rounding hides the last bits, in which maths libraries differ.
    fitted: Floats = np.round((turned - (low + high) / 2) * size / np.maximum(high - low, 1))
    return fitted


def _separate(centres: Floats, halves: Floats) -> None:
    """Slide any box that annealing left touching an earlier one to the nearest free place.

    There always is one, if only beyond the outermost box.
    """
    for box in range(1, len(centres)):
        others, clearance = centres[:box], halves[:box] + halves[box] + _GAP
        if (np.abs(centres[box] - others) >= clearance).any(axis=1).all():
            continue
        sides = np.vstack([others + clearance + 1, others - clearance - 1]) - centres[box]
        slides = np.vstack([sides * (1, 0), sides * (0, 1)])
        places = centres[box] + slides[np.abs(slides).sum(axis=1).argsort(kind="stable")]
        centres[box] = next(
            place for place in places if (np.abs(place - others) >= clearance).any(axis=1).all()
        )
