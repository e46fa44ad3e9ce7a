"""Phrases and vectors in, groups out, in near-linear time.

`lsh-cw` is the method of Falke and Gurevych (2019): `_hashing`, `_windows`, `_whispers`.
`lsh-link` replaces each step: `_hashing`, `_planning` and `_buckets`, `_linkage`.
"""

from gistmap.grouping._distinct import Distinct, first_of_each
from gistmap.grouping._marks import Marks
from gistmap.grouping._methods import link, partition
from gistmap.grouping._names import identifier_names, in_words
from gistmap.grouping._pairwise import check_pairwise_size
from gistmap.grouping._phrases import (
    close,
    keep_apart,
    link_phrases,
    named_alike,
    partition_phrases,
)
from gistmap.grouping._result import Grouping, Joins, Merge, gather

__all__ = [
    "Distinct",
    "Grouping",
    "Joins",
    "Marks",
    "Merge",
    "check_pairwise_size",
    "close",
    "first_of_each",
    "gather",
    "identifier_names",
    "in_words",
    "keep_apart",
    "link",
    "link_phrases",
    "named_alike",
    "partition",
    "partition_phrases",
]
