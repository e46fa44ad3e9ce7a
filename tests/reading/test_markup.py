"""The readers of DOCX, EPUB, HTML and Markdown, and the zips that two of them come in."""

import io
import random
import socket
import struct
import zipfile

import pytest

from gistmap.reading import _archive as archive
from gistmap.reading import _trees as trees
from gistmap.reading._archive import Archive
from gistmap.reading._docx import read_docx
from gistmap.reading._epub import read_epub
from gistmap.reading._html import read_html
from gistmap.reading._markdown import read_markdown
from gistmap.reading._unreadable import Unreadable
from gistmap.records import Passage

FACT = "Bees carry pollen between flowers."
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
RAISED = '<w:vertAlign w:val="superscript"/>'


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        for name, content in files.items():
            file.writestr(zipfile.ZipInfo(name), content, compression)
    return buffer.getvalue()


def patched(data, offset, layout, value):
    """With one field of the first directory entry overwritten."""
    data = bytearray(data)
    struct.pack_into(layout, data, data.index(b"PK\1\2") + offset, value)
    return bytes(data)


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(runs)}</w:p>'


def word_parts(body, doctype=""):
    return {
        "word/document.xml": f"{doctype}<w:document {WORD}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"""<w:styles {WORD}>
            <w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>
            <w:style w:styleId="Mine"><w:name w:val="Mine"/><w:basedOn w:val="Titre1"/></w:style>
            </w:styles>""",
    }


def book_parts(*chapters):
    numbers = range(len(chapters), 0, -1)
    items = "".join(f'<item id="c{n}" href="part%20{n}.xhtml"/>' for n in numbers)
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    return {
        "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
        "b/book.opf": f'<package>{items}<item id="n" href="nav.xhtml" properties="nav"/>'
        f'<itemref idref="n"/>{spine}{spine}</package>',
        "b/nav.xhtml": "<p>Start here.</p>",
    } | {
        f"b/part {n}.xhtml": f"<html><head><title/></head><body>{chapter}</body></html>"
        for n, chapter in zip(numbers, chapters, strict=True)
    }


def texts(passages):
    return [passage.text for passage in passages]


MARKDOWN = """# Bees

Bees *carry* pollen
between flowers.[^1]

- A hive covers 2 m<sup>2</sup>
- Queens lay eggs.

| Kind | Days |
|---|---|
| Worker bee | 40 |

    print(bees)

[^1]: A note.
"""
HTML = f"""<h1>Bees</h1><p>{FACT}<sup>1</sup><ul><li>A hive covers 2 m<sup>2</sup><li>Queens lay
eggs.</ul><table><tr><td>Worker bee<td>40</table><pre>print(bees)</pre>"""
DOCX = (
    paragraph(run("Bees"), style="Mine")
    + paragraph(run(FACT), run("1", RAISED), run(",2", RAISED))
    + paragraph(run("A hive covers 2 m"), run("2", RAISED))
    + paragraph(run("Queens l"), run("ay eggs."))
    + f"<w:tbl><w:tr><w:tc>{paragraph(run('Worker bee'))}</w:tc></w:tr></w:tbl>"
    + paragraph(run("print(bees)"), style="SourceCode")
)


def test_one_article_reads_the_same_in_every_format():
    expected = [
        Passage("Bees", heading=True),
        *map(Passage, [FACT, "A hive covers 2 m²", "Queens lay eggs."]),
    ]
    assert read_markdown(MARKDOWN) == expected
    assert read_html(HTML.encode()) == expected
    assert read_docx(zipped(word_parts(DOCX))) == expected
    assert read_epub(zipped(book_parts(HTML))) == expected


@pytest.mark.parametrize(
    "page",
    [
        FACT,
        f"<nav>Home</nav><header><a href=/><h1>Site</h1></a></header><p>{FACT}<footer>Us</footer>",
        f"<div id=cookieNotice>We and our partners store cookies on your device.</div><p>{FACT}",
        f"<p>Subscribe today.</p><div class=has-sidebar><main>{FACT}</main></div>",
        f"<form><div class=with-sidebar>{FACT}</div><div class=sidebar>More</div></form>",
        f"<h2>Contents</h2><ul><li><a href=#a>Bees</a></ul><p>{FACT}<a href=#b>#</a>",
        f"<p hidden>No.<p style='display: none'>No.<p>{FACT}<del>No.</del><script>no</script>",
        f"<figure><figcaption>A bee.</figcaption></figure><math><mi>x+y</mi></math><p>{FACT}",
        f"<table><tr><td>Home<td>{FACT}</table>",
        f"<body class=index hidden></body></html><p>{FACT}",
        f"<p>Table of contents<p>Bees 3<p>Wasps 9<p>{FACT}",
        f"<pre>{FACT}</pre>",
        f"<footer>{FACT}</footer>",
        "<font>" * 1500 + FACT,
    ],
)
def test_a_page_gives_its_main_content(page):
    assert texts(read_html(page.encode())) == [FACT]


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("utf-8", "utf-16", "The café is open."),
        ("iso-8859-1", "cp1252", "The café’s door is open."),
        ("iso-8859-2", "iso-8859-2", "Łódź is a city."),
        ("windows-1252", "utf-8", "The café is open."),
        ("unheard-of", "cp1252", "The café is open."),
    ],
)
def test_charsets(declared, encoding, text):
    assert texts(read_html(f"<meta charset={declared}><p>{text}".encode(encoding))) == [text]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("---\r\ntitle: Bees\r\n---\r\nBees fly.", ["Bees fly."]),
        ('**Bees**{: data-type="term"} fly.[^lost]', ["Bees fly."]),
        ('<div markdown="1">\n*Bees* fly.\n</div>\nWasps `sting`.', ["Bees fly.", "Wasps sting."]),
        ("[[Apis|Bees]] visit [[flowers#Parts]] [@ito].![[a.png]]", ["Bees visit flowers."]),
        ("$$\nx = 1\n$$\n\nHere $n$ is $a+b$.", ["Here n is …."]),
        ("#\N{NO-BREAK SPACE}Bees\0", ["Bees"]),
        ("Honey costs $5 and wax $7.", ["Honey costs $5 and wax $7."]),
        ("> [!NOTE]\n> Bees fly.\n\n- [x] Feed them", ["Bees fly.", "Feed them"]),
        (
            "Use `<title>` or <title> tags.\n\nBees fly.",
            ["Use <title> or <title> tags.", "Bees fly."],
        ),
    ],
)
def test_markdown_dialects(source, expected):
    assert texts(read_markdown(source)) == expected


def test_word_shows_accepted_changes_and_each_text_box_once():
    box = f"<w:txbxContent>{paragraph(run('Wasps sting.'))}</w:txbxContent>"
    body = paragraph(run("Bees 3"), style="TOC1") + paragraph(
        run("Bees "),
        f"<w:del>{run('never ')}</w:del><w:moveFrom>{run('once ')}</w:moveFrom>",
        f"<w:r><Choice>{box}</Choice><Fallback>{box}</Fallback></w:r>",
        run("secretly ", "<w:vanish/>"),
        f"<w:ins>{run('fly.')}</w:ins>",
    )
    assert texts(read_docx(zipped(word_parts(body)))) == ["Bees fly.", "Wasps sting."]


def test_word_with_a_password():
    with pytest.raises(Unreadable, match=r"^password"):
        read_docx(b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"))


def test_a_book_follows_its_spine_and_tells_drm_from_obfuscated_fonts():
    parts = book_parts('One<span epub:type="pagebreak">7</span>.', "Two.")

    def encrypting(name):
        listing = f'<encryption><CipherReference URI="{name}"/></encryption>'
        return zipped(parts | {"META-INF/encryption.xml": listing})

    assert texts(read_epub(encrypting("b/font.otf"))) == ["One.", "Two."]
    with pytest.raises(Unreadable, match=r"^password"):
        read_epub(encrypting("b/part%201.xhtml"))


def test_nothing_is_fetched_and_no_entity_expanded(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("Secret")
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/"
        doctype = (
            f'<!DOCTYPE d SYSTEM "{address}" [<!ENTITY a SYSTEM "{secret.as_uri()}">'
            f'<!ENTITY b SYSTEM "{address}">]>'
        )
        page = f'{doctype}<p>Bees &a; &b;</p><img src="{address}">'
        for passages in (
            read_docx(zipped(word_parts(paragraph(run("Bees &a; &b;")), doctype))),
            read_epub(zipped(book_parts(page))),
            read_html(page.encode()),
            read_markdown(page),
        ):
            assert "Bees" in str(passages)
            assert "Secret" not in str(passages)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("read", "content"),
    [
        (read_html, b"<div>" * 5000 + b"Bees fly."),
        (read_markdown, ">" * 5000 + " Bees fly."),
        (read_docx, zipped(word_parts("<w:sdt>" * 5000 + "</w:sdt>" * 5000))),
    ],
    ids=["html", "markdown", "docx"],
)
def test_deep_nesting_is_refused(read, content):
    with pytest.raises(Unreadable, match=r"^too large"):
        read(content)


def test_an_archive_lists_its_files():
    files = Archive(zipped({"b.txt": "two", "a/": "", "a/c.txt": "three"}))
    assert (files.names, files.expanded_size) == (["a/c.txt", "b.txt"], 8)
    assert files.read("b.txt") == b"two"


@pytest.mark.parametrize(
    ("offset", "layout", "value", "reason"),
    [(8, "<H", 1, "password"), (24, "<I", 2**31, "too large"), (24, "<I", 9, "damaged")],
)
def test_an_archive_is_held_to_what_it_declares(offset, layout, value, reason):
    with pytest.raises(Unreadable, match=f"^{reason}"):
        Archive(patched(zipped({"a": "x" * 10**6}), offset, layout, value)).read("a")


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (archive, "MOST_MEMBERS"),
        (archive, "MOST_MEMBER_BYTES"),
        (trees, "MOST_MARKUP_BYTES"),
        (trees, "MOST_TAGS_AND_ATTRIBUTES"),
    ],
)
def test_limits(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(Unreadable, match=r"^too large"):
        read_docx(zipped(word_parts(DOCX)))


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data))
        data[start : start + rng.choice([1, 1, 1, 20])] = rng.randbytes(rng.choice([0, 1, 1, 1]))
    return bytes(data)


def damaged_zip(parts, rng):
    if rng.random() < 0.5:
        return damaged(zipped(parts), rng)
    name = rng.choice(list(parts))
    return zipped(parts | {name: damaged(parts[name].encode(), rng)})


@pytest.mark.parametrize(
    "read",
    [
        lambda rng: read_docx(damaged_zip(word_parts(DOCX), rng)),
        lambda rng: read_epub(damaged_zip(book_parts(HTML), rng)),
        lambda rng: read_html(damaged(f"<p>Hello</p><main>{HTML}</main>".encode(), rng)),
        lambda rng: read_markdown(damaged(MARKDOWN.encode(), rng).decode("latin-1")),
    ],
    ids=["docx", "epub", "html", "markdown"],
)
def test_damaged_copies_give_passages_or_a_reason(read):
    for seed in range(200):
        try:
            assert all(passage.text for passage in read(random.Random(seed)))
        except Unreadable as error:
            assert str(error).startswith(("damaged", "password", "too large"))
