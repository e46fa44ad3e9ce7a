"""Tables as people save them: lists of lines, CSV, TSV, JSON Lines and XLSX."""

from gistmap.tables._reading import parse_table, read_table
from gistmap.tables._table import Table
from gistmap.tables._writing import check_ending, defuse, print_table, write_table

__all__ = [
    "Table",
    "check_ending",
    "defuse",
    "parse_table",
    "print_table",
    "read_table",
    "write_table",
]
