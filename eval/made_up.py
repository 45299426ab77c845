"""Inputs of any size for the benchmarks, cut from the paragraphs of real articles."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from email.utils import formatdate
from html import escape
from itertools import chain, cycle, groupby, islice
from pathlib import Path
from typing import NamedTuple

from autofaq import Progress, Publishing, Settings, Source, read_pages
from autofaq.faq import Faq
from autofaq.output import open_output
from autofaq.passages import Passage, paragraphs
from autofaq.publish import publish
from autofaq.state import open_state
from autofaq.stored import Options
from autofaq.update import Update
from autofaq.workers.task import Task, Written
from autofaq_crawler.article import Article, Block, Section
from autofaq_crawler.markup import plain
from autofaq_crawler.visits import End, Record, Visit, digest, method

# When every page of a made-up site was last changed.
_LONG_AGO = 1_000_000_000
_LINKS = 20


class Prose(NamedTuple):
    title: str
    heading: str
    text: str


def prose(paths: Sequence[Path]) -> list[Prose]:
    articles = (page for page in read_pages(Source(paths=paths)) if isinstance(page, Article))
    return [
        Prose(article.title, plain(section.heading), plain(block.text))
        for article in articles
        for section in article.sections
        for block in section.blocks
        if block.kind == "paragraph"
    ]


def cut(text: Iterable[Prose], words: int) -> Iterator[Article]:
    """Articles of about `words` words each, which have no URL."""
    taken, count = list[Prose](), 0
    for paragraph in text:
        size = len(paragraph.text.split())
        if taken and count + size / 2 > words:
            sections = (
                Section(heading, "", 2, tuple(Block("paragraph", p.text) for p in group))
                for heading, group in groupby(taken, key=lambda p: p.heading)
            )
            yield Article("", taken[0].title, tuple(sections))
            taken, count = [], 0
        taken.append(paragraph)
        count += size


def html(article: Article, links: Iterable[str] = ()) -> str:
    body = "".join(
        f"<h2>{escape(section.heading)}</h2>" * bool(section.heading)
        + "".join(f"<p>{escape(block.text)}</p>" for block in section.blocks)
        for section in article.sections
    )
    title, menu = escape(article.title), "".join(f'<a href="{url}">More</a>' for url in links)
    head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
    return f"{head}<nav>{menu}</nav><main><h1>{title}</h1>{body}</main></html>"


class StandIn:
    """Workers that run no model: each paragraph's opening is an answer."""

    def room(self) -> int:
        return 1

    def prepare(self) -> None:
        pass

    def submit(self, task: Task) -> Future[Written]:
        article, future = task.article, Future[Written]()
        passages = (Passage(p, 0, min(3, len(p.sentences))) for p in paragraphs(article))
        entries = {
            p.key: p.entry(f"What about {' '.join(p.text.split()[:8])}?", 0.5)
            for p in islice(passages, task.settings.questions)
        }
        faq = Faq(article.url, article.title, tuple(entries.values()))
        future.set_result(Written(faq, True, Counter(), {}))
        return future

    def close(self) -> None:
        pass


def built_site(text: Sequence[Prose], pages: int, words: int, work: Path, root: str) -> str:
    """Writes `work`/site, and the state and faq that a build would leave beside it.

    `root` is where `work` is served. Returns the site's URL.
    """
    (work / "site").mkdir(parents=True)
    source = Source(url=f"{root}site/")
    urls = [f"{root}site/", *(f"{root}site/{n}.html" for n in range(1, pages))]

    def visit(n: int, made: Article) -> Visit:
        article = Article(urls[n], f"{made.title} {n}", made.sections)
        # A menu that every page has, and the pages beneath this one.
        links = (*urls[:_LINKS], *urls[n * _LINKS + 1 : (n + 1) * _LINKS + 1])
        file = work / "site" / f"{n or 'index'}.html"
        file.write_text(html(article, links), encoding="utf-8")
        os.utime(file, (_LONG_AGO, _LONG_AGO))
        hashes = method(None), digest(file.read_bytes()), digest(article.plain().encode())
        modified = formatdate(_LONG_AGO, usegmt=True)
        return Visit(article, Record(*hashes, given=True, modified=modified, links=links).pack())

    options = Options(source, Settings(), Publishing(), work / "faq", None, False)
    with open_state(work / "state", source.key()) as state, open_output(options.out) as output:
        visits = chain(map(visit, range(pages), cut(cycle(text), words), strict=False), [End(True)])
        report = Update(state, options.settings, StandIn(), Progress()).run(visits)
        faqs = list(state.faqs(options.settings.questions))
        publish(faqs, options, state, output, report, work / "state")
    return urls[0]
