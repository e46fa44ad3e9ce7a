"""A phrase as the mean of its words, so that the cost goes by vocabulary and not by phrase."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from gistmap.progress import Progress, silent
from gistmap.support.extras import missing_extra
from gistmap.support.rows import normalise
from gistmap.vectors._encoder import Encoder
from gistmap.vectors._table import WordVectors

_WORD = re.compile(r"\w+")
_CHINESE = re.compile("[\u4e00-\u9fff]")
_SMOOTHING = 5e-4


class WordMeans:
    """Weighs a word by a / (a + its frequency in English), as Arora et al. (2017) do."""

    def __init__(self, words: Encoder) -> None:
        self._words = words

    def encode(self, phrases: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
        from wordfreq import get_frequency_dict

        words, bags = _bags(phrases, lambda phrase: _WORD.findall(phrase.lower()))
        frequencies = get_frequency_dict("en", "small")
        weights = [_SMOOTHING / (_SMOOTHING + frequencies.get(word, 0)) for word in words]
        bags.data = np.array(weights, np.float32)[bags.indices]
        return normalise(bags @ self._words.encode(words, progress))


class TableMeans:
    """The plain mean of the words that a table has, as Falke and Gurevych (2019) take it."""

    def __init__(self, table: WordVectors) -> None:
        self._table = table

    def encode(self, phrases: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
        words, bags = _bags(phrases, self._split)
        rows = self._table.find(words)
        vectors = np.where(rows[:, None] < 0, np.float32(0), self._table.matrix[rows])
        return normalise(bags @ vectors)

    def _split(self, phrase: str) -> list[str]:
        if not _CHINESE.search(phrase):
            return _WORD.findall(phrase)
        # A compound that the table lacks may be made of words that it has.
        return [
            part
            for word in _jieba().cut(phrase)
            for part in ([word] if word in self._table else _jieba().cut_for_search(word))
            if _WORD.fullmatch(part)
        ]


def _bags(
    phrases: Sequence[str], split: Callable[[str], list[str]]
) -> tuple[list[str], sparse.csr_array]:
    """The distinct words, and a (phrases, words) matrix with a 1 for each use."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    columns, ends = array("i"), array("i", [0])
    for phrase in phrases:
        columns.extend(map(numbers.__getitem__, split(phrase)))
        ends.append(len(columns))
    ones = np.ones(len(columns), np.float32)
    return list(numbers), sparse.csr_array((ones, columns, ends), (len(phrases), len(numbers)))


@cache
def _jieba() -> Any:
    try:
        import jieba
    except ImportError:
        raise missing_extra("zh", "Splitting Chinese into words") from None
    # Left to start by itself, it would load a cache that anyone can plant in the temporary folder.
    splitter = jieba.Tokenizer()
    splitter.FREQ, splitter.total = splitter.gen_pfdict(splitter.get_dict_file())
    splitter.initialized = True
    return splitter
