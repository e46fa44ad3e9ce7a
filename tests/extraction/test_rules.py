from pathlib import Path

import pytest

from gistmap.extraction._extractor import analyse
from gistmap.extraction._sentences import split_sentences
from gistmap.extraction._sources import Context
from gistmap.extraction._tree import Word, connect
from gistmap.records import Sentence

HERE = Path(__file__).parent
CASES = [block.splitlines() for block in (HERE / "rules.txt").read_text("utf-8").split("\n\n")[1:]]
TREES = dict(line.split("\t", 1) for line in (HERE / "trees.txt").read_text("utf-8").splitlines())


def thaw(sentence):
    cells = [cell.split() for cell in TREES[sentence].split("\t")]
    words = [Word(at, *cell[:4], int(cell[4])) for at, cell in enumerate(cells)]
    return connect(words, [int(cell[5]) for cell in cells])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_rule(case):
    text, *expectations = case
    context = Context()
    for sentence in split_sentences(text):
        words = thaw(sentence)
        propositions = analyse(Sentence(sentence), words, context).propositions
    shown = [
        f"{link.source.label} / {link.label} / {link.target.label}"
        for proposition in propositions
        if proposition.status == "fact"
        for link in proposition.links
    ]
    for sign, expected in (line.split(" ", 1) for line in expectations):
        if sign == "=":
            assert expected in {proposition.status for proposition in propositions}
            assert not shown
        else:
            assert (expected in shown) == (sign == "+"), shown
