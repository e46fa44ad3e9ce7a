"""A phrase as the mean of its words, so that the cost goes by vocabulary and not by phrase."""

import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from gistmap.progress import Progress, silent
from gistmap.vectors._encoder import Encoder, normalise

_WORD = re.compile(r"\w+")
_SMOOTHING = 5e-4


class WordMeans:
    """Weighs a word by a / (a + its frequency in English), as Arora et al. (2017) do."""

    def __init__(self, words: Encoder) -> None:
        self._words = words

    def encode(self, phrases: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
        from wordfreq import get_frequency_dict

        numbers: dict[str, int] = defaultdict(count().__next__)
        columns, ends = array("i"), array("i", [0])
        for phrase in phrases:
            columns.extend(map(numbers.__getitem__, _WORD.findall(phrase.lower())))
            ends.append(len(columns))
        frequencies = get_frequency_dict("en", "small")
        weights = [_SMOOTHING / (_SMOOTHING + frequencies.get(word, 0)) for word in numbers]
        shares = np.array(weights, np.float32)[columns]
        bag = sparse.csr_array((shares, columns, ends), (len(phrases), len(numbers)))
        return normalise(bag @ self._words.encode(list(numbers), progress))
