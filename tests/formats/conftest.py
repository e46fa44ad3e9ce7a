import random

import pytest

from gistmap.records import Concept, ConceptMap, Document, Evidence, Relation

AWKWARD = (
    "say \"hi\" & 'bye'",
    "back\\slash\\",
    "<b>bold</b>",
    "</script><!--",
    "\\N \\G \\n",
    "&amp; $title",
    "bell\x07\ttab\nline\x00",
    "光合作用",
    "bees 🐝",
)


def evidence(document, page, sentence, *parts):
    spans = tuple((sentence.index(part), sentence.index(part) + len(part)) for part in parts)
    return Evidence(document, page, sentence, spans)


@pytest.fixture
def bees():
    made = (
        evidence(4, 12, "🐝🐝 Honey is made by bees.", "bees", "is made by", "Honey"),
        evidence(7, None, "Bees make honey in summer.", "Bees", "make", "honey"),
    )
    return ConceptMap(
        concepts=(
            Concept(10, "bees", ("honeybees",), 1.0),
            Concept(3, "honey", score=0.5),
            Concept(5, "worker bees", score=0.1),
        ),
        relations=(Relation(10, 3, "make", evidence=made), Relation(5, 10, "are", implied=True)),
        documents=(
            Document(4, "hives.pdf", title="Hives", words=900),
            Document(7, "notes.csv", part="row 2", words=5),
            Document(8, "empty.txt", status="skipped", reason="no text"),
        ),
        settings={"encoder": "MiniLM", "threshold": 0.8},
    )


@pytest.fixture
def awkward():
    """A ring in which every label, sentence and file name looks like some format's syntax."""
    return ConceptMap(
        concepts=tuple(Concept(i, text) for i, text in enumerate(AWKWARD)),
        relations=tuple(
            Relation(i, (i + 1) % len(AWKWARD), text, evidence=(evidence(i, 1, text, *text[:3]),))
            for i, text in enumerate(AWKWARD)
        ),
        documents=tuple(Document(i, f"{text}\udcff.txt") for i, text in enumerate(AWKWARD)),
    )


@pytest.fixture
def typical():
    """Make a connected map with hubs, and 1.2 relations a concept."""
    nouns = ["hive", "queen", "nectar", "colony", "pollination", "wax", "royal jelly"]
    verbs = ["has", "is made of", "depends on", "is carried back to the", "does not protect"]

    def make(size):
        rng = random.Random(size)
        links = {(int(i * rng.random() ** 2), i) for i in range(1, size)}
        while len(links) < 1.2 * size:
            links.add(tuple(sorted(rng.sample(range(size), 2))))
        names = (" ".join(rng.sample(nouns, rng.randint(1, 2))) for _ in range(size))
        return ConceptMap(
            tuple(Concept(i, name, score=1 / (i + 1)) for i, name in enumerate(names)),
            tuple(Relation(a, b, rng.choice(verbs)) for a, b in sorted(links)),
        )

    return make
