"""PPDB's own format: `[NN] ||| phrase ||| paraphrase ||| features ||| alignment ||| entailment`."""

import logging
import re
from collections.abc import Sequence

from gistmap.errors import InputError, UsageError
from gistmap.lexicons._building import LayerBuilder, numbered_lines, report_skipped
from gistmap.lexicons._layers import Lexicon

RULE = re.compile(r"\[\S+\]\s+\|\|\|\s")

_NUMBER = r"-?\d*\.?\d+(?:[eE][-+]?\d+)?"
_SCORE = re.compile(rf"PPDB2\.0Score=({_NUMBER})")
_SLOT = re.compile(r"\[\S+,\d\]")

log = logging.getLogger(__name__)


def read_ppdb(text: str, name: str, options: Sequence[str]) -> Lexicon:
    """Paraphrases, with the pairs that PPDB marks as excluding each other set apart as antonyms."""
    cut = _cut(options, name)
    paraphrases, opposites = LayerBuilder(), LayerBuilder()
    broken, templates, below = [], [], 0
    for number, line in numbered_lines(text):
        fields = [field.strip() for field in line.split("|||")]
        if len(fields) < 4:
            broken.append(number)
        elif _SLOT.search(fields[1]):
            templates.append(number)
        elif cut is not None and _score(fields[3], name, number) < cut:
            below += 1
        else:
            (opposites if fields[-1] == "Exclusion" else paraphrases).link(fields[1], [fields[2]])
    report_skipped(name, broken, "with too few fields")
    report_skipped(name, templates, "with a slot such as [NP,1]")
    if below:
        log.info("%s: %d pairs score below %g.", name, below, cut)
    layer, antonyms = paraphrases.build(name), opposites.build(f"{name}:antonyms")
    if below and not layer.terms:
        raise InputError(f"{name}: no paraphrase scores {cut:g} or more; lower the cut.")
    return Lexicon(name, [layer], antonyms if antonyms.terms else None)


def _cut(options: Sequence[str], name: str) -> float | None:
    given = ",".join(options)
    if given and not re.fullmatch(_NUMBER, given):
        raise UsageError(f"{name}: {given!r} is not a score cut; write one as in {name}:3.5.")
    return float(given) if given else None


def _score(features: str, name: str, line: int) -> float:
    if score := _SCORE.search(features):
        return float(score[1])
    raise InputError(f"{name}: line {line} has no PPDB2.0Score; drop the cut, or use PPDB 2.0.")
