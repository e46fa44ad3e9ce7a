"""A relation a row, for spreadsheets."""

import csv
import io

from gistmap.formats._plain import one_line
from gistmap.formats._quoting import Sources
from gistmap.records import ConceptMap
from gistmap.support.signature import CSV_HEADER
from gistmap.tables import defuse


def dump_csv(concept_map: ConceptMap) -> str:
    sources, text = Sources(concept_map), io.StringIO()
    text.write(f"\ufeff{CSV_HEADER}\r\n")  # Without the byte-order mark, Excel misreads UTF-8.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)  # Some spreadsheets split at a bare ";".
    for words, relation in zip(concept_map.propositions, concept_map.relations, strict=True):
        cells = (
            *map(one_line, words),
            "yes" if relation.implied else "no",
            "\n".join(sources.names(relation)),
            "\n".join(sources.quotations(relation)),
        )
        writer.writerow(map(defuse, cells))
    return text.getvalue()
