"""The compiled loops between lines of decimal numbers and float32 rows."""

import math

import numpy as np
from numpy.typing import NDArray

from gistmap.support.compiling import kernel

Bytes = NDArray[np.uint8]
Floats = NDArray[np.float32]

LONGEST_NUMBER = 64
"""More bytes than any float32 takes, written out in full with its sign and a space."""

_TAB, _LF, _CR, _SPACE, _PLUS, _MINUS, _POINT, _ZERO, _NINE, _E, _CAPITAL_E = b"\t\n\r +-.09eE"
_POWERS = np.array([float(10**exponent) for exponent in range(80)])


@kernel
def parse_lines(data: Bytes, start: int, values: Floats, words: Bytes) -> tuple[int, int, int]:
    """Read lines from `start` while each is one word and a row's worth of plain numbers.

    `data` must end in a line feed, at which every scan stops. Rows go to `values`, and words to
    `words` with a line feed after each. Returns where it stopped, and how much of each it filled.
    """
    row = filled = 0
    while start < len(data) and row < len(values) and data[start] > _SPACE:
        at = start
        while data[at] > _SPACE:
            words[filled + at - start] = data[at]
            at += 1
        length = at - start
        for column in range(values.shape[1]):
            if data[at] != _SPACE and data[at] != _TAB:
                return start, row, filled
            while data[at] == _SPACE or data[at] == _TAB:
                at += 1
            negative = data[at] == _MINUS
            at += negative
            first, digits, exponent = at, 0.0, 0
            while _ZERO <= data[at] <= _NINE:
                digits = digits * 10 + (data[at] - _ZERO)
                at += 1
            if at == first:
                return start, row, filled
            if data[at] == _POINT:
                at += 1
                while _ZERO <= data[at] <= _NINE:
                    digits = digits * 10 + (data[at] - _ZERO)
                    exponent -= 1
                    at += 1
            if data[at] == _E or data[at] == _CAPITAL_E:
                sign = -1 if data[at + 1] == _MINUS else 1
                at += 2 if data[at + 1] == _MINUS or data[at + 1] == _PLUS else 1
                first, power = at, 0
                while _ZERO <= data[at] <= _NINE and at < first + 3:
                    power = power * 10 + int(data[at] - _ZERO)
                    at += 1
                if at == first:
                    return start, row, filled
                exponent += sign * power
            if abs(exponent) >= len(_POWERS):
                return start, row, filled
            value = np.float32(_shift(digits, exponent))
            if math.isinf(value):
                return start, row, filled
            values[row, column] = -value if negative else value
        while data[at] == _SPACE or data[at] == _TAB or data[at] == _CR:
            at += 1
        if data[at] != _LF:
            break
        words[filled + length] = _LF
        start, row, filled = at + 1, row + 1, filled + length + 1
    return start, row, filled


@kernel
def format_lines(words: Bytes, values: Floats, out: Bytes) -> int:
    """The reverse of `parse_lines`, for finite values. Returns how much of `out` it filled."""
    at = letter = 0
    for row in range(len(values)):
        while words[letter] != _LF:
            out[at] = words[letter]
            at, letter = at + 1, letter + 1
        letter += 1
        for column in range(values.shape[1]):
            out[at] = _SPACE
            out[at + 1] = _MINUS  # The first digit overwrites it, unless we step past.
            at += 2 if np.signbit(values[row, column]) else 1
            digits, decimals = _shortest(abs(values[row, column]))
            length = 1
            while digits >= _POWERS[length]:
                length += 1
            whole = max(length - decimals, 1)
            point = at + whole
            at = point + 1 + max(decimals, 1)
            for place in range(at - 1, point - whole - 1, -1):
                if place == point:
                    out[place] = _POINT
                elif decimals <= 0 and place >= point + decimals:
                    out[place] = _ZERO
                else:
                    out[place] = _ZERO + digits % 10
                    digits //= 10
        out[at] = _LF
        at += 1
    return at


@kernel
def _shortest(value: np.float32) -> tuple[int, int]:
    """The fewest digits that read back as `value`, and how many of them follow the point."""
    if value == 0:
        return 0, 0
    exact = float(np.float64(value))
    decimals = 5 - math.floor(math.log10(exact))  # Fewer than six digits show as final zeros.
    digits = round(_shift(exact, decimals))
    while np.float32(_shift(float(digits), -decimals)) != value:
        decimals += 1
        digits = round(_shift(exact, decimals))
    while digits % 10 == 0:
        digits, decimals = digits // 10, decimals - 1
    return digits, decimals


@kernel
def _shift(value: float, places: int) -> float:
    """Move the decimal point. Dividing rounds once, as 0.1 and its powers are not exact."""
    return float(value * _POWERS[places] if places >= 0 else value / _POWERS[-places])
