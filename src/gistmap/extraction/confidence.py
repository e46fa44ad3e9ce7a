"""Estimates from a link's cues how likely it is to read well and be true to its sentence."""

import json
import math
from collections.abc import Iterable
from functools import cache
from importlib.resources import files


def confidence(cues: Iterable[str]) -> float:
    bias, weights = _model()
    return round(1 / (1 + math.exp(-bias - sum(weights.get(cue, 0.0) for cue in cues))), 3)


@cache
def _model() -> tuple[float, dict[str, float]]:
    model = json.loads(files(__package__).joinpath("confidence.json").read_text("utf-8"))
    return model["bias"], model["weights"]
