"""A zip file, read within limits. DOCX, XLSX and EPUB files are zips too."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from gistmap.reading._unreadable import Unreadable

MOST_MEMBERS = 50_000
MOST_MEMBER_BYTES = 256 * 2**20
MOST_EXPANDED_BYTES = 2**30

_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED_FLAG = 1
_SMALLER = "Unpack it, or split it into smaller files"


class Archive:
    """The files of a zip. Whatever stops them from being read is raised as `Unreadable`.

    `expanded_size` is the sum of their declared sizes. It is a true bound, because `read` never
    expands a member past its declared size.
    """

    def __init__(self, data: bytes) -> None:
        # zipfile lists the whole directory, whatever number of entries the archive declares.
        if data.count(_DIRECTORY_ENTRY) > MOST_MEMBERS:
            raise Unreadable(f"too large: it holds over {MOST_MEMBERS:,} files. {_SMALLER}")
        with _reporting_damage():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
            members = [info for info in self._zip.infolist() if not info.filename.endswith("/")]
        if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
            raise Unreadable("password. Save a copy without one")
        self._members = {member.filename: member for member in members}
        self.names = sorted(self._members)
        self.expanded_size = sum(member.file_size for member in members)
        _check_size(self.expanded_size, MOST_EXPANDED_BYTES)

    def __contains__(self, name: str) -> bool:
        return name in self._members

    def read(self, name: str) -> bytes:
        if (member := self._members.get(name)) is None:
            raise Unreadable(f"damaged: {name} is missing from it. Save or download it again")
        _check_size(member.file_size, MOST_MEMBER_BYTES)
        # zipfile cannot bound what bzip2 and LZMA expand to.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("damaged, or compressed in an unusual way. Unpack it first")
        with _reporting_damage(), self._zip.open(member) as stream:
            # The extra byte makes even an empty member reach its end, and so its checksum.
            return stream.read(member.file_size + 1)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Unreadable(f"too large: it expands to over {limit // 2**20:,} MB. {_SMALLER}")


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        OSError,
        OverflowError,
        ValueError,
    ) as error:
        raise Unreadable("damaged. Save or download it again") from error
