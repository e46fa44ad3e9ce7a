"""A map to and from files. A file's ending picks its format."""

from gistmap.formats.files import check_ending, read_map, write_map
from gistmap.formats.graph import to_networkx
from gistmap.formats.svg import draw_svg

load_map = read_map  # Its public name, beside `load_vectors`.

__all__ = ["check_ending", "draw_svg", "load_map", "read_map", "to_networkx", "write_map"]
