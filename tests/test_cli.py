"""The real command, in runs that need no model."""

import os
import pty
import signal
import subprocess
import threading
from contextlib import suppress

import pytest

import autofaq
from autofaq.cli import main
from autofaq.explain import explanation
from autofaq.faq import Faq, Judgement, Outcome
from autofaq.folders import claim
from autofaq_heuristics.verdict import Verdict
from tests.faqs import COMMAND, SAMPLE_SITE, bread, run, seed
from tests.servers import Reply, closed_url, page, serve

PROFILED = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}


@pytest.fixture
def fails(tmp_path, monkeypatch, capsys):
    """Checks for one line on stderr, and that nothing was left behind."""
    monkeypatch.chdir(tmp_path)

    def check(arguments, status, cause):
        before = sorted(tmp_path.rglob("*"))
        assert main(arguments) == status
        [line] = capsys.readouterr().err.splitlines()
        assert cause in line
        assert sorted(tmp_path.rglob("*")) == before

    return check


def imported(stderr):
    return {line.rpartition("|")[2].strip() for line in stderr.splitlines()}


def test_help_and_version_import_nothing_heavy(tmp_path):
    result = run("build", "--help", cwd=tmp_path, env=PROFILED)
    assert "--max-pages N" in result.stdout
    assert imported(result.stderr).isdisjoint({"rich", "jinja2", "bs4", "numpy", "pydantic"})
    assert run("--version", cwd=tmp_path).stdout.startswith("autofaq 0.")


def test_every_export_exists():
    assert [getattr(autofaq, name).__name__ for name in autofaq.__all__] == autofaq.__all__


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "required: COMMAND"),
        ("build", "either a URL or local paths"),
        ("build a --url http://127.0.0.1/", "either a URL or local paths"),
        ("build http://127.0.0.1/", "give it with --url"),
        ("build --url 127.0.0.1", "has no scheme"),
        ("build a --source-url javascript:x", "has no scheme"),
        ("build a --questions 0", "at least 1"),
        ("build a --max-pages 0", "at least 1"),
        ("build a --recipe other", "--recipe must be one of default, paper"),
        ("build a --languagetool yes", "local or a server"),
        ("build a --max-page=1", "takes no --max-page; did you mean --max-pages?"),
        ("build a --format hugo --format html", "hugo must be the only one"),
        ("build a --config lost.toml", "lost.toml cannot be read"),
        ("build a --edits lost.toml", "lost.toml cannot be read"),
        ("build a --edits lost.toml --dry-run", "lost.toml cannot be read"),
        ("init a --url http://127.0.0.1/", "either a URL or local paths"),
        ("build a --state faq/state", "must lie outside"),
        ("extract a --selector [", "not a valid CSS selector"),
    ],
)
def test_wrong_calls(fails, arguments, cause):
    fails(arguments.split(), 2, cause)


def test_explain_takes_one_article(fails):
    fails(["explain", str(SAMPLE_SITE)], 2, "more than one article")


GERMAN = "<p>Das ist nicht der Text, den die Leute auf der Seite mit dem Brot suchen.</p>" * 5


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(status=404), "404 Not Found"),
        ('<div id="app"></div><script src="app.js"></script>', "without JavaScript"),
        (f"<main>{GERMAN}</main>", "not English"),
    ],
)
def test_pages_without_an_article(fails, reply, cause):
    with serve({"/": reply}) as site:
        fails(["build", "--url", site.url], 1, cause)


def test_sources_that_are_not_there(fails):
    fails(["build", "--url", closed_url()], 1, "Cannot read http://127.0.0.1")
    fails(["build", "missing.md"], 1, "missing.md does not exist.")
    fails(["build", "."], 1, "no HTML, Markdown or text file")


def test_unsuitable_folders_are_found_before_the_crawl(fails, tmp_path):
    for name in ("own/index.html", "damaged/state.sqlite"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text("Someone else's file, long enough to be taken for a header.")
    with serve({"/": page("Home")}) as site, claim(tmp_path / "busy", "test"):
        for options, cause in [
            ("--out own/index.html", "own/index.html is not a folder"),
            ("--state own/index.html/state", "own/index.html is not a folder"),
            (f"--out {'x' * 300}", "cannot be written"),
            ("--out own", "own/index.html was not written by AutoFAQ"),
            ("--state damaged", "is damaged"),
            ("--out busy", "Another run is using the output folder"),
            ("--state busy", "Another run is using the state folder"),
        ]:
            fails(["build", "--url", site.url, *options.split()], 1, cause)
        assert site.paths == []


def test_dry_run_and_extract_load_no_model_and_write_nothing(tmp_path):
    listed = run("build", SAMPLE_SITE, "--dry-run", cwd=tmp_path, env=PROFILED)
    assert [line.split()[:2] for line in listed.stdout.splitlines()] == [
        ["article", "bakers-percentages.html:"],
        ["article", "gluten.html:"],
        ["skipped", "index.html:"],
        ["article", "staling.html:"],
        ["article", "yeast.html:"],
    ]
    text = run("extract", SAMPLE_SITE / "yeast.html", cwd=tmp_path, env=PROFILED)
    assert text.stdout.startswith("Yeast\n\nYeast is a single-celled fungus")
    assert "\n\nHow dough rises\n\n" in text.stdout
    assert imported(listed.stderr + text.stderr).isdisjoint({"ctranslate2", "spacy"})
    assert list(tmp_path.iterdir()) == []


def test_extract_to_a_pipe_under_an_ascii_locale(tmp_path):
    (tmp_path / "a.txt").write_text("The café is open \x9b2J all day, and it sells [red]bread.")
    result = run("extract", "a.txt", cwd=tmp_path, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert result.stdout.endswith("The café is open 2J all day, and it sells [red]bread.\n")


def test_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "extract", SAMPLE_SITE / "yeast.html"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert result.returncode == 1
    assert result.stderr == "autofaq: Input or output failed: Broken pipe.\n"


def test_ctrl_c(tmp_path):
    asked, done = threading.Event(), threading.Event()
    with serve({"/": lambda _: (asked.set(), done.wait(60), "")[2]}) as site:
        command = [*COMMAND, "build", "--url", site.url]
        child = subprocess.Popen(
            command,
            cwd=tmp_path,
            stderr=subprocess.PIPE,
            text=True,
        )
        assert asked.wait(60)
        child.send_signal(signal.SIGINT)
        assert (child.communicate()[1], child.returncode) == ("autofaq: Interrupted.\n", 1)
        done.set()
    assert list(tmp_path.iterdir()) == []


def test_progress_in_a_log_and_on_a_terminal(tmp_path):
    file = tmp_path / "a.html"
    file.write_text(page("A"))
    source, note = autofaq.Source(paths=[file]), "[/red] \x1b]0;x"
    seed(tmp_path / ".autofaq", source, lambda *names: Faq(*names, bread().entries, note))
    line = "unchanged  a.html: 2 questions ([/red] ]0;x)"
    log = run("build", file, cwd=tmp_path, env=PROFILED)
    summary = "2 questions in faq/index.html (pages: 1 unchanged; questions: 2 added)."
    assert log.stdout == f"{line}\n{summary}\n"
    assert imported(log.stderr).isdisjoint({"ctranslate2", "spacy"})

    ours, theirs = pty.openpty()
    env, shown = {**os.environ, "TERM": "xterm"}, b""
    with subprocess.Popen([*COMMAND, "build", file], cwd=tmp_path, stdout=theirs, env=env):
        os.close(theirs)
        with suppress(OSError):  # How Linux reports the end of a terminal.
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert line in shown.decode()
    assert "━" in shown.decode()


def test_explanation_groups_candidates_by_passage():
    good, bad = Verdict(True, 0.9, "it is answered"), Verdict(False, 0.1, "it is not answered")
    judgements = (
        Judgement("What is hydration?", "Wet.", "Water", {"rank": 0.8}, {"qa": good}, "", "best"),
        Judgement("Who?", "Dry.", "", {}, {}, "duplicate", "it repeats another"),
        Judgement("When?", "Wet.", "Water", {}, {"qa": bad}, "qa", "it is not answered"),
    )
    assert "\n".join(explanation(Outcome(bread(), judgements))).splitlines() == [
        *("Bread (https://example.org/bread/)", "Candidates: 3. Published: 2.", ""),
        *("== Water ==", "| Wet.", ""),
        *("  What is hydration?", "    KEPT as number 1: best", "    scores: rank 0.80"),
        *("    pass  qa  0.90  it is answered", ""),
        *("  When?", "    DROPPED by qa: it is not answered"),
        *("    FAIL  qa  0.10  it is not answered", ""),
        *("== Bread ==", "| Dry.", ""),
        *("  Who?", "    DROPPED by duplicate: it repeats another"),
    ]
