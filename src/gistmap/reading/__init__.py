"""Files in, clean passages out."""

from gistmap.reading._collection import account, load, name_of, read_strings
from gistmap.reading._finding import STANDARD_INPUT, find_files
from gistmap.reading._formats import read_parts
from gistmap.reading._parts import Part
from gistmap.reading._unreadable import Unreadable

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
