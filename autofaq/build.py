"""The whole job: read the pages, make the FAQs that are new, and publish them all."""

import logging
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from itertools import chain
from os.path import realpath
from pathlib import Path

from autofaq.edits import load as load_edits
from autofaq.errors import AutoFaqError, UsageError
from autofaq.faq import Faq
from autofaq.outage import Earlier, guarded
from autofaq.output import REPORT, open_output
from autofaq.printing import counted
from autofaq.progress import Progress
from autofaq.publish import edited, publish
from autofaq.publishing import Publishing
from autofaq.render.looks import check_templates
from autofaq.render.paths import ENTRIES, shared_files
from autofaq.report import Report
from autofaq.settings import Settings
from autofaq.source import Source, visit_pages
from autofaq.state import open_state
from autofaq.stored import Options
from autofaq.update import Update
from autofaq.workers import open_workers
from autofaq_crawler.article import Article
from autofaq_crawler.visits import End, Visit

log = logging.getLogger(__name__)


def build_site(
    source: Source,
    settings: Settings | None = None,
    publishing: Publishing | None = None,
    *,
    out: str | Path = "faq",
    state: str | Path = ".autofaq",
    edits: str | Path | None = None,
    approved_only: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    strict: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Writes the FAQ of `source` into `out`. Raises AutoFaqError if that cannot be done.

    With `strict`, it also raises, once all else is published, for a failed page or a stale edit.
    """
    settings, publishing = settings or Settings(), publishing or Publishing()
    out, state, progress = Path(out), Path(state), progress or Progress()
    if Path(realpath(state)).is_relative_to(realpath(out)):
        raise UsageError(f"The state folder {state} must lie outside the output folder {out}.")
    check_templates(publishing.templates)
    pool = open_workers(settings, workers, scheduler)

    with open_state(state, source.key()) as store, open_output(out) as output:
        output.check([*shared_files(publishing), REPORT])
        earlier, only = store.last_into(out), list[str | Path]()
        if earlier and source.is_files_of(whole := Source(**earlier["source"])):
            source, only = replace(source, paths=whole.paths), list(source.paths)
            store.source = source.key()
        last = store.options()
        # Leaving the file out, as by a run from another folder, must not publish what it hides.
        edits = edits or (last or earlier or {}).get("edits")
        load_edits(edits)
        options = Options(source, settings, publishing, out, edits, approved_only).absolute()
        store.start_build(options)

        pages = visit_pages(source, passed_over=(out, state), known=store.records(), only=only)
        with closing(pool), closing(pages):
            # A crawl is slow to start. A grammar server is not stopped until it has loaded.
            if source.url and store.is_empty() and not settings.languagetool:
                pool.prepare()
            crawl = source.crawl_key()
            is_routine = crawl and (not last or crawl == Source(**last["source"]).crawl_key())
            entries = out / ENTRIES if crawl == output.crawl() else None
            visits = guarded(pages, Earlier(store, entries)) if is_routine else pages
            report = Update(store, settings, pool, progress).run(visits)
        if not report.articles():
            raise AutoFaqError(f"No FAQ could be made; {_first_failure(report)}.")

        # Read again, since an editor may have hidden an entry in the hours that a build can take.
        faqs, report.stale_edits = edited(store, settings, load_edits(edits), approved_only)
        publish(faqs, options, store, output, report, state)
    progress.published(report)
    if strict and (failed := report.failures()):
        raise AutoFaqError(f"{counted(len(failed), 'page')} failed; {_first_failure(report)}.")
    if strict and report.stale_edits:
        stale = counted(len(report.stale_edits), "stale edit")
        raise AutoFaqError(f"The edits file has {stale}; see {state / REPORT}.")
    return report


def faqs_of(
    articles: Iterable[Article],
    settings: Settings | None = None,
    *,
    state: str | Path = ".autofaq",
    name: str = "mkdocs",
    edits: str | Path | None = None,
    approved_only: bool = False,
    progress: Progress | None = None,
) -> list[Faq]:
    """The edited FAQs of all of a site's `articles`, which the state knows as `name`.

    Nothing is published. A page that fails keeps its last FAQ, and is logged, as is a stale edit.
    """
    settings, decisions = settings or Settings(), load_edits(edits)
    with open_state(Path(state), name) as store:
        with closing(open_workers(settings, None, None)) as pool:
            visits = chain[Visit | End](map(Visit, articles), [End(complete=True)])
            report = Update(store, settings, pool, progress or Progress()).run(visits)
        faqs, stale = edited(store, settings, decisions, approved_only)
    for page in report.failures():
        log.warning("%s: %s", page.url, page.reason)
    for edit in stale:
        log.warning("The edit %s is stale: %s", edit.edit, edit.reason)
    return faqs


def _first_failure(report: Report) -> str:
    first = report.failures()[0]
    return f"for {first.url}, {first.reason}"
