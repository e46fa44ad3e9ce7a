"""`gistmap map`"""

from pathlib import Path
from typing import Annotated

import typer

from gistmap.cli import options
from gistmap.cli.terminal import progress_bars, say
from gistmap.records import ConceptMap
from gistmap.storage import DEFAULT_PARSER
from gistmap.support.atomic import check_writable


def map_documents(
    paths: options.Paths,
    outputs: Annotated[list[Path] | None, options.MAP_OUTPUT] = None,
    size: Annotated[int, typer.Option(metavar="N", help="How many concepts.")] = 25,
    focus: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Map what the documents say about this.")
    ] = None,
    grouping: Annotated[
        str,
        typer.Option(metavar="METHOD", help="How phrases merge: any method of `gistmap group`."),
    ] = "lsh-link",
    threshold: Annotated[
        float | None, typer.Option(metavar="X", help="The least cosine at which they do.")
    ] = None,
    vectors: options.Vectors = None,
    thesaurus: options.Thesaurus = None,
    corrections: options.Corrections = None,
    no_fitting: options.NoFitting = False,
    ranker: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A ranker from `gistmap train`.")
    ] = None,
    text_column: options.TextColumn = None,
    strict: options.Strict = False,
    parser: options.Parser = DEFAULT_PARSER,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Sum up documents as a concept map. Without -o, print its propositions.

    Example: gistmap map docs/ -o map.html
    """
    from gistmap.formats import check_ending
    from gistmap.reading import find_files

    files = find_files(paths)
    for output in outputs or ():
        check_ending(output)
        check_writable(
            output, [*files, *options.files_behind(corrections, ranker, vectors, *thesaurus or ())]
        )

    with progress_bars() as progress:
        from gistmap.pipeline import summarize

        concept_map = summarize(
            files,
            size=size,
            alternatives=any(o.suffix.lower() in (".html", ".json") for o in outputs or ()),
            focus=focus,
            grouping=grouping,
            threshold=threshold,
            vectors=vectors,
            thesaurus=thesaurus or (),
            fitting=not no_fitting,
            corrections=corrections,
            ranker=ranker,
            text_column=text_column,
            strict=strict,
            parser=parser,
            workers=workers,
            scheduler=scheduler,
            cache=not no_cache,
            progress=progress,
        )
        progress("Drawing", 0, 0)
        for output in outputs or ():
            concept_map.save(output)
            say(f"Wrote {output}")
    if not outputs:
        print_map(concept_map)


def print_map(concept_map: ConceptMap) -> None:
    """A proposition a line: in columns on a terminal, and between tabs in a pipe."""
    rows = concept_map.propositions
    if not typer.get_text_stream("stdout").isatty():
        typer.echo("\n".join("\t".join(row) for row in rows))
        return
    left, middle = (max(len(row[column]) for row in rows) for column in (0, 1))
    for source, label, target in rows:
        source, target = (typer.style(name, bold=True) for name in (source.rjust(left), target))
        typer.echo(f"{source}  {label.center(middle)}  {target}")
