"""The examples in the manual's pages on configuring, editing, scheduling and the API."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from autofaq import edits, load_config
from autofaq.options import SHARED
from tests.faqs import SAMPLE_SITE
from tests.test_editing import published, written_by

DOCS = Path(__file__).parent.parent / "docs"
INSTALLED = "/srv/faq/.venv/bin/autofaq"


def examples(page, language):
    found = re.findall(f"(?ms)^```{language}\n(.*?)^```$", (DOCS / page).read_text())
    assert found
    return found


def check_with(tool, *arguments):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    result = subprocess.run([tool, *arguments], capture_output=True, text=True)
    assert (result.returncode, result.stdout + result.stderr) == (0, "")


def test_the_configuration_is_valid_and_the_table_whole(tmp_path):
    (tmp_path / "a.toml").write_text(*examples("configuration.md", "toml"))
    assert load_config(tmp_path / "a.toml").source().exclude == ("/docs/archive/*",)
    cells = re.findall(r"(?m)^\| (`.*?) \|", (DOCS / "configuration.md").read_text())
    assert set(re.findall(r"[\w-]+", " ".join(cells))) == {option.key for option in SHARED}


def test_the_edits_are_valid(tmp_path):
    (tmp_path / "a.toml").write_text(*examples("editing.md", "toml"))
    statuses = [edit.status for edit in edits.load(tmp_path / "a.toml")]
    assert statuses == ["hidden", None, "approved", None, None]


def test_the_python_examples(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SAMPLE_SITE, "data/sample_site")
    written_by("Model", 1, "data/sample_site")
    for example in examples("api.md", "python"):
        exec(example, {})
    assert capsys.readouterr().out.count("unchanged yeast.html") == 2
    questions = [entry["question"] for entry in published() if entry["title"] == "Yeast"]
    assert questions == ["Yeast: why?", "Model 1?"]


def test_the_cron_line_from_another_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SAMPLE_SITE, "docs")
    written_by("Model", 1)
    Path("autofaq.toml").write_text('paths = ["docs"]')
    [crontab] = examples("scheduling.md", "cron")
    line = crontab.splitlines()[1].split(maxsplit=5)[5]
    line = line.replace(INSTALLED, f"{sys.executable} -m autofaq").replace("/srv/faq", "..")
    Path("home").mkdir()
    result = subprocess.run(line, shell=True, cwd="home", capture_output=True, text=True)
    assert (result.returncode, result.stdout + result.stderr) == (0, "")
    assert f"{len(published())} questions" in Path("last-run.log").read_text()
    assert list(Path("home").iterdir()) == []


def test_the_systemd_units(tmp_path):
    units = [tmp_path / "autofaq.service", tmp_path / "autofaq.timer"]
    for unit, text in zip(units, examples("scheduling.md", "ini"), strict=True):
        unit.write_text(text.replace(INSTALLED, sys.executable))
    check_with("systemd-analyze", "verify", *units)


def test_the_workflow(tmp_path):
    (tmp_path / "faq.yml").write_text(*examples("scheduling.md", "yaml"))
    check_with("actionlint", tmp_path / "faq.yml")
