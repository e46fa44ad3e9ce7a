"""`gistmap similarity`"""

import math
from pathlib import Path
from typing import Annotated

import typer

from gistmap.cli.terminal import progress_bars, say
from gistmap.errors import InputError
from gistmap.evaluation.pairs import read_pairs

_HEADINGS = ["file", "pairs", "covered", "coverage", "spearman"]
_COMPARISON_HEADINGS = ["shared", "vectors", "against", "difference", "95% interval"]


def score_similarity(
    vectors: Annotated[
        str, typer.Argument(help="A file of word vectors in any common format, or spacy:MODEL.")
    ],
    pairs: Annotated[list[Path], typer.Argument(help="Files with two words and a score a line.")],
    against: Annotated[
        str | None,
        typer.Option(metavar="VECTORS", help="Compare with these, on the pairs that both cover."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="The bootstrap's seed.")] = 0,
) -> None:
    """Score word vectors against people's ratings: Spearman's correlation, and coverage.

    Pairs with a missing word are dropped. --against adds the difference and its bootstrap interval.

    Example: gistmap similarity fitted.vec simlex.txt men.txt --against glove.txt
    """
    rated = [read_pairs(path) for path in pairs]  # First, since vectors are slow to load.
    with progress_bars() as progress:
        progress("Loading vectors", 0, 0)
        from gistmap.evaluation.similarity import compare, score
        from gistmap.vectors import load_vectors

        table = load_vectors(vectors)
        baseline = None if against is None else load_vectors(against)
        scores = [score(table, ratings) for ratings in rated]
        if not any(result.covered for result in scores):
            raise InputError(f"{vectors} covers none of the pairs; check that the languages match.")

        rows = [_HEADINGS if baseline is None else _HEADINGS + _COMPARISON_HEADINGS]
        for name, ratings, result in zip(_names(pairs), rated, scores, strict=True):
            progress("Scoring", len(rows) - 1, len(pairs))
            row = [name, str(result.total), str(result.covered)]
            row += [f"{result.covered / result.total:.1%}", _figure(result.spearman)]
            if math.isnan(result.spearman):
                say(f"{name}: no correlation, for that needs covered pairs whose scores differ")
            if baseline is not None:
                gap = compare(table, baseline, ratings, seed)
                interval = "-" if math.isnan(gap.low) else f"[{gap.low:+.3f}, {gap.high:+.3f}]"
                row += [str(gap.shared), _figure(gap.spearman), _figure(gap.baseline)]
                row += [_figure(gap.difference, "+"), interval]
            rows.append(row)
    _print(rows)


def _names(paths: list[Path]) -> list[str]:
    """The files' own names, or their whole paths if the names clash."""
    clash = len({path.name for path in paths}) < len(set(paths))
    return [typer.format_filename(path, shorten=not clash) for path in paths]


def _figure(value: float, sign: str = "") -> str:
    return "-" if math.isnan(value) else f"{value:{sign}.3f}"


def _print(rows: list[list[str]]) -> None:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        typer.echo("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]))
