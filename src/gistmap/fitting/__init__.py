"""Moving vectors towards their neighbours in a lexicon. Plain arrays, changed in place."""

from gistmap.fitting._graph import Graph
from gistmap.fitting._joint import fit_jointly
from gistmap.fitting._structural import default_gammas, retrofit
from gistmap.fitting._whitening import fewest_rows, whiten

__all__ = [
    "Graph",
    "default_gammas",
    "fewest_rows",
    "fit_jointly",
    "retrofit",
    "whiten",
]
