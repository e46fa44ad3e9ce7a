"""A PDF's prose as passages, in reading order and with their pages."""

from gistmap.reading._pdf.document import read_pdf

__all__ = ["read_pdf"]
