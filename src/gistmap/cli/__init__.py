"""The command line: one thin module a command, and the only code that prints."""

import io
import sys
from typing import Annotated

import typer

import gistmap
from gistmap.cli.cache import cache
from gistmap.cli.convert import convert_map
from gistmap.cli.download import download
from gistmap.cli.evaluate import evaluate_maps
from gistmap.cli.extract import extract_clauses
from gistmap.cli.fit import fit_vectors
from gistmap.cli.group import group_phrases
from gistmap.cli.map import map_documents
from gistmap.cli.similarity import score_similarity
from gistmap.cli.terminal import say, show_notes
from gistmap.cli.train import train_ranker
from gistmap.errors import GistmapError, UsageError
from gistmap.support.memory import collect_seldom

app = typer.Typer(
    help="Turn a pile of documents into a small concept map.\n\n"
    "Example: gistmap map docs/ -o map.html",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("map")(map_documents)
app.command("extract")(extract_clauses)
app.command("group")(group_phrases)
app.command("fit")(fit_vectors)
app.command("similarity")(score_similarity)
app.command("evaluate")(evaluate_maps)
app.command("train")(train_ranker)
app.command("convert")(convert_map)
app.command()(download)
app.add_typer(cache, name="cache")


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"gistmap {gistmap.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Those that come before any command."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    collect_seldom()
    show_notes()
    try:
        app(prog_name="gistmap")
    except GistmapError as error:
        say(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
