"""Finds who does what: each verb with its subject, stated or understood."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gistmap.extraction._mentions import SUBJECTS
from gistmap.extraction._tree import Word, spell, trimmed
from gistmap.extraction._vocabulary import RELATIVE_PRONOUNS, REPORTING_VERBS

AUXILIARIES = ("aux", "auxpass", "neg")
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_COMPLEMENTS = (
    "dobj", "dative", "attr", "acomp", "oprd", "prep", "agent", "xcomp", "ccomp", "npadvmod",
    "advmod", "advcl",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Clause:
    """A verb and its subject.

    `shared` are auxiliaries that stand before an earlier verb ("can [bind and] cut"), and `gap` is
    the object that a relative clause leaves out ("the proteins that ribosomes make").
    """

    construction: str
    subject: Word
    verb: Word
    shared: Sequence[Word] = ()
    gap: Word | None = None

    @property
    def predicate(self) -> list[Word]:
        """The verb with its auxiliaries, negation and adverbs."""
        before = [
            word
            for child in self.verb.kids(*AUXILIARIES, "advmod")
            if child.index < self.verb.index
            and (child.dep != "advmod" or child.index > self.subject.index)
            and not child.tag.startswith("W")
            for word in child.subtree()
        ]
        return [*self.shared, *before, self.verb]

    @property
    def defines(self) -> Word | None:
        """The "Ribosomes" of "Ribosomes are organelles that make proteins"."""
        kind = self.subject
        if self.construction not in ("relative", "participle"):
            return None
        if kind.dep == "attr" and kind.head.lemma == "be" and not kind.head.kid("neg"):
            return kind.head.kid("nsubj")
        return kind.head if kind.dep == "appos" and kind.kid("det") else None

    @property
    def is_finite(self) -> bool:
        return any(word.tag in _FINITE for word in self.predicate) or (
            self.construction == "main" and not self.verb.kid("aux")
        )


def find_clauses(sentence: Sequence[Word]) -> Iterator[Clause]:
    for word in sentence:
        if word.is_verb and word.dep not in AUXILIARIES and (clause := _clause_of(word)):
            yield clause


def is_infinitive(verb: Word) -> bool:
    """Whether the verb is like "divide" in "allows cells to divide" or "helps cells divide"."""
    helpers = verb.kids("aux", "auxpass")
    if helpers:
        return helpers[0].tag == "TO"
    return verb.tag == "VB" or verb.head.lemma in ("help", "make", "let")


def whole_parts(clause: Clause) -> Iterator[tuple[str, str, str]]:
    """Subject, relation and object with nothing left out."""
    verb = clause.verb
    after = [word for word in verb.kids("neg", "prt") if word.index > verb.index]
    complements = [
        child
        for child in verb.kids(*_COMPLEMENTS)
        if _completes(child, clause) and child not in clause.predicate
    ]
    complements.sort(key=lambda child: child.index < verb.index)
    rest = [noun_text(clause.gap, verb)] if clause.gap else []
    rest += [spell(trimmed(child.subtree())) for child in complements]
    yield noun_text(clause.subject, verb), spell([*clause.predicate, *after]), " ".join(rest)


def noun_text(noun: Word, apart_from: Word) -> str:
    """A noun's whole phrase, up to any comma-bound aside or the clause that is about it."""
    last = noun.last
    for child in noun.children:
        if child.index > noun.index:
            before = child.first.before
            aside = child.dep in ("appos", "relcl", "acl") and before and before.text == ","
            if before and (aside or apart_from in child.subtree()):
                last = before
                break
    return spell(trimmed(noun.first.through(last)))


def _completes(child: Word, clause: Clause) -> bool:
    if child.tag.startswith("W") or any(word.tag == "WDT" for word in child.kids("pobj")):
        return False
    if child.index > clause.verb.index:
        return True
    return child.dep in ("prep", "npadvmod") or (
        child.dep == "ccomp" and clause.verb.lemma in REPORTING_VERBS
    )


def _clause_of(verb: Word) -> Clause | None:
    subject = verb.kid(*SUBJECTS)
    if subject is not None:
        if verb.dep == "relcl":
            return _relative(verb, subject)
        if verb.dep in ("ccomp", "advcl") and is_infinitive(verb):
            return None
        return Clause("main", subject, verb)
    if verb.dep == "conj" and verb.head.is_verb:
        return _coordinated(verb)
    if verb.tag in ("VBN", "VBG") and not verb.kid("aux"):
        return _participle(verb)
    return None


def _relative(verb: Word, subject: Word) -> Clause:
    if subject.lower in RELATIVE_PRONOUNS:
        return Clause("relative", verb.head, verb)
    left_out = verb.kid("dobj")
    if left_out and left_out.lower in RELATIVE_PRONOUNS:
        return Clause("object relative", subject, verb, gap=verb.head)
    return Clause("embedded", subject, verb)


def _coordinated(verb: Word) -> Clause | None:
    earlier = _clause_of(verb.head)
    if earlier is None:
        return None
    helpers = [word for word in earlier.predicate if word.dep in AUXILIARIES]
    inherits = not verb.kid("aux", "auxpass") and (
        verb.tag == verb.head.tag or (verb.tag in ("VB", "VBP") and verb.head.tag == "VB")
    )
    contrast = any(word.lower == "but" for word in verb.head.kids("cc"))
    shared = [word for word in helpers if inherits and not (contrast and word.dep == "neg")]
    return replace(earlier, verb=verb, shared=shared, gap=None)


def _participle(verb: Word) -> Clause | None:
    if verb.dep == "acl":
        return Clause("participle", verb.head, verb)
    if verb.dep == "advcl" and verb.head.is_verb and (main := _clause_of(verb.head)):
        return Clause("adverbial", main.subject, verb)
    return None
