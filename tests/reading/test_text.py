import textwrap

import pytest

from gistmap.reading import read_parts
from gistmap.records import Passage

PARAGRAPH = (
    "The café’s coffee contains caffeine, as long-term drinkers know. Caffeine delays sleep for "
    "several hours, and it shortens the deep stages. Most adults clear half of a dose by evening."
)
CLEAN = f"Coffee\n\n{PARAGRAPH}\n"
PASSAGES = (Passage("Coffee", heading=True), Passage(PARAGRAPH))


def read(text, name="a.txt"):
    (part,) = read_parts(name, text if isinstance(text, bytes) else text.encode())
    return part.passages


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        *(CLEAN.replace(PARAGRAPH, textwrap.fill(PARAGRAPH, width)) for width in (30, 53, 72)),
        CLEAN.replace(PARAGRAPH, textwrap.fill(PARAGRAPH, 60).replace("\n", "\n\n")),
        CLEAN.replace(". ", ".\n"),
        CLEAN.replace("\n\n", "\n"),
        CLEAN.replace("several", "sev-\neral"),
        CLEAN.replace("long-", "long-\n"),
        CLEAN.replace("several", "sev\u00aderal").replace("know.", "know.¹"),
        CLEAN.replace("é", "e\u0301").replace("coffee c", "co\ufb00ee\u00a0c"),
        "# " + CLEAN,
    ],
)
def test_any_way_of_saving_gives_the_same_passages(saved):
    assert read(saved, "a.TXT") == PASSAGES


def test_pages_lose_their_headers_and_numbers_and_a_sentence_may_cross_them():
    pages = ["Cells divide by mitosis. The nucleus holds\n", "the genes.\n", "Plants grow.\n"]
    text = "\f".join(f"Biology notes {n}\n\n{page}\n{n}\n" for n, page in enumerate(pages, 1))
    assert read(text) == (
        Passage("Cells divide by mitosis. The nucleus holds the genes.", 1),
        Passage("Plants grow.", 3),
    )


@pytest.mark.parametrize(
    "furniture",
    [
        "Figure 3: Caffeine blocks the receptors of the brain.",
        "© 2019 The Publisher. All rights reserved.",
        "$$q_i = \\frac{a_j}{b_k} + f(x)$$",
        "if (dose > limit) { warn(user); }",
        "Dose\tHours\tEffect\n100\t4\tmild",
        "References\n\nSmith, J. Coffee keeps people awake. Sleep Press.\n\nJones, K. Tea.",
        "A. Writer. 2011. Coffee keeps people awake. In Proceedings of Sleep, pages 1–9.",
    ],
)
def test_furniture_is_left_out(furniture):
    assert read(f"{CLEAN}\n{furniture}\n") == PASSAGES


@pytest.mark.parametrize(
    "prose",
    ["Figure 3 shows that caffeine delays sleep.", "Copyright protects a work for 70 years."],
)
def test_prose_that_resembles_furniture_stays(prose):
    assert read(f"{CLEAN}\n{prose}\n")[-1] == Passage(prose)


def test_an_abstract_keeps_what_comes_before_its_notice():
    assert read(f"{CLEAN.strip()} © 2020 The Publisher. All rights reserved.") == PASSAGES


def test_a_terminals_colours_are_not_text():
    assert read("\x1b[1;32mBees\x1b[0m make honey.") == (Passage("Bees make honey."),)
