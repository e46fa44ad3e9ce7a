"""Decides whether a sentence asserts a clause, or only asks, supposes or reports it."""

from gistmap.extraction._clauses import is_infinitive
from gistmap.extraction._tree import Word
from gistmap.extraction._vocabulary import CONDITIONS, FACTIVE_VERBS, NEGATIONS, REPORTING_VERBS
from gistmap.records import Status

_DOUBTS = frozenset({"allegedly", "supposedly", "purportedly", "according"})


def status_of(word: Word) -> Status:
    """The status of what `word` states, which is that of the clauses around it."""
    if any(token.text == "?" for token in word.sentence[-3:]):
        return "question"
    while True:
        if _is_conditional(word):
            return "conditional"
        if _is_reported(word):
            return "reported"
        # The parser also calls the first of two clauses around a semicolon a complement.
        if word.head is word or (word.dep == "ccomp" and word.index < word.head.index):
            return "fact"
        word = word.head


def _is_conditional(verb: Word) -> bool:
    if _condition(verb) and verb.dep != "relcl":
        return True
    if any(helper.lower in ("would", "'d") for helper in verb.kids("aux")):
        return True
    return any(_condition(clause) in ("if", "unless") for clause in verb.kids("advcl"))


def _condition(verb: Word) -> str | None:
    return next((w.lower for w in verb.kids("mark", "advmod") if w.lower in CONDITIONS), None)


def _is_reported(verb: Word) -> bool:
    if any(word.lower in _DOUBTS for word in verb.kids("prep", "advmod")):
        return True
    if any(word.lemma in REPORTING_VERBS for word in verb.kids("parataxis")):
        return True
    governor = verb.head
    if verb.dep in ("acl", "relcl", "appos") and any(w.lower == "that" for w in verb.kids("mark")):
        return governor.lemma not in ("fact", "evidence", "discovery", "finding")
    if verb.dep not in ("ccomp", "csubj") or not verb.is_verb or is_infinitive(verb):
        return False
    if governor.lemma in REPORTING_VERBS:
        return True
    if verb.index < governor.index:
        return False
    stance = governor.kid("acomp") or governor
    return stance.lemma not in FACTIVE_VERBS or _is_denied(governor)


def _is_denied(verb: Word) -> bool:
    subject = verb.kid("nsubj", "nsubjpass")
    words = [*verb.children, *(subject.children if subject else ())]
    return any(word.lower in NEGATIONS for word in words)
