"""A user's rules (merge, apart, rename, drop, pin, unlink), which win over every automatic choice.

`maps` applies them to a concept graph, and is imported by name so that grouping need not load it.
"""

from gistmap.corrections._corrections import Corrections
from gistmap.corrections._rules import Rule, read_rules

__all__ = ["Corrections", "Rule", "read_rules"]
