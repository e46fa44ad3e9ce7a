"""The .cmap format: `concept TAB relation TAB concept` a line, with no header and no quoting."""

from gistmap.formats._plain import as_text, one_line
from gistmap.formats._triples import from_triples
from gistmap.records import ConceptMap

# CmapTools gives the same ending to its own files: serialised Java objects, zipped or not.
_CMAPTOOLS = (b"\xac\xed\x00\x05", b"PK\x03\x04")


def dump_cmap(concept_map: ConceptMap) -> str:
    return "".join("\t".join(map(one_line, parts)) + "\n" for parts in concept_map.propositions)


def parse_cmap(data: bytes) -> ConceptMap:
    if data.startswith(_CMAPTOOLS):
        raise ValueError(
            "it is in CmapTools' own binary format; in CmapTools, export it as a CXL file"
        )
    triples = []
    for number, line in enumerate(as_text(data).split("\n"), start=1):
        # A spreadsheet pads its rows with empty cells.
        parts = [one_line(part) for part in line.rstrip().split("\t")]
        if not any(parts):
            continue
        if len(parts) != 3 or not (parts[0] and parts[2]):
            raise ValueError(f"line {number} is not 'concept TAB relation TAB concept'")
        triples.append(parts)
    return from_triples(triples)
