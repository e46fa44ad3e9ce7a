"""One text, saved in five formats, gives one map."""

import io
import os
import shutil
import subprocess
import textwrap
import zipfile
from html import escape

import pytest

import gistmap
from gistmap import pipeline
from gistmap.work import Work

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def as_html(passages):
    tags = (("h2" if p.heading else "p", escape(p.text)) for p in passages)
    body = "".join(f"<{tag}>{text}</{tag}>" for tag, text in tags)
    return f'<!doctype html><meta charset="utf-8"><body style="columns:2">{body}'.encode()


def as_docx(passages):
    body = "".join(
        "<w:p><w:pPr>"
        + '<w:outlineLvl w:val="0"/>' * p.heading
        + f"</w:pPr><w:r><w:t>{escape(p.text)}</w:t></w:r></w:p>"
        for p in passages
    )
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        document = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", document)
    return buffer.getvalue()


def print_pdf(page, pdf):
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    flags = ["--headless", "--disable-background-networking", "--disable-component-update"]
    flags += [f"--user-data-dir={pdf.parent / '.profile'}", f"--print-to-pdf={pdf}"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    subprocess.run([program, *flags, page.as_uri()], check=True, capture_output=True)


def test_five_formats_give_the_same_propositions_and_count_once(examples, tmp_path):
    passages = [p for text in pipeline.read(Work(workers=1), examples)[:3] for p in text.passages]
    markdown = "\n\n".join("## " * p.heading + p.text for p in passages)
    plain = "\n\n".join(textwrap.fill(p.text, 72) for p in passages)
    saved = {"md": markdown.encode(), "txt": plain.encode("utf-16")}
    for ending, data in (saved | {"html": as_html(passages), "docx": as_docx(passages)}).items():
        (tmp_path / f"sleep.{ending}").write_bytes(data)
    print_pdf(tmp_path / "sleep.html", tmp_path / "sleep.pdf")

    first, *others = (
        set(gistmap.summarize(path, size=None).propositions) for path in tmp_path.glob("sleep.*")
    )
    assert len(first) > 50
    assert all(len(first & other) >= 0.9 * len(first | other) for other in others)
    statuses = sorted(text.document.status for text in pipeline.read(Work(workers=1), tmp_path))
    assert statuses == ["duplicate"] * 4 + ["read"]
