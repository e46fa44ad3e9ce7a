"""Vectors in, groups out, in near-linear time.

`lsh-cw` is the method of Falke and Gurevych (2019): `_hashing`, `_windows`, `_whispers`.
`lsh-link` replaces each step: `_hashing`, `_planning` and `_buckets`, `_linkage`.
"""

from gistmap.grouping._linkage import Linkage
from gistmap.grouping._marks import Marks
from gistmap.grouping._methods import METHODS, THRESHOLDS, link, partition

__all__ = ["METHODS", "THRESHOLDS", "Linkage", "Marks", "link", "partition"]
