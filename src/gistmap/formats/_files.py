"""Which ending is which format, and the only code here that touches a user's files."""

from collections.abc import Callable, Collection
from pathlib import Path

from gistmap.errors import InputError, UsageError
from gistmap.formats._canvas import dump_canvas
from gistmap.formats._cmap import dump_cmap, parse_cmap
from gistmap.formats._cxl import dump_cxl, parse_cxl
from gistmap.formats._dot import dump_dot
from gistmap.formats._graph import dump_graphml
from gistmap.formats._mapcsv import dump_csv
from gistmap.formats._mapjson import dump_json, parse_json
from gistmap.formats._markdown import dump_markdown
from gistmap.formats._mermaid import dump_mermaid
from gistmap.formats._page import draw_page
from gistmap.formats._printing import draw_pdf, draw_png
from gistmap.formats._svg import draw_svg
from gistmap.records import ConceptMap, StrPath
from gistmap.support.atomic import replacing

WRITERS: dict[str, Callable[[ConceptMap], str | bytes]] = {
    ".html": draw_page,
    ".svg": draw_svg,
    ".png": draw_png,
    ".pdf": draw_pdf,
    ".json": dump_json,
    ".cmap": dump_cmap,
    ".cxl": dump_cxl,
    ".graphml": dump_graphml,
    ".dot": dump_dot,
    ".gv": dump_dot,
    ".mmd": dump_mermaid,
    ".canvas": dump_canvas,
    ".csv": dump_csv,
    ".md": dump_markdown,
}
# A reader raises ValueError with the cause; `load_map` adds the file's name.
READERS: dict[str, Callable[[bytes], ConceptMap]] = {
    ".json": parse_json,
    ".cmap": parse_cmap,
    ".cxl": parse_cxl,
}


def check_ending(path: StrPath) -> None:
    """Raise UsageError unless `write_map` knows the path's ending."""
    _ending(path, WRITERS, "write")


def write_map(concept_map: ConceptMap, path: StrPath) -> None:
    """Write the map, atomically, in the format that the path's ending names."""
    content = WRITERS[_ending(path, WRITERS, "write")](concept_map)
    if isinstance(content, str):
        # A file name that is not UTF-8 holds lone surrogates; this spells them as JSON does.
        content = content.encode(errors="backslashreplace")
    with replacing(path) as temporary:
        temporary.write_bytes(content)


def load_map(path: StrPath) -> ConceptMap:
    """Read a map from a .json file that gistmap wrote, or from any .cmap or .cxl file."""
    parse = READERS[_ending(path, READERS, "read")]
    try:
        return parse(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except ValueError as error:
        raise InputError(f"Cannot read {path}: {error}.") from error


def _ending(path: StrPath, known: Collection[str], verb: str) -> str:
    ending = Path(path).suffix.lower()
    if ending not in known:
        *others, last = known
        raise UsageError(
            f"Cannot {verb} {path}: a map's file name must end in {', '.join(others)} or {last}."
        )
    return ending
