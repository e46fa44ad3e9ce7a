"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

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
NoFitting = Annotated[
    bool, typer.Option("--no-fitting", help="Do not fit the vectors to WordNet or the thesaurus.")
]


def files_behind(*sources: Path | str | None) -> list[Path]:
    """The files that sources such as `yso.rdf:fi` may name, none of which may be overwritten."""
    names = [str(source) for source in sources if source]
    return [Path(path) for name in names for path in (name, name.rpartition(":")[0]) if path]
