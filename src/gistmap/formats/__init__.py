"""A map to and from files. A file's ending picks its format."""

from gistmap.formats.files import check_ending, read_map, write_map
from gistmap.formats.svg import draw_svg

__all__ = ["check_ending", "draw_svg", "read_map", "write_map"]
