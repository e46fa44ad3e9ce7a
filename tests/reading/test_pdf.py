import multiprocessing
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import gistmap
from gistmap.errors import GistmapError
from gistmap.reading._pdf import document, process
from gistmap.reading._unreadable import Unreadable
from gistmap.records import Passage

OPENING = [
    "The body clock keeps time in a small part of the",
    "brain, and light that falls on the eye in the early",
]
ENDING = ["morning sets it again for the day that is ahead."]
SENTENCE = " ".join(OPENING + ENDING)


def text(lines, x=72, y=150, size=10, font="Helvetica"):
    """Drawing commands for lines that start `y` points from the top of the page."""
    return "".join(
        f"BT /{font} {size} Tf {x} {792 - y - 1.2 * size * row} Td ({line}) Tj ET\n"
        for row, line in enumerate([lines] if isinstance(lines, str) else lines)
    )


def raised(mark):
    """To put inside a line."""
    return f") Tj /Helvetica 7 Tf 4 Ts ({mark}) Tj /Helvetica 10 Tf 0 Ts ("


def pdf(*pages, rotate=0, trailer=""):
    fonts = "".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{name} >>"
        for name in ("Helvetica", "Helvetica-Bold")
    )
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
    ]
    for page in pages:
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Rotate {rotate}"
            f" /Resources << /Font << {fonts} >> >> /Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(page)} >>\nstream\n{page}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R {trailer} >>\n%%EOF".encode("latin-1")


def read_pdf(data):
    return list(document.read_pdf(data).passages)


def read(*pages, **options):
    return [passage.text for passage in read_pdf(pdf(*pages, **options))]


SIMPLE = pdf(text(OPENING + ENDING))


def test_space_an_indent_or_a_short_line_parts_paragraphs():
    whole = OPENING + ENDING
    page = text(whole) + text(whole[0], x=87, y=186) + text([*whole[1:], "So.", *whole], y=198)
    assert read(page + text(whole, y=290)) == [SENTENCE, f"{SENTENCE} So.", SENTENCE, SENTENCE]


def test_size_or_weight_marks_a_heading():
    page = text("Sleep", y=100, size=16) + text("The clock", y=138, font="Helvetica-Bold")
    assert read_pdf(pdf(page + text(OPENING + ENDING))) == [
        Passage("Sleep", 1, heading=True),
        Passage("The clock", 1, heading=True),
        Passage(SENTENCE, 1),
    ]


def test_list_items_lose_their_labels():
    items = ["Do this:", "1. Keep regular hours", "2. Dim the lights", r"\267 Avoid coffee"]
    assert read(text(items)) == ["Do this:", "Keep regular hours", "Dim the lights", "Avoid coffee"]


@pytest.mark.parametrize("order", ["left first", "right first", "row by row"])
def test_columns_are_read_in_order_however_they_were_written(order):
    left = [*OPENING, *ENDING, *OPENING]
    right = [*ENDING, *OPENING, *ENDING]
    page = {
        "left first": text(left) + text(right, x=320),
        "right first": text(right, x=320) + text(left),
        "row by row": "".join(
            text(left[row], y=150 + 12 * row) + text(right[row : row + 1], x=320, y=150 + 12 * row)
            for row in range(5)
        ),
    }[order]
    title = "A title that is long enough to span both of the columns"
    assert " ".join(read(page + text(title, y=100, size=16))) == " ".join([title, *left, *right])


def test_a_paragraph_is_cut_after_the_sentence_that_crosses_a_page():
    pages = text(OPENING, y=700), text([f"{ENDING[0]} It", "needs no winding."])
    assert read_pdf(pdf(*pages)) == [Passage(SENTENCE, 1), Passage("It needs no winding.", 2)]


def test_a_sentence_belongs_to_the_page_of_its_first_word():
    pages = text([*OPENING, f"{ENDING[0]} It"]), text("needs no winding. It runs.")
    assert read_pdf(pdf(*pages)) == [
        Passage(f"{SENTENCE} It needs no winding.", 1),
        Passage("It runs.", 2),
    ]


def test_the_wavering_sizes_of_ocr_do_not_break_a_paragraph():
    lines = zip(OPENING + ENDING, (150, 162, 174), (10, 9, 11), strict=True)
    assert read("".join(text(line, y=y, size=size) for line, y, size in lines)) == [SENTENCE]


def test_a_small_header_is_dropped_even_right_above_the_text():
    assert read(text("Printed today", y=23, size=7) + text(OPENING + ENDING, y=35)) == [SENTENCE]


def test_headers_footers_and_page_numbers_are_dropped():
    pages = [
        text("Journal of Sleep", y=60) + text(lines) + text(f"Draft, sheet {n}", y=730)
        for n, lines in enumerate([OPENING, ENDING], start=7)
    ]
    assert read(*pages) == [SENTENCE]
    assert read(text(OPENING + ENDING) + text("12", x=300, y=740)) == [SENTENCE]


def test_raised_marks_are_dropped_but_powers_are_kept():
    line = f"Naps{raised('1,2')} helped in 2020{raised(3)} on 10{raised(6)} days.{raised('*')} Ok."
    assert read(text(line)) == ["Naps helped in 2020 on 10⁶ days. Ok."]


def test_notes_and_captions_follow_the_sentence_that_they_interrupt():
    note, caption = "A note in small type.", "Figure 2: The clock."
    first = text(OPENING, y=600) + text(note, y=680, size=8)
    second = text(caption, y=200) + text(ENDING, y=240)
    assert read(first, second) == [SENTENCE, note, caption]


def test_tables_contents_and_stamps_are_dropped():
    table = "".join(
        text(cell, x=72 + 80 * column, y=200 + 12 * row)
        for row, cells in enumerate([("age", "hours"), ("child", "ten"), ("adult", "eight")])
        for column, cell in enumerate(cells)
    )
    stamp = "q 0 1 -1 0 40 300 cm BT /Helvetica 10 Tf (preprint of March) Tj ET Q\n"
    contents = text("Naps . . . . . . . . 12", y=400)
    assert read(text(OPENING) + stamp + table + text(ENDING, y=260) + contents) == [SENTENCE]


@pytest.mark.parametrize(
    ("head", "tail", "elsewhere", "word"),
    [
        ("impor", "tant", "", "important"),
        ("with", "out", "", "without"),
        ("sleep", "deprived", "", "sleep-deprived"),
        ("long", "term", "", "long-term"),
        ("non", "REM", "", "non-REM"),
        ("24", "hour", "", "24-hour"),
        ("pre", "and", "", "pre- and"),
        ("on", "line", "on-line", "on-line"),
        ("sleep", "pressure", "sleeppressure", "sleeppressure"),
    ],
)
def test_broken_words_are_rejoined_and_true_hyphens_kept(head, tail, elsewhere, word):
    lines = [f"Here {elsewhere} is a line that is long enough to end in {head}-", f"{tail} things."]
    assert read(text(lines))[0].endswith(f" {word} things.")
    assert read(text(lines[0]), text(lines[1]))[0].endswith(f" {word} things.")


def test_ligatures_become_letters():
    assert read(text(r"The \034rst \035ight left.")) == ["The first flight left."]
    assert read(text(r"The \256rst \257ight left.")) == ["The first flight left."]


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize(
    "turn", ["1 0 0 1 0 0", "0 1 -1 0 700 0", "-1 0 0 -1 612 792", "0 -1 1 0 -100 792"]
)
def test_rotated_pages(rotate, turn):
    assert read(f"{turn} cm\n{text(OPENING + ENDING, y=300)}", rotate=rotate) == [SENTENCE]


KEY = f"<{'1' * 64}>"
LOCK = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O {KEY} /U {KEY} >>"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (pdf(""), "empty"),
        (b"%PDF-1.4 and no more", "damaged"),
        (pdf("BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"), "only a picture"),
        (pdf(text("Secret."), trailer=LOCK), "password"),
        (pdf("").replace(b"/Count 1", b"/Count 99999"), "too large"),
    ],
)
def test_an_unreadable_file_gives_its_reason(data, reason):
    with pytest.raises(Unreadable, match=rf"^{reason}\. [A-Z]"):
        read_pdf(data)


def test_damaged_copies_give_passages_or_a_reason():
    rng = random.Random(0)
    sound = pdf(text("Sleep", y=99, size=16) + text(OPENING), text(ENDING) + text(OPENING, x=320))
    for _ in range(300):
        data = bytearray(sound)
        for _ in range(rng.randint(1, 8)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 3)] = rng.choice([rng.randbytes(2), b"-", b"0", b"99999"])
        try:
            passages = read_pdf(bytes(data[: rng.choice([None, None, at])]))
        except Unreadable as error:
            assert str(error).startswith(("damaged", "empty", "only a picture", "too large"))
        else:
            assert passages
            assert all(passage.text and passage.page in (1, 2) for passage in passages)


def faulty_worker(fault):
    """The command for a real worker that meets `fault` on being given the bytes `bad`."""
    program = f"""
import ctypes, runpy, sys, time, pypdfium2
load = pypdfium2.PdfDocument
pypdfium2.PdfDocument = lambda data: {fault} if data == b"bad" else load(data)
runpy.run_path({process._COMMAND[-1]!r}, run_name="__main__")
"""
    return sys.executable, "-c", program


@pytest.fixture
def no_workers():
    process._dismiss()
    yield
    process._dismiss()


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("ctypes.memset(0, 0, 1)", "damaged.*crashed"),
        ("time.sleep(600)", "damaged.*stuck"),
        pytest.param(
            "bytes(3 << 30)",
            "too large",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs a memory limit"),
        ),
    ],
)
def test_a_crash_or_a_hang_costs_one_file(no_workers, monkeypatch, fault, reason):
    monkeypatch.setattr(process, "_COMMAND", faulty_worker(fault))
    with monkeypatch.context() as patch, pytest.raises(Unreadable, match=reason):
        if "stuck" in reason:
            patch.setattr(process, "PATIENCE", 0.2)
        read_pdf(b"bad")
    assert read_pdf(SIMPLE) == [Passage(SENTENCE, 1)]


def test_a_hung_worker_ends_when_its_parent_is_gone():
    command = faulty_worker("print('hung', flush=True) or time.sleep(600)")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        worker.stdin.write((3).to_bytes(8) + b"bad")
        worker.stdin.flush()
        assert any(b"hung" in line for line in worker.stdout)
        worker.stdin.close()
        assert worker.wait(timeout=60) == 0


def test_a_broken_installation_is_not_blamed_on_the_file(no_workers, monkeypatch):
    monkeypatch.setattr(process, "_COMMAND", (sys.executable, "-c", "pass"))
    with pytest.raises(GistmapError, match="Reinstall"):
        read_pdf(SIMPLE)


def test_a_worker_is_reused_until_it_dies(no_workers):
    read_pdf(SIMPLE)
    [worker] = process._idle
    read_pdf(SIMPLE)
    assert list(process._idle) == [worker]
    worker.stop()
    assert read_pdf(SIMPLE)


def test_threads_get_their_own_answers():
    sentences = [f"This is file number {number}." for number in range(30)]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda s: read(text(s))[0], sentences)) == sentences


def test_a_daemonic_process_can_read():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(document.read_pdf, [SIMPLE]).passages == (Passage(SENTENCE, 1),)


def test_scanned_pages_among_readable_ones_are_named(tmp_path, caplog):
    scan = "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
    (tmp_path / "a.pdf").write_bytes(pdf(scan, text(OPENING + ENDING), "", scan))
    with caplog.at_level("INFO", "gistmap"):
        assert gistmap.extract(tmp_path)
    assert "a.pdf: pages 1, 4: only a picture" in caplog.text
