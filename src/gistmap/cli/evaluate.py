"""`gistmap evaluate`"""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gistmap.cli.terminal import progress_bars

if TYPE_CHECKING:
    from gistmap.evaluation.maps import Results

_FIGURES = ("precision", "recall", "f1")


def evaluate_maps(
    gold: Annotated[Path, typer.Argument(help="A folder of references: TOPIC/TOPIC.cmap.")],
    systems: Annotated[
        list[Path], typer.Argument(help="Folders of maps: TOPIC.cmap or TOPIC/NAME.cmap.")
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON, with the scores of each topic.")
    ] = False,
) -> None:
    """Score maps against reference maps: by strict match, METEOR, ROUGE-2 and concepts.

    p is from a paired permutation test of each system's F1 against the first system's.

    Example: gistmap evaluate gold/ baseline/ mine/
    """
    with progress_bars() as progress:
        progress("Scoring", 0, 0)
        from gistmap.evaluation.maps import evaluate

        rows = list(_rows(evaluate(gold, systems)))
    typer.echo(json.dumps(rows, indent=2) if as_json else _table(rows))


def _rows(results: "Results") -> Iterator[dict[str, Any]]:
    for measure, systems in results.items():
        first = next(iter(systems.values()))
        for name, result in systems.items():
            yield {
                "measure": measure,
                "system": typer.format_filename(name),
                **result.mean._asdict(),
                "p": None if result is first else result.p_value(first),
                "topics": {topic: score._asdict() for topic, score in result.topics.items()},
            }


def _table(rows: Sequence[dict[str, Any]]) -> str:
    compared = any(row["p"] is not None for row in rows)
    lines = [["measure", "system", "precision", "recall", "F1", "p" if compared else ""]]
    for row in rows:
        figures = (f"{100 * row[name]:.1f}" for name in _FIGURES)
        p = "" if row["p"] is None else "<0.001" if row["p"] < 0.001 else f"{row['p']:.3f}"
        lines.append([row["measure"], row["system"], *figures, p])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            [*map(str.ljust, line[:2], widths), *map(str.rjust, line[2:], widths[2:])]
        ).rstrip()
        for line in lines
    )
