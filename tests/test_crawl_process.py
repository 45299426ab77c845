"""The child process: how it starts, waits, stops and dies."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from autofaq_crawler.article import Article
from autofaq_crawler.crawl import Job, crawl, run
from autofaq_crawler.errors import SourceError, Unread
from tests.crawling import pages
from tests.servers import Site, closed_url, page, redirect, serve


def wait_for(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def site() -> Iterator[Site]:
    """Its articles are each more than a pipe holds."""

    def long_page(path: str) -> str:
        return page(path).replace("</h1>", "</h1><pre>" + "x" * 70_000 + "</pre>")

    routes = {"/robots.txt": "", "/": page("Home", *map(str, range(45))), "*": long_page}
    with serve(routes) as site:
        yield site


@pytest.fixture
def children(monkeypatch: pytest.MonkeyPatch) -> list[subprocess.Popen[bytes]]:
    started, popen = [], subprocess.Popen

    def start(*args: Any, **kwargs: Any) -> subprocess.Popen[bytes]:
        started.append(popen(*args, **kwargs))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", start)
    return started


@pytest.fixture
def in_child(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Callable[[str], int]:
    """Takes code for the child to run as it starts."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return (tmp_path / "sitecustomize.py").write_text


def test_a_plain_script_crawls_twice_from_a_cluttered_folder(site: Site, tmp_path: Path) -> None:
    (tmp_path / "scrapy.cfg").write_text("[settings]\ndefault = missing.settings\n")
    (tmp_path / "scrapy.py").write_text("raise SystemExit('shadowed')")
    (tmp_path / "script.py").write_text(
        "import sys, threading\n"
        "from autofaq_crawler.crawl import crawl\n"
        "def show(): print([next(crawl(sys.argv[1], max_pages=1)).page.title])\n"
        "show()\n"
        "print('scrapy' in sys.modules)\n"
        "thread = threading.Thread(target=show); thread.start(); thread.join()\n"
    )
    command = [sys.executable, "script.py", site.url]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("['Home']\nFalse\n['Home']\n", "")


def test_the_crawl_runs_a_little_ahead_of_a_slow_consumer(site: Site) -> None:
    results = run(Job(f"{site.url}/", timeout=2))
    next(results)
    wait_for(lambda: "/32" in site.paths)
    time.sleep(2.5)  # Past both our time-out and the server's keep-alive.
    assert "/36" not in site.paths
    assert [type(result) for result in pages(results)] == [Article] * 45


def test_closing_stops_the_child(site: Site, children: list[subprocess.Popen[bytes]]) -> None:
    results = crawl(site.url)
    next(results)
    results.close()
    assert children[0].returncode is not None
    assert "/44" not in site.paths


def test_a_child_that_dies_is_an_error(site: Site, children: list[subprocess.Popen[bytes]]) -> None:
    results = crawl(site.url)
    next(results)
    children[0].kill()
    with pytest.raises(SourceError, match="broke off: its process ended with status -9"):
        list(results)


def test_ctrl_c_leaves_no_traceback_and_no_process(site: Site) -> None:
    script = (
        "import sys, time\n"
        "from autofaq_crawler.crawl import crawl\n"
        "try:\n"
        "    for visit in crawl(sys.argv[1]): print(visit.page.title, flush=True); time.sleep(30)\n"
        "except KeyboardInterrupt: print('stopped')\n"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, site.url],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as program:
        assert program.stdout and program.stdout.readline() == b"Home\n"
        os.killpg(program.pid, signal.SIGINT)
        assert program.stdout.read() == b"stopped\n"
    with pytest.raises(ProcessLookupError):
        os.killpg(program.pid, 0)


def test_the_child_dies_with_a_parent_that_is_killed() -> None:
    answer = threading.Event()
    script = (
        "import functools, os, subprocess, sys\n"
        "from autofaq_crawler.crawl import Job, run\n"
        "subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[os.dup(1)])\n"
        "list(run(Job(sys.argv[1] + '/', timeout=600)))"
    )
    with serve({"*": lambda _: str(answer.wait())}) as site:
        with subprocess.Popen(
            [sys.executable, "-c", script, site.url], stdout=subprocess.PIPE
        ) as parent:
            wait_for(lambda: bool(site.paths))
            parent.kill()
            # The child holds this pipe open for as long as it lives.
            assert parent.communicate(timeout=60) == (b"", None)
        answer.set()


def test_a_crash_in_extraction_costs_one_page(
    site: Site, in_child: Callable[[str], int], capfd: pytest.CaptureFixture[str]
) -> None:
    in_child(
        "from autofaq_crawler import extract\n"
        "real = extract.extract_html\n"
        "def faulty(html, url, *rest):\n"
        "    print('noise', flush=True)\n"
        "    if url.endswith('/'): raise KeyError('h1')\n"
        "    return real(html, url, *rest)\n"
        "extract.extract_html = faulty\n"
    )
    home, article = pages(crawl(site.url, max_pages=1))
    assert home == Unread(f"{site.url}/", "reading it raised KeyError('h1')", "failed")
    assert article.url == f"{site.url}/0"
    assert capfd.readouterr() == ("", "")


def test_the_child_listens_on_no_port(site: Site, in_child: Callable[[str], int]) -> None:
    in_child("import os, socket; socket.socket.listen = lambda *args: os._exit(3)")
    assert [result.url for result in pages(crawl(site.url, follow=False))] == [f"{site.url}/"]


def test_an_unknown_name(in_child: Callable[[str], int]) -> None:
    in_child(
        "import socket\n"
        "def unknown(*args): raise socket.gaierror(socket.EAI_NONAME, 'unknown')\n"
        "socket.getaddrinfo = unknown\n"
    )
    with pytest.raises(SourceError, match="the host name is unknown"):
        list(crawl(closed_url().replace("127.0.0.1", "localhost")))


def test_the_www_form_is_followed_and_has_its_own_robots_file(
    site: Site, in_child: Callable[[str], int]
) -> None:
    in_child(
        "import socket\n"
        "real = socket.getaddrinfo\n"
        "socket.getaddrinfo = lambda host, *args: real('127.0.0.1', *args)\n"
    )
    bare, www = (site.url.replace("127.0.0.1", host) for host in ("localhost", "www.localhost"))
    site.routes["/old"] = redirect(f"{www}/")
    assert [result.url for result in pages(crawl(f"{bare}/old", follow=False))] == [f"{www}/"]
    assert site.paths == ["/robots.txt", "/old", "/robots.txt", "/"]
