"""Runs spaCy, and hands back plain trees."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from gistmap.errors import ModelError
from gistmap.extraction._morphology import lemma, stand_in
from gistmap.extraction._tree import Word, connect

# Asides derail the parser more often than they hold a clause, so it never sees them.
_ASIDE = re.compile(r"(?<!\w)\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")
_HYPHENATED = re.compile(r"(?<=\w)-\w|(?<=\w-)\w")
_UNUSED = ["ner", "senter", "attribute_ruler", "lemmatizer"]
_BATCH = 128


class Parser:
    """A spaCy model's tagger and parser."""

    def __init__(self, folder: Path) -> None:
        import spacy

        from gistmap.extraction._products import Products

        try:
            self._nlp = spacy.load(folder, exclude=_UNUSED)
        except (OSError, ValueError, KeyError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(
                f"{folder}: spaCy cannot load this model ({cause}). Delete it and run "
                "`gistmap download`, or name another with --parser."
            ) from error
        self._name = cache(lambda number: self._nlp.vocab.strings[number % 2**64])
        if not {"tagger", "parser"} <= set(self._nlp.pipe_names):
            raise ModelError(f"{folder}: this model cannot tag and parse. Try en_core_web_sm.")
        products = Products()
        for _, component in self._nlp.pipeline:
            for layer in component.model.walk() if hasattr(component, "model") else ():
                layer.ops = products

    def parse(self, sentences: Sequence[str]) -> list[Sequence[Word]]:
        """One tree a sentence."""
        from spacy.tokens import Doc

        tokens = [self._tokens(sentence) for sentence in sentences]
        # The parser steps through a batch as one, so like lengths waste the fewest steps.
        order = sorted(range(len(tokens)), key=lambda at: len(tokens[at]))
        docs = (
            Doc(
                self._nlp.vocab,
                words=[stand_in(text, start <= 1) for text, start in tokens[at]],
                sent_starts=[index == 0 for index in range(len(tokens[at]))],
            )
            for at in order
        )
        trees: list[Sequence[Word]] = [()] * len(tokens)
        for at, doc in zip(order, self._nlp.pipe(docs, batch_size=_BATCH), strict=True):
            columns = doc.to_array(["TAG", "DEP", "HEAD"]).view("int64").tolist()
            words = []
            for index, ((text, start), (tag, dep, _)) in enumerate(
                zip(tokens[at], columns, strict=True)
            ):
                tag, dep = self._name(tag), self._name(dep)
                words.append(Word(index, text, lemma(text, tag), tag, dep, start))
            trees[at] = connect(words, (index + row[2] for index, row in enumerate(columns)))
        return trees

    def _tokens(self, sentence: str) -> list[tuple[str, int]]:
        blanked = _ASIDE.sub(lambda aside: " " * len(aside[0]), sentence)
        tokens: list[tuple[str, int]] = []
        for token in self._nlp.tokenizer(blanked):
            text, start = token.text, token.idx
            if start and _HYPHENATED.match(blanked, start):
                before, start = tokens.pop()
                text = before + text
            if not text.isspace():
                tokens.append((text, start))
        return tokens
