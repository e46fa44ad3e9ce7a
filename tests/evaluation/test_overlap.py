import os
import shutil
import subprocess
from importlib.util import find_spec

import pytest

from gistmap.evaluation.overlap import Score, concept_match, key_term_share, rouge2, strict_match

REFERENCE = [
    ("cells", "contain", "ribosomes"),
    ("ribosomes", "assemble", "proteins"),
    ("the nucleus", "stores", "genetic material"),
    ("plant cells", "contain", "chloroplasts"),
]
SYSTEM = [
    ("The cell", "contains", "many ribosomes"),
    ("proteins", "assemble", "ribosomes"),
    ("nucleus", "is storing", "genetic materials"),
    ("animal cells", "contain", "ribosomes"),
    ("nerve cells", "contained", "ribosome-like bodies"),
]


@pytest.mark.parametrize("measure", [strict_match, rouge2, concept_match])
def test_the_reference_scores_one_in_any_order_and_nothing_scores_zero(measure):
    assert measure(REFERENCE[::-1], REFERENCE) == (1, 1, 1)
    assert measure([], REFERENCE) == (0, 0, 0)


def test_strict_match_forgives_endings_and_determiners_only():
    assert strict_match(SYSTEM, REFERENCE) == Score.of(1 / 5, 1 / 4)


def test_a_repeated_proposition_matches_once():
    assert strict_match(REFERENCE[:1] * 2, REFERENCE) == Score.of(1 / 2, 1 / 4)


def test_a_concept_under_two_labels_matches_once():
    system = [("cell", "has", "walls"), ("cells", "have", "ribosomes")]
    assert concept_match(system, REFERENCE) == Score.of(2 / 4, 2 / 7)
    assert key_term_share(system, ["the cell", "vacuole"]) == 1 / 4


@pytest.fixture
def perl_rouge(tmp_path):
    check = ["perl", "-MXML::Parser", "-MDB_File", "-e1"]
    if not (find_spec("rouge_metric") and shutil.which("perl") and subprocess.call(check) == 0):
        reason = "ROUGE-1.5.5.pl needs rouge-metric, Perl and its XML::Parser"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    from rouge_metric import PerlRouge

    return PerlRouge(rouge_l=False, stemming=True, resampling=10, temp_dir=str(tmp_path))


def test_rouge2_agrees_with_the_original_script(perl_rouge):
    # The script lets bigrams cross lines. A word between them that the other side lacks stops
    # these from matching, and adds two to the count for each line break.
    def text(triples, fence):
        return f" {fence}\n".join(map(" ".join, triples))

    def bigrams(triples):
        return sum(len(" ".join(parts).replace("-", " ").split()) - 1 for parts in triples)

    theirs = perl_rouge.evaluate([text(SYSTEM, "xxx")], [[text(REFERENCE, "zzz")]])["rouge-2"]
    precision, recall = (
        theirs[key] * (1 + 2 * (len(triples) - 1) / bigrams(triples))
        for key, triples in [("p", SYSTEM), ("r", REFERENCE)]
    )
    assert 0 < precision < recall < 1
    assert rouge2(SYSTEM, REFERENCE) == pytest.approx(Score.of(precision, recall), abs=1e-4)
