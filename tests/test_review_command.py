"""`autofaq review` as a process, and the calls that its pages make."""

import re
import signal
import subprocess

import pytest
import urllib3

from autofaq.loopback import running
from tests.faqs import COMMAND, run
from tests.reviewing import Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def post(url, **body):
    return urllib3.request("POST", url, json=body)


def first_entry(url):
    return post(f"{url}entry", show="all").json()["entry"]


def test_decisions_go_to_the_last_builds_edits_file_and_ctrl_c_stops(project):
    project.edits = project.folder / "ours.toml"
    project.edits.write_text("# Ours\n")
    project.build()
    command = [*COMMAND, "review", "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=project.folder, **pipes) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            assert post(f"{url}decide", **first_entry(url), action="hide").status == 200
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=30), process.returncode) == (("", ""), 0)
    assert "What about Water?" not in project.build()
    assert project.edits.read_text().startswith("# Ours\n")


def test_without_a_build_it_says_so(tmp_path):
    done = run("review", "--no-browser", cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "autofaq build" in done.stderr
    assert not list(tmp_path.iterdir())


def test_raters_cannot_edit(project):
    with running(project.app()) as url, running(project.app(rate=True)) as raters:
        assert post(f"{raters}decide", **first_entry(url), action="hide").status == 404
    assert not project.edits.exists()


def test_a_page_left_open_cannot_approve_words_that_it_did_not_show(project):
    with running(project.app()) as url, running(project.app()) as other:
        seen = first_entry(url)
        assert post(f"{other}decide", **seen, action="reword", question="Why?").status == 200
        reply = post(f"{url}decide", **seen, action="approve")
    assert reply.status == 409
    assert "has changed" in reply.data.decode()


def test_bad_input_is_refused_with_its_cause_and_writes_nothing(project):
    with running(project.app()) as url:
        key = post(f"{url}item", rater="ann").json()["key"]
        marks = {"rater": "ann", "grammar": 9, "meaningful": "yes", "answerability": 1}
        replies = {
            "grammar": post(f"{url}rating", key=key, marks=marks),
            "rater": post(f"{url}item", rater="<b>"),
            "question": post(f"{url}decide", **first_entry(url), action="reword", question=" "),
            "restarted": post(f"{url}undo", token="old"),
            "JSON": urllib3.request("POST", f"{url}decide", body=b"\xff{"),
        }
    for cause, reply in replies.items():
        assert reply.status in (400, 409)
        assert cause in reply.data.decode()
    assert not project.edits.exists()
    assert not project.ratings.exists()
