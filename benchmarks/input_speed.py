"""Reading a file against parsing it: python benchmarks/input_speed.py FILE...

Both run in this process, on one core, after a first pass that loads their libraries and models.
"""

import sys
from functools import partial
from pathlib import Path

from measuring import Table, timed

from gistmap.extraction import Extractor, cut
from gistmap.reading import Part, read_parts
from gistmap.storage import find_parser

FEWEST_WORDS = 1000


def parse(extractor: Extractor, parts: list[Part]) -> None:
    for part in parts:
        for piece in cut(part.passages):
            extractor.extract([piece])


def main(files: list[Path]) -> None:
    extractor = Extractor(find_parser())
    table = Table(f"{'File':32}", "Words  ", "Reading", "Parsing", "Share")
    for file in files:
        reading, parts = timed(partial(read_parts, file.name, file.read_bytes()), 2)
        words = sum(len(passage.text.split()) for part in parts for passage in part.passages)
        if words >= FEWEST_WORDS:
            parsing, _ = timed(partial(parse, extractor, parts), 2 if words < 20_000 else 1)
            figures = f"{reading:.2f}", f"{parsing:.2f}", f"{reading / parsing:.2f}"
            table.row(file.name, f"{words:,}", *figures)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
