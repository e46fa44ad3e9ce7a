"""Scores concepts by a weighted sum of their features. A ranker is stored as JSON."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from gistmap.atomic import replacing
from gistmap.records import StrPath
from gistmap.selection.features import Column

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Ranker:
    """The log-odds that a concept belongs on the map are `bias` plus its weighted features."""

    weights: Mapping[str, float]
    bias: float

    @classmethod
    def shipped(cls) -> "Ranker":
        stored = json.loads(files(__package__).joinpath("ranker.json").read_text("utf-8"))
        return cls(stored["weights"], stored["bias"])

    def save(self, path: StrPath) -> None:
        stored = {"format": FORMAT, "bias": self.bias, "weights": dict(self.weights)}
        with replacing(path) as draft:
            draft.write_text(json.dumps(stored, indent=2) + "\n", "utf-8")

    def score(self, features: Mapping[str, Column]) -> Column:
        """Each concept's importance, from 0 to 1, rounded so that float noise cannot reorder it."""
        odds = self.bias + sum(weight * features[name] for name, weight in self.weights.items())
        return np.round(0.5 + 0.5 * np.tanh(odds / 2), 5)
