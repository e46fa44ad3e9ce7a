"""The manual's examples run, its links lead somewhere, and every command's help has an example."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer.main
from typer.testing import CliRunner

from gistmap.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
# These need a large download, a cluster or data that is not ours, so are only checked for form.
ELSEWHERE = re.compile(r"spacy:|--scheduler|DATA|en_core_web_lg")


def examples_in(page):
    """Python blocks whole, and shell blocks a gistmap command at a time."""
    text = page.read_text("utf-8")
    for language, code in re.findall(r"^```(sh|python)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if language == "python":
            yield language, code
        else:
            lines = code.replace("\\\n", "").splitlines()
            yield from ((language, line) for line in lines if line.startswith("gistmap "))


def commands(group=None, path=()):
    group = group or typer.main.get_command(app)
    yield path
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, (*path, name))


def check_form(line):
    command, (_, *words) = typer.main.get_command(app), shlex.split(line, comments=True)
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    assert command.make_context(command.name, words)


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples_in(p))], ids=lambda p: p.name)
def test_examples_run_in_order(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GISTMAP_METEOR", "no.jar")  # It takes half a minute to start.
    for language, code in examples_in(page):
        if language == "python":
            exec(code, {})
            printed = capsys.readouterr().out.splitlines()
            assert set(re.findall(r"^print\(.*\)  # (.*)", code, re.MULTILINE)) <= set(printed)
        elif ELSEWHERE.search(code):
            check_form(code)
        else:
            if "cache clear" in code:
                monkeypatch.setenv("GISTMAP_CACHE", str(tmp_path / "cache"))
            arguments = shlex.split(code, comments=True)[1:]
            done = CliRunner().invoke(app, arguments, catch_exceptions=False)
            assert done.exit_code == 0, code


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("path", list(commands()), ids=" ".join)
def test_help_has_an_example(path):
    shown = CliRunner().invoke(app, [*path, "--help"], env={"COLUMNS": "200"}).output
    example = re.search(r"Example: (gistmap .*)", shown)[1]
    assert example.startswith(" ".join(["gistmap", *path]))
    check_form(example)
