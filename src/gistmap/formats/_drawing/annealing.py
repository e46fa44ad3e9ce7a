"""Simulated annealing of a picture's legibility, after Davidson and Harel (1996).

Concepts and relation labels are both boxes: `centres` and `halves` (half a width and a height)
have shape (boxes, 2), concepts first. Each row of `legs`, shape (2 * labels, 2), is a line from a
concept to a label; rows 2i and 2i + 1 are the two legs of label i. A sweep
tries to move every box, and takes O(boxes²).
"""

# Array elements are untyped.
# mypy: disable-error-code="no-any-return"

import math

import numpy as np
from numba import njit
from numpy.typing import NDArray

from gistmap.support.compiling import compiled

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

_HOT, _COLD = 0.6, 0.003
_TRIES = 6  # moves of one box in a row, which share the cost of the state before them
_CROSSING = 2.0
_BOX_GAP = 22.0
_LEG_GAP = 9.0
_SHORTEST_LEG = 26.0


@compiled
def anneal(
    centres: Floats, halves: Floats, legs: Ints, bounds: Floats, sweeps: int, seed: int
) -> float:
    """Move `centres` in place, keeping within ±`bounds`, and return the picture's final cost."""
    np.random.seed(seed)  # numba's own generator, not NumPy's
    moving = np.zeros(len(centres), np.bool_)
    trial = centres.copy()
    for sweep in range(sweeps):
        progress = sweep / sweeps
        temperature = _HOT * (_COLD / _HOT) ** progress
        # Crowding is cheap at first, so that boxes can slip past each other to undo a crossing.
        strictness = min(1.0, 0.05 + 2 * progress * progress)
        for box in range(len(centres)):
            _select(moving, box, legs)
            cost = _cost(centres, halves, legs, moving, strictness, math.inf)
            for _ in range(_TRIES):
                _propose(trial, centres, halves, bounds, moving, box, progress)
                limit = cost - temperature * math.log(1 - np.random.random())
                new_cost = _cost(trial, halves, legs, moving, strictness, limit)
                if new_cost < limit:
                    cost = new_cost
                    _copy(trial, centres)
            _copy(centres, trial)
    moving.fill(True)
    return _cost(centres, halves, legs, moving, 1.0, math.inf)


@compiled
def count_crossings(points: Floats, lines: Ints) -> int:
    count = 0
    for i in range(len(lines)):
        for j in range(i):
            count += _cross(points, lines[i, 0], lines[i, 1], lines[j, 0], lines[j, 1])
    return count


@njit()
def _copy(source: Floats, target: Floats) -> None:
    # Slice assignment would add seconds to the first compilation.
    for box in range(len(source)):
        target[box, 0], target[box, 1] = source[box, 0], source[box, 1]


@njit()
def _select(moving: Mask, box: int, legs: Ints) -> None:
    """Mark a box and, if it is a concept, the labels that it pulls along."""
    moving.fill(False)
    moving[box] = True
    for leg in range(len(legs)):
        if legs[leg, 0] == box:
            moving[legs[leg, 1]] = True


@njit()
def _propose(
    trial: Floats,
    centres: Floats,
    halves: Floats,
    bounds: Floats,
    moving: Mask,
    box: int,
    progress: float,
) -> None:
    """Mostly a nudge, sometimes a leap. Labels go half as far, and so stay on their arrows."""
    scale = np.random.random()
    reach = 3 + 450 * (1 - 0.8 * progress) * scale * scale * scale
    for axis in range(2):
        step = reach * (2 * np.random.random() - 1)
        for other in range(len(centres)):
            if moving[other]:
                room = bounds[axis] - halves[other, axis]
                place = centres[other, axis] + (step if other == box else step / 2)
                # A hair of noise at the walls keeps any two centres distinct.
                trial[other, axis] = min(max(place, -room), room) + step * 1e-4


@njit()
def _cost(
    centres: Floats, halves: Floats, legs: Ints, moving: Mask, strictness: float, limit: float
) -> float:
    """The sum of the terms that involve a moving box. It stops early once it passes `limit`."""
    cost = 0.0
    for leg in range(0, len(legs), 2):
        if moving[legs[leg, 1]]:
            cost += _shape(centres, halves, legs[leg, 0], legs[leg, 1], legs[leg + 1, 0])
    for box in range(len(centres)):
        if not moving[box]:
            continue
        if cost > limit:
            return cost
        for other in range(len(centres)):
            if other < box or not moving[other]:
                cost += strictness * _crowding(centres, halves, box, other)
        for leg in range(len(legs)):
            if not moving[legs[leg, 1]]:
                cost += strictness * _piercing(centres, halves, legs[leg, 0], legs[leg, 1], box)
    for leg in range(len(legs)):
        concept, label = legs[leg, 0], legs[leg, 1]
        if not moving[label]:
            continue
        if cost > limit:
            return cost
        for box in range(len(centres)):
            cost += strictness * _piercing(centres, halves, concept, label, box)
        for other in range(len(legs)):
            if other < leg or not moving[legs[other, 1]]:
                crosses = _cross(centres, concept, label, legs[other, 0], legs[other, 1])
                cost += _CROSSING * crosses
    return cost


@njit(forceinline=True, error_model="numpy")
def _shape(centres: Floats, halves: Floats, source: int, label: int, target: int) -> float:
    """An arrow should be short and straight, with enough of both legs showing."""
    cost = bend_x = bend_y = 0.0
    for end in (source, target):
        dx, dy = centres[end, 0] - centres[label, 0], centres[end, 1] - centres[label, 1]
        length = math.sqrt(dx * dx + dy * dy) + 1e-9
        showing = length
        for box in (end, label):
            showing -= length / max(abs(dx) / halves[box, 0], abs(dy) / halves[box, 1], 1e-9)
        cost += (showing / 190) ** 2 + (max(0.0, _SHORTEST_LEG - showing) / 14) ** 2
        bend_x += dx / length
        bend_y += dy / length
    return cost if source == target else cost + 1.2 * (bend_x * bend_x + bend_y * bend_y)


@njit(forceinline=True, error_model="numpy")
def _crowding(centres: Floats, halves: Floats, a: int, b: int) -> float:
    """Boxes must keep a gap, and mildly prefer a wider one, which spreads them evenly."""
    gap = max(
        abs(centres[a, 0] - centres[b, 0]) - halves[a, 0] - halves[b, 0],
        abs(centres[a, 1] - centres[b, 1]) - halves[a, 1] - halves[b, 1],
    )
    if gap > 3 * _BOX_GAP:
        return 0.0
    return 0.03 * (3 - gap / _BOX_GAP) ** 2 + 2 * max(0.0, 1 - gap / _BOX_GAP) ** 2


@njit(forceinline=True, error_model="numpy")
def _piercing(centres: Floats, halves: Floats, a: int, b: int, box: int) -> float:
    """How deep the line from a to b runs into another box's margin, by separating axes."""
    ax, ay = centres[a, 0] - centres[box, 0], centres[a, 1] - centres[box, 1]
    bx, by = centres[b, 0] - centres[box, 0], centres[b, 1] - centres[box, 1]
    wide, high = halves[box, 0] + _LEG_GAP, halves[box, 1] + _LEG_GAP
    depth = min(wide - min(ax, bx), wide + max(ax, bx), high - min(ay, by), high + max(ay, by))
    if depth <= 0 or box in (a, b):
        return 0.0
    dx, dy = bx - ax, by - ay
    across = wide * abs(dy) + high * abs(dx) - abs(ax * by - ay * bx)
    depth = min(depth, across / (math.sqrt(dx * dx + dy * dy) + 1e-9))
    return 1.5 * (max(0.0, depth) / _LEG_GAP) ** 2


@njit(forceinline=True)
def _cross(points: Floats, a: int, b: int, c: int, d: int) -> bool:
    """Whether the lines ab and cd cross. Lines that share an end do not."""
    return (
        _side(points, a, b, c) * _side(points, a, b, d) < -1e-3
        and _side(points, c, d, a) * _side(points, c, d, b) < -1e-3
    )


@njit(forceinline=True)
def _side(points: Floats, a: int, b: int, c: int) -> float:
    x, y = points[a, 0], points[a, 1]
    return (points[b, 0] - x) * (points[c, 1] - y) - (points[b, 1] - y) * (points[c, 0] - x)
