from gistmap.storage import cache_folder, models_folder


def test_variables_move_the_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("GISTMAP_MODELS", "~/m")
    monkeypatch.setenv("GISTMAP_CACHE", "~/c")
    assert (models_folder(), cache_folder()) == (tmp_path / "m", tmp_path / "c")
    assert not list(tmp_path.iterdir())


def test_clearing_the_default_cache_would_spare_the_models(monkeypatch):
    monkeypatch.setenv("GISTMAP_MODELS", "")
    monkeypatch.setenv("GISTMAP_CACHE", "")
    assert not models_folder().is_relative_to(cache_folder())
