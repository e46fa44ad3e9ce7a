"""From a map to the boxes and lines that show it. Lengths are in points, and y runs down."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from gistmap.formats._drawing.text import Text, typeset
from gistmap.formats._drawing.themes import Theme, find_themes
from gistmap.records import Concept, ConceptMap, Relation

_MARGIN = 24
_RELATION_SIZE = 15
_SMALLEST, _LARGEST = 16, 25
_HEAD_LENGTH, _HEAD_WIDTH = 10, 8


class Point(NamedTuple):
    x: float
    y: float

    def moved(self, direction: "Point", along: float, across: float = 0) -> "Point":
        dx, dy = direction
        return Point(self.x + along * dx - across * dy, self.y + along * dy + across * dx)

    def direction_to(self, other: "Point") -> "Point":
        distance = math.dist(self, other)
        return Point((other.x - self.x) / distance, (other.y - self.y) / distance)


@dataclass(frozen=True, slots=True)
class Box:
    centre: Point
    width: float
    height: float
    text: Text

    def border(self, direction: Point) -> Point:
        """Where a ray from the centre leaves the box."""
        reach = 0.5 / max(abs(direction.x) / self.width, abs(direction.y) / self.height)
        return self.centre.moved(direction, reach)


@dataclass(frozen=True, slots=True)
class Node:
    concept: Concept
    box: Box
    theme: Theme


@dataclass(frozen=True, slots=True)
class Arrow:
    """One leg from the source to the label's box, another on to the head at the target."""

    relation: Relation
    box: Box
    legs: tuple[tuple[Point, Point], tuple[Point, Point]]
    head: tuple[Point, Point, Point]


@dataclass(frozen=True, slots=True)
class Scene:
    """Nodes and arrows come in the order of the map's concepts and relations."""

    width: int
    height: int
    nodes: tuple[Node, ...]
    arrows: tuple[Arrow, ...]


def compose(concept_map: ConceptMap) -> Scene:
    """Lay a map out. No two boxes overlap, and the same map always gives the same scene."""
    from gistmap.formats._drawing.layout import arrange

    concepts, relations = concept_map.concepts, concept_map.relations
    if not concepts:
        return Scene(2 * _MARGIN, 2 * _MARGIN, (), ())
    position = {concept.id: index for index, concept in enumerate(concepts)}
    links = tuple((position[r.source], position[r.target]) for r in relations)

    names = _typeset_concepts(concepts)
    labels = [typeset(relation.label, _RELATION_SIZE, ems=6.5) for relation in relations]
    sizes = (
        *((text.width + 1.1 * text.size, text.height + 0.75 * text.size) for text in names),
        *((text.width + 6, text.height + 3) for text in labels),
    )
    boxes = [
        Box(Point(x + _MARGIN, y + _MARGIN), *size, text)
        for (x, y), size, text in zip(arrange(sizes, links), sizes, names + labels, strict=True)
    ]
    return Scene(
        width=math.ceil(max(box.centre.x + box.width / 2 for box in boxes)) + _MARGIN,
        height=math.ceil(max(box.centre.y + box.height / 2 for box in boxes)) + _MARGIN,
        nodes=tuple(map(Node, concepts, boxes, find_themes(len(concepts), links))),
        arrows=tuple(
            _arrow(relation, boxes[source], box, boxes[target])
            for relation, (source, target), box in zip(
                relations, links, boxes[len(concepts) :], strict=True
            )
        ),
    )


def _typeset_concepts(concepts: tuple[Concept, ...]) -> list[Text]:
    """Type sizes span the map's own range of scores, however narrow that is."""
    scores = [concept.score for concept in concepts]
    low, spread = min(scores), max(scores) - min(scores)
    weights = [(score - low) / spread if spread else 0.25 for score in scores]
    sizes = [round(_SMALLEST + weight * (_LARGEST - _SMALLEST)) for weight in weights]
    return [
        typeset(concept.label, size, ems=6.5, bold=True)
        for concept, size in zip(concepts, sizes, strict=True)
    ]


def _arrow(relation: Relation, source: Box, label: Box, target: Box) -> Arrow:
    out = source.centre.direction_to(label.centre)
    on = label.centre.direction_to(target.centre)
    # A loop's two legs would lie on each other, so each keeps to its own side.
    aside = 6 if source is target else 0
    start = source.border(out).moved(out, 0, aside)
    pause = label.border(Point(-out.x, -out.y)).moved(out, 0, aside)
    resume = label.border(on).moved(on, 0, aside)
    tip = target.border(Point(-on.x, -on.y)).moved(on, -1, aside)
    neck = tip.moved(on, -_HEAD_LENGTH)
    head = (tip, neck.moved(on, 0, _HEAD_WIDTH / 2), neck.moved(on, 0, -_HEAD_WIDTH / 2))
    return Arrow(relation, label, ((start, pause), (resume, neck)), head)
