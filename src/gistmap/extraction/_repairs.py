"""Mends the two things that the parser most often gets wrong in lists."""

from collections.abc import Sequence

from gistmap.extraction._tree import Word

_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "several")


def repair(sentence: Sequence[Word]) -> None:
    for word in reversed(sentence):
        if word.dep == "appos" and _is_list_item(word):
            word.dep = "conj"
    for colon in sentence:
        if colon.text in (":", "—"):
            _attach_list(colon)


def _is_list_item(noun: Word) -> bool:
    """As "b" is in "a, b, and c", and not a description of "a"."""
    comma = noun.first.before
    continues = noun.kid("conj") or any(other.index > noun.index for other in noun.head.kids("cc"))
    alike = bool(noun.kid("det")) == bool(noun.head.kid("det")) and noun.tag[:2] == "NN"
    return bool(comma and comma.text == "," and continues and alike and noun.head.tag != "NNP")


def _attach_list(colon: Word) -> None:
    """In "three stages of memory: a, b and c", the list belongs to the noun that is counted."""
    first = colon.after
    while first and colon.index < first.head.index and first.head is not first:
        first = first.head
    if first is None or first.head is first or not first.kid("conj") or first.kid("nsubj"):
        return
    counted = [
        word
        for word in colon.sentence[: colon.index]
        if word.tag == "NNS"
        and any(number.lower in _COUNTS for number in word.kids("nummod", "amod"))
    ]
    if counted and first.first.before is colon:
        first.head.children.remove(first)
        first.head, first.dep = counted[-1], "appos"
        first.head.children.append(first)
