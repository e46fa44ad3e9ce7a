"""Runs spaCy, and hands back plain trees."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gistmap.errors import ModelError
from gistmap.extraction.morphology import lemma, stand_in
from gistmap.extraction.tree import Word, connect

# Asides derail the parser more often than they hold a clause, so it never sees them.
_ASIDE = re.compile(r"(?<!\w)\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")
_HYPHENATED = re.compile(r"(?<=\w)-\w|(?<=\w-)\w")
_UNUSED = ["ner", "senter", "attribute_ruler", "lemmatizer"]
_BATCH = 64


class Parser:
    """A spaCy model's tagger and parser."""

    def __init__(self, folder: Path) -> None:
        import spacy

        try:
            self._nlp = spacy.load(folder, exclude=_UNUSED)
        except (OSError, ValueError, KeyError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(
                f"{folder}: spaCy cannot load this model ({cause}). Delete it and run "
                "`gistmap download`, or name another with --parser."
            ) from error
        if not {"tagger", "parser"} <= set(self._nlp.pipe_names):
            raise ModelError(f"{folder}: this model cannot tag and parse. Try en_core_web_sm.")

    def parse(self, sentences: Sequence[str]) -> Iterator[Sequence[Word]]:
        """One tree a sentence."""
        from spacy.tokens import Doc

        for at in range(0, len(sentences), _BATCH):
            batch = [self._tokens(sentence) for sentence in sentences[at : at + _BATCH]]
            docs = (
                Doc(
                    self._nlp.vocab,
                    words=[stand_in(text, start <= 1) for text, start in tokens],
                    sent_starts=[index == 0 for index in range(len(tokens))],
                )
                for tokens in batch
            )
            for tokens, doc in zip(batch, self._nlp.pipe(docs, batch_size=_BATCH), strict=True):
                words = [
                    Word(token.i, text, lemma(text, token.tag_), token.tag_, token.dep_, start)
                    for token, (text, start) in zip(doc, tokens, strict=True)
                ]
                yield connect(words, (token.head.i for token in doc))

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
