"""Files in, clean passages out."""

from gistmap.reading.collection import account, load, name_of, read_strings
from gistmap.reading.finding import STANDARD_INPUT, find_files
from gistmap.reading.formats import read_parts
from gistmap.reading.parts import Part
from gistmap.reading.unreadable import Unreadable

__all__ = [
    "STANDARD_INPUT",
    "Part",
    "Unreadable",
    "account",
    "find_files",
    "load",
    "name_of",
    "read_parts",
    "read_strings",
]
