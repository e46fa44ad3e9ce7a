"""The slow work on each document, done once, and on as many cores or machines as there are."""

from gistmap.work._session import Work

__all__ = ["Work"]
