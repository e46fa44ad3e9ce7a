import numpy as np
import pytest

from gistmap import WordVectors, fit
from gistmap.errors import InputError, UsageError
from gistmap.jobs.fit import METHODS
from gistmap.lexicons import Layer, Lexicon, load_lexicon

FINE = [["car", "auto"]]
COARSE = [["car", "auto", "wagon"]]


def table(words="car auto wagon tea hot cold", filler=0):
    words = words.split() + [f"w{i}" for i in range(filler)]
    matrix = np.random.default_rng(0).standard_normal((len(words), 16), np.float32)
    return WordVectors(words, matrix / np.linalg.norm(matrix, axis=1, keepdims=True))


def cosine(vectors, a, b):
    return vectors[a] @ vectors[b] / np.linalg.norm(vectors[a]) / np.linalg.norm(vectors[b])


def fitted(*arguments, **options):
    return fit(*arguments, **options).vectors.matrix


def moved(vectors, *arguments):
    changes = np.abs(fitted(vectors, *arguments) - vectors.matrix).max(axis=1)
    return np.flatnonzero(changes > 1e-6).tolist()


@pytest.mark.parametrize("method", METHODS)
def test_fine_neighbours_end_closer_than_coarse_ones(method):
    given = WordVectors(["car", "auto", "wagon", "tea"], np.eye(4, dtype=np.float32))
    result = fit(given, [FINE, COARSE], method=method).vectors
    assert cosine(result, "car", "auto") > cosine(result, "car", "wagon") > 0
    assert result["tea"].tolist() == [0, 0, 0, 1]
    assert np.array_equal(given.matrix, np.eye(4))


def test_gammas_default_by_order_of_application_and_are_given_by_layer():
    for method, weights in ("fine2coarse", [1, 0.7]), ("coarse2fine", [0.7, 1]):
        by_default = fitted(table(), [FINE, COARSE], method=method)
        given = fitted(table(), [FINE, COARSE], method=method, weights=weights)
        assert np.array_equal(by_default, given)
    assert np.array_equal(by_default, fitted(table(), [COARSE, FINE], method="fine2coarse"))


def test_a_lexicon_takes_one_weight_or_one_for_each_of_its_layers():
    terms, pair = ["car", "auto", "wagon"], np.array([[0, 1]], np.int32)
    two = Lexicon("two", [Layer("a", terms, pair, weight=0.25), Layer("b", terms, pair + 1)])
    shared = fitted(table(), [two], weights=[2])
    assert np.array_equal(shared, fitted(table(), [two], weights=[0.5, 2]))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("whiten", [None, True, False])
def test_whitening_is_the_default_for_joint_only(method, whiten):
    result = fit(table(filler=200), [FINE], method=method, whiten=whiten)
    assert result.whitened == (method == "joint" if whiten is None else whiten)


def test_zero_rows_and_duplicates_keep_their_place():
    given = table("car void auto car")
    given.matrix[1] = 0
    layer = [["car", "auto", "void"]]
    assert moved(given, [layer]) == [0, 2]
    assert fit(given, [layer]).vectors.words == given.words


def test_case_is_exact_where_it_can_be():
    assert moved(table("Turkey turkey Bird"), [[["turkey", "bird"]]]) == [1, 2]


def test_a_phrase_uses_its_own_row_or_else_its_words():
    layer = [["heart attack", "infarct", "coronary event"]]
    assert moved(table("heart attack infarct heart_attack"), [layer]) == [2, 3]
    given = table("heart attack infarct")
    result = fit(given, [layer])
    assert moved(given, [layer]) == [2]
    assert result.vectors["infarct"] @ given["heart"] > given["infarct"] @ given["heart"]
    (coverage,) = result.coverage
    assert (coverage.terms, coverage.found, coverage.composed, coverage.rows) == (3, 1, 1, 1)
    assert str(coverage).endswith(f"missing: {coverage.missing[0]}")


def test_antonyms_part_even_if_a_layer_joins_them():
    result = fit(table(), [[*FINE, ["hot", "cold"]]], antonyms=[["hot", "cold"]])
    assert cosine(result.vectors, "hot", "cold") < cosine(table(), "hot", "cold")


def test_wordnet_has_layers_and_opposites():
    wordnet = load_lexicon("wordnet")
    assert [layer.synonyms for layer in wordnet.layers] == [True, True, False]
    given = table("car automobile dog canine hot cold")
    result = fit(given, "wordnet", antonyms="wordnet").vectors
    for pair, sign in ("car automobile", 1), ("dog canine", 1), ("hot cold", -1):
        assert sign * cosine(result, *pair.split()) > sign * cosine(given, *pair.split())


def test_one_idle_layer_is_a_warning_and_all_idle_an_error(caplog):
    fit(table(), [FINE, [["car", "voiture"]]])
    assert "layer 2 has no effect" in caplog.text
    with pytest.raises(InputError, match="layer 1: 1 of 2 terms"):
        fit(table(), [[["car", "voiture"]]])


def test_a_number_that_is_not_finite_is_named():
    given = table()
    given.matrix[3, 0] = np.nan
    with pytest.raises(InputError, match="'tea'"):
        fit(given, [FINE])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "both"}, "no fitting method"),
        ({"method": "fine2coarse", "antonyms": FINE}, "cannot use antonyms"),
        ({"weights": [1, 1]}, "a weight for each layer"),
        ({"weights": [-1]}, "from 0 up"),
        ({"weights": [float("nan")]}, "from 0 up"),
        ({"alpha": 0}, "above 0"),
        ({"iterations": 0}, "at least 1"),
        ({"layers": []}, "at least one layer"),
        ({"layers": FINE}, "where a group of words belongs"),
    ],
)
def test_wrong_calls_are_refused(options, message):
    with pytest.raises(UsageError, match=message):
        fit(table(), **{"layers": [FINE]} | options)
