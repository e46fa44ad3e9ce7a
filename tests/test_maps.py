"""What a map may and may not say."""

import gistmap

LOANS = """
Loans finance education. Federal loans offer protections. Private loans require a cosigner.
Students take federal loans. Banks issue private loans. Students repay loans.
The annual percentage yield (APY) is a measure of interest.
Banks set the APY. Interest increases debt.
Critics claim that loans cause poverty. Do banks exploit students? Students carry debt.
"""


def test_kinds_stay_apart_acronyms_join_and_only_facts_appear():
    found = gistmap.summarize(texts=LOANS)
    names = [{concept.label, *concept.aliases} for concept in found.concepts]
    assert all({label} in names for label in ("loans", "federal loans", "private loans"))
    assert {"annual percentage yield", "APY"} in names
    assert not {"cause", "exploit"} & {label for _, label, _ in found.propositions}


def test_implied_relations_are_few_and_quote_their_term(examples):
    found = gistmap.summarize(examples, size=30)
    implied = [relation for relation in found.relations if relation.implied]
    assert 0 < len(implied) <= len(found.relations) / 4
    for relation in implied:
        start, end = relation.evidence[0].spans[0]
        term = found.concepts[relation.source].label
        assert relation.evidence[0].sentence[start:end].lower()[:5] == term.lower()[:5]


def test_a_focus_changes_the_subject(examples):
    def concepts(focus):
        return {c.label for c in gistmap.summarize(examples, size=6, focus=focus).concepts}

    assert {"caffeine", "adenosine"} <= concepts("What does caffeine do?")
    assert {"sleep apnea"} == concepts("What is sleep apnea?") & {"sleep apnea", "adenosine"}


def test_a_repeated_paragraph_counts_once():
    shared = "Banks issue loans. Students repay loans."
    found = gistmap.summarize(
        texts=[f"{shared} Loans finance education.", f"{shared} Banks pay tax."]
    )
    assert {len(relation.evidence) for relation in found.relations} == {1}


def test_a_relation_knows_its_documents_and_what_denies_it():
    texts = [
        "Coffee can cause insomnia.",
        "Coffee can also cause insomnia.",
        "Coffee does not cause insomnia.",
    ]
    (relation,) = gistmap.summarize(texts=texts).relations
    assert (relation.label, relation.documents) == ("can cause", (0, 1))
    assert [(r.label, r.evidence[0].document) for r in relation.contrary] == [("does not cause", 2)]


def test_what_does_not_fit_is_kept_with_its_concept_and_in_the_whole_graph():
    small, whole = (gistmap.summarize(texts=LOANS, size=size) for size in (4, None))
    more = {(r.source, r.label, r.target) for concept in small.concepts for r in concept.more}
    assert more
    assert more <= set(whole.propositions) - set(small.propositions)
    assert [len(other.concepts) for other in small.alternatives] == [2, 6]


def test_a_word_that_adds_nothing_merges_and_one_that_adds_something_does_not():
    text = "Stimulants raise alertness. Stimulant drugs reduce sleep. Stimulant abuse harms health."
    found = gistmap.summarize(texts=text, size=None)
    (merged,) = (concept for concept in found.concepts if concept.aliases)
    assert {merged.label.lower(), merged.aliases[0].lower()} == {"stimulants", "stimulant drugs"}
