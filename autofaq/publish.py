"""From the FAQs in the state to the files in the output folder, and the report of the run."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from autofaq import edits, extras
from autofaq.changes import changes
from autofaq.errors import AutoFaqError
from autofaq.faq import Faq
from autofaq.fingerprint import digest
from autofaq.follow_ups import nested
from autofaq.names import page_name
from autofaq.output import REPORT, Output
from autofaq.render.looks import looks_digest
from autofaq.render.paths import page_file
from autofaq.report import Report
from autofaq.settings import Settings
from autofaq.state import State
from autofaq.stored import Options
lazy from autofaq.render.site import render_site


def edited(
    state: State, settings: Settings, decisions: edits.Edits, approved_only: bool
) -> tuple[list[Faq], list[edits.Stale]]:
    """Every FAQ in the state as the editors want it, and their edits that no longer fit."""
    faqs, stale = list[Faq](), list[edits.Stale]()
    urls = list(state.urls().values())
    decisions = decisions.among(urls)
    for faq in extras.written(state, settings):
        article = partial(state.article, faq.url)
        applied = edits.apply(faq, decisions, article, approved_only=approved_only)
        faqs.append(nested(applied.faq) if settings.follow_ups else applied.faq)
        stale += applied.stale
    return faqs, stale + edits.strays(decisions, urls)


def publish(
    faqs: Sequence[Faq], options: Options, state: State, output: Output, report: Report, own: Path
) -> None:
    """Also completes `report`, and writes it whole into the folder `own`, which is not published.

    The state learns of it all last, so the run after a killed one reports the same changes.
    """
    with report.seconds("render"):
        files = _write_pages(faqs, options, state, output, report)
    shown = {faq.url: faq for faq in faqs if faq.entries}
    changed = _compare(state.published(), faqs, report)
    report.entries = sum(len(faq.entries) for faq in faqs)
    for n, page in enumerate(report.pages):
        faq = shown.get(page.url)
        file = page_file(page.url, options.publishing) if faq else ""
        report.pages[n] = replace(page, entries=len(faq.entries) if faq else 0, file=file)

    is_private = options.approved_only or options.source.is_private()
    output.write(REPORT, report.for_readers(set(shown), is_private).to_json())
    _write_report(own / REPORT, report)
    state.end_build(options, files, changed, report.removed)


def _write_pages(
    faqs: Sequence[Faq], options: Options, state: State, output: Output, report: Report
) -> set[str]:
    """Renders nothing if the folder already holds just this."""
    publishing, crawl = options.publishing, options.source.crawl_key()
    # It is what the templates hold that counts, and not where they are.
    choices = {**asdict(publishing), "templates": looks_digest(publishing.templates)}
    inputs = digest(version("autofaq"), choices, crawl, [digest(repr(faq)) for faq in faqs])
    existing = output.files()
    if output.holds(inputs):
        return existing
    # After a lost state, its files are all that is left of a page that this run did not get.
    precious = existing - state.files() if report.partial or report.failures() else set()
    return output.publish(render_site(faqs, publishing, existing), inputs, precious, crawl)


def _compare(published: Iterable[Faq], faqs: Sequence[Faq], report: Report) -> list[Faq]:
    """Notes in `report` what is different now, and returns the FAQs that are."""
    changed = {page_name(faq.url): faq for faq in faqs}
    before: dict[str, Faq] = {}
    for faq in published:
        name = page_name(faq.url)
        if changed.get(name) == faq:
            del changed[name]
        else:
            before[name] = faq
    for name in sorted({*before, *changed}):
        report.changes += changes(before.get(name), changed.get(name))
    report.removed = [faq.url for name, faq in before.items() if name not in changed]
    return list(changed.values())


def _write_report(file: Path, report: Report) -> None:
    try:
        file.with_suffix(".partial").write_bytes(report.to_json())
        file.with_suffix(".partial").replace(file)
    except OSError as error:
        raise AutoFaqError(f"{file} cannot be written: {error.strerror}.") from error
