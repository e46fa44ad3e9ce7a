"""Files in, clean passages out."""

from gistmap.reading.collection import find_files, read_files, read_strings

__all__ = ["find_files", "read_files", "read_strings"]
