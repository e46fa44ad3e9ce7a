import pytest

from gistmap.errors import ModelError
from gistmap.storage._placing import place


def fetch(scratch):
    assert not list(scratch.iterdir())
    (scratch / "model").mkdir()
    (scratch / "model" / "weights").touch()
    return scratch / "model"


def is_whole(folder):
    return (folder / "weights").exists()


def test_a_model_that_is_there_causes_no_write(models):
    models.mkdir()
    home = fetch(models)
    place(home, pytest.fail, is_whole)
    assert list(models.iterdir()) == [home]


def test_an_interrupted_fetch_leaves_nothing(models, placed):
    def interrupted(scratch):
        fetch(scratch)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        place(models / "m", interrupted, is_whole)
    assert placed() == []


@pytest.mark.parametrize("debris", [".m.partial", "m"], ids=["killed run", "damaged copy"])
def test_debris_is_replaced(models, placed, debris):
    (models / debris / "half").mkdir(parents=True)
    place(models / "m", fetch, is_whole)
    assert placed() == ["m"]
    assert [path.name for path in (models / "m").iterdir()] == ["weights"]


def test_an_unwritable_model_folder_names_the_way_out(models):
    models.touch()
    with pytest.raises(ModelError, match="Set GISTMAP_MODELS"):
        place(models / "m", fetch, is_whole)
