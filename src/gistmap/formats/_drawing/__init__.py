"""A map's picture as plain geometry, which every drawn format then paints in the same way."""

from gistmap.formats._drawing.scene import Arrow, Box, Node, Point, Scene, compose

__all__ = ["Arrow", "Box", "Node", "Point", "Scene", "compose"]
