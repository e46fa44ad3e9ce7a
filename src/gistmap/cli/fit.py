"""`gistmap fit`"""

from pathlib import Path
from typing import Annotated

import typer

from gistmap.cli.options import files_behind
from gistmap.cli.terminal import progress_bars, say
from gistmap.support.atomic import check_writable


def fit_vectors(
    vectors: Annotated[
        str, typer.Argument(help="A GloVe, word2vec or fastText file, or spacy:MODEL.")
    ],
    layer: Annotated[
        list[str],
        typer.Option(
            metavar="LEXICON",
            help="wordnet, or a word list, PPDB, Cilin, SKOS, OBO or glossary file. "
            "Repeat it, finest first.",
        ),
    ],
    output: Annotated[
        Path,
        typer.Option("-o", "--output", metavar="FILE", help="Its ending picks the format."),
    ],
    method: Annotated[
        str, typer.Option(metavar="NAME", help="joint, fine2coarse or coarse2fine.")
    ] = "joint",
    weight: Annotated[
        list[float] | None,
        typer.Option(
            "--weight",
            "--gamma",
            metavar="X",
            help="One for each layer, in the same order. By default 1 for joint; "
            "otherwise 1, 0.7, 0.5 in order of application.",
        ),
    ] = None,
    whiten: Annotated[
        bool | None,
        typer.Option(
            "--whiten/--no-whiten", help="Whiten before and after. By default, for joint only."
        ),
    ] = None,
    antonyms: Annotated[
        str | None,
        typer.Option(metavar="LEXICON", help="joint: opposites to push apart; wordnet, or pairs."),
    ] = None,
    alpha: Annotated[
        float, typer.Option(metavar="X", help="How strongly a vector holds on to where it was.")
    ] = 1.0,
    iterations: Annotated[int, typer.Option(metavar="N", help="Updates of every row.")] = 10,
) -> None:
    """Fit word vectors to a thesaurus, so that synonyms lie closer. Every row keeps its place.

    Example: gistmap fit glove.txt --layer wordnet --layer ppdb-xl.txt -o fitted.txt
    """
    from gistmap.jobs.fit import fit
    from gistmap.vectors import check_vectors_ending

    check_vectors_ending(output)
    check_writable(output, files_behind(vectors, antonyms, *layer))
    with progress_bars() as progress:
        result = fit(
            vectors,
            layer,
            method=method,
            weights=weight or None,
            whiten=whiten,
            antonyms=antonyms,
            alpha=alpha,
            iterations=iterations,
            progress=progress,
        )
        for coverage in result.coverage:
            say(str(coverage))
        progress("Writing", 0, 0)
        result.vectors.save(output)
    rows, width = result.vectors.matrix.shape
    how = f"{method}, whitened" if result.whitened else method
    say(f"{rows:,} vectors of {width} dimensions ({how}); wrote {output}")
