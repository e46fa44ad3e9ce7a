"""Estimates from a link's cues how likely it is to read well and be true to its sentence."""

import json
import math
import sys
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files

from gistmap.extraction._morphology import familiarity
from gistmap.records import Link


def rate(link: Link, sentence: str) -> Link:
    """The link with its confidence, and with the cues that need no tree."""
    cues = (*link.cues, *map(sys.intern, _shape(link, sentence)))
    return replace(link, cues=cues, confidence=_confidence(cues))


def _shape(link: Link, sentence: str) -> Iterator[str]:
    for end, mention in (("source", link.source), ("target", link.target)):
        words = mention.label.split()
        if not mention.proper:
            length = "phrase" if words[1:] else "word"
            yield f"{end} {length} familiar {min(map(familiarity, words))}"
        if len(words) > 3:
            yield f"{end} long"
    kept = len(link.source.label) + len(link.label) + len(link.target.label)
    yield f"keeps {min(4 * kept // len(sentence), 3)} quarters"
    if link.source.span[0] < 6:
        yield "source opens sentence"
    yield f"source {bisect((2, 12, 40), abs(link.span[0] - link.source.span[1]))} steps from label"


def _confidence(cues: Iterable[str]) -> float:
    bias, weights = _model()
    return round(1 / (1 + math.exp(-bias - sum(weights.get(cue, 0.0) for cue in cues))), 3)


@cache
def _model() -> tuple[float, dict[str, float]]:
    model = json.loads(files(__package__).joinpath("confidence.json").read_text("utf-8"))
    return model["bias"], model["weights"]
