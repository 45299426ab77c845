"""Time every command but `build`, on a small and on a large input.

The sites' entries are stand-ins, so only `explain` and `ask` run models.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch
from urllib.request import Request, urlopen

from mkdocs.commands.build import build
from mkdocs.config import load_config

from autofaq import ask, sentences
from eval.made_up import Prose, StandIn, built_site, cut, html, prose
from eval.timed import timed

Lines = Iterator[tuple[str, object]]

_WORDS_OF_A_PAGE = 2_500


def starting(_: Sequence[Prose], work: Path) -> Lines:
    yield "--help", timed("autofaq", "--help")
    yield "init", timed("autofaq", "init", "--url", "https://example.org/", folder=work)


def reading(text: Sequence[Prose], work: Path) -> Lines:
    for command, most in (("extract", 100_000), ("explain", 10_000)):
        for words in (300, most):
            (page := work / "page.html").write_text(html(next(cut(text, words))), encoding="utf-8")
            yield f"{command}, {words:,} words", timed("autofaq", command, page)


def asking(text: Sequence[Prose], _: Path) -> Lines:
    found = (sentence for paragraph in text for sentence in sentences.split(paragraph.text))
    usable = [s for s in found if 100 < len(s) < ask.MAX_SENTENCE_CHARACTERS / 2]
    for given in (usable[0], " ".join(usable[:6])):
        yield f"ask, {len(given):,} characters", timed("autofaq", "ask", given)


def sites(text: Sequence[Prose], work: Path) -> Lines:
    for pages in (10, 1_000):
        built_site(text, pages, _WORDS_OF_A_PAGE, site := work / str(pages), "https://example.org/")
        size = f"{len((site / 'faq' / 'faq.jsonl').read_bytes().splitlines()):,} entries"
        yield f"export, {size}", timed("autofaq", "export", "--state", "state", folder=site)
        with _server(site, "serve") as (_, seconds):
            yield f"serve, {size}", f"first page after {seconds:.2f} s"
        with _server(site, "review", "--state", "state", "--no-browser") as (url, seconds):
            yield f"review, {size}", f"first page after {seconds:.2f} s; {_decisions(url)}"


def plugin(text: Sequence[Prose], work: Path) -> Lines:
    for pages in (10, 200):
        (docs := work / str(pages) / "docs").mkdir(parents=True)
        for n, article in zip(range(pages), cut(cycle(text), _WORDS_OF_A_PAGE), strict=False):
            body = "\n\n".join(b.text for section in article.sections for b in section.blocks)
            (docs / f"{n}.md").write_text(f"# {article.title} {n}\n\n{body}", encoding="utf-8")
        file = docs.with_name("mkdocs.yml")
        file.write_text("site_name: Timed\nplugins: []\n")
        without = timed("mkdocs", "build", "-f", file)
        file.write_text("site_name: Timed\nplugins: [autofaq]\n")
        with patch("autofaq.build.open_workers", lambda *_: StandIn()):
            build(load_config(str(file)))
        cost = timed("mkdocs", "build", "-f", file)
        yield f"mkdocs build, {pages} unchanged pages", f"{cost}; without the plugin {without}"


@contextmanager
def _server(folder: Path, *arguments: str) -> Iterator[tuple[str, float]]:
    """Its address, and the seconds until it has sent its first page."""
    command = [sys.executable, "-u", "-m", "autofaq", *arguments, "--port", "0"]
    began = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            [url] = re.findall(r"http://\S+", server.stdout.readline())
            with urlopen(url) as page:
                page.read()
            yield url, time.perf_counter() - began
        finally:
            server.terminate()


def _decisions(url: str, count: int = 20) -> str:
    def call(path: str, **body: object) -> Any:
        with urlopen(Request(url + path, json.dumps(body).encode())) as answer:
            return json.load(answer)

    began = time.perf_counter()
    for _ in range(count):
        call("decide", action="approve", **call("entry", show="undecided")["entry"])
    return f"{1000 * (time.perf_counter() - began) / count:.0f} ms to show and approve an entry"


GROUPS: dict[str, Callable[[Sequence[Prose], Path], Lines]] = {
    group.__name__: group for group in (starting, reading, asking, sites, plugin)
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.commands", description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path, help="with over 100,000 words in all")
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS))
    args = parser.parse_args()
    text = prose(args.pages)
    for name in args.only:
        with TemporaryDirectory() as work:
            for label, result in GROUPS[name](text, Path(work)):
                print(f"{label}: {result}", flush=True)


if __name__ == "__main__":
    main()
