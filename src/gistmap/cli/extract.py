"""`gistmap extract`"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from gistmap.cli import options
from gistmap.cli.terminal import progress_bars, say
from gistmap.errors import UsageError
from gistmap.storage import DEFAULT_PARSER
from gistmap.support.atomic import check_writable, replacing


def extract_clauses(
    paths: options.Paths,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write them as .jsonl.")
    ] = None,
    text_column: options.TextColumn = None,
    strict: options.Strict = False,
    parser: options.Parser = DEFAULT_PARSER,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """List every clause, whatever its status, as a line of JSON. Without -o, print them.

    Example: gistmap extract docs/ -o clauses.jsonl
    """
    from gistmap.reading import find_files

    files = find_files(paths)
    if output is not None:
        if output.suffix.lower() != ".jsonl":
            raise UsageError(f"Cannot write {output}: the file's name must end in .jsonl.")
        check_writable(output, files)

    with progress_bars() as progress:
        from gistmap.jobs.extract import extract

        clauses = extract(
            files,
            text_column=text_column,
            strict=strict,
            parser=parser,
            workers=workers,
            scheduler=scheduler,
            cache=not no_cache,
            progress=progress,
        )
    if not clauses:
        say("Found no clauses. gistmap needs English prose in whole sentences.")
    # A file name that is not UTF-8 holds lone surrogates; this spells them as JSON does.
    lines = (
        f"{json.dumps(asdict(clause), ensure_ascii=False)}\n".encode(errors="backslashreplace")
        for clause in clauses
    )
    if output is None:
        typer.get_binary_stream("stdout").writelines(lines)
        return
    with replacing(output) as draft, draft.open("wb") as file:
        file.writelines(lines)
    say(f"Wrote {output}")
