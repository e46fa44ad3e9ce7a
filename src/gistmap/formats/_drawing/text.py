"""Labels broken into lines and measured.

Widths come from a table, never from the installed fonts, so fonts cannot change a layout.
"""

import textwrap
import unicodedata
from dataclasses import dataclass

from gistmap.formats._plain import one_line

FONTS = ("Helvetica", "Arial", "Liberation Sans", "Arimo", "DejaVu Sans", "sans-serif")
"""The first four share one set of widths. A machine with just one font mostly has the fifth."""
LEADING = 1.15

_BOLD = 1.08
_LONGEST = 120
# Helvetica's advances, in ems.
_WIDTHS = {
    character: width
    for width, characters in {
        0.22: "ijl'|‘’",
        0.28: " !,./:;I[\\]ft",
        0.33: '()-`r{}"“”*',
        0.50: "Jcksvxyz^",
        0.56: "#$0123456789?L_abdeghnopqu–",
        0.60: "+<=>~FTZ",
        0.67: "&ABEKPSVXY",
        0.72: "CDHNRUw",
        0.78: "GOQ",
        0.84: "Mm%",
        0.97: "W@—…",
    }.items()
    for character in characters
}


@dataclass(frozen=True, slots=True)
class Text:
    """Centred lines in one font. `size` is in points, like every length in a drawing."""

    lines: tuple[str, ...]
    size: float
    bold: bool

    @property
    def width(self) -> float:
        return max(map(self.measure, self.lines))

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING

    def measure(self, line: str) -> float:
        return _ems(line) * self.size * (_BOLD if self.bold else 1)


def typeset(label: str, size: float, *, ems: float, bold: bool = False) -> Text:
    """Break a label into even lines, about `ems` wide. Only an absurdly long one is cut short."""
    label = one_line(label)
    if len(label) > _LONGEST:
        label = label[: _LONGEST - 1] + "…"
    if not label:
        return Text(("",), size, bold)
    length = _ems(label)
    count = min(int(length / ems) + 1, 3 if length < 5 * ems else 5)
    # Words stay whole, unless they are too long to be words: Chinese has no spaces to break at.
    split_words = max(map(_ems, label.split())) > 2 * ems
    wrappings = (
        textwrap.wrap(label, columns, break_long_words=split_words)
        for columns in range(1, len(label) + 1)
    )
    fitting = [lines for lines in wrappings if len(lines) <= count]
    best = min(fitting, key=lambda lines: (max(map(_ems, lines)), len(lines)))
    return Text(tuple(best), size, bold)


def is_tabulated(line: str) -> bool:
    """Whether the line's width is known rather than guessed."""
    return all(character in _WIDTHS for character in _letters(line))


def _ems(line: str) -> float:
    return sum(_WIDTHS.get(character) or _guess(character) for character in _letters(line))


def _letters(line: str) -> list[str]:
    """The characters that take up room, without their accents."""
    composed = unicodedata.normalize("NFC", line)
    bases = (unicodedata.normalize("NFD", character)[0] for character in composed)
    return [base for base in bases if not unicodedata.combining(base)]


def _guess(character: str) -> float:
    return 1.05 if unicodedata.east_asian_width(character) in "WF" else 0.65
