"""The whole job: read the pages, make the FAQs that are new, and publish them all."""

import re
from contextlib import closing
from dataclasses import dataclass
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING

from autofaq.errors import AutoFaqError, UsageError
from autofaq.faq import Outcome
from autofaq.names import page_name
from autofaq.output import open_output
from autofaq.progress import Progress
from autofaq.render.site import SHARED_FILES, render_site
from autofaq.report import Page, Report, Status
from autofaq.settings import Settings
from autofaq.source import Source, read_pages
from autofaq.state import State, fingerprint, open_state
from autofaq_crawler.article import Article
from autofaq_crawler.errors import Unread

if TYPE_CHECKING:
    from autofaq.models.loader import Models

REPORT = "report.json"
_GONE = re.compile(r"\b(404|410)\b")


def build_site(
    source: Source,
    settings: Settings | None = None,
    *,
    out: str | Path = "faq",
    state: str | Path = ".autofaq",
    progress: Progress | None = None,
) -> Report:
    """Writes the FAQ of `source` into `out`. Raises AutoFaqError if that cannot be done."""
    out, state, progress = Path(out), Path(state), progress or Progress()
    if Path(realpath(state)).is_relative_to(realpath(out)):
        raise UsageError(f"The state folder {state} must lie outside the output folder {out}.")
    report = Report()
    with (
        open_state(state, source.key()) as store,
        open_output(out) as output,
        closing(read_pages(source, exclude=(out, state))) as pages,
        closing(_Author(settings or Settings(), report, progress)) as author,
    ):
        output.check([*SHARED_FILES, REPORT])

        while True:
            with report.seconds("crawl"):
                page = next(pages, None)
            if page is None:
                break
            report.pages.append(_update(page, store, author))
            progress.finished(report.pages[-1])
        _remove_what_is_gone(source, store, report)

        with report.seconds("render"):
            faqs = store.faqs()
            output.publish(render_site(faqs), later=[REPORT])
        report.entries = sum(len(faq.entries) for faq in faqs)
        output.write(REPORT, report.to_json())
    return report


@dataclass
class _Author:
    """The pipeline, with its models loaded when the first article needs them."""

    settings: Settings
    report: Report
    progress: Progress
    models: "Models | None" = None

    def write(self, article: Article) -> Outcome | Unread:
        with self.report.seconds("load models"):
            if self.models is None:
                self.progress.loading()
            from autofaq.models.loader import Models
            from autofaq.pipeline import make_faq

            self.models = self.models or Models.load(self.settings)
        self.progress.writing(article.title)
        try:
            outcome = make_faq(article, self.settings, self.models)
        except AutoFaqError:
            raise  # A lost model or grammar server would fail every other page too.
        except Exception as error:
            return Unread(article.url, f"writing its questions raised {error!r}", "failed")
        self.report.tally(outcome)
        return outcome

    def close(self) -> None:
        if self.models:
            self.models.close()


def _update(page: Article | Unread, store: State, author: _Author) -> Page:
    if isinstance(page, Unread):
        return Page(page.url, "failed" if page.failed else "skipped", reason=page.reason)
    status: Status = "unchanged"
    inputs = fingerprint(page, author.settings)
    if (faq := store.find(page.url, inputs)) is None:
        outcome = author.write(page)
        if isinstance(outcome, Unread):
            return _update(outcome, store, author)
        status, faq = "built", outcome.faq
        store.save(faq, inputs)
    file = f"{page_name(faq.url)}.html" if faq.entries else ""
    return Page(faq.url, status, faq.title, len(faq.entries), file, note=faq.note)


def _remove_what_is_gone(source: Source, store: State, report: Report) -> None:
    """Forgets pages that are now skipped and, if the run saw everything, those it did not meet."""
    counts = report.counts()
    articles = counts["built"] + counts["unchanged"]
    failures = [page for page in report.pages if page.status == "failed"]
    if not articles:
        raise AutoFaqError(f"No FAQ could be made; for {failures[0].url}, {failures[0].reason}.")
    # A page that failed hides the pages that it links to, but a dead link hides nothing.
    hidden = source.url and any(not _GONE.search(page.reason) for page in failures)
    cut = source.max_pages is not None and articles + len(failures) >= source.max_pages
    statuses = {page_name(page.url): page.status for page in report.pages}
    for faq in store.faqs():
        status = statuses.get(page_name(faq.url))
        if status == "failed" or (status is None and (hidden or cut)):
            report.kept.append(faq.url)
        elif status in ("skipped", None):
            report.removed.append(faq.url)
    store.remove(report.removed)
