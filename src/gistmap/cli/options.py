"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Paths = Annotated[
    list[Path], typer.Argument(help="Files, and folders to read recursively; - is standard input.")
]
MAP_OUTPUT = typer.Option(
    "-o",
    "--output",
    metavar="FILE",
    help="Write the map as .html, .svg, .png, .pdf, .json, .cmap, .cxl, .graphml, .dot, "
    ".gv, .mmd, .canvas, .csv or .md. May be repeated.",
)
TextColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="In a table of documents, the column to read.")
]
Strict = Annotated[bool, typer.Option("--strict", help="Fail if any document cannot be read.")]
Parser = Annotated[str, typer.Option(metavar="MODEL", help="A spaCy model's name or folder.")]
Workers = Annotated[
    int | None, typer.Option(metavar="N", help="The most processes to use; by default, one a core.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Do the work on this Dask cluster.")
]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]
Vectors = Annotated[
    str | None,
    typer.Option(
        metavar="SOURCE",
        help="phrases, words, a file of word vectors, or an ONNX encoder's hub name or folder.",
    ),
]
Thesaurus = Annotated[
    list[str] | None,
    typer.Option(metavar="LEXICON", help="Your own synonyms and hierarchy. May be repeated."),
]
Corrections = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Rules (merge, apart, rename, drop, pin, unlink), or a VOSviewer thesaurus.",
    ),
]
NoFitting = Annotated[
    bool, typer.Option("--no-fitting", help="Do not fit the vectors to WordNet or the thesaurus.")
]


def files_behind(*sources: Path | str | None) -> list[Path]:
    """The files that sources such as `yso.rdf:fi` may name, none of which may be overwritten."""
    names = [str(source) for source in sources if source]
    return [Path(path) for name in names for path in (name, name.rpartition(":")[0]) if path]
