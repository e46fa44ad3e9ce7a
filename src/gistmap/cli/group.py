"""`gistmap group`"""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from gistmap.cli import options
from gistmap.cli.terminal import progress_bars, say
from gistmap.errors import InputError, OutputError, UsageError
from gistmap.support.atomic import check_writable
from gistmap.tables import Table, check_ending, parse_table, print_table, read_table, write_table

_PHRASE_COLUMNS = [
    name + plural
    for name in ("phrase", "mention", "keyword", "keyphrase", "term", "concept", "name", "text")
    for plural in ("", "s")
] + ["entity", "label", "tag", "query"]
_MERGE_COLUMNS = ("phrase", "other", "reason", "cosine")


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def _parameter(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel="Parameters of the methods")


def group_phrases(
    file: Annotated[
        Path,
        typer.Argument(help="A list of lines, CSV, TSV, JSON Lines or XLSX; - is standard input."),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", metavar="FILE", help="Write the rows as .csv, .tsv, .jsonl or .xlsx."
        ),
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--column",
            metavar="NAME",
            help="The column of phrases, if not obvious. Repeat it to group several together, "
            "such as both ends of an edge list.",
        ),
    ] = None,
    within: Annotated[
        str | None, _option("NAME", "Group only rows with the same value in this column.")
    ] = None,
    method: Annotated[
        str, _option("NAME", "lsh-link, lsh-cw, lsh, pairwise, pairwise-cosine or lemma.")
    ] = "lsh-link",
    threshold: Annotated[
        float | None, _option("X", "The least cosine for a merge. Each encoder has its default.")
    ] = None,
    vectors: options.Vectors = None,
    embeddings: Annotated[
        Path | None, _option("FILE.npy", "Ready vectors, one for each row, used as given.")
    ] = None,
    thesaurus: options.Thesaurus = None,
    corrections: options.Corrections = None,
    no_fitting: options.NoFitting = False,
    no_cache: options.NoCache = False,
    prefix: Annotated[str, _option("TEXT", "Put this before the new columns' names.")] = "",
    merges: Annotated[
        Path | None, _option("FILE", "List every merge with its reason and cosine, weakest first.")
    ] = None,
    no_guards: Annotated[
        bool, typer.Option("--no-guards", help="Let different numbers and opposites merge.")
    ] = False,
    no_header: Annotated[
        bool, typer.Option("--no-header", help="The first row is data; columns are column_1...")
    ] = False,
    recall: Annotated[
        float | None, _parameter("X", "lsh-link: the share of neighbour pairs to find.")
    ] = None,
    bits: Annotated[int | None, _parameter("N", "lsh, lsh-cw: the length of a hash (d).")] = None,
    permutations: Annotated[
        int | None, _parameter("N", "lsh-cw: how often the hashes are sorted (q).")
    ] = None,
    window: Annotated[
        int | None, _parameter("N", "lsh-cw: neighbours compared in each order (b).")
    ] = None,
    rounds: Annotated[
        int | None, _parameter("N", "lsh-cw: the most rounds of Chinese Whispers (ε).")
    ] = None,
    seed: Annotated[int | None, _parameter("N", "The seed of the random hashes.")] = None,
) -> None:
    """Group phrases that mean the same. Every row is kept, and gains group and group_label.

    Without -o, print the rows in the format they came in.

    Example: gistmap group keywords.csv --column keyword -o grouped.csv --merges why.csv
    """
    if vectors is not None and embeddings is not None:
        raise UsageError("--vectors and --embeddings both say where vectors come from; give one.")
    _check_outputs(
        output,
        merges,
        [file, *options.files_behind(corrections, embeddings, vectors, *thesaurus or ())],
    )
    columns = list(dict.fromkeys(columns or ()))
    if embeddings is not None and len(columns) > 1:
        raise UsageError("--embeddings gives one vector a row, so name one --column.")
    table = _read(file, [*columns, *filter(None, [within])], header=not no_header)
    prefixes = [f"{prefix}{name}_" for name in columns] if len(columns) > 1 else [prefix]
    headings = [_new_columns(table, own, prefix) for own in prefixes]
    columns = columns or [_choose_column(table, within)]
    phrases = [phrase for name in columns for phrase in table.column(name)]
    scopes = [value.strip() for value in table.column(within)] * len(columns) if within else None
    matrix = None
    if embeddings is not None:
        from gistmap.cli.embeddings import load_embeddings

        matrix = load_embeddings(embeddings, table)
    parameters: dict[str, Any] = {
        "recall": recall,
        "bits": bits,
        "permutations": permutations,
        "window": window,
        "rounds": rounds,
        "seed": seed,
    }

    with progress_bars() as progress:
        from gistmap.jobs.group import group

        grouping = group(
            phrases,
            method=method,
            threshold=threshold,
            vectors=vectors,
            embeddings=matrix,
            within=scopes,
            thesaurus=thesaurus or (),
            fitting=not no_fitting,
            corrections=corrections,
            guards=not no_guards,
            cache=not no_cache,
            progress=progress,
            **{name: value for name, value in parameters.items() if value is not None},
        )
        progress("Writing", 0, 0)
        labels, added = grouping.labels, dict[str, Any]()
        blocks = grouping.groups.reshape(len(columns), -1).tolist()
        for (number_column, label_column), numbers in zip(headings, blocks, strict=True):
            added |= {number_column: numbers, label_column: [labels[number] for number in numbers]}
        if output:
            write_table(output, added, table)
        if merges:
            found = grouping.merges()
            cells = {name: [getattr(merge, name) for merge in found] for name in _MERGE_COLUMNS}
            write_table(merges, cells)
    if not output:
        _print(added, table)
    written = " and ".join(str(path) for path in (output, merges) if path)
    summary = f"{_count(len(table), 'row')} in {_count(len(labels), 'group')}"
    say(f"{summary}; wrote {written}" if written else summary)


def _check_outputs(output: Path | None, merges: Path | None, inputs: list[Path]) -> None:
    # With `- < file`, the input goes by this name, on systems that have it.
    inputs = [Path("/dev/stdin") if str(path) == "-" else path for path in inputs]
    for path in filter(None, (output, merges)):
        check_ending(path)
        check_writable(path, inputs)
    if output and merges and os.path.realpath(output) == os.path.realpath(merges):
        raise UsageError(f"-o and --merges both name {output}; give each its own file.")


def _read(file: Path, required: list[str], header: bool) -> Table:
    hints: dict[str, Any] = {"required": required, "likely": _PHRASE_COLUMNS, "header": header}
    if str(file) == "-":
        table = parse_table(sys.stdin.buffer.read(), "standard input", **hints)
    else:
        table = read_table(file, **hints)
    if not table.rows:
        raise InputError(f"{table.name}: only a header; if that row is data, add --no-header.")
    return table


def _new_columns(table: Table, start: str, prefix: str) -> tuple[str, str]:
    names = f"{start}group", f"{start}group_label"
    taken = {column.strip() for column in table.columns}
    for name in names:
        if name in taken:
            raise UsageError(
                f"{table.name} already has a column {name!r}; "
                f"name the new ones differently with --prefix new_{prefix}"
            )
    return names


def _choose_column(table: Table, within: str | None) -> str:
    """The only column with a name that suggests phrases, or else the only one with words in it."""
    if table.format == "list":
        return table.columns[0]
    apart = None if within is None else table.find(within)
    names = {i: name for i, name in enumerate(table.columns) if i != apart}
    named = [name for name in names.values() if name.strip().casefold() in _PHRASE_COLUMNS]
    worded = [
        name
        for i, name in names.items()
        if any(
            isinstance(row[i], str) and any(map(str.isalpha, row[i])) for row in table.rows[:999]
        )
    ]
    candidates = [name for name in named if name in worded] or worded or list(names.values())
    if len(candidates) != 1:
        raise UsageError(
            f"{table.name}: say with --column which holds the phrases: {table.listing()}."
        )
    (name,) = candidates
    doubtful = not named and table.format != "jsonl" and not name.startswith("column_")
    hint = "; if that is a phrase and not a header, add --no-header" if doubtful else ""
    say(f"Grouping the column {name!r}{hint}")
    return name


def _print(added: dict[str, Any], table: Table) -> None:
    try:
        print_table(sys.stdout.buffer, added, table)
    except OSError as error:
        # Or Python would meet the same error again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # The reader, like `head`, has all it wants.
            raise typer.Exit from None
        raise OutputError(f"Cannot write to standard output: {error.strerror}.") from error


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
