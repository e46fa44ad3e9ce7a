"""OBO, the flat format of the biomedical ontologies."""

import logging
import re
from collections import defaultdict
from dataclasses import dataclass, field

from gistmap.lexicons._building import numbered_lines, report_skipped
from gistmap.lexicons._concepts import Concept, concept_lexicon
from gistmap.lexicons._layers import Lexicon

OPENING = re.compile(r"format-version:|\[(Term|Typedef)\]$")

_TAG = re.compile(r"([\w-]+):\s*(.*)")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*(\w*)')
_TRAILER = re.compile(r"\s(?:!|\{[\w:/.#-]+=).*")  # A comment or {key="qualifiers"}.
_ESCAPE = re.compile(r"\\(.)")

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Term:
    """One [Term] stanza."""

    values: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    exact: list[str] = field(default_factory=list)
    loose: list[str] = field(default_factory=list)


def read_obo(text: str, name: str) -> Lexicon:
    terms = _parse(text, name)
    current = [term for term in terms if "true" not in term.values["is_obsolete"]]
    if dropped := len(terms) - len(current):
        log.info("%s: dropped %d obsolete terms.", name, dropped)
    labels = {key: term.values["name"] for term in current for key in term.values["id"]}
    concepts = []
    for term in current:
        parents = [label for key in term.values["is_a"] for label in labels.get(key, ())]
        concepts.append(Concept(term.values["name"] + term.exact, parents + term.loose))
    return concept_lexicon(concepts, name)


def _parse(text: str, name: str) -> list[_Term]:
    terms, skipped = [], []
    term = _Term()  # The header's tags, like a [Typedef]'s, go to a term that is not kept.
    for number, line in numbered_lines(text):
        if line.startswith("["):
            term = _Term()
            if line.startswith("[Term]"):
                terms.append(term)
        elif not line.startswith("!") and not _add_tag(term, line):
            skipped.append(number)
    report_skipped(name, skipped, "not in OBO's form")
    return terms


def _add_tag(term: _Term, line: str) -> bool:
    """Whether the line was understood."""
    if not (match := _TAG.match(line)):
        return False
    tag, value = match.groups()
    if tag.endswith("synonym"):  # OBO 1.0 has the scope in the tag.
        if not (quoted := _QUOTED.match(value)):
            return False
        exact = quoted[2] == "EXACT" or tag == "exact_synonym"
        (term.exact if exact else term.loose).append(_unescape(quoted[1]))
    elif tag in ("id", "name", "is_a", "is_obsolete"):
        term.values[tag].append(_unescape(_TRAILER.sub("", value)).strip())
    return True


def _unescape(value: str) -> str:
    return _ESCAPE.sub(lambda match: " " if match[1] in "ntW" else match[1], value)
