"""A Mermaid flowchart, to paste where Markdown is shown."""

import re

from gistmap.formats._plain import one_line
from gistmap.records import ConceptMap
from gistmap.support.signature import SIGNATURE

# Even in quotes, Mermaid reads HTML, Markdown, maths, icons and the statement "direction LR".
_SYNTAX = re.compile(r"""["#$%&*:;<>\[\\\]_`{|}~¶°]|^[-+=]|(?<=\d)[.)](?= )|(?<=direction) """)


def dump_mermaid(concept_map: ConceptMap) -> str:
    lines = [f"%% {SIGNATURE}"]
    lines += [f"c{concept.id}({_quoted(concept.label)})" for concept in concept_map.concepts]
    for relation in concept_map.relations:
        arrow = "-.->" if relation.implied else "-->"
        lines.append(f"c{relation.source} {arrow}|{_quoted(relation.label)}| c{relation.target}")
    return "flowchart LR\n" + "".join(f"  {line}\n" for line in lines)


def _quoted(label: str) -> str:
    text = _SYNTAX.sub(lambda match: f"#{ord(match[0])};", one_line(label))
    return f'"{text or " "}"'  # Empty quotes are a syntax error.
