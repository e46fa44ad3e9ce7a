"""Scores concepts by a weighted sum of their features. A ranker is stored as JSON."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import numpy as np

from gistmap.errors import InputError
from gistmap.records import StrPath
from gistmap.selection._features import Column
from gistmap.support.atomic import replacing

FORMAT = 1

_RETRAIN = "Make a new one with `gistmap train`."


@dataclass(frozen=True, slots=True)
class Ranker:
    """The log-odds that a concept belongs on the map are `bias` plus its weighted features."""

    weights: Mapping[str, float]
    bias: float

    @classmethod
    def shipped(cls) -> "Ranker":
        return _parse(files(__package__).joinpath("ranker.json").read_bytes(), "ranker.json")

    @classmethod
    def load(cls, path: StrPath) -> "Ranker":
        """Read a file that `save` wrote. A feature that it leaves out weighs nothing."""
        try:
            ranker = _parse(Path(path).read_bytes(), path)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
        # The shipped ranker names every feature, so this need not wait for the parsing.
        if unknown := sorted(ranker.weights.keys() - cls.shipped().weights.keys()):
            raise InputError(f"{path}: this gistmap has no feature {unknown[0]!r}. {_RETRAIN}")
        return ranker

    def save(self, path: StrPath) -> None:
        stored = {"format": FORMAT, "bias": self.bias, "weights": dict(self.weights)}
        with replacing(path) as draft:
            draft.write_text(json.dumps(stored, indent=2) + "\n", "utf-8")

    def score(self, features: Mapping[str, Column]) -> Column:
        """Each concept's importance, from 0 to 1."""
        terms = [weight * features[name] for name, weight in self.weights.items()]
        return probability(self.bias + np.sum(terms, axis=0))


def probability(odds: Column) -> Column:
    """From log-odds, rounded so that float noise cannot reorder two concepts."""
    return np.round(0.5 + 0.5 * np.tanh(odds / 2), 5)


def _parse(content: bytes, path: StrPath) -> Ranker:
    try:
        stored = json.loads(content, parse_int=float)
    except (ValueError, RecursionError):
        stored = None
    match stored:
        case {"format": float(version)} if version > FORMAT:
            raise InputError(
                f"{path}: format {version:g} is from a newer gistmap. Upgrade, or train again."
            )
        case {"format": 1, "bias": bias, "weights": dict(weights)} if weights:
            if all(isinstance(x, float) and math.isfinite(x) for x in (bias, *weights.values())):
                return Ranker(weights, bias)
    raise InputError(f"{path}: not a ranker, or a damaged one. {_RETRAIN}")
