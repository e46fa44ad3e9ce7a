import hashlib
import subprocess
import sys
from unittest.mock import Mock

import huggingface_hub
import pytest
from huggingface_hub import errors

from gistmap.errors import ModelError
from gistmap.storage import DEFAULT_ENCODER, find_encoder
from gistmap.storage import _encoder as encoder

NAME = "someone/tiny"


def create(folder, *files):
    for file in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(file)


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    """Stands in for the hub's client. Each file holds its own name."""

    def download(name, file, *, revision, local_dir):
        if file not in hub.files:
            raise errors.RemoteEntryNotFoundError(file, response=Mock(headers={}))
        create(local_dir, file)

    hub = Mock(side_effect=download, files=["tokenizer.json", "onnx/model.onnx"])
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", hub)
    return hub


@pytest.mark.parametrize("model", ["onnx/model.onnx", "model.onnx"])
def test_a_named_folder_is_used_as_it_is(tmp_path, model):
    create(tmp_path, "tokenizer.json", model)
    assert find_encoder(tmp_path) == tmp_path


@pytest.mark.parametrize("name", ["minilm", "../tiny", "a/b/c", "half/done", "n" * 300])
def test_what_is_neither_encoder_nor_name_is_not_fetched(hub, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    create(tmp_path, "half/done/model.onnx")
    with pytest.raises(ModelError, match="Cannot find the encoder"):
        find_encoder(name)
    assert not hub.called


@pytest.mark.parametrize("model", ["onnx/model.onnx", "model.onnx"])
def test_a_name_is_fetched_once(hub, model):
    hub.files = ["tokenizer.json", model]
    folder = find_encoder(NAME)
    assert (folder / model).is_file()
    hub.reset_mock()
    assert find_encoder(NAME) == folder
    assert not hub.called


def test_a_pinned_model_is_fetched_at_its_revision(hub, monkeypatch):
    checksums = {file: hashlib.sha256(file.encode()).hexdigest() for file in hub.files}
    monkeypatch.setitem(encoder.PINNED, NAME, encoder.Release(NAME, "abc", checksums))
    find_encoder(NAME)
    assert {call.kwargs["revision"] for call in hub.call_args_list} == {"abc"}


def test_the_default_is_checked(placed):
    with pytest.raises(ModelError, match="wrong checksum"):
        find_encoder()
    assert placed() == []


def test_a_repository_without_onnx_is_refused(hub, placed):
    hub.files = ["tokenizer.json"]
    with pytest.raises(ModelError, match=r"has no onnx/model\.onnx"):
        find_encoder(NAME)
    assert placed() == []


def test_a_refusal_is_not_taken_for_a_lost_connection(hub):
    hub.side_effect = errors.LocalEntryNotFoundError("not in the cache")
    hub.side_effect.__cause__ = errors.HfHubHTTPError("", response=Mock(status_code=403))
    with pytest.raises(ModelError, match="answered 403"):
        find_encoder(NAME)


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (errors.LocalEntryNotFoundError("offline"), "out of reach"),
        (errors.RepositoryNotFoundError("", response=Mock(headers={})), "no public model"),
        (errors.HfHubHTTPError("", response=Mock(headers={}, status_code=503)), "answered 503"),
        (RuntimeError("reset\nand a page of advice"), r"failed: reset\)"),
    ],
)
def test_following_the_error_message_works(hub, models, failure, cause):
    hub.side_effect = failure
    with pytest.raises(ModelError, match=cause) as caught:
        find_encoder(NAME)
    assert f"https://huggingface.co/{NAME}" in str(caught.value)
    folder = models / str(caught.value).rpartition(" into ")[2]
    create(folder, "tokenizer.json", "model.onnx")
    assert find_encoder(NAME) == folder


def test_a_model_that_is_there_needs_no_hub_client(models):
    create(models / encoder.PINNED[DEFAULT_ENCODER].folder_name, "tokenizer.json", "model.onnx")
    script = """
import sys
sys.modules["huggingface_hub"] = None
from gistmap.storage import find_encoder
find_encoder()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
