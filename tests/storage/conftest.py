import pytest


@pytest.fixture(autouse=True)
def models(tmp_path, monkeypatch):
    """An empty model folder, and no conda client to fill it."""
    monkeypatch.setenv("GISTMAP_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return tmp_path / "models"


@pytest.fixture
def placed(models):
    """Lists what is in the model folder, locks aside."""
    return lambda: [path.name for path in models.iterdir() if path.suffix != ".lock"]
