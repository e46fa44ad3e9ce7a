"""Rebuild the shipped ranker: python training/ranker.py DATA

DATA holds docs/<topic>/ and gold/<topic>/<topic>.cmap.
"""

import sys
from pathlib import Path

from gistmap import pipeline, selection
from gistmap.formats import read_map
from gistmap.selection.training import Topic, fit_ranker


def main(data: Path) -> None:
    topics = []
    for path in sorted(data.glob("gold/*/*.cmap")):
        graph = pipeline.connect(
            pipeline.parse(pipeline.read(data / "docs" / path.stem, None)),
            pipeline.Grouper(threshold=pipeline.THRESHOLD),
        )
        topics.append(Topic.of(graph, read_map(path)))
    fit_ranker(topics).save(Path(selection.__file__).with_name("ranker.json"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
