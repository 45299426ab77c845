import json

import pytest

from autofaq import AutoFaqError
from autofaq.output import MANIFEST, open_output


def publish(folder, files):
    with open_output(folder) as output:
        output.publish(files)


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def test_only_our_own_files_are_replaced_and_deleted(tmp_path):
    (tmp_path / "mine.html").write_text("mine")
    publish(tmp_path, {"a.html": "a", "b.html": "b", "c.html": "c"})
    untouched = (tmp_path / "a.html").stat().st_ino
    publish(tmp_path, {"a.html": "a", "b.html": "new"})
    assert names(tmp_path) == [MANIFEST, "a.html", "b.html", "mine.html"]
    assert (tmp_path / "a.html").stat().st_ino == untouched
    assert (tmp_path / "b.html").read_text() == "new"
    assert json.loads((tmp_path / MANIFEST).read_text()) == {"files": ["a.html", "b.html"]}


def test_a_foreign_file_stops_everything(tmp_path):
    (tmp_path / "b.html").write_text("mine")
    with pytest.raises(AutoFaqError, match=r"b\.html was not written by AutoFAQ"):
        publish(tmp_path, {"a.html": "a", "b.html": "b"})
    assert names(tmp_path) == ["b.html"]


def test_symlinks_are_not_followed(tmp_path):
    out, outside = tmp_path / "out", tmp_path / "outside"
    outside.write_text("mine")
    publish(out, {"a.html": "a"})
    (out / "a.html").unlink()
    (out / "a.html").symlink_to(outside)
    (out / ".autofaq.partial").symlink_to(outside)
    with pytest.raises(AutoFaqError, match="not written by AutoFAQ"):
        publish(out, {"a.html": "new"})
    publish(out, {"b.html": "b"})
    assert outside.read_text() == "mine"
    assert names(out) == [MANIFEST, "a.html", "b.html"]


@pytest.mark.parametrize("manifest", ["{", "[]", '{"files": ["../outside"]}'])
def test_a_damaged_manifest(tmp_path, manifest):
    (tmp_path / MANIFEST).write_text(manifest)
    with pytest.raises(AutoFaqError, match=r"manifest .* is damaged"):
        publish(tmp_path, {})


def test_a_run_that_breaks_off_strands_nothing(tmp_path):
    class Interrupted(str):
        def encode(self, **_):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        publish(tmp_path, {"a.html": "a", "b.html": Interrupted()})
    assert names(tmp_path) == [MANIFEST, "a.html"]
    publish(tmp_path, {})
    assert names(tmp_path) == [MANIFEST]
