"""Markdown as passages. It is rendered first, so that its raw HTML is read like the rest."""

import re
from functools import cache

from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from gistmap.reading._elements import read_elements
from gistmap.reading._trees import parse_html
from gistmap.reading._unreadable import Unreadable
from gistmap.records import Passage

MOST_CHARACTERS = 16_000_000
MOST_NESTING = 100

_LINE_END = re.compile(r"\r\n?")
_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?:#.*\n|\n)*+[\w-]+ ?[:=](?s:.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)
# The marks of kramdown, Pandoc, Obsidian, GitHub and site generators, which CommonMark would print.
_MARKS = re.compile(
    r"""
      \{(?::|[#.][a-zA-Z]) [^{}\n]* \}              # attributes
    | \{% [^{}\n]* %\} | \{\{[<%] [^{}\n]* \}\}     # template tags
    | ^(?:\^ | :::.* | \[TOC\] | \[\[_?TOC_?\]\]) [ \t]*$
    | ^(?:!!!|\?\?\?)[ ]\w.*$ | (?<=>[ ])\[!\w+\][+-]?  # callouts
    | (?<=[-*+][ ])\[[ xX]\](?=[ ])                 # task boxes
    | !\[\[ [^\[\]\n]* \]\]                         # embedded files
    | [ ]?\[-?@ [^\[\]\n]* \](?!\()                 # citations
    """,
    re.MULTILINE | re.VERBOSE,
)
_WIKI_LINK = re.compile(
    r"\[\[(?:[^\[\]|\n]*\||([^\[\]|#\n]+)#(?=[^\[\]|\n]*\]))?([^\[\]|\n]+)\]\](?!\()"
)
# CommonMark resumes after a blank line only, but kramdown and its users straight after the tag.
_WRAPPER_END = re.compile(
    r"</?(?:aside|center|details|div|section|summary|h\d)\b[^<>]*>[ \t]*\n(?=\S)"
)
# Never closed, such a tag is a word in a sentence, and would swallow the rest of the document.
_SWALLOWING_TAGS = (
    "iframe",
    "object",
    "script",
    "select",
    "style",
    "template",
    "textarea",
    "title",
)
_UNDEFINED_NOTE = re.compile(r"\[\^[\w-]+\]")


def read_markdown(text: str) -> list[Passage]:
    if len(text) > MOST_CHARACTERS:
        raise Unreadable("too large: it has too much markup. Split it into smaller files")
    text = _LINE_END.sub("\n", text).replace("\0", "").replace("\N{NO-BREAK SPACE}", " ")
    text = _FRONT_MATTER.sub("", text)
    text = _WIKI_LINK.sub(lambda link: link[1] or link[2], _MARKS.sub("", text))
    text = _WRAPPER_END.sub(r"\g<0>\n", text)
    parser = _parser()
    references: dict[str, object] = {}
    tokens = parser.parse(text, references)
    # At its limit the parser drops text without a word.
    if any(token.level >= MOST_NESTING - 1 for token in tokens):
        raise Unreadable("too large: its markup is nested too deeply. Save it as plain text")
    page = parser.renderer.render(tokens, parser.options, references)
    for tag in _SWALLOWING_TAGS:
        if f"</{tag}>" not in page:
            page = page.replace(f"<{tag}>", f"&lt;{tag}>")
    return read_elements(parse_html("<body>" + _UNDEFINED_NOTE.sub("", page)))


@cache
def _parser() -> MarkdownIt:
    return (
        MarkdownIt(options_update={"maxNesting": MOST_NESTING})
        .enable(["table", "strikethrough"])
        .use(deflist_plugin)
        .use(footnote_plugin)
        .use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    )
