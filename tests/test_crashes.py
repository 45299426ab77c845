"""What the machine does to a build: kill -9, a full disk, a second run."""

# ruff: noqa: F401, F811 (imported fixtures)
import errno
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from itertools import count

import pytest

from autofaq import AutoFaqError, Progress
from tests.faqs import run
from tests.nights import broken_links, files, snapshot

# For each line of input, forks a build that kills itself just before that step. The steps are the
# changes to the output folder, and the state's statements other than queries.
KILLER = """
import os, signal, sqlite3, sys
import autofaq.build, autofaq.render.site, autofaq.render.similar, autofaq_crawler.files, loky
from autofaq import Source, build_site

def step(statement=""):
    global left
    if not statement.startswith(("SELECT", "BEGIN", "INSERT")) and (left := left - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)

def audit(event, arguments):
    if event in ("os.rename", "os.remove", "os.rmdir"):
        step()

def connect(file, real=sqlite3.connect):
    database = real(file)
    database.set_trace_callback(step)
    return database

for line in sys.stdin:
    if not (child := os.fork()):
        left, sqlite3.connect = int(line), connect
        sys.addaudithook(audit)
        build_site(Source(paths=["docs"]), out="out", state="state")
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
"""


def visible(folder):
    return {name: digest for name, digest in snapshot(folder).items() if not name.startswith(".")}


def changes(nights):
    return json.loads((nights.state / "report.json").read_text())["changes"]


@pytest.fixture
def second_night(files):
    """A is edited, B and C are deleted, and D and E are new. Gives a way back to this moment."""
    files.build()
    files.write("A", facts=("one", "two", "three", "new"))
    files.write("D", "E")
    for name in ("b.html", "c.html"):
        (files.docs / name).unlink()
    for folder in (files.out, files.state):
        shutil.copytree(folder, files.folder / "saved" / folder.name)

    def rewind():
        for folder in (files.out, files.state):
            shutil.rmtree(folder)
            shutil.copytree(files.folder / "saved" / folder.name, folder)

    return rewind


@pytest.mark.parametrize("stride", [7, pytest.param(1, marks=pytest.mark.slow)])
def test_kill_9_at_any_moment(files, second_night, stride):
    files.build()
    expected, news = snapshot(files.out), changes(files)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", KILLER], cwd=files.folder, **pipes) as killer:
        for moment in count(0, stride):
            second_night()
            print(moment, file=killer.stdin, flush=True)
            if (status := int(killer.stdout.readline())) == 0:
                break
            assert status == -signal.SIGKILL
            assert broken_links(files.out) == [], moment
            assert all(f.read_text().endswith("</html>\n") for f in files.out.glob("*.html"))
            assert len(files.entries()) == 12
            had_reported = changes(files) == news
            files.build()
            assert snapshot(files.out) == expected, moment
            assert changes(files) == news or (had_reported and not changes(files)), moment
    assert moment > 20


def test_a_disk_that_fills_while_the_pages_are_written(files, second_night, monkeypatch):
    before = snapshot(files.out)

    def fsync(_):
        if next(calls) >= 0:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    for room in (0, 3, 8):
        calls = count(-room)
        with monkeypatch.context() as patch, pytest.raises(AutoFaqError, match="No space left"):
            patch.setattr(os, "fsync", fsync)
            files.build()
        assert snapshot(files.out) == before
    assert len(files.build().changes) == 18


@pytest.mark.parametrize("size", [0, 40_000])
def test_writes_that_the_system_refuses(files, second_night, size):
    files.build()
    expected = snapshot(files.out)
    second_night()
    before = snapshot(files.out)
    result = run(
        *("build", "docs", "--out", "out", "--state", "state"),
        cwd=files.folder,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
    assert snapshot(files.out) == before
    files.build()
    assert snapshot(files.out) == expected


def test_two_runs_at_once(files):
    refusals = set()

    class Rival(Progress):
        def loading(self):
            for folders in (("--state", "state", "--out", "x"), ("--state", "x", "--out", "out")):
                result = run("build", "docs", *folders, cwd=files.folder)
                refusals.add((result.returncode, result.stderr))

    files.build(progress=Rival())
    assert refusals == {
        (1, "autofaq: Another run is using the state folder state.\n"),
        (1, "autofaq: Another run is using the output folder out.\n"),
    }
    assert (files.titles(), (files.folder / "x").exists()) == (["A", "B", "C"], False)
