import numpy as np
import pytest

from gistmap.errors import ModelError
from gistmap.storage import find_encoder
from gistmap.vectors import PhraseEncoder
from gistmap.vectors._phrases import _input

PHRASES = ["teenager", "adolescent", "tax", "short-term memory", "the cell wall of a plant", ""]


@pytest.fixture(scope="module")
def encoder():
    return PhraseEncoder(find_encoder())


def test_vectors_are_unit_rows_that_follow_meaning(encoder):
    vectors = encoder.encode(PHRASES)
    assert (vectors.shape, vectors.dtype) == ((6, 384), np.float32)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-6)
    assert vectors[0] @ vectors[1] == pytest.approx(0.79, abs=0.01)
    assert vectors[0] @ vectors[2] < 0.5


def test_a_vector_depends_on_neither_batch_nor_threads(encoder):
    together = encoder.encode(PHRASES * 30)[:6]
    single = PhraseEncoder(find_encoder(), threads=1)
    assert (together == np.vstack([single.encode([phrase]) for phrase in PHRASES])).all()


def test_long_phrases_are_truncated(encoder):
    long, longer = encoder.encode(["sleep " * 200, "sleep " * 200 + "tax " * 100_000])
    assert (long == longer).all()


def test_no_phrases_and_broken_text_are_fine(encoder):
    assert encoder.encode([]).shape == (0, 384)
    assert np.isfinite(encoder.encode(["caf\udce9", "\0"])).all()


def test_progress_reaches_the_total(encoder):
    calls = []
    encoder.encode(PHRASES, lambda *call: calls.append(call))
    assert calls[-1] == ("Encoding phrases", 6, 6)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("input_ids", [7, 8]),
        ("input_mask", [1, 1]),
        ("segment_ids", [0, 0]),
        ("position_ids", [0, 1]),
    ],
)
def test_inputs_are_known_by_their_names(name, expected):
    assert _input(name, np.array([[7, 8]])).tolist() == [expected]


def test_a_missing_or_broken_model_is_one_line(tmp_path):
    with pytest.raises(ModelError, match=r"has no onnx/model\.onnx or model\.onnx"):
        PhraseEncoder(tmp_path)
    (tmp_path / "model.onnx").write_text("not a model")
    (tmp_path / "tokenizer.json").write_bytes((find_encoder() / "tokenizer.json").read_bytes())
    with pytest.raises(ModelError, match=r"^.*not a usable sentence encoder.*$"):
        PhraseEncoder(tmp_path)
