"""The examples in the manual's pages on configuring, editing, scheduling and the API."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from autofaq import edits, load_config
from autofaq.options import SHARED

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


def test_the_systemd_units(tmp_path):
    units = [tmp_path / "autofaq.service", tmp_path / "autofaq.timer"]
    for unit, text in zip(units, examples("scheduling.md", "ini"), strict=True):
        unit.write_text(text.replace(INSTALLED, sys.executable))
    check_with("systemd-analyze", "verify", *units)


def test_the_workflow(tmp_path):
    (tmp_path / "faq.yml").write_text(*examples("scheduling.md", "yaml"))
    check_with("actionlint", tmp_path / "faq.yml")
