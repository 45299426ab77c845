"""Bringing the state up to date with a source. Only what is new goes to the workers."""

from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace

from autofaq.fingerprint import models_hash, recipe_hash, text_hash
from autofaq.names import page_name
from autofaq.progress import Progress
from autofaq.report import Page, Report, Status
from autofaq.settings import Settings
from autofaq.state import State, Work, best
from autofaq.workers import Workers
from autofaq.workers.task import PageError, Task, Written
from autofaq_crawler.article import Article
from autofaq_crawler.errors import Unread
from autofaq_crawler.visits import End, Visit


class Update:
    """One pass. A page is saved as soon as it is written; none is removed before the end."""

    def __init__(
        self, state: State, settings: Settings, workers: Workers, progress: Progress
    ) -> None:
        self._state, self._settings, self._progress = state, settings, progress
        self._workers, self._recipe = workers, recipe_hash(settings)
        self._report, self._is_loading = Report(), False
        self._pages: dict[str, Page | None] = {}  # By name, in the order of their visits.
        self._records: dict[str, bytes | None] = {}
        self._running: dict[Future[Written], tuple[Article, bytes | None]] = {}

    def run(self, visits: Iterable[Visit | End]) -> Report:
        stream = iter(visits)
        while True:
            with self._report.seconds("crawl"):
                visit = next(stream)
            if isinstance(visit, End):
                break
            self._take(visit)
            self._collect(leave=self._workers.room() - 1)
        self._collect(leave=0)
        self._settle(visit)
        return self._report

    def _take(self, visit: Visit) -> None:
        page, name = visit.page, page_name(visit.page.url)
        if name in self._pages:  # Under another spelling of its URL.
            first = self._pages[name]
            if isinstance(page, Unread) or not (first and first.reason):
                return
            self._records.pop(first.url, None)
        self._pages[name] = None
        if isinstance(page, Unread):
            if not page.failed:
                self._records[page.url] = visit.record
            status: Status = "failed" if page.failed else "skipped"
            return self._finish(Page(page.url, status, reason=page.reason))

        work = self._state.work(page.url)
        text = text_hash(page) if isinstance(page, Article) else work.text if work else ""
        wanted = text, self._recipe, self._settings.questions
        if work and work.serves(*wanted) and work.faq.url == page.url:
            if isinstance(page, Article) and page != self._state.article(page.url):
                self._state.save(page, work, visit.record)  # Its tables are no part of its text.
            self._records[page.url] = visit.record
            return self._done(page.url, "unchanged", work)

        article = page if isinstance(page, Article) else self._state.article(page.url)
        assert article, "the state keeps a record only together with its article"
        article = replace(article, url=page.url)
        previous = work if work and work.recipe == self._recipe else None
        # Another page's entries must not take the place of those that this one has published.
        known = [previous] if previous else self._state.twins(text, self._recipe)
        if twin := next((other for other in known if other.serves(*wanted)), None):
            self._state.save(article, twin, visit.record)
            return self._done(page.url, "unchanged", twin)
        self._start(article, previous, visit.record)

    def _start(self, article: Article, previous: Work | None, record: bytes | None) -> None:
        if not self._is_loading:
            self._is_loading = True
            self._progress.loading()
        self._progress.writing(article.title)
        task = Task(article, self._settings, previous.faq if previous else None, models_hash())
        self._running[self._workers.submit(task)] = article, record

    def _collect(self, leave: int) -> None:
        """Saves what is finished, and waits until no more than `leave` tasks are running."""
        while self._running:
            timeout = None if len(self._running) > leave else 0
            finished, _ = wait(self._running, timeout, FIRST_COMPLETED)
            if not finished:
                return
            # Successes first, since an error may end the run.
            for future in sorted(finished, key=lambda future: future.exception() is not None):
                self._save(future, *self._running.pop(future))

    def _save(self, future: Future[Written], article: Article, record: bytes | None) -> None:
        try:
            written = future.result()
        except PageError as error:
            return self._finish(Page(article.url, "failed", reason=str(error)))
        questions = self._settings.questions
        work = Work(text_hash(article), self._recipe, questions, written.exhausted, written.faq)
        self._state.save(article, work, record)
        self._report.tally(written.drops, written.seconds)
        self._done(article.url, "built", work)

    def _done(self, url: str, status: Status, work: Work) -> None:
        faq = best(work.faq, self._settings.questions)
        self._finish(Page(url, status, faq.title, len(faq.entries), note=faq.note))

    def _finish(self, page: Page) -> None:
        self._pages[page_name(page.url)] = page
        self._progress.finished(page)

    def _settle(self, end: End) -> None:
        """Forgets the pages that are skipped and, if the run saw everything, those not met."""
        report, gone = self._report, list[str]()
        report.pages, report.partial = list(filter(None, self._pages.values())), end.reason
        if end.complete:
            gone += (url for url, _ in self._state.records() if page_name(url) not in self._pages)
        for name, url in self._state.urls().items():
            page = self._pages.get(name)
            if page.status == "skipped" if page else end.complete:
                gone.append(url)
            elif not page or page.status == "failed":
                report.kept.append(url)
        if report.articles() or not report.failures():  # Or else the run has failed.
            self._state.settle(self._records, gone)
