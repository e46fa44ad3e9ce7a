"""`gistmap convert`"""

from pathlib import Path
from typing import Annotated

import typer

from gistmap.cli import options
from gistmap.cli.terminal import say
from gistmap.support.atomic import check_writable


def convert_map(
    source: Annotated[Path, typer.Argument(metavar="MAP", help="A .json, .cmap or .cxl file.")],
    outputs: Annotated[list[Path], options.MAP_OUTPUT],
) -> None:
    """Write a saved map in other formats.

    Example: gistmap convert map.json -o map.html -o map.cxl
    """
    from gistmap.formats import check_ending, load_map

    for output in outputs:
        check_ending(output)
        check_writable(output, [source])
    concept_map = load_map(source)
    for output in outputs:
        concept_map.save(output)
        say(f"Wrote {output}")
