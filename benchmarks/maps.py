"""Map each reference topic with a ranker trained on the others: python benchmarks/maps.py DATA OUT

DATA holds docs/<topic>/ and gold/<topic>/<topic>.cmap. The maps go to OUT/<topic>.cmap.
"""

import sys
from pathlib import Path

from gistmap import pipeline
from gistmap.formats import read_map
from gistmap.selection import choose
from gistmap.selection.training import Topic, fit_ranker


def main(data: Path, out: Path) -> None:
    references = {path.stem: read_map(path) for path in sorted(data.glob("gold/*/*.cmap"))}
    graphs = {
        name: pipeline.connect(
            pipeline.parse(pipeline.read(data / "docs" / name, None)),
            pipeline.Grouper(threshold=pipeline.THRESHOLD),
        )
        for name in references
    }
    topics = {name: Topic.of(graphs[name], references[name]) for name in references}
    out.mkdir(parents=True, exist_ok=True)
    for name, reference in references.items():
        ranker = fit_ranker([topic for other, topic in topics.items() if other != name])
        scores = ranker.score(topics[name].features)
        choose(graphs[name], scores, len(reference.concepts)).save(out / f"{name}.cmap")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
