import json

import pytest

from autofaq import AutoFaqError
from autofaq.output import MANIFEST, REPORT, open_output


def publish(folder, files):
    with open_output(folder) as output:
        output.publish((name, text.encode()) for name, text in files.items())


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
    assert json.loads((tmp_path / MANIFEST).read_text())["files"] == ["a.html", "b.html", REPORT]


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
    (out / ".autofaq-partial").symlink_to(outside)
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


def test_subfolders_come_and_go(tmp_path):
    publish(tmp_path, {"a/b/_index.md": "a", "c/Logo 1.svg": "c"})
    (tmp_path / "c" / "mine").write_text("mine")
    publish(tmp_path, {})
    assert (names(tmp_path), names(tmp_path / "c")) == ([MANIFEST, "c"], ["mine"])


@pytest.mark.parametrize("name", ["../a", "/a", "a//b", "a/./b", "..\\a", "c:a", "a\0", MANIFEST])
def test_no_name_leads_outside(tmp_path, name):
    with pytest.raises(AutoFaqError, match="not a plain relative path"):
        publish(tmp_path / "out", {"a.html": "a", name: "b"})
    assert names(tmp_path) == []


def test_a_linked_folder_is_neither_written_nor_emptied(tmp_path):
    out, outside = tmp_path / "out", tmp_path / "outside"
    publish(out, {"sub/a.html": "a"})
    (out / "sub").rename(outside)
    (out / "sub").symlink_to(outside)
    with pytest.raises(AutoFaqError, match="sub was not written by AutoFAQ"):
        publish(out, {"sub/b.html": "b"})
    publish(out, {})
    assert (names(outside), (outside / "a.html").read_text()) == (["a.html"], "a")


def test_a_path_that_comes_twice_ends_with_its_last_bytes(tmp_path):
    publish(tmp_path, {"a.html": "last"})
    with open_output(tmp_path) as output:
        output.publish([("a.html", b"first"), ("a.html", b"last")])
    assert (tmp_path / "a.html").read_text() == "last"
