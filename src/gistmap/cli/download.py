"""`gistmap download`"""

from typing import Annotated

import typer

from gistmap.storage import DEFAULT_ENCODER, DEFAULT_PARSER, find_encoder, find_parser


def download(
    parser: Annotated[
        str, typer.Option(metavar="MODEL", help="The spaCy model to fetch.")
    ] = DEFAULT_PARSER,
    encoder: Annotated[
        str, typer.Option(metavar="MODEL", help="The ONNX encoder to fetch from Hugging Face.")
    ] = DEFAULT_ENCODER,
) -> None:
    """Fetch the models now, so that later runs need no network.

    Prints the folder of each. Set GISTMAP_MODELS to keep them somewhere else.

    Example: gistmap download --parser en_core_web_lg
    """
    typer.echo(f"parser   {find_parser(parser)}")
    typer.echo(f"encoder  {find_encoder(encoder)}")
