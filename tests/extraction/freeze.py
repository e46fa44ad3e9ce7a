"""Parse the sentences of rules.txt into trees.txt, so that rule tests outlive the parser."""

import re
from pathlib import Path

from gistmap.extraction._parser import Parser
from gistmap.extraction._sentences import split_sentences
from gistmap.storage import find_parser

if __name__ == "__main__":
    here = Path(__file__).parent
    texts = re.findall(r"^[^-+=#\n].*", (here / "rules.txt").read_text("utf-8"), re.MULTILINE)
    sentences = sorted({sentence for text in texts for sentence in split_sentences(text)})
    with (here / "trees.txt").open("w", encoding="utf-8") as file:
        for sentence, words in zip(sentences, Parser(find_parser()).parse(sentences), strict=True):
            cells = (f"{w.text} {w.lemma} {w.tag} {w.dep} {w.start} {w.head.index}" for w in words)
            print(sentence, *cells, sep="\t", file=file)
