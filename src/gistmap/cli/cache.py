"""`gistmap cache`"""

import typer

from gistmap.storage import Cache

cache = typer.Typer(
    help="Look at or empty the cache. GISTMAP_CACHE moves it.\n\nExample: gistmap cache info",
    no_args_is_help=True,
)


@cache.command()
def info() -> None:
    """Say where the cache is, how large, and what it holds.

    Example: gistmap cache info
    """
    store = Cache()
    counts = store.counts()
    size = store.path.stat().st_size if store.path.exists() else 0
    typer.echo(f"{store.path}\n{size / 1e6:,.1f} MB")
    for kind, count in sorted(counts.items()):
        typer.echo(f"{count:,} {kind}")


@cache.command()
def clear() -> None:
    """Delete the cache. The models stay.

    Example: gistmap cache clear
    """
    Cache().clear()
