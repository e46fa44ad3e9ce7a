"""What must stay apart however close the vectors are: numbers, codes, negations, opposites, names.

Guards read lemma keys, and come out as the kinds and marks that average link keeps apart.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import count

import numpy as np

from gistmap.english.lemmas import lemma_key, word_key
from gistmap.grouping._kernels import Ints
from gistmap.grouping._marks import Marks
from gistmap.grouping._names import name_sides

_ROUND_NUMBERS = "thirty forty fifty sixty seventy eighty ninety hundred thousand million billion"
_NUMERALS = {
    word_key(word): str(value)
    for words in (
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen twenty",
        "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
        "0 1 ii iii iv 5 vi vii viii ix 10 xi xii xiii xiv xv xvi xvii xviii xix xx",
    )
    for value, word in enumerate(words.split())
} | {word: word for word in _ROUND_NUMBERS.split()}
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)*")
_ORDINAL_ENDINGS = frozenset({"st", "nd", "rd", "th", "s"})
_NEGATION = re.compile(r"no|not|never|without|(?:non|anti)\w{2,}")
_LOOSE_PREFIX = re.compile(r"\b(non|anti) ")
_NOT_A_CODE = frozenset({"of", "in", "on", "at", "to", "by", "for", "the", "and", "or", "no", "a"})

# Members of one set exclude each other, though no dictionary calls them opposites.
_SIBLINGS = (
    "monday tuesday wednesday thursday friday saturday sunday",
    "january february march april may june july august september october november december",
    "spring summer autumn/fall winter",
    "north/northern south/southern east/eastern west/western",
    "black white red green blue yellow",
    "pre post",
    "micro macro",
)
_OPPOSED_PREFIXES = (
    ("", "un"), ("", "dis"), ("", "in"), ("", "im"), ("", "ir"),
    ("pre", "post"), ("micro", "macro"), ("hyper", "hypo"), ("inter", "intra"), ("endo", "exo"),
    ("over", "under"), ("im", "ex"), ("in", "ex"), ("in", "out"), ("up", "down"),
)  # fmt: skip
_SHORTEST_STEM = 4
_CODE_AXIS = 0

Sides = dict[str, list[tuple[int, int]]]
"""The (axis, side) pairs of each word."""


def guard(
    keys: Sequence[str], spellings: Sequence[str], antonyms: Iterable[tuple[str, str]]
) -> tuple[Ints, Marks]:
    """The (n,) kinds and the marks of n lemma keys. Costs one pass over their words."""
    keys = [
        _LOOSE_PREFIX.sub(r"\1", key) if "non " in key or "anti " in key else key for key in keys
    ]
    vocabulary = {word for key in keys for word in key.split()}
    sides = _sides(vocabulary, antonyms)
    telling = _NUMERALS.keys() | {
        word
        for word in vocabulary
        if len(word) == 1 or not word.isalpha() or _NEGATION.fullmatch(word)
    }
    kinds = np.zeros(len(keys), np.int64)
    known_kinds: dict[tuple[str, ...], int] = {(): 0}
    known_codes: dict[str, int] = {}
    marks: list[tuple[int, int, int]] = []
    for row, key in enumerate(keys):
        words = key.split()
        if not telling.isdisjoint(words):
            kind, code = _numbers_and_letters(words)
            kinds[row] = known_kinds.setdefault(kind, len(known_kinds))
            if code:
                marks.append((row, _CODE_AXIS, known_codes.setdefault(code, len(known_codes))))
        taken: dict[int, int] = {}
        for word in words:
            for axis, side in sides.get(word, ()):
                # "Public-private" is a third side, and so is opposed to each of the two.
                taken[axis] = taken.get(axis, 0) | 1 << side
        marks.extend((row, axis, side) for axis, side in taken.items())
    axes = defaultdict[Hashable, int](count(max((m[1] for m in marks), default=0) + 1).__next__)
    names = defaultdict[Hashable, int](count().__next__)
    marks += [(row, axes[axis], names[side]) for row, axis, side in name_sides(spellings)]
    return kinds, Marks.of(marks)


def _numbers_and_letters(words: Sequence[str]) -> tuple[tuple[str, ...], str]:
    """The numbers and negations, in order, and the letters of any code: "b" in "b52" or "plan b".

    Letters only mark a phrase, so that "John F Kennedy" may still meet "John Kennedy".
    """
    kind, letters = [], []
    for at, word in enumerate(words):
        if _NEGATION.fullmatch(word):
            kind.append("not")
        elif word in _NUMERALS:
            kind.append(_NUMERALS[word])
        elif numbers := _NUMBER.findall(word):
            kind += [re.sub(r",(?=\d{3})", "", number) for number in numbers]
            if (rest := _NUMBER.sub("", word)) not in _ORDINAL_ENDINGS:
                letters.append(rest)
        elif word == "a" and at == len(words) - 1:
            letters.append(word)
        elif word not in _NOT_A_CODE and word != "&":
            beside_number = any(w[0].isdigit() for w in words[max(at - 1, 0) : at + 2])
            if len(word) == 1 or word[-1] in "+#" or (len(word) <= 3 and beside_number):
                letters.append(word)
    return tuple(kind), "".join(letters)


def _sides(vocabulary: set[str], antonyms: Iterable[tuple[str, str]]) -> Sides:
    opposites = {(lemma_key(a), lemma_key(b)) for a, b in antonyms if " " not in a + b}
    opposites.update(_opposed_by_prefix(vocabulary))
    opposites.update((word, word.lower()) for word in vocabulary if word.isupper())  # "US", "us"
    present = {tuple(sorted(pair)) for pair in opposites if vocabulary.issuperset(pair)}
    axes = [*map(str.split, _SIBLINGS), *sorted(present)]
    sides: Sides = defaultdict(list)
    for axis, members in enumerate(axes, _CODE_AXIS + 1):
        for side, member in enumerate(members):
            for word in member.split("/"):
                sides[word].append((axis, side))
    return sides


def _opposed_by_prefix(vocabulary: set[str]) -> Iterator[tuple[str, str]]:
    for one, other in _OPPOSED_PREFIXES:
        for word in vocabulary:
            if word.startswith(other) and len(word) - len(other) >= _SHORTEST_STEM:
                yield one + word[len(other) :], word
