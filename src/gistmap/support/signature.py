"""The mark on what gistmap writes, so that a map saved among the documents is not read back."""

import re
from pathlib import Path, PurePath

SIGNATURE = "generator: gistmap"
CSV_HEADER = "source,relation,target,implied,documents,evidence"

_ENDINGS = (
    ".html", ".svg", ".png", ".pdf", ".json", ".jsonl", ".csv", ".md", ".cxl", ".graphml", ".dot",
    ".gv", ".mmd", ".canvas",
)  # fmt: skip
_MARK = re.compile(
    rb'generator(?:: |": ?"|" content=")gistmap|"subject_concept": |' + CSV_HEADER.encode()
)
_EDGE = 4096


def is_own_output(path: Path) -> bool:
    """Whether the file is marked near its start or its end. A .cmap has no room for a mark."""
    if path.suffix.lower() not in _ENDINGS or not path.is_file():
        return path.suffix.lower() == ".cmap"
    try:
        with path.open("rb") as file:
            head = file.read(_EDGE)
            file.seek(max(path.stat().st_size - _EDGE, 0))
            return bool(_MARK.search(head) or _MARK.search(file.read(_EDGE)))
    except OSError:  # Whoever reads it will say why.
        return False


def is_own_content(name: str, data: bytes) -> bool:
    """The same for a file in memory, such as an archive's member."""
    ending = PurePath(name).suffix.lower()
    if ending not in _ENDINGS:
        return ending == ".cmap"
    return bool(_MARK.search(data[:_EDGE]) or _MARK.search(data[-_EDGE:]))
