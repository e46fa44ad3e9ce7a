import logging

import networkx as nx
import pytest

import gistmap
from gistmap.errors import InputError, UsageError

CELLS = "Enzymes are proteins. An enzyme needs water. Most cells contain enzymes."


@pytest.fixture(scope="module")
def sleep_map(examples):
    return gistmap.summarize(examples)


def test_the_map_is_connected_and_of_the_size_asked(sleep_map):
    graph = nx.Graph((relation.source, relation.target) for relation in sleep_map.relations)
    assert nx.is_connected(graph)
    assert len(graph) == len(sleep_map.concepts) == 25
    assert 24 <= graph.number_of_edges() == len(sleep_map.relations) <= 30
    assert {"sleep", "insomnia", "caffeine"} <= {concept.label for concept in sleep_map.concepts}


def test_every_relation_quotes_its_document(sleep_map):
    documents = {document.id: document for document in sleep_map.documents}
    for relation in sleep_map.relations:
        assert relation.evidence
        for evidence in relation.evidence:
            with open(documents[evidence.document].path, encoding="utf-8") as file:  # noqa: PTH123
                assert evidence.sentence in " ".join(file.read().replace("*", "").split())
            assert all(0 <= start < end <= len(evidence.sentence) for start, end in evidence.spans)


def test_a_map_draws_itself_in_a_notebook(sleep_map):
    assert "insomnia" in sleep_map._repr_svg_()


@pytest.mark.parametrize("grouping", ["lsh-link", "lsh-cw", "lsh", "lemma", "pairwise"])
def test_a_short_text_gives_a_smaller_map_and_says_so(caplog, grouping):
    with caplog.at_level(logging.WARNING):
        found = gistmap.summarize(texts=[CELLS], grouping=grouping)
    assert sorted(found.propositions) == [
        ("cells", "contain", "enzymes"),
        ("enzymes", "are", "proteins"),
        ("enzymes", "need", "water"),
    ]
    assert "only 4 concepts" in caplog.text


@pytest.mark.parametrize("text", ["Hello there!", "(Only an aside.)"])
def test_text_with_no_proposition_is_an_error(text):
    with pytest.raises(InputError, match="no sentence relates"):
        gistmap.summarize(texts=text)


@pytest.mark.parametrize(
    "arguments", [{}, {"texts": CELLS, "size": 1}, {"texts": CELLS, "grouping": "magic"}]
)
def test_a_wrong_call_is_refused(arguments):
    with pytest.raises(UsageError):
        gistmap.summarize(**arguments)
