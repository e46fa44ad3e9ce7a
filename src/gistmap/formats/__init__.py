"""A map to and from files. A file's ending picks its format."""

from gistmap.formats._files import check_ending, load_map, write_map
from gistmap.formats._graph import to_networkx
from gistmap.formats._svg import draw_svg

__all__ = ["check_ending", "draw_svg", "load_map", "to_networkx", "write_map"]
