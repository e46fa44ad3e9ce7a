"""Reads a collection, and accounts for every file in it."""

import logging
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from gistmap.errors import InputError
from gistmap.reading._copies import find_copies
from gistmap.reading._finding import STANDARD_INPUT
from gistmap.reading._parts import Part, finished
from gistmap.reading._plain import read_plain
from gistmap.reading._unreadable import Unreadable
from gistmap.records import Document, Text

log = logging.getLogger(__name__)

LARGEST_FILE = 500 << 20
_LISTED = 10


def load(file: Path) -> bytes:
    """The bytes of a file or of standard input."""
    too_large = Unreadable(f"too large: over {LARGEST_FILE >> 20} MB. Split it")
    try:
        if file == STANDARD_INPUT:
            data = sys.stdin.buffer.read(LARGEST_FILE + 1)
        elif not (file.is_file() or file.is_dir()) and file.exists():
            raise Unreadable("unsupported: not an ordinary file. Pipe it to `gistmap map -`")
        elif file.stat().st_size > LARGEST_FILE:
            raise too_large
        else:
            data = file.read_bytes()
    except OSError as error:
        raise Unreadable(f"unreadable: {error.strerror}. Check it and its permissions") from error
    if len(data) > LARGEST_FILE:
        raise too_large
    return data


def name_of(file: Path) -> str:
    return "standard input" if file == STANDARD_INPUT else file.as_posix()


def read_strings(strings: Iterable[str]) -> Iterator[tuple[str, list[Part]]]:
    """Each string as a file of plain text."""
    for number, string in enumerate(strings, 1):
        yield f"text {number}", [finished(read_plain(string))]


def account(files: Iterable[tuple[str, Sequence[Part]]], strict: bool = False) -> list[Text]:
    """Number the documents, mark the copies, and say what became of them."""
    texts: list[Text] = []
    for path, parts in files:
        for part in parts:
            texts.append(_text(len(texts), path, part))
            if part.note:
                log.info("%s: %s.", path, part.note)
    if not texts:
        raise InputError("There is nothing to read. Give at least one document.")
    skipped = [text.document for text in texts if not text.passages]
    if skipped and (strict or len(skipped) == len(texts)):
        others = f" ({len(skipped) - 1} more could not be read)" if skipped[1:] else ""
        raise InputError(f"{skipped[0].name}: {skipped[0].reason}{others}.")
    for copy, original in find_copies(texts).items():
        reason = f"a copy of {texts[original].document.name}"
        texts[copy] = Text(replace(texts[copy].document, status="duplicate", reason=reason))
    _report([text.document for text in texts])
    return texts


def _text(number: int, path: str, part: Part) -> Text:
    passages = part.passages
    headed = passages and passages[0].heading
    title = passages[0].text if headed else PurePosixPath(part.name or path).stem
    words = sum(passage.text.count(" ") + 1 for passage in passages)
    document = Document(number, path, part.name, title, words)
    if not passages:
        return Text(replace(document, status="skipped", reason=part.reason))
    return Text(document, passages)


def _report(documents: Sequence[Document]) -> None:
    skipped = [document for document in documents if document.status == "skipped"]
    for document in skipped[:_LISTED]:
        log.warning("Skipped %s: %s.", document.name, document.reason)
    if rest := skipped[_LISTED:]:
        causes = Counter(str(d.reason).replace(":", ".").partition(".")[0] for d in rest)
        summary = ", ".join(f"{count} {cause}" for cause, count in causes.most_common())
        log.warning("Skipped %d more (%s). An .html or .json map lists them.", len(rest), summary)
    counts = Counter(document.status for document in documents)
    words = sum(document.words for document in documents if document.status == "read")
    others = "".join(f", {counts[s]:,} {s}" for s in ("duplicate", "skipped") if counts[s])
    log.info("Documents: %s read (%s words)%s.", f"{counts['read']:,}", f"{words:,}", others)
