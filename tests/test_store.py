import pytest

from autofaq.errors import AutoFaqError
from autofaq.models import store


def test_a_folder_is_made_once_and_never_left_half_made(tmp_path, monkeypatch):
    monkeypatch.setenv("AUTOFAQ_CACHE", str(tmp_path))

    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.cached("model", "a model", interrupted)
    folder = store.cached("model", "a model", lambda folder: (folder / "whole").touch())
    assert store.cached("model", "a model", interrupted) == folder
    assert [path.name for path in folder.iterdir()] == ["whole"]


def test_an_unwritable_cache_names_the_remedy(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("AUTOFAQ_CACHE", str(tmp_path / "file" / "cache"))
    with pytest.raises(AutoFaqError, match=r"cannot be written .* set AUTOFAQ_CACHE"):
        store.cached("model", "a model", print)
