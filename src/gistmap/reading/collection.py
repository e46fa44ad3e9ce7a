"""Finds the documents under some paths, reads each, and accounts for all of them."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gistmap.decoding import decode
from gistmap.errors import InputError
from gistmap.reading.markdown import read_markdown
from gistmap.reading.plain import read_plain
from gistmap.records import Document, Passage, StrPath, Text

log = logging.getLogger(__name__)

_READERS: dict[str, Callable[[str], Iterable[Passage]]] = {
    ".txt": read_plain,
    ".md": read_markdown,
    ".markdown": read_markdown,
}


def find_files(paths: Iterable[StrPath]) -> list[Path]:
    """The files named and those in the folders named, hidden ones aside, once each and sorted."""
    files: dict[Path, Path] = {}
    for path in map(Path, paths):
        if not path.exists():
            raise InputError(f"{path}: no such file or folder. Check the path.")
        found = list(_walk(path)) if path.is_dir() else [path]
        if not found:
            raise InputError(f"{path}: the folder is empty. Name one with .txt or .md files in it.")
        files.update((Path(os.path.realpath(file)), file) for file in sorted(found, reverse=True))
    return sorted(files.values())


def read_files(files: Sequence[Path]) -> list[Text]:
    """One `Text` a file. A file that cannot be read is skipped, unless all of them are."""
    return _account([_read_file(number, file) for number, file in enumerate(files)])


def read_strings(strings: Iterable[str]) -> list[Text]:
    """One `Text` a string, each taken as plain text."""
    return _account(
        [
            _text(Document(number, f"text {number + 1}"), read_plain(string))
            for number, string in enumerate(strings)
        ]
    )


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        log.warning("Skipped %s: %s. Check its permissions.", error.filename, error.strerror)

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, name) for name in names if not name.startswith("."))


def _read_file(number: int, file: Path) -> Text:
    document = Document(number, file.as_posix(), title=file.stem)
    reader = _READERS.get(file.suffix.lower())
    if reader is None:
        return _skipped(document, "unsupported. Save it as .txt or .md")
    try:
        content = decode(file.read_bytes())
    except OSError as error:
        return _skipped(document, f"{error.strerror}. Check the file and its permissions")
    if content is None:
        return _skipped(document, "not text. Save it as UTF-8")
    return _text(document, reader(content))


def _text(document: Document, found: Iterable[Passage]) -> Text:
    passages = tuple(found)
    if not passages:
        return _skipped(document, "empty. Check that it was saved with its text")
    title = passages[0].text if passages[0].heading else document.title
    words = sum(passage.text.count(" ") + 1 for passage in passages)
    return Text(replace(document, title=title, words=words), passages)


def _skipped(document: Document, reason: str) -> Text:
    return Text(replace(document, status="skipped", reason=reason))


def _account(texts: list[Text]) -> list[Text]:
    if not texts:
        raise InputError("There is nothing to read. Give at least one document.")
    if not any(text.passages for text in texts):
        first = texts[0].document
        others = f" ({len(texts) - 1} more could not be read either)" if len(texts) > 1 else ""
        raise InputError(f"{first.path}: {first.reason}{others}.")
    return texts
