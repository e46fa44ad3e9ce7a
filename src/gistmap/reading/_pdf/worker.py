"""The program that runs PDFium, apart from gistmap so that it may crash or hang.

It reads PDFs from standard input, each after its length in eight bytes, and answers in lines of
JSON: an object for each page, then "done" or the name of a failure. It is run as a script, and
imports nothing of gistmap's so that it starts quickly.
"""

import json
import math
import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from ctypes import PYFUNCTYPE, byref, c_double, c_int, c_ushort, cast, create_string_buffer
from itertools import compress, pairwise, repeat
from queue import SimpleQueue
from threading import Thread
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

MEMORY = 2 << 30
MOST_PAGES = 20_000
MOST_CHARACTERS = 50_000_000

# PDFium puts one of these two in place of a hyphen and the line break after it.
_LINE = re.compile(r"[^\s\x00-\x1f\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
# TeX's bitmap fonts name no characters, so these arrive as their codes in its T1 encoding.
_T1 = dict(zip("\x10\x11\x15\x16\x1b\x1c\x1d\x1e\x1f", "“”–—ﬀﬁﬂﬃﬄ", strict=True))
_TEX = re.compile(f"(?<=[A-Za-z]{{2}})[{''.join(_T1)}]|[{''.join(_T1)}](?=[A-Za-z])")
_SPACE = re.compile(r"\s+(?=\S)")
_LETTER = re.compile(r"[^\W\d_]")
_MARK = re.compile(r"[\d*∗†‡§¶\[](?:[\d,*∗†‡§¶–−\-\[\]]*[\d*∗†‡§¶\]])?")
_BOLD = re.compile(rb"(?i:bold|black|heavy|demi)|-Medi(?:Ital)?$|CMS*BX|CMB\d|SFBX|\.B$")
_SAMPLE = 5
_WIDE = 0.85
"""In ems, the narrowest space that may be a gutter."""

Run = tuple[str, float, float, float, float, bool]
"""Text, left, right, baseline (growing downwards), font size, and whether it is bold."""


def _unchecked(function: Any) -> Any:
    """The function without ctypes' conversion of arguments, which costs more than the call."""
    return cast(function, PYFUNCTYPE(c_int))


_get_origin = _unchecked(raw.FPDFText_GetCharOrigin)
_get_box = _unchecked(raw.FPDFText_GetLooseCharBox)
_get_matrix = _unchecked(raw.FPDFText_GetMatrix)


class Glyphs:
    """A page's characters. Each question to PDFium is slow, so few characters are asked about."""

    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self._page = page.raw
        self._x, self._y = c_double(), c_double()
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._font = create_string_buffer(256)
        self.text = _TEX.sub(lambda code: _T1[code[0]], self._read(max(page.count_chars(), 0)))
        self.lines = [
            (m.start(), m.start() + len(m[0].rstrip())) for m in _LINE.finditer(self.text)
        ]
        self.across = (1, 0)

    def runs(self) -> Iterator[Run]:
        """What is written in the page's main direction, which leaves out stamps in the margin."""
        directions = [self._direction(start) for start, _ in self.lines]
        amounts = dict.fromkeys(directions, 0)
        for direction, (start, end) in zip(directions, self.lines, strict=True):
            amounts[direction] += end - start
        self.across = max(filter(None, amounts), key=amounts.__getitem__, default=self.across)
        spans = list(compress(self.lines, (way == self.across for way in directions)))
        wholes = [self._run(*span) for span in spans]
        gaps = self._all_gaps(spans, wholes)
        for at, (span, whole) in enumerate(zip(spans, wholes, strict=True)):
            if cuts := {*gaps.get(at, ()), *self._marks(*span, whole)}:
                yield from self._pieces(*span, cuts)
            else:
                yield whole

    def _read(self, count: int) -> str:
        buffer = (c_ushort * (2 * count + 1))()
        written = raw.FPDFText_GetText(self._page, 0, count, buffer) - 1
        text = bytes(buffer)[: 2 * max(written, 0)].decode("utf-16-le", "replace")
        if len(text) == count:
            return text
        # The text in bulk omits or merges some characters, so its indices would be off.
        codes = map(raw.FPDFText_GetUnicode, repeat(self._page), range(count))
        return "".join(chr(code) if code <= sys.maxunicode else " " for code in codes)

    def _all_gaps(self, spans: list[tuple[int, int]], wholes: list[Run]) -> dict[int, list[int]]:
        """The wide spaces in each line that is worth a search, which asks about every word.

        Gutters run down several lines. So it is enough to search the lines that are long for
        their text and a sample of the rest, and then the neighbours of any line with a gap.
        """
        gaps: dict[int, list[int]] = {}
        waiting = [
            at
            for at, (text, left, right, _, size, _) in enumerate(wholes)
            if at % _SAMPLE == 1 or right - left > 0.55 * size * len(text)
        ]
        while waiting:
            if (at := waiting.pop()) not in gaps and 0 <= at < len(spans):
                gaps[at] = list(self._gaps(*spans[at], wholes[at]))
                if gaps[at]:
                    waiting += (at - 1, at + 1)
        return gaps

    def _pieces(self, start: int, end: int, cuts: set[int]) -> Iterator[Run]:
        for first, last in pairwise(sorted({start, *cuts, end})):
            piece = self.text[first:last]
            if piece.strip():
                yield self._run(last - len(piece.lstrip()), first + len(piece.rstrip()))

    def _gaps(self, start: int, end: int, whole: Run) -> Iterator[int]:
        _, left, _, _, size, _ = whole
        for space in _SPACE.finditer(self.text, start, end):
            before, after = space.span()
            x = self._origin(after)[0]
            roomy = x - left > (_WIDE + 0.3 * (before - start)) * size
            if roomy and x - self._extent(before - 1)[1] > _WIDE * size:
                yield after
            start, left = after, x

    def _marks(self, start: int, end: int, whole: Run) -> Iterator[int]:
        """Both ends of each raised mark."""
        *_, baseline, size, _ = whole
        level = baseline - 0.15 * size
        for mark in _MARK.finditer(self.text, start, end):
            at = mark.end()
            while at > mark.start() and self._origin(at - 1)[1] < level:
                at -= 1
            if at < mark.end():
                yield from (at, mark.end())

    def _run(self, start: int, end: int) -> Run:
        first = self._letter(start, end)
        middle = self._letter((start + end) // 2, end, first)
        # Taken from the middle, since a line may open with a large initial or a bold lead-in.
        _get_matrix(self._page, middle, byref(self._matrix))
        scale = math.hypot(self._matrix.c, self._matrix.d)
        size = abs(raw.FPDFText_GetFontSize(self._page, middle)) * scale
        bold = self._bold(middle) and self._bold(self._letter(max(start, end - 3), end, middle))
        text = self.text[start:end].replace("\x02", "-").replace("\ufffe", "-")
        if not text.isascii():  # Joins surrogate pairs, and drops stray halves.
            text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
        left, right = self._extent(start)[0], self._extent(end - 1)[1]
        return text, left, right, self._origin(middle)[1], round(size, 1), bold

    def _letter(self, start: int, end: int, otherwise: int | None = None) -> int:
        if letter := _LETTER.search(self.text, start, end):
            return letter.start()
        return start if otherwise is None else otherwise

    def _direction(self, index: int) -> tuple[int, int] | None:
        """The axis along which a character is written, or None if askew, like a watermark."""
        _get_matrix(self._page, index, byref(self._matrix))
        a, b = self._matrix.a, self._matrix.b
        if abs(b) < 0.2 * abs(a):
            return (1 if a > 0 else -1, 0)
        return (0, 1 if b > 0 else -1) if abs(a) < 0.2 * abs(b) else None

    def _origin(self, index: int) -> tuple[float, float]:
        _get_origin(self._page, index, byref(self._x), byref(self._y))
        x, y, (cos, sin) = self._x.value, self._y.value, self.across
        return x * cos + y * sin, x * sin - y * cos

    def _extent(self, index: int) -> tuple[float, float]:
        box, (cos, sin) = self._box, self.across
        _get_box(self._page, index, byref(box))
        low, high = (box.left, box.right) if cos else (box.bottom, box.top)
        return (low, high) if cos + sin > 0 else (-high, -low)

    def _bold(self, index: int) -> bool:
        """Told by the font's name, since PDFium's weights are guesses from the stems' width."""
        length = raw.FPDFText_GetFontInfo(self._page, index, self._font, len(self._font), None)
        return bool(0 < length <= len(self._font) and _BOLD.search(self._font.value))


def read_page(page: pdfium.PdfPage) -> dict[str, Any]:
    """The page's runs, upright and with their baselines measured from its top."""
    with closing(page.get_textpage()) as text:
        glyphs = Glyphs(text)
        runs = [run for run in glyphs.runs() if run[4] > 0 and math.isfinite(sum(run[1:5]))]
    left, bottom, right, top = page.get_bbox()
    cos, sin = glyphs.across
    start, end = sorted((left * sin - top * cos, right * sin - bottom * cos))
    drawn = (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH)
    return {
        "runs": [
            (words, round(x0), round(x1), round(y - start, 1), size, bold)
            for words, x0, x1, y, size, bold in runs
        ],
        "height": end - start,
        "picture": len(runs) < 5 and any(page.get_objects(drawn)),
        "image": len(runs) < 5 and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])),
    }


def read_document(data: bytes) -> Iterator[dict[str, Any] | str]:
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MOST_PAGES:
                raise MemoryError
            characters = 0
            for index in range(len(document)):
                with closing(document[index]) as page:
                    found = read_page(page)
                characters += sum(len(run[0]) for run in found["runs"])
                if characters > MOST_CHARACTERS:
                    raise MemoryError
                yield found
        yield "done"
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        yield "password" if locked else "damaged"
    except MemoryError:
        yield "too large"


def _listen(requests: SimpleQueue[bytes]) -> None:
    """Input ends when the parent does, and this thread notices even while PDFium hangs."""
    try:
        while header := sys.stdin.buffer.read(8):
            requests.put(sys.stdin.buffer.read(int.from_bytes(header)))
    finally:
        os._exit(0)


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, MEMORY)):
            with suppress(ValueError, OSError):  # Already lower, or not offered, as on macOS.
                resource.setrlimit(limit, (most, most))


def _say(message: object) -> None:
    sys.stdout.buffer.write(json.dumps(message).encode() + b"\n")
    sys.stdout.buffer.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    _limit_resources()
    _say("ready")
    while True:
        for message in read_document(requests.get()):
            _say(message)


if __name__ == "__main__":
    try:
        main()
    finally:
        os._exit(1)  # An orderly exit would wait on the input that `_listen` holds.
